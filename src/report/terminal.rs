//! A subject's result as terminal text.

use std::ops::Range;
use std::path::Path;

use comfy_table::{CellAlignment, Table, presets};

use super::brief::clip;
use super::{Finding, Results, SubjectResult, claim, explain};
use crate::report::Reportable;
use crate::support::text::excerpt;
use crate::wording::{Lang, grouped, say};

const MOST_COLUMNS: usize = 100;
const LABEL_WIDTH: usize = 10;

/// A table's headings are one message.
pub const BETWEEN_HEADINGS: &str = " | ";

/// What `check` prints: each subject that was tested, and a summary of several.
pub fn checked<T: Reportable>(results: &Results<T>, folder: Option<&Path>, lang: Lang) -> String {
    let tested = || results.results.iter().filter(|result| result.error.is_none());
    let mut parts: Vec<String> = tested().map(|it| result(it, folder, lang)).collect();
    parts.extend((results.results.len() > 1).then(|| summary(&results.results, lang)));
    let seed = results.seed.filter(|_| tested().any(|result| result.domain.is_none()));
    parts.extend(seed.map(|seed| say!(lang, "terminal-seed", seed) + "\n"));
    parts.join("\n")
}

/// What `shrink` prints. `start` is the input that it was given.
pub fn shrunk<T: Reportable>(
    result: &SubjectResult<T>,
    start: &T::Case,
    folder: Option<&Path>,
    lang: Lang,
) -> String {
    let Some(finding) = result.findings.first() else { return String::new() };
    let size = |case| T::size(case, lang);
    let to = size(&finding.case);
    let progress = say!(lang, "terminal-shrunk", to, from = size(start), runs = result.compared);
    let title = match title(finding) {
        title if finding.legal => title,
        title => say!(lang, "terminal-shrunk-past-statement", title),
    };
    let (heading, body) = (heading(result, lang), details(result, finding, folder, lang));
    format!("{heading} {progress}\n{}\n{title}\n{body}", notes(result, lang))
}

/// What was verified, or each finding. `folder` is where the inputs were saved.
pub fn result<T: Reportable>(
    result: &SubjectResult<T>,
    folder: Option<&Path>,
    lang: Lang,
) -> String {
    let mut lines = vec![heading(result, lang) + " " + &claim::headline(result, lang)];
    lines.extend(claim::time_ran_out(result, lang));
    lines.extend(claim::sample(result, lang));
    if result.engine != "builtin" {
        lines.push(say!(lang, "terminal-engine", engine = result.engine));
    }
    lines.join("\n") + "\n" + &notes(result, lang) + &findings(result, folder, lang)
}

pub fn heading<T: Reportable>(result: &SubjectResult<T>, lang: Lang) -> String {
    say!(lang, "terminal-heading", subject = name(result), problem = result.task.name())
}

fn notes<T: Reportable>(result: &SubjectResult<T>, lang: Lang) -> String {
    result
        .notes
        .iter()
        .map(|note| say!(lang, "terminal-note", note = lang.word(note)) + "\n")
        .collect()
}

pub fn name<T: Reportable>(result: &SubjectResult<T>) -> String {
    excerpt(&result.subject, 200)
}

pub fn findings<T: Reportable>(
    result: &SubjectResult<T>,
    folder: Option<&Path>,
    lang: Lang,
) -> String {
    let numbered = result.findings.iter().zip(1..).map(|(finding, number)| {
        let (title, count) = (title(finding), claim::failing(result, finding, lang));
        let heading = match finding.legal {
            true => say!(lang, "terminal-finding", title, count),
            false => say!(lang, "terminal-finding-past-statement", title, count),
        };
        format!("\n{number}. {heading}\n{}", details(result, finding, folder, lang))
    });
    numbered.collect()
}

fn title<T: Reportable>(finding: &Finding<T>) -> String {
    let cause = finding.cause.map(|cause| format!(" ({})", cause.name()));
    format!("{}{}", finding.kind.name(), cause.unwrap_or_default())
}

fn details<T: Reportable>(
    result: &SubjectResult<T>,
    finding: &Finding<T>,
    folder: Option<&Path>,
    lang: Lang,
) -> String {
    let clipped = |text: &str| clip(text, MOST_COLUMNS, lang);
    let printed =
        |text: &str| if text.is_empty() { say!(lang, "printed-nothing") } else { clipped(text) };
    let board = result.task.figure_text(finding, lang);
    let at_line = finding.line.map(|line| say!(lang, "at-source-line", line));
    let reported: Vec<String> =
        at_line.into_iter().chain(finding.message.as_ref().map(|it| lang.word(it))).collect();
    let reported = (!reported.is_empty()).then(|| excerpt(&reported.join(": "), 300));
    let evidence = finding.diagnosis.as_ref().map(|it| explain::evidence(it, lang));
    let saved = folder
        .zip(finding.file.as_ref())
        .map(|(folder, file)| folder.join(file).display().to_string());
    let is_cut = clipped(&finding.input).lines().ne(finding.input.lines());
    let also_wrong = finding.also_wrong.as_ref().map(|it| {
        let rows = [
            labelled(&say!(lang, "label-input"), &clipped(&it.input)),
            labelled(&say!(lang, "label-expected"), &clipped(&claim::expected(&it.expected, lang))),
            labelled(&say!(lang, "label-printed"), &printed(&it.actual)),
        ];
        claim::also_wrong(result, it.count, lang) + "\n" + &rows.concat()
    });
    let rows = [
        (say!(lang, "label-input"), Some(clipped(&finding.input))),
        (say!(lang, "label-smallest"), Some(claim::smallest(finding, lang))),
        (say!(lang, "label-expected"), Some(clipped(&claim::expected(&finding.expected, lang)))),
        (say!(lang, "label-printed"), claim::printed(finding).map(printed)),
        (say!(lang, "label-board"), board),
        (say!(lang, "label-reported"), reported),
        (say!(lang, "label-cause"), explain::cause(finding, lang)),
        (say!(lang, "label-evidence"), evidence),
        (say!(lang, "label-fix"), finding.cause.map(|cause| lang.named("fix", cause.name()))),
        (say!(lang, "label-also"), also_wrong.or(claim::also_undefined(finding, lang))),
        (say!(lang, "label-saved"), saved.or(is_cut.then(|| say!(lang, "terminal-unsaved")))),
    ];
    rows.into_iter().filter_map(|(label, text)| Some(labelled(&label, &text?))).collect()
}

fn labelled(label: &str, text: &str) -> String {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    labels
        .zip(text.lines())
        .map(|(label, line)| format!("   {label:LABEL_WIDTH$}{line}").trim_end().to_owned() + "\n")
        .collect()
}

/// One row a subject.
pub fn summary<T: Reportable>(results: &[SubjectResult<T>], lang: Lang) -> String {
    let rows = results.iter().map(|result| {
        let verdict = match (&result.error, &result.findings[..]) {
            (Some(_), _) => say!(lang, "verdict-untested-above"),
            (_, []) => claim::without_findings(result, lang),
            (_, findings) => findings.iter().map(title).collect::<Vec<_>>().join("\n"),
        };
        [vec![name(result)], counts(result).to_vec(), vec![verdict]].concat()
    });
    table(&say!(lang, "columns-summary"), 1..4, rows)
}

pub fn counts<T: Reportable>(result: &SubjectResult<T>) -> [String; 3] {
    [result.compared, result.skipped, result.failed()].map(grouped)
}

/// The columns in `counts` are aligned to the right.
pub fn table(
    headings: &str,
    counts: Range<usize>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.split(BETWEEN_HEADINGS)).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if counts.contains(&column.index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
