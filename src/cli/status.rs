//! Exit codes.

use std::process::ExitCode;

use crate::run::sys;
use crate::search;
use crate::store::results::SubjectResult;
use crate::tasks::grid::solver::Solver;
use crate::tasks::grid::subject::SubjectError;

/// Where several apply, the later one wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Clean = 0,
    Finding = 1,
    BadInput = 2,
    OurFault = 3,
    Interrupted = 130,
}

impl Status {
    pub fn of_results(results: &[SubjectResult]) -> Status {
        let of_one = |result: &SubjectResult| {
            let is_sound = Solver::ALL
                .iter()
                .any(|solver| result.subject.strip_prefix("builtin:") == Some(solver.name()));
            match result.findings.is_empty() {
                false if is_sound => Status::OurFault,
                false => Status::Finding,
                true if result.compared == 0 => Status::BadInput,
                true => Status::Clean,
            }
        };
        results.iter().map(of_one).max().unwrap_or(Status::BadInput).unless_interrupted()
    }

    pub fn of_error(error: &anyhow::Error) -> Status {
        let is_ours = error.downcast_ref().is_some_and(search::Error::is_internal)
            || error.downcast_ref::<crate::tasks::grid::oracle::Disagreement>().is_some()
            || matches!(error.downcast_ref(), Some(SubjectError::Program(error)) if error.is_internal());
        if is_ours { Status::OurFault } else { Status::BadInput }.unless_interrupted()
    }

    pub fn unless_interrupted(self) -> Status {
        if sys::interrupted() { Status::Interrupted } else { self }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(status as u8)
    }
}
