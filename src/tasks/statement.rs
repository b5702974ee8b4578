//! What a command needs of a task to start a search, and to make plain data of what it found.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::any::{AnyCase, AnyProblem};
use super::custom::{CustomCase, CustomProblem, Prompts};
use super::grid::{self, Case, FailureMap, Model, Problem, Spread};
use crate::run::{self, Options, Program, Run};
use crate::search::Subject;
use crate::task::{Task, Verdict, judge, token};

/// A task as its user types its inputs and names its subjects. All that needs no typed case is a
/// method of [`AnyProblem`].
///
/// Results hold the grid's kind of model and histograms, which are empty for any other problem.
pub trait Statement:
    Task<Case: Into<AnyCase>, Model: Into<Model>, Map: Into<FailureMap>, Spread: Into<Spread>>
{
    fn to_any(&self) -> AnyProblem;
    fn read_input(&self, bytes: &[u8]) -> Result<Self::Case>;
    /// The published inputs.
    fn published(&self) -> Vec<Self::Case>;
    /// The verdict on a run, where the user gave the answer.
    fn judge_against(&self, case: &Self::Case, answer: &str, run: &Run) -> Result<Verdict>;
    /// The built-in subject that an argument names, if any.
    fn builtin(&self, argument: &str, is_file: bool) -> Result<Option<Subject<Self>>>;

    /// Builds a solution to this problem.
    fn build(&self, path: &Path, options: &Options) -> Result<Arc<dyn Program>, run::Error> {
        let problem = self.to_any();
        let function = problem.function();
        let io = function.is_none().then(|| problem.io().clone());
        let options = &Options { function, io, ..options.clone() };
        match problem.custom().and_then(CustomProblem::interactor) {
            Some(interactor) => run::prepare_interactive(path, self.limits(), options, interactor),
            None => run::prepare(path, self.limits(), options),
        }
    }
}

impl Statement for Problem {
    fn to_any(&self) -> AnyProblem {
        AnyProblem::Grid(self.clone())
    }

    fn read_input(&self, bytes: &[u8]) -> Result<Case> {
        Ok(self.read(bytes)?)
    }

    fn published(&self) -> Vec<Case> {
        self.samples().cloned().collect()
    }

    fn judge_against(&self, _: &Case, answer: &str, run: &Run) -> Result<Verdict> {
        Ok(judge::run(token::split(answer), run, self.compare_rule().modes()))
    }

    fn builtin(&self, argument: &str, is_file: bool) -> Result<Option<Subject<Self>>> {
        Ok(grid::subject::builtin(argument, is_file, self)?)
    }
}

impl Statement for CustomProblem {
    fn to_any(&self) -> AnyProblem {
        AnyProblem::Custom(self.clone())
    }

    fn read_input(&self, bytes: &[u8]) -> Result<CustomCase> {
        self.read(bytes)
    }

    fn published(&self) -> Vec<CustomCase> {
        self.samples().to_vec()
    }

    fn judge_against(&self, case: &CustomCase, answer: &str, run: &Run) -> Result<Verdict> {
        self.judge_with_answer(case, answer, run)
    }

    fn builtin(&self, _: &str, _: bool) -> Result<Option<Subject<Self>>> {
        Ok(None)
    }
}

/// A described problem keeps nothing in place of each of these, so both ways give the default.
macro_rules! empty_for_described {
    ($($described:ty => $grid:ty),+) => {$(
        impl From<$described> for $grid {
            fn from(_: $described) -> Self {
                Self::default()
            }
        }

        impl From<$grid> for $described {
            fn from(_: $grid) -> Self {
                Self::default()
            }
        }
    )+};
}

empty_for_described!(Prompts => Model, () => FailureMap, () => Spread);
