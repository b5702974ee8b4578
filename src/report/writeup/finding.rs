//! What a write-up says of one finding.

use super::document::{Element, Inline, Listing};
use super::{Writer, subject};
use crate::report::brief::{clip, dialogue};
use crate::report::order::FindingGroup;
use crate::report::{claim, command, custom, explain, map, problem};
use crate::support::text::excerpt;
use crate::task::Cause;
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, grouped, say};

const LONGEST_LINE: usize = 200;

type Fact = (String, Inline);

impl Writer<'_> {
    pub fn finding(&mut self, result: &SubjectResult, group: &FindingGroup, level: usize) {
        self.findings_written += 1;
        let (lang, number, finding) = (self.lang, self.findings_written, group.first);
        let label = finding.cause.map_or(finding.kind.name(), |cause| cause.name());
        let name = format!("{number}-{label}");
        self.document.push(Element::Heading(level, heading(number, finding, lang)));
        self.example(result, finding);
        for board in problem::pictures(&name, &result.task, finding, lang) {
            let formula = board.caption.formula.clone();
            self.document.push(Element::Picture(board));
            if let Some((label, lines)) = formula {
                self.document.push(Element::Aligned(Listing { label, lines: lines.join("\n") }));
            }
        }
        let failing = (!self.is_shrink()).then(|| failing(result, finding, lang));
        let facts = [
            causes(result, finding, lang),
            Vec::from_iter(failing),
            standing(result, finding, lang),
        ];
        self.document.push(Element::Facts(facts.concat()));
        claim::also_undefined(finding, lang).into_iter().for_each(|it| self.document.paragraph(it));
        if let Some(map) = map::picture(&name, result, finding, lang, self.lettering) {
            self.document.push(Element::Picture(map));
        }
        self.document.push(Element::Command(Listing {
            label: say!(lang, "label-reproduce"),
            lines: command::reproduce(result, finding, self.folder),
        }));
        group.repeats.iter().for_each(|it| self.repeat(result, it));
    }

    /// The line of source, and the input with its answers.
    fn example(&mut self, result: &SubjectResult, finding: &Finding) {
        let lang = self.lang;
        if let Some((line, quote)) = finding.line.zip(explain::quoted_line(finding, usize::MAX)) {
            let label = format!("{}:{line}", excerpt(subject::file_name(result), LONGEST_LINE));
            self.document.push(Element::Aligned(Listing { label, lines: quote.join("\n") }));
        }
        if let Some(wrong) = &finding.also_wrong {
            self.document.paragraph(claim::also_wrong(result, wrong.count, lang));
            if wrong.case != finding.case {
                self.document.push(samples(
                    &wrong.input,
                    &wrong.expected,
                    Some(&wrong.actual),
                    lang,
                ));
                self.document.paragraph(say!(lang, "smallest-with-undefined"));
            }
        }
        self.document.push(match &finding.dialogue {
            Some(said) => Element::Samples(vec![
                Listing {
                    label: say!(lang, "label-input"),
                    lines: clip(&finding.input, LONGEST_LINE, lang),
                },
                Listing {
                    label: say!(lang, "label-dialogue"),
                    lines: dialogue(said, LONGEST_LINE, lang),
                },
            ]),
            None => samples(&finding.input, &finding.expected, claim::printed(finding), lang),
        });
        if let Some(nearest) = &finding.nearest_pass {
            let lines = clip(&nearest.input, LONGEST_LINE, lang);
            let label = say!(lang, "label-nearest-pass");
            self.document.push(Element::Samples(vec![Listing { label, lines }]));
        }
        if let Some(why) = explain::despite_right_answer(finding, lang) {
            self.document.paragraph(why);
        }
    }

    fn repeat(&mut self, result: &SubjectResult, finding: &Finding) {
        let lang = self.lang;
        let (title, count) = (explain::title(finding, lang), claim::failing(result, finding, lang));
        let heading = say!(lang, "terminal-finding", title, count);
        self.document.paragraph(say!(lang, "same-cause-again", heading));
        self.example(result, finding);
        self.document.push(Element::Facts(reported(finding, lang)));
    }
}

