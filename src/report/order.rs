//! The order in which a reader meets the findings. The JSON keeps its own.

use crate::task::{Cause, Kind};
use crate::tasks::results::{Finding, SubjectResult};

/// A finding, with those that show the same mistake on another line or in another way.
pub struct FindingGroup<'a> {
    pub first: &'a Finding,
    pub repeats: Vec<&'a Finding>,
}

/// Legal inputs first. Among them wrong answers lead, and errors that a judge may miss follow.
/// Presentation comes last of all.
pub fn groups(result: &SubjectResult) -> Vec<FindingGroup<'_>> {
    let mut findings = Vec::from_iter(&result.findings);
    findings.sort_by_key(|it| {
        let may_pass = it.kind == Kind::UndefinedBehaviour && it.also_wrong.is_none();
        (it.is_presentation(), !it.legal, may_pass, it.kind)
    });
    let mut groups: Vec<FindingGroup> = Vec::new();
    for finding in findings {
        match groups.iter_mut().find(|group| repeats(group.first, finding)) {
            Some(group) => group.repeats.push(finding),
            None => groups.push(FindingGroup { first: finding, repeats: Vec::new() }),
        }
    }
    groups
}

fn repeats(first: &Finding, later: &Finding) -> bool {
    let is_same_line = first.line.is_some() && first.line == later.line;
    let is_same_cause = first.cause == later.cause && (first.cause.is_some() || is_same_line);
    // A wrong answer has a line only where that line overflows.
    let is_same_overflow = is_same_line
        && first.kind == Kind::WrongAnswer
        && matches!(later.cause, Some(Cause::Overflow32 | Cause::Overflow64 | Cause::Overflow128));
    first.legal == later.legal && (is_same_cause || is_same_overflow)
}
