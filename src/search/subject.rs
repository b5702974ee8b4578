//! What is tested, and what all threads share of it during a search.

use std::sync::{Arc, Mutex};

use derive_where::derive_where;

use super::pace::Pace;
use crate::run::{MOST_OUTPUT_BYTES, Program};
use crate::support::files::MIB;
use crate::support::lock::lock;
use crate::task::{Kind, Message, Note, Task, Verdict};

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
    Function(Arc<Judge<T>>),
    Program(Arc<dyn Program>),
}

type Judge<T> = dyn Fn(&T, &<T as Task>::Case) -> Verdict + Send + Sync;

impl<T: Task> Subject<T> {
    pub fn program(&self) -> Option<&Arc<dyn Program>> {
        match &self.code {
            Code::Program(program) => Some(program),
            Code::Function(_) => None,
        }
    }
}

/// One subject on one task.
pub struct SubjectState<'a, T: Task> {
    pub task: &'a T,
    pub subject: Subject<T>,
    pub pace: Pace,
    /// An input on which a fresh process disagreed with the engine.
    pub dispute: Mutex<Option<T::Case>>,
}

impl<'a, T: Task> SubjectState<'a, T> {
    pub fn new(task: &'a T, subject: &Subject<T>) -> Arc<Self> {
        let pace = Pace::new(subject.program().map_or(task.limits(), |it| it.limits()).time);
        Arc::new(SubjectState { task, subject: subject.clone(), pace, dispute: Mutex::default() })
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

    pub fn engine_and_notes(&self) -> (String, Vec<Note>) {
        let Some(program) = self.subject.program() else { return ("builtin".into(), Vec::new()) };
        let notes = program.notes().into_iter().map(Note::Program);
        let notes = notes.chain(self.pace.has_skipped().then_some(Note::SlowInputsCut));
        (program.engine().name().into(), notes.collect())
    }
}
