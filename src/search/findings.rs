//! From a tally to findings. A cause that the whole run did not uphold is dropped here.

use std::collections::BTreeMap;

use super::results::{Diagnosis, Finding, Smallest, SubjectResult};
use super::tally::{Bucket, Confirmed, Signature, Tally};
use crate::task::{Attribution, Basis, Cause, FaultModel, Histogram, Kind, Note, Task};

type Member<'a, T> = (&'a Signature, &'a Bucket<T>, &'a Confirmed<T>);

/// The counts, the findings and the model, with no claim about the domain.
pub fn result<T: Task>(task: &T, subject: &str, tally: &Tally<T>) -> SubjectResult<T> {
    // A failure that could not be confirmed is neither a finding nor a pass.
    let unconfirmed = tally.buckets.values().filter(|bucket| bucket.confirmed.is_none());
    let count = unconfirmed.fold(0u64, |sum, bucket| sum.saturating_add(bucket.count.max(1)));
    let unconfirmed = (count > 0).then_some(Note::Unconfirmed { count });
    SubjectResult {
        engine: tally.engine.clone(),
        compared: tally.compared.saturating_sub(count),
        skipped: tally.skipped.saturating_add(count),
        inputs_of_several_tests: tally.several,
        notes: unconfirmed.into_iter().chain(tally.notes.iter().cloned()).collect(),
        ..SubjectResult::new(subject.to_owned(), task)
    }
    .with_findings(tally)
}

impl<T: Task> SubjectResult<T> {
    /// Legal findings first, then the smallest first, and the faults that they rest on.
    pub(super) fn with_findings(mut self, tally: &Tally<T>) -> Self {
        let mut groups = BTreeMap::<(Kind, Option<Cause>, bool), Vec<Member<T>>>::new();
        for (signature, bucket) in &tally.buckets {
            let Some(confirmed) = &bucket.confirmed else { continue };
            let kind = confirmed.example.kind;
            let cause =
                upheld(tally, signature).filter(|_| kind == signature.kind).map(|it| it.cause);
            groups
                .entry((kind, cause, signature.legal))
                .or_default()
                .push((signature, bucket, confirmed));
        }
        let finding = |((_, cause, _), members)| finding(&self.task, tally, cause, members);
        self.findings = groups.into_iter().map(finding).collect();
        self.findings.sort_by(|a, b| (!a.legal, &a.case).cmp(&(!b.legal, &b.case)));
        let is_modelled =
            |it: &Finding<T>| it.diagnosis.as_ref().is_some_and(|it| it.basis == Basis::Model);
        self.model = (tally.model).only(|cause| {
            self.findings.iter().any(|it| it.cause == Some(cause) && is_modelled(it))
        });
        self
    }
}

/// The first of a signature's attributions that the whole tally bears out.
pub fn upheld<T: Task>(tally: &Tally<T>, signature: &Signature) -> Option<Attribution> {
    attributions(signature).find(|&found| match found.basis {
        _ if found.rests_on_predictions() => predictions_hold(tally, found.cause),
        Basis::Checker if signature.kind == Kind::WrongAnswer => is_right_without_overflow(tally),
        _ => true,
    })
}

fn attributions(signature: &Signature) -> impl Iterator<Item = Attribution> {
    signature.attribution.into_iter().chain(signature.fallback)
}

fn predictions_hold<T: Task>(tally: &Tally<T>, cause: Cause) -> bool {
    let count = |keep: &dyn Fn(&Signature) -> bool| {
        total(tally.buckets.iter().filter(|(signature, _)| keep(signature)).map(|(_, it)| it))
    };
    let predicts = |found: Attribution| found.cause == cause && found.basis.predicts_output();
    let hits = count(&|it| it.attribution.is_some_and(predicts));
    // A program that is wrong nearly everywhere matches some fault on a few inputs by chance.
    let wrong = |explained| {
        count(&|it| it.kind == Kind::WrongAnswer && it.attribution.is_some() == explained)
    };
    let is_mostly_understood = tally.evidence.passing.saturating_add(wrong(true)) >= wrong(false);
    hits > 0 && tally.evidence.upholds(cause, hits) && is_mostly_understood
}

/// Reported overflow explains wrong answers only if no wrong answer lacks both it and another cause.
fn is_right_without_overflow<T: Task>(tally: &Tally<T>) -> bool {
    let accounts =
        |it: Attribution| !it.basis.predicts_output() || predictions_hold(tally, it.cause);
    let mut wrong = tally.buckets.keys().filter(|signature| signature.kind == Kind::WrongAnswer);
    tally.evidence.passing > 0 && wrong.all(|signature| attributions(signature).any(accounts))
}

fn total<'a, T: Task + 'a>(buckets: impl Iterator<Item = &'a Bucket<T>>) -> u64 {
    buckets.fold(0, |sum, bucket| sum.saturating_add(bucket.count))
}

fn finding<T: Task>(
    task: &T,
    tally: &Tally<T>,
    cause: Option<Cause>,
    mut members: Vec<Member<T>>,
) -> Finding<T> {
    members.sort_by_key(|(.., confirmed)| &confirmed.example.case);
    let (signature, _, Confirmed { example, proven, .. }) = members[0];
    let mut map = T::Map::default();
    members.iter().for_each(|(_, bucket, _)| map.merge(&bucket.map));
    Finding {
        kind: example.kind,
        cause,
        legal: signature.legal,
        count: total(members.iter().map(|member| member.1)).max(1),
        case: example.case.clone(),
        input: task.input(&example.case),
        expected: example.expected.clone(),
        actual: example.actual.clone(),
        smallest: if *proven { Smallest::Proven } else { Smallest::Local },
        line: example.line,
        message: example.message.clone(),
        diagnosis: cause.and_then(|cause| diagnosis(tally, cause, &members)),
        file: None,
        map,
        figures: Default::default(),
    }
}

fn diagnosis<T: Task>(
    tally: &Tally<T>,
    cause: Cause,
    members: &[Member<T>],
) -> Option<Diagnosis<T>> {
    let basis_of = |member: &Member<T>| upheld(tally, member.0).map(|found| found.basis);
    let basis = members.iter().filter_map(basis_of).min()?;
    let alike = members.iter().filter(|member| basis_of(member) == Some(basis));
    Some(Diagnosis {
        basis,
        faults: tally.model.only(|other| basis == Basis::Model && other == cause),
        failing: total(alike.map(|member| member.1)).max(1),
        passing: tally.evidence.passing.saturating_add(tally.evidence.unpredicted),
        misses: if basis.predicts_output() { tally.evidence.misses(cause) } else { 0 },
    })
}
