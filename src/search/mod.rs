//! The one path that `audit`, `check`, `fuzz` and `shrink` share: run cases on subjects in a
//! pool, tally the verdicts, then confirm and minimise what failed.

mod calibrate;
mod check;
mod confirm;
mod findings;
mod minimise;
mod pace;
mod shrink_input;
mod sweep;
mod tally;
#[cfg(test)]
mod tests;
mod todo;
mod trial;
mod worker;

use std::sync::Mutex;
use std::time::Duration;

use indicatif::ProgressBar;
use rayon::ThreadPool;

pub use check::{Checked, Plan, check};
pub use confirm::{Recheck, THOROUGH_STRIDE};
pub use minimise::Patience;
pub use shrink_input::shrink_input;
pub use sweep::{Judged, Round};
pub use tally::{Bucket, Tally};
pub use todo::Todo;

use crate::run;
use crate::store::results::SubjectResult;
use crate::support::lock::lock;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::subject::Subject;
use sweep::Hand;
use trial::Trial;

pub const DEFAULT_SEED: u64 = 1002;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Program(#[from] run::Error),
    #[error("{disagreement}, on this input:\n{input}")]
    Unsound { disagreement: crate::tasks::grid::oracle::Disagreement, input: String },
}

impl Error {
    pub fn is_internal(&self) -> bool {
        match self {
            Error::Program(error) => error.is_internal(),
            Error::Unsound { .. } => true,
        }
    }
}

/// Ctrl-C ends a piece of work early, and what was done before it stands.
fn unless_interrupted<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Program(run::Error::Interrupted)) => Ok(None),
        other => other.map(Some),
    }
}

/// The threads, and the bar that shows their progress.
pub struct Context {
    pub pool: ThreadPool,
    pub bar: ProgressBar,
}

impl Context {
    /// `jobs` of `None` means all cores.
    pub fn new(
        jobs: Option<usize>,
        bar: ProgressBar,
    ) -> Result<Context, rayon::ThreadPoolBuildError> {
        // A user's closure may recurse as deeply as it would on the main thread.
        const STACK_BYTES: usize = 16 << 20;
        let builder = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        Ok(Context { pool: builder.num_threads(jobs.unwrap_or(0)).build()?, bar })
    }
}

/// Subjects that run the same cases of one problem, and what they have shown so far.
pub struct Search<'a> {
    context: &'a Context,
    problem: &'a Problem,
    trials: Vec<Trial<'a>>,
    /// One a thread.
    hands: Vec<Mutex<Hand>>,
    /// One a subject.
    pub tallies: Vec<Tally>,
    /// Time spent running cases. Building, confirming and shrinking come on top.
    pub searched: Duration,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context, problem: &'a Problem, subjects: &[Subject]) -> Search<'a> {
        let threads = context.pool.current_num_threads();
        Search {
            context,
            problem,
            trials: subjects.iter().map(|subject| Trial::new(problem, subject.clone())).collect(),
            hands: (0..threads).map(|_| Mutex::new(Hand::new(subjects))).collect(),
            tallies: vec![Tally::default(); subjects.len()],
            searched: Duration::ZERO,
        }
    }

    /// The inputs on which a fresh process disagreed with an engine. That engine has been made
    /// stricter since, and nothing that it reported before can be trusted.
    pub fn take_disputes(&mut self) -> Vec<Case> {
        self.trials.iter_mut().filter_map(Trial::take_dispute).collect()
    }

    pub fn is_disputed(&self) -> bool {
        self.trials.iter().any(Trial::is_disputed)
    }

    /// What the user should know about how the subject at that position was run.
    pub fn notes(&self, subject_index: usize) -> Vec<String> {
        self.trials[subject_index].notes()
    }

    /// The result for the only subject, with no claim about the domain.
    fn result(&self) -> SubjectResult {
        let subject = &self.trials[0].subject;
        let mut result = self.tallies[0].result(subject.name(), self.problem);
        result.engine = subject.engine_name().to_owned();
        result.notes.extend(self.notes(0));
        result
    }
}