fn heading(number: usize, finding: &Finding, lang: Lang) -> Inline {
    let kind = lang.named("kind", finding.kind.name());
    let title = match finding.cause.map(|cause| lang.named("cause", cause.name())) {
        Some(cause) => say!(lang, "heading-with-cause", kind, cause),
        None => kind,
    };
    let title = if finding.legal { title } else { say!(lang, "heading-past-statement", title) };
    format!("{number}. {title}").into()
}

fn samples(input: &str, expected: &Option<String>, actual: Option<&str>, lang: Lang) -> Element {
    let nothing = say!(lang, "printed-nothing");
    let actual = actual.map(|it| if it.trim().is_empty() { &nothing } else { it });
    let expected = claim::expected(expected, lang);
    let texts = [
        (say!(lang, "label-input"), Some(input)),
        (say!(lang, "label-expected"), Some(expected.as_str())),
        (say!(lang, "label-printed"), actual),
    ];
    let listing = |(label, text): (_, Option<&str>)| {
        Some(Listing { label, lines: clip(text?, LONGEST_LINE, lang) })
    };
    Element::Samples(texts.into_iter().filter_map(listing).collect())
}

fn causes(result: &SubjectResult, finding: &Finding, lang: Lang) -> Vec<Fact> {
    let name =
        |cause: Cause| Inline::default().code(cause.name()).plain(&say!(lang, "after-cause-name"));
    let name = finding.cause.map(name).unwrap_or_default();
    let cause = explain::cause(result, finding, lang).map(|it| name.and(Inline::with_code(&it)));
    let when = explain::condition(&result.task, finding, lang).map(|text| Inline::with_code(&text));
    let evidence = explain::evidence(finding.diagnosis.as_ref(), finding.condition.as_ref(), lang)
        .map(Into::into);
    let fix = explain::fix(&result.task, finding, lang).map(Into::into);
    let advice = [
        (say!(lang, "label-when"), when),
        (say!(lang, "label-evidence"), evidence),
        (say!(lang, "label-fix"), fix),
    ];
    [present([(say!(lang, "label-cause"), cause)]), reported(finding, lang), present(advice)]
        .concat()
}

fn reported(finding: &Finding, lang: Lang) -> Vec<Fact> {
    let line = finding.line.filter(|_| finding.source_line.is_none());
    let message = finding.message.as_ref().map(|it| Inline::default().code(&lang.word(it)));
    present([
        (say!(lang, "label-test"), finding.test.as_ref().map(|it| Inline::default().code(it))),
        (say!(lang, "label-source"), line.map(|line| say!(lang, "at-source-line", line).into())),
        (say!(lang, "label-reported"), message),
    ])
}

fn present(facts: impl IntoIterator<Item = (String, Option<Inline>)>) -> Vec<Fact> {
    facts.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
}

fn failing(result: &SubjectResult, finding: &Finding, lang: Lang) -> Fact {
    let (count, compared) = (claim::failing(result, finding, lang), grouped(result.compared));
    let text = match result.domain {
        _ if !result.tests.is_empty() => count,
        _ if claim::is_count_exact(result, finding) => {
            say!(lang, "fails-on-of-all", count, compared)
        }
        Some(_) if result.exhaustive || finding.case.has_several_tests() => count,
        Some(_) => say!(lang, "fails-on-of-compared", count, compared),
        None => say!(lang, "fails-on-of-repeating", count, compared),
    };
    (say!(lang, "label-fails-on"), text.into())
}

/// Whether the input is legal, or what that rests on, and whether it is the smallest.
fn standing(result: &SubjectResult, finding: &Finding, lang: Lang) -> Vec<Fact> {
    // A given test is not shrunk, and may have no statement to be held against.
    let is_given = !result.tests.is_empty() && finding.legal;
    let premises = custom::premises(result, finding, lang);
    let flags = result.task.scope_flags().join(" ");
    let legality = (!is_given && premises.is_none()).then(|| match finding.legal {
        true => say!(lang, "legal-yes"),
        false => say!(lang, "legal-no", flags),
    });
    present([
        (say!(lang, "label-rests-on"), premises.map(Into::into)),
        (say!(lang, "label-legal"), legality.map(|text| Inline::with_code(&text))),
        (say!(lang, "label-smallest"), (!is_given).then(|| claim::smallest(finding, lang).into())),
    ])
}
