//! The stored form of a problem of either kind.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::custom::StoredCustom;
use super::error::StoreError;
use crate::run::Io;
use crate::task::{Compare, CompareRule};
use crate::tasks::AnyProblem;
use crate::tasks::custom::CustomProblem;
use crate::tasks::grid::{Definition, Problem, Scope};

/// All that it takes to make a problem again on another machine.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredProblem {
    argument: String,
    toml: String,
    pub max_size: Option<u32>,
    pub no_promises: bool,
    /// A problem that is no grid has this, and the other fields are empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    custom: Option<StoredCustom>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    compare: Option<StoredCompare>,
    /// The value of `--io`, or of a described problem's key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    io: Option<String>,
}

impl StoredProblem {
    pub fn of(problem: &AnyProblem) -> StoredProblem {
        let compare = StoredCompare::of(problem.compare_rule());
        match problem {
            AnyProblem::Grid(problem) => {
                let Definition { argument, toml, scope } = problem.definition().clone();
                let Scope { max_size, no_promises } = scope;
                let io = problem.given_io.as_ref().and_then(Io::name).map(String::from);
                StoredProblem { argument, toml, max_size, no_promises, custom: None, compare, io }
            }
            AnyProblem::Custom(problem) => StoredProblem {
                custom: Some(StoredCustom::of(problem.definition().clone())),
                compare,
                io: problem.definition().io.name().map(String::from),
                ..StoredProblem::default()
            },
        }
    }

    /// Whether it is no grid.
    pub fn is_custom(&self) -> bool {
        self.custom.is_some()
    }

    pub fn load_grid(self) -> Result<Problem> {
        let StoredProblem { argument, toml, max_size, no_promises, custom, compare, io } = self;
        ensure!(custom.is_none(), StoreError::OtherKindOfProblem);
        let definition = Definition { argument, toml, scope: Scope { max_size, no_promises } };
        let mut problem = Problem::define(definition)?.comparing(StoredCompare::load(compare));
        problem.given_io = io.map(Io::try_from).transpose()?;
        Ok(problem)
    }

    pub fn load_custom(self) -> Result<CustomProblem> {
        let custom = self.custom.ok_or(StoreError::OtherKindOfProblem)?;
        CustomProblem::new(custom.load(StoredCompare::load(self.compare), self.io)?, &[])
    }
}

/// What the judge lets pass. The first releases kept none.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct StoredCompare {
    modes: Compare,
    by_flag: bool,
}

impl StoredCompare {
    fn of(rule: CompareRule) -> Option<StoredCompare> {
        let by_flag = matches!(rule, CompareRule::Given(_));
        (rule != CompareRule::Unrecorded).then_some(StoredCompare { modes: rule.modes(), by_flag })
    }

    fn load(stored: Option<StoredCompare>) -> CompareRule {
        match stored {
            Some(StoredCompare { modes, by_flag: true }) => CompareRule::Given(modes),
            Some(StoredCompare { modes, by_flag: false }) => CompareRule::Own(modes),
            None => CompareRule::Unrecorded,
        }
    }
}
