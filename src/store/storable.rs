//! What a campaign's state needs of its task. A search resumes from it, so its cases keep their type.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::convert::{Stored, convert};
use super::problem::StoredProblem;
use super::{custom, grid};
use crate::task::CompareRule;
use crate::tasks::Statement;
use crate::tasks::custom::{CustomCase, CustomProblem, Patience};
use crate::tasks::grid::{Case, FailureMap, Model, Problem, Spread};

/// A task whose campaigns can be kept.
pub trait Storable:
    Statement<Model: From<Model>, Map: From<FailureMap>, Spread: From<Spread>>
{
    fn from_stored(stored: StoredProblem) -> Result<Self>;
    /// The same problem, with another way of comparing.
    fn with_rule(&self, rule: CompareRule) -> Self;
    fn spell(case: &Self::Case) -> String;
    fn parse_case(&self, text: &str) -> Result<Self::Case>;
}

impl Storable for Problem {
    fn from_stored(stored: StoredProblem) -> Result<Self> {
        stored.load_grid()
    }

    fn with_rule(&self, rule: CompareRule) -> Self {
        self.comparing(rule)
    }

    fn spell(case: &Case) -> String {
        grid::spell(case)
    }

    fn parse_case(&self, text: &str) -> Result<Case> {
        grid::parse_case(self, text)
    }
}

impl Storable for CustomProblem {
    fn from_stored(stored: StoredProblem) -> Result<Self> {
        stored.load_custom()
    }

    fn with_rule(&self, rule: CompareRule) -> Self {
        self.comparing(rule)
    }

    fn spell(case: &CustomCase) -> String {
        case.text()
    }

    fn parse_case(&self, text: &str) -> Result<CustomCase> {
        Ok(custom::read_case(self, text)?.with(Patience::Usual))
    }
}

/// One input, as its task spells it.
#[derive(Serialize, Deserialize)]
pub struct StoredCase(String);

convert!([T: Storable] StoredCase: T::Case,
    |case| StoredCase(T::spell(case)),
    |stored, task| task.parse_case(&stored.0)?);
