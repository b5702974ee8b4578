//! What the stored formats need to know of a task.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::convert::{Stored, convert};
use super::custom::StoredCustom;
use super::grid::{StoredFault, StoredMap, StoredSpread};
use crate::search::Finding;
use crate::task::{Compare, CompareRule};
use crate::tasks::Statement;

/// A task whose results and campaigns can be kept. One with no fault model or maps stores empty ones.
pub trait Storable: Statement {
    fn stored(&self) -> StoredProblem;
    fn from_stored(stored: StoredProblem) -> Result<Self>;
    /// Whether the two have the same inputs, answers and limits.
    fn is_same(&self, other: &Self) -> bool;
    fn spell(case: &Self::Case) -> String;
    fn parse_case(&self, text: &str) -> Result<Self::Case>;
    /// The case of a finding's input.
    fn read_stored(&self, input: &str) -> Result<Self::Case> {
        self.read_input(input.as_bytes())
    }

    /// Whether a stored finding's answer can be right, as far as that shows with no program run.
    fn bears_out(&self, _finding: &Finding<Self>) -> bool {
        true
    }

    fn stored_model(_: &Self::Model) -> Vec<StoredFault> {
        Vec::new()
    }

    fn model(_: Vec<StoredFault>) -> Self::Model {
        Self::Model::default()
    }

    fn stored_map(_: &Self::Map) -> StoredMap {
        StoredMap::default()
    }

    fn map(_: StoredMap) -> Self::Map {
        Self::Map::default()
    }

    fn stored_spread(_: &Self::Spread) -> StoredSpread {
        StoredSpread::default()
    }

    fn spread(_: StoredSpread) -> Self::Spread {
        Self::Spread::default()
    }
}

/// All that it takes to make a problem again on another machine.
#[derive(Default, Serialize, Deserialize)]
pub struct StoredProblem {
    pub argument: String,
    pub toml: String,
    pub max_size: Option<u32>,
    pub no_promises: bool,
    /// A problem that is no grid has this, and the other fields are empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub custom: Option<StoredCustom>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compare: Option<StoredCompare>,
    /// The value of `--io`, or of a described problem's key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub io: Option<String>,
}

/// What the judge lets pass. The first releases kept none.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StoredCompare {
    modes: Compare,
    by_flag: bool,
}

impl StoredCompare {
    pub fn of(rule: CompareRule) -> Option<StoredCompare> {
        let by_flag = matches!(rule, CompareRule::Given(_));
        (rule != CompareRule::Unrecorded).then_some(StoredCompare { modes: rule.modes(), by_flag })
    }

    pub fn load(stored: Option<StoredCompare>) -> CompareRule {
        match stored {
            Some(StoredCompare { modes, by_flag: true }) => CompareRule::Given(modes),
            Some(StoredCompare { modes, by_flag: false }) => CompareRule::Own(modes),
            None => CompareRule::Unrecorded,
        }
    }
}

/// One input, as its task spells it.
#[derive(Serialize, Deserialize)]
pub struct StoredCase(String);

/// The faults of a model.
#[derive(Serialize, Deserialize)]
pub struct StoredModel(Vec<StoredFault>);

convert!(StoredCase: T::Case, |it| StoredCase(T::spell(it)), |it, task| task.parse_case(&it.0)?);
convert!(StoredModel: T::Model, |it| StoredModel(T::stored_model(it)), |it, _| T::model(it.0));
convert!(StoredMap: T::Map, |it| T::stored_map(it), |it, _| T::map(it));
convert!(StoredSpread: T::Spread, |it| T::stored_spread(it), |it, _| T::spread(it));
