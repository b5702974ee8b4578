//! Exit codes.

use crate::report::claim::is_sound_solver;
use crate::run::sys;
use crate::search;
use crate::store::results::SubjectResult;
use crate::tasks::grid::subject::SubjectError;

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
            false if is_sound_solver(result) => Exit::OurFault,
            false => Exit::Finding,
            true if result.compared == 0 => Exit::BadInput,
            true => Exit::Clean,
        };
        results.iter().map(of_one).max().unwrap_or(Exit::BadInput).unless_interrupted()
    }

    pub fn of_error(error: &anyhow::Error) -> Exit {
        let is_ours = error.downcast_ref().is_some_and(search::Error::is_internal)
            || error.downcast_ref::<crate::tasks::grid::oracle::Disagreement>().is_some()
            || matches!(error.downcast_ref(), Some(SubjectError::Program(error)) if error.is_internal());
        if is_ours { Exit::OurFault } else { Exit::BadInput }.unless_interrupted()
    }

    pub fn unless_interrupted(self) -> Exit {
        if sys::interrupted() { Exit::Interrupted } else { self }
    }
}
