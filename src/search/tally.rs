//! Counts of verdicts, with the smallest failure of each signature. Tallies merge in any order, so
//! threads, shards and resuming are one operation, and none grows with the number of cases.

use std::collections::BTreeMap;

use derive_where::derive_where;

use crate::run::sys::SandboxLevel;
use crate::task::{
    AnswerText, Attribution, Basis, Cause, Clue, Evidence, Failure, FaultModel, Histogram, Kind,
    Message, Note, Overrun, Task, Tokens, Verdict,
};

/// What one subject has shown.
#[derive_where(Clone, Default)]
pub struct Tally<T: Task> {
    pub engine: String,
    pub sandbox: SandboxLevel,
    pub notes: Vec<Note>,
    pub warnings: Vec<FormatWarning>,
    /// The faults fitted before the sweep, which each case then tests.
    pub model: T::Model,
    pub compared: u64,
    pub skipped: u64,
    /// Inputs of several tests that were compared beside the distinct single ones.
    pub several: u64,
    pub evidence: Evidence,
    pub buckets: BTreeMap<Signature, Bucket<T>>,
}

/// What failures must share to be counted together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub kind: Kind,
    pub attribution: Option<Attribution>,
    /// What a checking build says, in case the whole run does not uphold `attribution`.
    pub fallback: Option<Attribution>,
    pub legal: bool,
    /// Lets `audit` tell a new limit from an old slip.
    pub overrun: Option<Overrun>,
    /// Where undefined behaviour or a crash happens, since each line is a bug of its own.
    pub line: Option<u32>,
    /// This bucket counts again those of its twin's failures that have a wrong answer too.
    pub also_wrong: bool,
}

/// The compiler's word that a `scanf` or `printf` format does not fit its argument.
#[derive(Clone)]
pub struct FormatWarning {
    pub line: u32,
    pub is_reading: bool,
    pub message: Message,
}

/// The failures of one signature.
#[derive_where(Clone)]
pub struct Bucket<T: Task> {
    pub count: u64,
    /// The least `--max-size` that allows one of these failures.
    pub least_size: u32,
    pub map: T::Map,
    /// As the engine reported it.
    pub smallest: Example<T>,
    /// What a finding may show.
    pub confirmed: Option<Confirmed<T>>,
}

/// One failing case.
#[derive_where(Clone)]
pub struct Example<T: Task> {
    pub case: T::Case,
    pub kind: Kind,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub dialogue: Option<String>,
    pub line: Option<u32>,
    pub message: Option<Message>,
}

/// A failure that fresh processes reproduced.
#[derive_where(Clone)]
pub struct Confirmed<T: Task> {
    pub example: Example<T>,
    pub proven: bool,
    /// Timing showed that the program is exponential.
    pub is_exponential: bool,
    /// The failure that shrinking started from, once it has run to its end.
    pub shrunk_from: Option<T::Case>,
}

impl<T: Task> Example<T> {
    pub fn new(case: T::Case, failure: Failure) -> Self {
        let expected = failure.answer_text();
        let Failure { kind, printed: actual, dialogue, line, message, .. } = failure;
        Example { case, kind, expected, actual, dialogue, line, message }
    }

    /// Enough of the failure to hold another run against it.
    pub fn failure(&self, signature: &Signature) -> Failure {
        let (printed, message) = (self.actual.clone(), self.message.clone());
        let clue = signature.attribution.and_then(|Attribution { cause, .. }| match cause {
            Cause::Uninitialised => Some(Clue::Uninitialised),
            _ => cause.is_presentation().then_some(Clue::Presentation(cause)),
        });
        Failure {
            answer: self
                .expected
                .as_deref()
                .map_or(AnswerText::Unknown, |it| AnswerText::Text(it.into())),
            printed,
            message,
            clue,
            dialogue: self.dialogue.clone(),
            line: self.line,
            ..Failure::new(self.kind, Tokens::new())
        }
    }
}

