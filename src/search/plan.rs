//! What the driver is asked to do, and how far it has got.

use std::time::Duration;

use anyhow::Result;
use derive_where::derive_where;

use super::climb::ClimbGoal;
use super::confirm::Recheck;
use super::indices::Indices;
use super::policy::Policy;
use super::results::Coverage;
use super::tally::{Example, Tally};
use crate::task::{Enumeration, Task};

pub const DEFAULT_SEED: u64 = 1002;

/// All that sets one command's search apart from another's.
pub struct Plan<'a, T: Task> {
    pub policy: Policy,
    /// The case at each index of the sweep.
    pub source: &'a (dyn Fn(u64) -> Result<T::Case> + Sync),
    /// Set where the source is every input, so that each must count once.
    pub domain: Option<&'a dyn Enumeration<T::Case>>,
    /// Whether the case at an index is one of those that come in order.
    pub is_in_order: &'a (dyn Fn(u64) -> bool + Sync),
    /// How the case at each index is run again, whatever its verdict.
    pub recheck: &'a (dyn Fn(u64) -> Recheck + Sync),
    pub goal: Goal,
    /// Set where the task's costly inputs and the climb have their shares beside the source.
    pub climb: Option<ClimbGoal>,
    /// Stop at the first confirmed failure.
    pub fail_fast: bool,
    pub watching: Watching<'a, T>,
}

/// What a user who waits for a check is told, beside its findings.
#[derive_where(Default)]
pub struct Watching<'a, T: Task> {
    pub show_first: Option<ShowFirst<'a, T>>,
    /// How it does on these is part of the result.
    pub samples: &'a [T::Case],
    /// The findings get a condition, a nearest pass, and any cause that the outputs show.
    pub explains: bool,
}

/// Is given the first failure that is confirmed, before it has been shrunk or explained.
pub type ShowFirst<'a, T> = &'a dyn Fn(&Example<T>);

/// A search ends at whichever comes first, and with neither at Ctrl-C.
#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    pub cases: Option<u64>,
    /// Earlier runs included.
    pub time: Option<Duration>,
}

/// Enough to resume a search.
#[derive_where(Clone)]
pub struct Progress<T: Task> {
    pub pending: Indices,
    /// Time spent on the sweep, over all runs.
    pub searched: Duration,
    /// The goal is reached, and every failure is shrunk.
    pub finished: bool,
    /// Whether the tallies' fault models have been fitted.
    pub pretested: bool,
    /// Inputs on which an engine disagreed with a fresh process. They become the first pretests.
    pub disputed: Vec<T::Case>,
    /// The version of the generator that made its first cases.
    pub first_generator: u32,
    /// That of its last run.
    pub generator: u32,
    pub coverage: Coverage<T>,
    /// One a subject.
    pub tallies: Vec<Tally<T>>,
}

impl<T: Task> Progress<T> {
    pub fn new(cases: u64, subjects: usize) -> Progress<T> {
        Progress {
            pending: Indices::below(cases),
            searched: Duration::ZERO,
            finished: false,
            pretested: false,
            disputed: Vec::new(),
            first_generator: T::GENERATOR_VERSION,
            generator: T::GENERATOR_VERSION,
            coverage: Coverage::default(),
            tallies: vec![Tally::default(); subjects],
        }
    }
}
