//! What is tested, and what all threads share of it during a search.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use derive_where::derive_where;

use super::pace::Pace;
use super::tally::{FormatWarning, Tally};
use crate::run::{Hints, MOST_OUTPUT_BYTES, Program};
use crate::support::clock::Clock;
use crate::support::files::MIB;
use crate::support::lock::lock;
use crate::task::{Inputs, Kind, Message, Note, Task, Verdict};

/// Confirming any failure may take this long, with the waits for other seconds of the clock.
const COSTLY: Duration = Duration::from_secs(3);

/// A solution under test.
#[derive_where(Clone)]
pub struct Subject<T: Task> {
    pub name: String,
    pub code: Code<T>,
}

/// How a subject is run.
#[derive_where(Clone)]
pub enum Code<T: Task> {
    /// In this process. It judges itself, so that it and the task can share their work.
    Function(Arc<SelfJudging<T>>),
    Program(Arc<dyn Program>),
}

type SelfJudging<T> = dyn Fn(&T, &<T as Inputs>::Case) -> Verdict + Send + Sync;

impl<T: Task> Subject<T> {
    pub fn program(&self) -> Option<&Arc<dyn Program>> {
        match &self.code {
            Code::Program(program) => Some(program),
            Code::Function(_) => None,
        }
    }
}

/// What these subjects' sources show.
pub fn hints<T: Task>(subjects: &[Subject<T>]) -> Hints {
    let programs = subjects.iter().filter_map(Subject::program);
    programs.fold(Hints::default(), |all, program| all.with(&program.hints()))
}

/// One subject on one task.
pub struct SubjectState<'a, T: Task> {
    pub task: &'a T,
    pub subject: Subject<T>,
    pub clock: Clock,
    pub pace: Pace,
    /// For the ordinary build on inputs with undefined behaviour, where the checked one stops early.
    pub ordinary_pace: Pace,
    /// Those runs need fresh processes, since what they print depends on the engine.
    pub spawns_ordinary: AtomicBool,
    /// Some cases ran without AddressSanitizer after it had shown a memory error.
    pub has_unsanitized: AtomicBool,
    /// The longest that it has taken to confirm one failure.
    pub confirming: Mutex<Duration>,
    /// An input on which a fresh process disagreed with the engine.
    pub dispute: Mutex<Option<T::Case>>,
}

impl<'a, T: Task> SubjectState<'a, T> {
    pub fn new(task: &'a T, subject: &Subject<T>, clock: &Clock) -> Arc<Self> {
        let limit = subject.program().map_or(task.limits(), |it| it.limits()).time;
        let (pace, ordinary_pace, subject) =
            (Pace::new(clock, limit), Pace::new(clock, limit), subject.clone());
        let (spawns_ordinary, has_unsanitized, confirming, dispute) = Default::default();
        Arc::new(SubjectState {
            task,
            subject,
            clock: clock.clone(),
            pace,
            ordinary_pace,
            spawns_ordinary,
            has_unsanitized,
            confirming,
            dispute,
        })
    }

    /// Calls `escalate`, unless another thread's dispute has already ended this run.
    /// Returns whether the run must start again.
    pub fn dispute(&self, case: &T::Case, escalate: impl FnOnce() -> bool) -> bool {
        let mut dispute = lock(&self.dispute);
        if dispute.is_none() && escalate() {
            *dispute = Some(case.clone());
        }
        dispute.is_some()
    }

    /// What confirming one more failure may cost, where that is more than a run to the limit.
    pub fn costly_confirming(&self) -> Option<Duration> {
        Some(*lock(&self.confirming)).filter(|took| *took > self.pace.full().time.max(COSTLY))
    }

    pub fn is_disputed(&self) -> bool {
        lock(&self.dispute).is_some()
    }

    /// The limit behind a failure of that kind.
    pub fn limit_passed(&self, kind: Kind) -> Option<Message> {
        let limits = self.subject.program()?.limits();
        let limit = humantime::format_duration(limits.time).to_string();
        Some(match kind {
            Kind::TimeLimit => Message::DidNotFinish { limit },
            Kind::MemoryLimit => {
                Message::UsedTooMuchMemory { megabytes: limits.memory_bytes / MIB }
            }
            Kind::OutputLimit => Message::PrintedTooMuch { megabytes: MOST_OUTPUT_BYTES / MIB },
            _ => return None,
        })
    }

    /// Writes down how the subject is being run.
    pub fn describe(&self, tally: &mut Tally<T>) {
        let program = self.subject.program();
        tally.engine = program.map_or("builtin", |program| program.engine().name()).into();
        tally.sandbox = program.map(|program| program.sandbox()).unwrap_or_default();
        tally.notes = program.into_iter().flat_map(|it| it.notes()).map(Note::Program).collect();
        tally.notes.extend(self.pace.has_skipped().then_some(Note::SlowInputsCut));
        tally.notes.extend(self.ordinary_pace.has_skipped().then_some(Note::OrdinaryRunsCut));
        tally.notes.extend(self.has_unsanitized.load(Relaxed).then_some(Note::SanitizerCut));
        tally.notes.extend(self.task.notes());
        let warnings = program.into_iter().flat_map(|program| program.format_mismatches());
        let warnings = warnings.map(|it| FormatWarning {
            line: it.line,
            is_reading: it.is_reading,
            message: Message::Program(it.message),
        });
        tally.warnings = warnings.collect();
    }
}
