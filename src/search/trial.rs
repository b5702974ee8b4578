//! One subject on one problem: the state that all threads share.

use std::sync::Mutex;

use super::lock;
use super::pace::Pace;
use crate::run::MOST_OUTPUT_BYTES;
use crate::support::files::MIB;
use crate::task::judge::Kind;
use crate::tasks::grid::oracle::Oracle;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::subject::Subject;

pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub subject: Subject,
    pub oracle: Oracle,
    pub pace: Pace,
    dispute: Mutex<Option<Case>>,
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem, subject: Subject) -> Trial<'a> {
        let limit = subject.program().map_or(problem.time_limit(), |program| program.limits().time);
        let oracle = Oracle { excluded: subject.sound_solver(), ..problem.oracle() };
        Trial { problem, subject, oracle, pace: Pace::new(limit), dispute: Mutex::default() }
    }

    /// Calls `escalate`, unless another thread's dispute has already ended this run.
    /// Returns whether the run must start again.
    pub fn dispute(&self, case: &Case, escalate: impl FnOnce() -> bool) -> bool {
        let mut dispute = lock(&self.dispute);
        if dispute.is_none() && escalate() {
            *dispute = Some(case.clone());
        }
        dispute.is_some()
    }

    pub fn is_disputed(&self) -> bool {
        lock(&self.dispute).is_some()
    }

    pub fn take_dispute(&mut self) -> Option<Case> {
        lock(&self.dispute).take()
    }

    /// The limit behind a failure of that kind, in words.
    pub fn limit_passed(&self, kind: Kind) -> Option<String> {
        let limits = self.subject.program()?.limits();
        match kind {
            Kind::TimeLimit => {
                Some(format!("did not finish within {}", humantime::format_duration(limits.time)))
            }
            Kind::MemoryLimit => Some(format!("used more than {} MB", limits.memory_bytes / MIB)),
            Kind::OutputLimit => Some(format!("printed {} MB", MOST_OUTPUT_BYTES / MIB)),
            _ => None,
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let Some(program) = self.subject.program() else { return Vec::new() };
        let mut notes: Vec<String> = program.notes().iter().map(crate::wording::english).collect();
        if self.pace.has_skipped() {
            notes.push(
                "After the program hit a limit, slow inputs were cut short or left out. \
                 They do not count as compared, so more inputs may fail than a finding says."
                    .to_owned(),
            );
        }
        notes
    }
}
