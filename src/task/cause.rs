//! The causes that a finding can name, and the evidence for and against each.

use std::collections::BTreeMap;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::judge::{Clue, Failure};

/// A cause may miss one failing input for this many that it predicts: a second, unknown fault
/// can spoil some of the inputs on which the first one shows.
const HITS_PER_MISS: u64 = 4;

/// Why a subject fails. The names are part of the JSON.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    MarkerPrinted,
    ZeroForUnreachable,
    StartIgnored,
    GoalIgnored,
    EdgeNotCut,
    HorseSquareFree,
    MissingJump,
    Transposed,
    #[strum(serialize = "overflow-32")]
    Overflow32,
    #[strum(serialize = "overflow-64")]
    Overflow64,
    FloatPrecision,
    MissingModulo,
    WrongModulus,
    NegativeModulo,
    StaleState,
    ExtraOutput,
    IndexOutOfBounds,
    Uninitialised,
    WrongFormat,
    Exponential,
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// What a cause rests on. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    /// A model predicts the output.
    Model,
    /// The output is the right answer in another form.
    Output,
    /// A checking build or a traceback reports it.
    Checker,
    /// The tests of an input were run again one by one.
    Replay,
    /// The compiler warns of it.
    Compiler,
    /// The program was timed on growing inputs.
    Timing,
}

impl Basis {
    pub fn predicts_output(self) -> bool {
        matches!(self, Basis::Model | Basis::Output)
    }
}

/// A cause that one failure seems to have. Only the whole run shows whether it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attribution {
    pub cause: Cause,
    pub basis: Basis,
}

impl Attribution {
    /// What can be said with no model.
    pub fn by_clue(failure: &Failure) -> Option<Attribution> {
        let (cause, basis) = match failure.clue? {
            Clue::Overflow { bits: 32 } => (Cause::Overflow32, Basis::Checker),
            Clue::Overflow { bits: 64 } => (Cause::Overflow64, Basis::Checker),
            Clue::BadIndex | Clue::Overrun(_) => (Cause::IndexOutOfBounds, Basis::Checker),
            Clue::Uninitialised => (Cause::Uninitialised, Basis::Checker),
            // With answers missing or run together, the program may just not loop over its tests.
            Clue::PassesAlone
                if failure.actual.len() == failure.expected.len()
                    && failure.actual.first() == failure.expected.first() =>
            {
                (Cause::StaleState, Basis::Replay)
            }
            Clue::Overflow { .. } | Clue::PassesAlone => return None,
        };
        Some(Attribution { cause, basis })
    }

    /// A checking build sees an overflow, but not that a remainder is missing.
    pub fn rests_on_predictions(self) -> bool {
        self.basis.predicts_output() || self.cause == Cause::MissingModulo
    }
}

/// A count for each key that has one.
pub type Counts<K> = BTreeMap<K, u64>;

/// Saturates, as stored counts may have been edited.
pub fn add_counts<K: Copy + Ord>(total: &mut Counts<K>, more: &Counts<K>) {
    for (&key, &count) in more {
        let total = total.entry(key).or_default();
        *total = total.saturating_add(count);
    }
}

/// Counts that add up over threads, shards and resumed runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evidence {
    /// Right answers that the model predicts too.
    pub passing: u64,
    /// Right answers that it does not. They rule out some of its causes, and fit the rest.
    pub unpredicted: u64,
    /// Inputs that the subject passes although this cause would make it fail.
    pub contradictions: Counts<Cause>,
    /// Failing inputs on which this cause would show, and predicts something else.
    pub misses: Counts<Cause>,
    /// Failures attributed to each cause although the prediction was only one token among others.
    pub among_extra_output: Counts<Cause>,
    /// Of those, the ones whose prediction is too long to be there by chance.
    pub telling_extra_output: u64,
}

impl Evidence {
    pub fn misses(&self, cause: Cause) -> u64 {
        self.misses.get(&cause).copied().unwrap_or(0)
    }

    /// Whether a cause that predicts the output of `hits` failures may be named.
    pub fn upholds(&self, cause: Cause, hits: u64) -> bool {
        let outweighs = |hits: u64, cause| self.misses(cause).saturating_mul(HITS_PER_MISS) <= hits;
        let may_be_chance = self.among_extra_output.contains_key(&cause)
            && !outweighs(self.telling_extra_output, Cause::ExtraOutput);
        !self.contradictions.contains_key(&cause) && outweighs(hits, cause) && !may_be_chance
    }

    pub fn merge(&mut self, other: &Evidence) {
        self.passing = self.passing.saturating_add(other.passing);
        self.unpredicted = self.unpredicted.saturating_add(other.unpredicted);
        self.telling_extra_output =
            self.telling_extra_output.saturating_add(other.telling_extra_output);
        add_counts(&mut self.contradictions, &other.contradictions);
        add_counts(&mut self.misses, &other.misses);
        add_counts(&mut self.among_extra_output, &other.among_extra_output);
    }
}