impl<T: Task> Confirmed<T> {
    /// One that has not been shrunk.
    pub fn new(example: Example<T>) -> Self {
        Confirmed { example, proven: false, is_exponential: false, shrunk_from: None }
    }
}

impl Signature {
    pub fn of<T: Task>(
        task: &T,
        model: &T::Model,
        case: &T::Case,
        failure: &Failure,
        evidence: &mut Evidence,
    ) -> Signature {
        let by_model = if failure.presentation().is_some() {
            // To a fault model it is a right answer.
            model.passed(task, case, &failure.expected, evidence);
            None
        } else {
            model.explain(task, case, failure, evidence)
        };
        let by_clue = Attribution::by_clue(failure);
        Signature {
            kind: failure.kind,
            attribution: by_model.or(by_clue),
            fallback: by_model.and(by_clue),
            legal: task.is_legal(case),
            overrun: if let Some(Clue::Overrun(how)) = failure.clue { Some(how) } else { None },
            // One narrow type overflows on many lines.
            line: failure
                .line
                .filter(|_| failure.kind != Kind::WrongAnswer && !failure.overflowed()),
            also_wrong: false,
        }
    }

    /// The one under which undefined behaviour with a wrong answer counts again. A fault model may
    /// know a cause of that answer which has nothing to do with a bad index.
    pub fn twin<T: Task>(
        self,
        task: &T,
        model: &T::Model,
        (case, failure): (&T::Case, &Failure),
        evidence: &mut Evidence,
    ) -> Option<Signature> {
        let by_model = match failure.behind_bad_index() {
            Some(Verdict::Failed(wrong)) => model.explain(task, case, &wrong, evidence),
            Some(Verdict::Passed(answers)) => {
                // It may speak against a fault, and is still no pass.
                let passing = evidence.passing;
                model.passed(task, case, &answers, evidence);
                evidence.passing = passing;
                None
            }
            _ => None,
        };
        let twin = failure.also_wrong.then_some(Signature { also_wrong: true, ..self })?;
        Some(match by_model.filter(|found| found.basis == Basis::Model) {
            Some(found) => {
                Signature { attribution: Some(found), fallback: self.attribution, ..twin }
            }
            None => twin,
        })
    }

    pub fn presentation(&self) -> Option<Cause> {
        self.attribution.map(|found| found.cause).filter(|cause| cause.is_presentation())
    }
}

impl<T: Task> Tally<T> {
    /// Those of failures in more than presentation.
    pub fn serious_buckets(&self) -> impl Iterator<Item = (&Signature, &Bucket<T>)> {
        self.buckets.iter().filter(|(signature, _)| signature.presentation().is_none())
    }

    /// An empty tally to be merged into this one.
    pub fn fresh_part(&self) -> Self {
        Tally { model: self.model.clone(), ..Tally::default() }
    }

    /// Returns the failure's signature, if it is the first of it. With `distinct`, the single tests
    /// are being enumerated, so an input of several is counted apart and adds nothing to theirs.
    #[inline]
    pub fn record(
        &mut self,
        task: &T,
        case: &T::Case,
        verdict: Verdict,
        distinct: bool,
    ) -> Option<Signature> {
        let apart = distinct && task.has_several_tests(case);
        let lacks_answer = |failure: &Failure| {
            failure.answer == AnswerText::Unknown
                && failure.dialogue.is_none()
                && (failure.kind != Kind::WrongAnswer || failure.presentation().is_some())
        };
        match &verdict {
            Verdict::Skipped | Verdict::Uncompared => self.skipped += u64::from(!apart),
            Verdict::Failed(failure) if lacks_answer(failure) => self.skipped += u64::from(!apart),
            _ if apart => self.several += 1,
            _ => self.compared += 1,
        }
        match verdict {
            Verdict::Skipped | Verdict::Uncompared => {}
            Verdict::Passed(answers) => self.model.passed(task, case, &answers, &mut self.evidence),
            Verdict::Failed(failure) => {
                let counts = !distinct || failure.culprit.is_none();
                return self.record_failure(task, case, *failure, counts);
            }
        }
        None
    }

