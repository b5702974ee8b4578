//! From a tally to findings. A cause that the whole run did not uphold is dropped here.

use std::collections::BTreeMap;

use super::Tally;
use super::tally::{Bucket, Shown, Sort};
use crate::store::results::{Diagnosis, FailureMap, Finding, Smallest, SubjectResult};
use crate::support::text::counted;
use crate::task::judge::Kind;
use crate::tasks::grid::diagnose::{Attribution, Basis, Cause, Model};
use crate::tasks::grid::problem::Problem;

type Member<'a> = (&'a Bucket, &'a Shown);

impl Tally {
    /// The counts, the findings and the model, with no claim about the domain.
    pub fn result(&self, subject: String, problem: &Problem) -> SubjectResult {
        let mut result = SubjectResult::new(subject, problem);
        // A failure that could not be confirmed is neither a finding nor a pass.
        let unconfirmed = self.buckets.iter().filter(|bucket| bucket.shown.is_none());
        let unconfirmed =
            unconfirmed.fold(0u64, |sum, bucket| sum.saturating_add(bucket.count.max(1)));
        if unconfirmed > 0 {
            let inputs = counted(unconfirmed, "input");
            result.notes.push(format!(
                "{inputs} seemed to fail, and could not be confirmed: counted as skipped."
            ));
        }
        result.compared = self.compared.saturating_sub(unconfirmed);
        result.skipped = self.skipped.saturating_add(unconfirmed);
        result.inputs_of_several_tests = self.several;
        result.findings = findings(problem, self);
        result.model = named_faults(self, &result.findings);
        result
    }
}

/// Legal ones first, then the smallest first.
pub fn findings(problem: &Problem, tally: &Tally) -> Vec<Finding> {
    let mut groups = BTreeMap::<(Kind, Option<Cause>, bool), Vec<Member>>::new();
    for bucket in &tally.buckets {
        let Some(shown) = &bucket.shown else { continue };
        let kind = shown.example.kind;
        let cause = upheld_cause(tally, &bucket.sort).filter(|_| kind == bucket.sort.kind);
        groups.entry((kind, cause, bucket.sort.legal)).or_default().push((bucket, shown));
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups
        .iter_mut()
        .for_each(|(_, members)| members.sort_by_key(|(_, shown)| &shown.example.case));
    groups.sort_by_key(|((.., legal), members)| (!legal, &members[0].1.example.case));
    groups.iter().map(|((_, cause, _), members)| finding(problem, tally, *cause, members)).collect()
}

pub fn upheld_cause(tally: &Tally, sort: &Sort) -> Option<Cause> {
    upheld(tally, sort).map(|attribution| attribution.cause)
}

fn upheld(tally: &Tally, sort: &Sort) -> Option<Attribution> {
    attributions(sort).find(|&Attribution { cause, basis }| match basis {
        // A checking build sees the overflow, but not that the remainder is missing.
        _ if basis.predicts_output() || cause == Cause::MissingModulo => {
            predictions_hold(tally, cause)
        }
        Basis::Checker if sort.kind == Kind::WrongAnswer => is_right_without_overflow(tally),
        _ => true,
    })
}

fn attributions(sort: &Sort) -> impl Iterator<Item = Attribution> {
    sort.attribution.into_iter().chain(sort.fallback)
}

fn predictions_hold(tally: &Tally, cause: Cause) -> bool {
    let predicts = |found: Attribution| found.cause == cause && found.basis.predicts_output();
    let hits =
        total(tally.buckets.iter().filter(|bucket| bucket.sort.attribution.is_some_and(predicts)));
    hits > 0 && tally.evidence.upholds(cause, hits) && is_mostly_understood(tally)
}

/// A program that is wrong nearly everywhere matches some fault on a few boards by chance.
fn is_mostly_understood(tally: &Tally) -> bool {
    let wrong = |explained: bool| {
        total(tally.buckets.iter().filter(|bucket| {
            bucket.sort.kind == Kind::WrongAnswer && bucket.sort.attribution.is_some() == explained
        }))
    };
    tally.evidence.passing.saturating_add(wrong(true)) >= wrong(false)
}

/// Reported overflow explains wrong answers only if no wrong answer lacks both it and another cause.
fn is_right_without_overflow(tally: &Tally) -> bool {
    let accounts =
        |found: Attribution| !found.basis.predicts_output() || predictions_hold(tally, found.cause);
    let mut wrong = tally.buckets.iter().filter(|bucket| bucket.sort.kind == Kind::WrongAnswer);
    tally.evidence.passing > 0 && wrong.all(|bucket| attributions(&bucket.sort).any(accounts))
}

/// The faults whose predictions the findings rest on.
pub fn named_faults(tally: &Tally, findings: &[Finding]) -> Model {
    let named = findings
        .iter()
        .flat_map(|finding| &finding.diagnosis)
        .flat_map(|diagnosis| &diagnosis.faults);
    tally.model.keeping(|fault| named.clone().any(|other| other == fault))
}

fn total<'a>(buckets: impl Iterator<Item = &'a Bucket>) -> u64 {
    buckets.fold(0, |sum, bucket| sum.saturating_add(bucket.count))
}

/// `members` has the smallest first.
fn finding(problem: &Problem, tally: &Tally, cause: Option<Cause>, members: &[Member]) -> Finding {
    let buckets = || members.iter().map(|(bucket, _)| *bucket);
    let (Bucket { sort, .. }, Shown { example, proven, .. }) = members[0];
    let mut map = FailureMap::default();
    buckets().for_each(|bucket| map.merge(bucket.map.clone()));
    Finding {
        kind: example.kind,
        cause,
        legal: sort.legal,
        count: total(buckets()).max(1),
        input: problem.input(&example.case),
        expected: example.expected.clone(),
        actual: example.actual.clone(),
        smallest: if *proven { Smallest::Proven } else { Smallest::Local },
        line: example.line,
        message: example.message.clone(),
        diagnosis: cause.and_then(|cause| diagnosis(tally, cause, members)),
        file: None,
        map,
    }
}

fn diagnosis(tally: &Tally, cause: Cause, members: &[Member]) -> Option<Diagnosis> {
    let basis_of =
        |bucket: &Bucket| upheld(tally, &bucket.sort).map(|attribution| attribution.basis);
    let buckets = || members.iter().map(|(bucket, _)| *bucket);
    let basis = buckets().filter_map(basis_of).min()?;
    Some(Diagnosis {
        basis,
        faults: tally
            .model
            .keeping(|fault| basis == Basis::Model && fault.cause() == cause)
            .faults()
            .to_vec(),
        failing: total(buckets().filter(|bucket| basis_of(bucket) == Some(basis))).max(1),
        passing: tally.evidence.passing,
        misses: if basis.predicts_output() { tally.evidence.misses(cause) } else { 0 },
    })
}
