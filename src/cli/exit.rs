//! Exit codes.

use crate::run::{self, sys};
use crate::tasks::grid::oracle::Disagreement;
use crate::tasks::grid::subject::sound_solver;
use crate::tasks::results::SubjectResult;

/// An exit code. Where several apply, the later one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    Finding = 1,
    BadInput = 2,
    OurFault = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of_results(results: &[SubjectResult]) -> Exit {
        let of_one = |result: &SubjectResult| match result.findings.is_empty() {
            false if sound_solver(&result.subject).is_some() => Exit::OurFault,
            false => Exit::Finding,
            true if !result.task.has_answers() && result.skipped > 0 => Exit::Clean,
            true if result.compared == 0 => Exit::BadInput,
            true => Exit::Clean,
        };
        results.iter().map(of_one).max().unwrap_or(Exit::BadInput).unless_interrupted()
    }

    pub fn of_error(error: &anyhow::Error) -> Exit {
        let is_ours =
            error.downcast_ref().is_some_and(run::Error::is_internal) || error.is::<Disagreement>();
        if is_ours { Exit::OurFault } else { Exit::BadInput }.unless_interrupted()
    }

    pub fn unless_interrupted(self) -> Exit {
        if sys::interrupted() { Exit::Interrupted } else { self }
    }
}
