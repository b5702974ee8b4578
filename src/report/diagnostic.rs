//! One finding as terminal text, laid out like a compiler's error.

use std::path::Path;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::brief::{self, clip, subject_name};
use super::difference::{self, Difference};
use super::layout::Detail;
use super::order::FindingGroup;
use super::{claim, custom, explain, grid};
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, SCREEN_WIDTH, padded, say, wrap};

const INDENT: &str = "   ";
const LABEL_WIDTH: usize = 10;
/// What is left of a line beside a label.
const TEXT_WIDTH: usize = SCREEN_WIDTH - INDENT.len() - LABEL_WIDTH;
const MOST_COLUMNS: usize = 100;
const LONGEST_MESSAGE: usize = 300;

/// Writes the findings of one subject.
pub struct Diagnostics<'a> {
    pub result: &'a SubjectResult,
    /// Where the inputs were saved.
    pub folder: Option<&'a Path>,
    pub lang: Lang,
    pub detail: Detail,
}

impl Diagnostics<'_> {
    pub fn numbered(&self, number: usize, group: &FindingGroup) -> String {
        let heading = wrap(&self.heading(group.first), SCREEN_WIDTH - INDENT.len());
        let repeats = group.repeats.iter().map(|it| self.repeat(it)).join("");
        let (heading, body) = (heading.join(&format!("\n{INDENT}")), self.body(group.first));
        format!("{number}. {heading}\n{body}{repeats}")
    }

    pub fn body(&self, finding: &Finding) -> String {
        let (result, lang) = (self.result, self.lang);
        let is_full = self.detail == Detail::Full;
        let cause =
            explain::cause(result, finding, lang).filter(|_| is_full || finding.cause.is_some());
        // A cause that does not fit every failure must say so.
        let diagnosis = finding.diagnosis.as_ref().filter(|found| is_full || found.misses > 0);
        let evidence =
            explain::evidence(diagnosis, finding.condition.as_ref().filter(|_| is_full), lang);
        let boards = is_full.then(|| grid::figure_text(&result.task, finding, TEXT_WIDTH, lang));
        let nearest = finding.nearest_pass.as_ref().map(|nearest| self.compact(&nearest.input));
        [
            self.place(finding),
            self.also_wrong(finding),
            verbatim(
                say!(lang, "label-test"),
                finding.test.as_ref().map(|name| excerpt(name, 200)),
            ),
            match &finding.dialogue {
                Some(said) => dialogue(&finding.input, said, lang),
                None => self.example(
                    finding.kind,
                    &finding.input,
                    &finding.expected,
                    claim::printed(finding),
                ),
            },
            prose(say!(lang, "label-why"), explain::despite_right_answer(finding, lang)),
            prose(say!(lang, "label-cause"), cause),
            prose(say!(lang, "label-when"), explain::condition(&result.task, finding, lang)),
            verbatim(say!(lang, "label-passes"), nearest),
            prose(say!(lang, "label-fix"), explain::fix(&result.task, finding, lang)),
            prose(
                say!(lang, "label-also"),
                claim::also_undefined(finding, lang).filter(|_| is_full),
            ),
            custom::trees::text(result, finding, TEXT_WIDTH, lang)
                .map(|(label, trees)| verbatim(label, Some(trees)))
                .unwrap_or_default(),
            verbatim(say!(lang, "label-board"), boards),
            if is_full { self.smallest(finding) } else { String::new() },
            prose(say!(lang, "label-evidence"), evidence),
            prose(say!(lang, "label-rests-on"), custom::premises(result, finding, lang)),
            self.saved(finding),
        ]
        .concat()
    }

    pub fn smallest(&self, finding: &Finding) -> String {
        let smallest = self.result.tests.is_empty().then(|| claim::smallest(finding, self.lang));
        prose(say!(self.lang, "label-smallest"), smallest)
    }

    /// With a mark under the first value that is wrong.
    fn example(
        &self,
        kind: Kind,
        input: &str,
        expected: &Option<String>,
        printed: Option<&str>,
    ) -> String {
        let texts = expected.as_deref().zip(printed);
        let first = texts
            .and_then(|(right, given)| difference::first(&self.result.task, kind, right, given));
        let marked = printed.zip(first).map(|(printed, first)| marked(printed, &first, self.lang));
        let label = say!(self.lang, "label-printed");
        match marked {
            Some(marked) => {
                example(input, expected, None, self.lang) + &verbatim(label, Some(marked))
            }
            None => example(input, expected, printed, self.lang),
        }
    }

    /// On one line, where it fits.
    fn compact(&self, input: &str) -> String {
        let joined = excerpt(&input.lines().take(TEXT_WIDTH).join(" / "), usize::MAX);
        if joined.width() <= TEXT_WIDTH { joined } else { self.clipped(input) }
    }

    fn heading(&self, finding: &Finding) -> String {
        let lang = self.lang;
        let (title, count) =
            (explain::title(finding, lang), claim::failing(self.result, finding, lang));
        match finding.legal {
            true => say!(lang, "terminal-finding", title, count),
            false => say!(lang, "terminal-finding-past-statement", title, count),
        }
    }

    fn repeat(&self, finding: &Finding) -> String {
        let lang = self.lang;
        let heading = say!(lang, "same-cause-again", heading = self.heading(finding));
        let heading = wrap(&heading, SCREEN_WIDTH - INDENT.len());
        let input = verbatim(say!(lang, "label-input"), Some(self.clipped(&finding.input)));
        format!("\n{}{}{}{input}", indented(heading), self.place(finding), self.also_wrong(finding))
    }

    /// The line of source, and what was reported of it.
    fn place(&self, finding: &Finding) -> String {
        let message =
            finding.message.as_ref().map(|it| excerpt(&self.lang.word(it), LONGEST_MESSAGE));
        let Some(line) = finding.line else {
            return prose(say!(self.lang, "label-reported"), message);
        };
        let (margin, width) = (" ".repeat(line.to_string().len()), SCREEN_WIDTH - INDENT.len());
        let mut lines = vec![format!("{margin}--> {}:{line}", subject_name(self.result))];
        lines.extend(explain::quoted_line(finding, width).into_iter().flatten());
        let message = wrap(&message.unwrap_or_default(), width - margin.len() - " = ".len());
        let signs = ["="].into_iter().chain(std::iter::repeat(" "));
        lines.extend(signs.zip(message).map(|(sign, text)| format!("{margin} {sign} {text}")));
        indented(lines)
    }

    /// A wrong answer is what convinces, so it goes before a smaller input whose answer may be right.
    fn also_wrong(&self, finding: &Finding) -> String {
        let Some(wrong) = &finding.also_wrong else { return String::new() };
        let sentence = |text: String| indented(wrap(&text, SCREEN_WIDTH - INDENT.len()));
        let count = sentence(claim::also_wrong(self.result, wrong.count, self.lang));
        if wrong.case == finding.case {
            return count;
        }
        let example =
            self.example(Kind::WrongAnswer, &wrong.input, &wrong.expected, Some(&wrong.actual));
        count + &example + &sentence(say!(self.lang, "smallest-with-undefined"))
    }

    fn saved(&self, finding: &Finding) -> String {
        let file = self.folder.zip(finding.file.as_ref()).map(|(folder, file)| folder.join(file));
        let is_cut = self.clipped(&finding.input).lines().ne(finding.input.lines());
        let advice =
            (is_cut && finding.test.is_none()).then(|| say!(self.lang, "terminal-unsaved"));
        verbatim(say!(self.lang, "label-saved"), file.map(|it| it.display().to_string()).or(advice))
    }

    fn clipped(&self, text: &str) -> String {
        clip(text, MOST_COLUMNS, self.lang)
    }
}

