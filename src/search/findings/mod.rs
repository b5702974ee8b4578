//! From a tally to findings. A cause that the whole run did not uphold is dropped here.

mod second_fault;

use std::collections::BTreeMap;

use super::gaps;
use super::results::{AlsoWrong, Diagnosis, Finding, Smallest, SubjectResult};
use super::tally::{Bucket, Confirmed, FormatWarning, Signature, Tally};
use crate::task::{Attribution, Basis, Cause, FaultModel, Histogram, Kind, Message, Note, Task};

type Member<'a, T> = (&'a Signature, &'a Bucket<T>, &'a Confirmed<T>);

/// The counts, the findings and the model, with no claim about the domain.
pub fn result<T: Task>(task: &T, subject: &str, tally: &Tally<T>) -> SubjectResult<T> {
    let count = gaps::unconfirmed(tally);
    let unconfirmed = (count > 0).then_some(Note::Unconfirmed { count });
    SubjectResult {
        engine: tally.engine.clone(),
        sandbox: tally.sandbox,
        compared: tally.compared.saturating_sub(count),
        skipped: tally.skipped.saturating_add(count),
        inputs_of_several_tests: tally.several,
        notes: unconfirmed.into_iter().chain(tally.notes.iter().cloned()).collect(),
        ..SubjectResult::new(subject.to_owned(), task)
    }
    .with_findings(tally)
}

impl<T: Task> SubjectResult<T> {
    /// Legal findings first, then the smallest first, with those of presentation last. Also the
    /// faults that they rest on.
    pub(super) fn with_findings(mut self, tally: &Tally<T>) -> Self {
        let tally = &*second_fault::separated(tally);
        let mut groups = BTreeMap::<_, Vec<Member<T>>>::new();
        for (signature, bucket) in tally.buckets.iter().filter(|(it, _)| !it.also_wrong) {
            let Some(confirmed) = &bucket.confirmed else { continue };
            let member = (signature, bucket, confirmed);
            let (cause, line) = (
                cause(tally, &member).map(|it| it.cause),
                signature.line.and(confirmed.example.line),
            );
            groups
                .entry((confirmed.example.kind, cause, signature.legal, line))
                .or_default()
                .push(member);
        }
        let finding = |((_, cause, _, _), members)| finding(&self.task, tally, cause, members);
        self.findings = join_overflows(groups.into_iter().map(finding).collect());
        if !self.findings.is_empty() {
            let is_named = |line| {
                self.findings
                    .iter()
                    .any(|it| (it.cause, it.line) == (Some(Cause::WrongFormat), Some(line)))
            };
            let unnamed = tally.warnings.iter().filter(|it| !is_named(it.line)).cloned();
            let notes = Vec::from_iter(
                unnamed.map(|it| Note::FormatMayMatter { line: it.line, warning: it.message }),
            );
            self.notes.retain(|note| !matches!(note, Note::FormatMayMatter { .. }));
            self.notes.extend(notes);
        }
        let class = |finding: &Finding<T>| (finding.is_presentation(), !finding.legal);
        self.findings.sort_by(|a, b| (class(a), &a.case).cmp(&(class(b), &b.case)));
        let is_modelled =
            |it: &Finding<T>| it.diagnosis.as_ref().is_some_and(|it| it.basis == Basis::Model);
        self.model = (tally.model).only(|cause| {
            self.findings.iter().any(|it| it.cause == Some(cause) && is_modelled(it))
        });
        self
    }
}

/// One narrow type spoils some answers and not others. That is one finding, the wrong answer.
fn join_overflows<T: Task>(findings: Vec<Finding<T>>) -> Vec<Finding<T>> {
    let (mut joined, others): (Vec<_>, Vec<_>) =
        findings.into_iter().partition(|it| it.kind == Kind::WrongAnswer);
    for other in others {
        let bug = |it: &Finding<T>| it.cause.zip(it.line).map(|bug| (bug, it.legal));
        let is_same = |it: &&mut Finding<T>| {
            it.kind == Kind::WrongAnswer && bug(it).is_some() && bug(it) == bug(&other)
        };
        match joined.iter_mut().find(is_same).filter(|_| other.kind == Kind::UndefinedBehaviour) {
            Some(wrong) => wrong.also_undefined = other.count,
            None => joined.push(other),
        }
    }
    joined
}

fn cause<T: Task>(tally: &Tally<T>, member: &Member<T>) -> Option<Attribution> {
    let (signature, _, confirmed) = member;
    match format_behind(tally, member) {
        _ if confirmed.is_exponential => {
            Some(Attribution { cause: Cause::Exponential, basis: Basis::Timing })
        }
        Some(_) => Some(Attribution { cause: Cause::WrongFormat, basis: Basis::Compiler }),
        None => upheld(tally, signature).filter(|_| confirmed.example.kind == signature.kind),
    }
}

