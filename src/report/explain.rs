//! A finding's cause, its evidence and its usual fix, in words.

use unicode_width::UnicodeWidthStr;

use super::grid;
use crate::search::Condition;
use crate::support::text::excerpt;
use crate::task::{Basis, Kind, token};
use crate::tasks::AnyProblem;
use crate::tasks::results::{Diagnosis, Finding, SubjectResult};
use crate::wording::{Lang, say};

const LONGEST_QUOTE: usize = 200;

/// One sentence on what the subject does, or that a wrong answer is unexplained.
pub fn cause(result: &SubjectResult, finding: &Finding, lang: Lang) -> Option<String> {
    let Some(cause) = finding.cause else {
        // Given tests are too few to fit a model to, so none was tried.
        let says_nothing = finding.message.is_none() && finding.condition.is_none();
        return (finding.kind == Kind::WrongAnswer && result.tests.is_empty() && says_nothing)
            .then(|| say!(lang, "unexplained"));
    };
    if let Some(message) = finding.diagnosis.as_ref().and_then(|found| found.message.as_ref()) {
        return Some(excerpt(&lang.word(message), LONGEST_QUOTE));
    }
    let behaviour = lang.named("cause", cause.name());
    let modelled = finding.diagnosis.iter().filter(|_| result.task.grid().is_some());
    let details = modelled.flat_map(|diagnosis| grid::details(&diagnosis.faults, lang));
    let clauses = details
        .fold(behaviour, |clauses, detail| say!(lang, "explained-with-detail", clauses, detail));
    Some(say!(lang, "explained", clauses))
}

/// What usually mends it.
pub fn fix(problem: &AnyProblem, finding: &Finding, lang: Lang) -> Option<String> {
    let cause = finding.cause?;
    let advice = problem.grid().and_then(|problem| grid::advice(problem, cause, lang));
    Some(advice.unwrap_or_else(|| lang.named("fix", cause.name())))
}

/// On which inputs it fails. Only a condition that covers every failure seen is said to be the reason.
pub fn condition(problem: &AnyProblem, finding: &Finding, lang: Lang) -> Option<String> {
    let Condition { text, for_each, failing, exact, .. } = finding.condition.as_ref()?;
    let mut condition = format!("`{}`", excerpt(text, LONGEST_QUOTE));
    if !for_each.is_empty() {
        let arrays = excerpt(&for_each.join(&say!(lang, "between-items")), LONGEST_QUOTE);
        condition = say!(lang, "condition-for-each", condition, arrays);
    }
    let sentence = match exact {
        true => say!(lang, "condition-exact", condition),
        false => say!(lang, "condition-enough", condition, failing),
    };
    let names = problem.grid().map(|problem| problem.number_names().join(" "));
    let names = names.map(|names| say!(lang, "condition-names", names));
    Some(lang.join(&Vec::from_iter([sentence].into_iter().chain(names))))
}

pub fn evidence(
    diagnosis: Option<&Diagnosis>,
    condition: Option<&Condition>,
    lang: Lang,
) -> Option<String> {
    let of_condition = condition.map(|Condition { failing, passing, .. }| {
        say!(lang, "evidence-condition", failing, passing)
    });
    let of_cause = diagnosis.map(|diagnosis| evidence_of_cause(diagnosis, lang));
    let sentences = Vec::from_iter(of_cause.into_iter().chain(of_condition));
    (!sentences.is_empty()).then(|| lang.join(&sentences))
}

fn evidence_of_cause(diagnosis: &Diagnosis, lang: Lang) -> String {
    let Diagnosis { failing, passing, misses, .. } = diagnosis;
    let support = match diagnosis.basis {
        Basis::Model if *misses == 0 => say!(lang, "evidence-model-all", failing, passing),
        Basis::Model => say!(lang, "evidence-model", failing, passing),
        Basis::Output => say!(lang, "evidence-output", failing),
        Basis::Checker => say!(lang, "evidence-checker", failing),
        Basis::Replay => say!(lang, "evidence-replay", failing),
        Basis::Compiler => say!(lang, "evidence-compiler"),
        Basis::Dialogue => say!(lang, "evidence-dialogue", failing),
        Basis::Timing => say!(lang, "evidence-timing"),
    };
    match misses {
        0 => support,
        _ if diagnosis.message.is_some() => say!(lang, "evidence-with-others", support, misses),
        _ => say!(lang, "evidence-with-misses", support, misses),
    }
}

/// Such as `Wrong answer [overflow-32]`. The name in brackets is the one to look up.
pub fn title(finding: &Finding, lang: Lang) -> String {
    let kind = lang.named("kind", finding.kind.name());
    match finding.cause {
        Some(cause) => say!(lang, "title-with-cause", kind, cause = cause.name()),
        None => kind,
    }
}

/// Why it is an error, where the output shown is the right answer.
pub fn despite_right_answer(finding: &Finding, lang: Lang) -> Option<String> {
    let (expected, actual) = finding.expected.as_ref().zip(finding.actual.as_ref())?;
    match finding.kind {
        _ if token::split(expected) != token::split(actual) => None,
        Kind::UndefinedBehaviour => Some(say!(lang, "right-but-undefined")),
        Kind::Crash => Some(say!(lang, "right-but-crashes")),
        _ => None,
    }
}

/// A finding's line of source, marked as a compiler would, with at most `width` columns of marks.
pub fn quoted_line(finding: &Finding, width: usize) -> Option<[String; 2]> {
    let (number, text) = (finding.line?.to_string(), finding.source_line.as_ref()?);
    let text = excerpt(&text.trim().replace('\t', " "), LONGEST_QUOTE);
    let margin = " ".repeat(number.len());
    let marks = "^".repeat(text.width().min(width.saturating_sub(number.len() + " | ".len())));
    Some([format!("{number} | {text}"), format!("{margin} | {marks}")])
}
