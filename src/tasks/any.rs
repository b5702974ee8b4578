//! A problem or a case of either kind, for all the code that runs no search.

use std::path::PathBuf;

use super::custom::{CustomCase, CustomProblem};
use super::grid::{Case, Problem};
use crate::run::{FunctionSignature, Io};
use crate::task::{CompareRule, Inputs, token};
use crate::wording::Lang;

/// A problem of either kind.
#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "there is one for each subject")]
pub enum AnyProblem {
    Grid(Problem),
    Custom(CustomProblem),
}

/// One input of a problem of either kind.
#[derive(Clone, PartialEq)]
pub enum AnyCase {
    Grid(Case),
    Custom(CustomCase),
}

impl AnyProblem {
    pub fn grid(&self) -> Option<&Problem> {
        match self {
            AnyProblem::Grid(problem) => Some(problem),
            AnyProblem::Custom(_) => None,
        }
    }

    pub fn custom(&self) -> Option<&CustomProblem> {
        match self {
            AnyProblem::Grid(_) => None,
            AnyProblem::Custom(problem) => Some(problem),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            AnyProblem::Grid(problem) => problem.name(),
            AnyProblem::Custom(problem) => problem.name(),
        }
    }

    pub fn title(&self, lang: Lang) -> String {
        match self {
            AnyProblem::Grid(problem) => problem.title(lang),
            AnyProblem::Custom(problem) => problem.title(),
        }
    }

    /// The words of a command line that give this problem, without its scope.
    pub fn arguments(&self) -> Vec<String> {
        match self {
            AnyProblem::Grid(problem) => problem.arguments(),
            AnyProblem::Custom(problem) => problem.arguments(),
        }
    }

    /// The flags that take a run past the statement, or keep it short of it.
    pub fn scope_flags(&self) -> Vec<String> {
        self.grid().map(|problem| problem.scope().flags()).unwrap_or_default()
    }

    pub fn name_and_scope(&self) -> String {
        [vec![self.name().to_owned()], self.scope_flags()].concat().join(" ")
    }

    pub fn io(&self) -> &Io {
        match self {
            AnyProblem::Grid(problem) => problem.io(),
            AnyProblem::Custom(problem) => &problem.definition().io,
        }
    }

    /// What a solution is called with, where it is a function and not a whole program.
    pub fn function(&self) -> Option<FunctionSignature> {
        match self {
            AnyProblem::Grid(problem) => problem.signature(),
            AnyProblem::Custom(problem) => problem.definition().signature.clone(),
        }
    }

    pub fn compare_rule(&self) -> CompareRule {
        match self {
            AnyProblem::Grid(problem) => problem.compare_rule(),
            AnyProblem::Custom(problem) => problem.compare_rule(),
        }
    }

    /// The user's own programs that it relies on, which a subject must not read.
    pub fn tool_files(&self) -> Vec<PathBuf> {
        self.custom().map(CustomProblem::tool_files).unwrap_or_default()
    }

    /// Whether anything says which outputs are right.
    pub fn has_answers(&self) -> bool {
        self.custom().is_none_or(CustomProblem::has_answers)
    }

    /// Whether the two have the same inputs, answers and limits.
    pub fn is_same_as(&self, other: &AnyProblem) -> bool {
        match (self, other) {
            (AnyProblem::Grid(ours), AnyProblem::Grid(theirs)) => ours.is_same_as(theirs),
            (AnyProblem::Custom(ours), AnyProblem::Custom(theirs)) => ours.is_same_as(theirs),
            _ => false,
        }
    }

    /// The text of one of its own cases.
    pub fn input(&self, case: &AnyCase) -> String {
        match case {
            AnyCase::Grid(case) => self.grid().expect("a board is of a grid problem").input(case),
            AnyCase::Custom(case) => case.text(),
        }
    }

    /// Only a grid problem can be run past its statement.
    pub fn is_legal(&self, case: &AnyCase) -> bool {
        self.grid().zip(case.grid()).is_none_or(|(problem, case)| problem.is_legal(case))
    }

    /// Whether `answer` can be the right one, as far as that shows with no program run.
    pub fn bears_out(&self, case: &AnyCase, answer: Option<&str>) -> bool {
        let Some((problem, case)) = self.grid().zip(case.grid()) else { return true };
        let Some(answer) = answer else { return false };
        problem.expected(case).is_none_or(|right| right == token::split(answer))
    }
}

impl AnyCase {
    pub fn grid(&self) -> Option<&Case> {
        match self {
            AnyCase::Grid(case) => Some(case),
            AnyCase::Custom(_) => None,
        }
    }

    pub fn custom(&self) -> Option<&CustomCase> {
        match self {
            AnyCase::Grid(_) => None,
            AnyCase::Custom(case) => Some(case),
        }
    }

    pub fn has_several_tests(&self) -> bool {
        match self {
            AnyCase::Grid(case) => case.tests.len() > 1,
            AnyCase::Custom(case) => case.tests().len() > 1,
        }
    }
}

impl From<Case> for AnyCase {
    fn from(case: Case) -> AnyCase {
        AnyCase::Grid(case)
    }
}

impl From<CustomCase> for AnyCase {
    fn from(case: CustomCase) -> AnyCase {
        AnyCase::Custom(case)
    }
}