/// An input, its answer and what was printed.
pub fn example(
    input: &str,
    expected: &Option<String>,
    printed: Option<&str>,
    lang: Lang,
) -> String {
    let clipped = |text: &str| clip(text, MOST_COLUMNS, lang);
    let printed = printed.map(|it| match it {
        "" => say!(lang, "printed-nothing"),
        text => clipped(text),
    });
    [
        verbatim(say!(lang, "label-input"), Some(clipped(input))),
        verbatim(say!(lang, "label-expected"), Some(clipped(&claim::expected(expected, lang)))),
        verbatim(say!(lang, "label-printed"), printed),
    ]
    .concat()
}

/// An interactive problem's input, and what was said about it.
pub fn dialogue(input: &str, said: &str, lang: Lang) -> String {
    verbatim(say!(lang, "label-hidden-input"), Some(clip(input, MOST_COLUMNS, lang)))
        + &verbatim(say!(lang, "label-dialogue"), Some(brief::dialogue(said, MOST_COLUMNS, lang)))
}

/// The output as it is shown, and the mark if its place is within that.
fn marked(printed: &str, Difference { line, bytes }: &Difference, lang: Lang) -> String {
    let mut lines = clip(printed, MOST_COLUMNS, lang).lines().map(str::to_owned).collect_vec();
    let text = printed.lines().nth(*line).unwrap_or_default();
    let before = excerpt(&text[..bytes.start], usize::MAX);
    if lines
        .get(*line)
        .is_some_and(|shown| *shown == excerpt(text, MOST_COLUMNS) && shown.starts_with(&before))
    {
        let room = MOST_COLUMNS.saturating_sub(before.width());
        let marks = "^".repeat(excerpt(&text[bytes.clone()], usize::MAX).width().min(room).max(1));
        lines.insert(line + 1, " ".repeat(before.width() + usize::from(bytes.is_empty())) + &marks);
    }
    lines.join("\n")
}

fn prose(label: String, text: Option<String>) -> String {
    verbatim(label, text.map(|text| wrap(&text, TEXT_WIDTH).join("\n")))
}

fn verbatim(label: String, text: Option<String>) -> String {
    let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
    let lines = text.as_deref().unwrap_or_default().lines();
    indented(labels.zip(lines).map(|(label, line)| padded(label, LABEL_WIDTH) + line))
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned() + "\n").collect()
}