/// A warning is the cause only of what that format is known to do.
fn format_behind<'a, T: Task>(
    tally: &'a Tally<T>,
    (signature, _, confirmed): &Member<T>,
) -> Option<&'a FormatWarning> {
    let (cause, line) = (upheld(tally, signature).map(|it| it.cause), confirmed.example.line);
    let never_passes = tally.evidence.passing == 0 && tally.evidence.unpredicted == 0;
    tally.warnings.iter().find(|warning| match warning.is_reading {
        // It writes past its variable, or leaves half of it unset in every run.
        true => line == Some(warning.line) || (cause == Some(Cause::Uninitialised) && never_passes),
        // The answer is cut to 32 bits, and no sum overflowed.
        false => {
            cause == Some(Cause::Overflow32)
                && signature.kind == Kind::WrongAnswer
                && line.is_none()
        }
    })
}

fn also_wrong<T: Task>(
    task: &T,
    tally: &Tally<T>,
    members: &[Member<T>],
) -> Option<AlsoWrong<T::Case>> {
    let twins =
        members.iter().filter_map(|it| tally.buckets.get(&Signature { also_wrong: true, ..*it.0 }));
    let twins = twins.filter_map(|bucket| Some((bucket, &bucket.confirmed.as_ref()?.example)));
    let (_, smallest) = twins.clone().min_by_key(|(_, example)| &example.case)?;
    Some(AlsoWrong {
        count: total(twins.map(|(bucket, _)| bucket)).max(1),
        case: smallest.case.clone(),
        input: task.input(&smallest.case),
        expected: smallest.expected.clone(),
        actual: smallest.actual.clone()?,
    })
}

/// The first of a signature's attributions that the whole tally bears out.
pub fn upheld<T: Task>(tally: &Tally<T>, signature: &Signature) -> Option<Attribution> {
    attributions(signature).find(|&found| match found.basis {
        _ if found.rests_on_predictions() => predictions_hold(tally, found.cause),
        _ if found.cause.is_presentation() => true,
        Basis::Checker if signature.kind == Kind::WrongAnswer => is_right_without_overflow(tally),
        _ => true,
    })
}

fn attributions(signature: &Signature) -> impl Iterator<Item = Attribution> {
    signature.attribution.into_iter().chain(signature.fallback)
}

fn predictions_hold<T: Task>(tally: &Tally<T>, cause: Cause) -> bool {
    let count = |keep: &dyn Fn(&Signature) -> bool| {
        total(tally.serious_buckets().filter(|(signature, _)| keep(signature)).map(|(_, it)| it))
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
    let signatures = tally.serious_buckets().map(|(signature, _)| signature);
    let mut wrong = signatures.filter(|signature| signature.kind == Kind::WrongAnswer);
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
    let warning = format_behind(tally, &members[0]);
    let message = warning.map(|it| it.message.clone()).or(example.message.clone());
    let doubt = task.doubt(&example.case).filter(|_| example.kind == Kind::WrongAnswer);
    let mut map = T::Map::default();
    members.iter().for_each(|(_, bucket, _)| map.merge(&bucket.map));
    Finding {
        kind: example.kind.with_cause(cause),
        cause,
        legal: signature.legal,
        count: total(members.iter().map(|member| member.1)).max(1),
        case: example.case.clone(),
        input: task.input(&example.case),
        expected: example.expected.clone(),
        actual: example.actual.clone(),
        dialogue: example.dialogue.clone(),
        smallest: if *proven { Smallest::Proven } else { Smallest::Local },
        line: warning.map(|it| it.line).or(example.line),
        source_line: None,
        test: None,
        message: message.into_iter().chain(doubt).reduce(Message::and),
        diagnosis: cause.and_then(|cause| diagnosis(tally, cause, &members)),
        also_wrong: also_wrong(task, tally, &members),
        also_undefined: 0,
        map,
        condition: None,
        nearest_pass: None,
    }
}

fn diagnosis<T: Task>(
    tally: &Tally<T>,
    cause: Cause,
    members: &[Member<T>],
) -> Option<Diagnosis<T::Model>> {
    let basis_of = |member: &Member<T>| self::cause(tally, member).map(|found| found.basis);
    let basis = members.iter().filter_map(basis_of).min()?;
    let alike = members.iter().filter(|member| basis_of(member) == Some(basis));
    let failing = total(alike.map(|member| member.1));
    // The evidence counts a failure of presentation as a pass.
    let against =
        if cause.is_presentation() { failing } else { tally.evidence.contradictions(cause) };
    Some(Diagnosis {
        basis,
        faults: tally.model.only(|other| basis == Basis::Model && other == cause),
        failing: failing.max(1),
        passing: (tally.evidence.passing.saturating_add(tally.evidence.unpredicted))
            .saturating_sub(against),
        misses: if basis.predicts_output() { tally.evidence.misses(cause) } else { 0 },
        message: None,
    })
}