    /// Lets a failure become a finding, and leaves every count as it is.
    pub fn keep_uncounted(&mut self, task: &T, case: &T::Case, verdict: Verdict) {
        if let Verdict::Failed(failure) = verdict {
            self.record_failure(task, case, *failure, false);
        }
    }

    /// Keeps a failure that has been confirmed already, and leaves every count as it is.
    pub fn keep_confirmed(&mut self, task: &T, case: &T::Case, failure: Failure) {
        let alone = failure.culprit.and_then(|at| task.tests(case).nth(at));
        let case = alone.as_ref().unwrap_or(case);
        let signature = Signature::of(task, &self.model, case, &failure, &mut Evidence::default());
        let twin = signature.twin(task, &self.model, (case, &failure), &mut Evidence::default());
        let example = Example::new(case.clone(), failure);
        for signature in [signature].into_iter().chain(twin) {
            let bucket =
                self.buckets.entry(signature).or_insert_with(|| Bucket::new(example.clone()));
            bucket.least_size = bucket.least_size.min(task.measure(case).size);
            bucket.confirmed.get_or_insert_with(|| Confirmed::new(example.clone()));
        }
    }

    fn record_failure(
        &mut self,
        task: &T,
        case: &T::Case,
        failure: Failure,
        counts: bool,
    ) -> Option<Signature> {
        let alone = failure.culprit.and_then(|at| task.tests(case).nth(at));
        let case = alone.as_ref().unwrap_or(case);
        let evidence = if counts { &mut self.evidence } else { &mut Evidence::default() };
        let signature = Signature::of(task, &self.model, case, &failure, evidence);
        let (example, mut new) = (|| Example::new(case.clone(), failure.clone()), None);
        let twin = signature.twin(task, &self.model, (case, &failure), evidence);
        for signature in [signature].into_iter().chain(twin) {
            let bucket = self.buckets.entry(signature).or_insert_with(|| {
                new = Some(signature);
                Bucket::new(example())
            });
            if *case < bucket.smallest.case {
                bucket.smallest = example();
            }
            bucket.least_size = bucket.least_size.min(task.measure(case).size);
            if counts {
                bucket.count = bucket.count.saturating_add(1);
                bucket.map.add(task, case);
            }
        }
        new
    }

    pub fn merge(&mut self, other: Self) {
        self.compared = self.compared.saturating_add(other.compared);
        self.skipped = self.skipped.saturating_add(other.skipped);
        self.several = self.several.saturating_add(other.several);
        self.evidence.merge(&other.evidence);
        for (signature, mut bucket) in other.buckets {
            if let Some(ours) = self.buckets.remove(&signature) {
                bucket = ours.merged(bucket);
            }
            self.buckets.insert(signature, bucket);
        }
    }

    pub fn merged(mut self, other: Self) -> Self {
        self.merge(other);
        self
    }

    /// Forgets all counts, and keeps the failures that fresh processes confirmed.
    pub fn only_confirmed(self) -> Self {
        let kept = self.buckets.into_iter().filter_map(|(signature, bucket)| {
            let (Bucket { least_size, confirmed, .. }, example) =
                (bucket.clone(), bucket.confirmed?.example);
            Some((signature, Bucket { confirmed, least_size, ..Bucket::new(example) }))
        });
        Tally { buckets: kept.collect(), ..Tally::default() }
    }
}

impl<T: Task> Bucket<T> {
    fn new(smallest: Example<T>) -> Self {
        Bucket { count: 0, least_size: u32::MAX, map: T::Map::default(), smallest, confirmed: None }
    }

    /// What is shown follows the smallest failure, as it would have in one undivided run.
    pub(super) fn merged(mut self, mut other: Self) -> Self {
        if other.smallest.case < self.smallest.case {
            std::mem::swap(&mut self, &mut other);
        }
        self.map.merge(&other.map);
        Bucket {
            count: self.count.saturating_add(other.count),
            least_size: self.least_size.min(other.least_size),
            confirmed: self.confirmed.or(other.confirmed),
            ..self
        }
    }
}
