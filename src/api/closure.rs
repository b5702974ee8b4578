//! The library's one call: test a closure against a problem.

use std::fmt;
use std::time::Duration;

use indicatif::ProgressBar;

use crate::report::{Detail, terminal};
use crate::search::{self, CheckOptions, DEFAULT_SEED, Focus, Goal, Pool};
use crate::tasks::grid::figure::Viewport;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::subject::of_closure;
use crate::tasks::grid::{Board, Problem, Scope};
use crate::tasks::results::SubjectResult;
use crate::wording::Lang;

/// Inputs for a problem that has too many to enumerate. A number, not a time, keeps a test repeatable.
const SAMPLED_INPUTS: u64 = 3000;

/// Tests `solve` against a problem: a built-in name, or the path of a problem file.
///
/// `solve` gets each board, and returns what a solution would print for it: the count or its
/// remainder, or the problem's word for "no path". It is run on every legal input where they
/// can be enumerated. Otherwise it is run on 3,000 tiny, awkward and random ones, always the same.
///
/// ```
/// let verified = gridfuzz::check("p1002", |board| {
///     let mut paths = vec![0u64; board.cols() + 1];
///     paths[1] = 1;
///     for row in 0..board.rows() {
///         for col in 0..board.cols() {
///             let free = !board.is_blocked(row, col);
///             paths[col + 1] = if free { paths[col + 1] + paths[col] } else { 0 };
///         }
///     }
///     paths[board.cols()]
/// })?;
/// assert!(verified.is_exhaustive());
/// assert_eq!(verified.compared(), 175_200);
/// # Ok::<(), gridfuzz::Error>(())
/// ```
///
/// # Errors
///
/// At the first wrong answer or panic, with the smallest input that fails in the same way.
/// Also where the problem cannot be loaded.
pub fn check<T: fmt::Display>(
    problem: &str,
    solve: impl Fn(&Board) -> T + Send + Sync + 'static,
) -> Result<Verified, Error> {
    let problem = Problem::load(problem, Scope::default()).map_err(Error::setup)?;
    let subject = of_closure(move |board| solve(board).to_string());
    let pool = Pool::new(None, ProgressBar::hidden()).map_err(Error::setup)?;
    let cases = Domain::whole(problem.rules()).is_none().then_some(SAMPLED_INPUTS);
    let goal = Goal { cases, time: Some(Duration::MAX) };
    let options = CheckOptions { seed: DEFAULT_SEED, goal, focus: Focus::FirstFinding };
    let result = search::check(&pool, &problem, &subject, options).map_err(Error::setup)?.result;
    if result.findings.is_empty() && result.compared > 0 {
        return Ok(Verified { compared: result.compared, exhaustive: result.exhaustive });
    }
    let input = result.findings.first().map(|finding| finding.input.clone());
    let result = SubjectResult::of(result, Some(Viewport::SCREEN_INSET));
    Err(Error { message: terminal::result(&result, None, Lang::En, Detail::Full), input })
}

/// What [`check`] ran without finding a failure.
#[derive(Clone, Debug)]
pub struct Verified {
    compared: u64,
    exhaustive: bool,
}

impl Verified {
    /// How many inputs were compared with the exact answer.
    pub fn compared(&self) -> u64 {
        self.compared
    }

    /// Whether those were all of the problem's legal boards.
    pub fn is_exhaustive(&self) -> bool {
        self.exhaustive
    }
}

/// Why [`check`] failed. Both `{}` and `{:?}` give the whole report, so `unwrap` shows it.
#[derive(Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    input: Option<String>,
}

impl Error {
    fn setup(error: impl fmt::Display) -> Error {
        Error { message: error.to_string(), input: None }
    }

    /// The smallest failing judge input. `None` where the test could not be run.
    pub fn input(&self) -> Option<&str> {
        self.input.as_deref()
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}
