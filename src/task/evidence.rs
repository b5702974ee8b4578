//! What speaks for and against the cause of a failure.

use std::collections::BTreeMap;

use strum::{EnumString, IntoStaticStr};

use super::cause::{Cause, Proof};
use super::judge::{Clue, Failure};
use super::token::Token;

/// A cause may miss one failing input for this many that it predicts: a second, unknown fault
/// can spoil some of the inputs on which the first one shows.
const HITS_PER_MISS: u64 = 4;
/// A program may have this many answers hard-coded, with so many predicted failures for each.
const FEW_EXCEPTIONS: u64 = 5;
const HITS_PER_FEW: u64 = 8;
/// Random inputs repeat, so in a long run a few hard-coded answers are met many times.
const HITS_PER_EXCEPTION: u64 = 100;
/// Among hundreds of models, one matches fewer failures than this by chance.
const LEAST_HITS_AMONG_MANY: u64 = 6;

impl Cause {
    /// Whether so many distinct inputs against it can be put down to hard-coded answers, or to a
    /// second fault: inputs that pass although it would fail them, and that fail in another way.
    pub fn survives(self, passes: u64, misses: u64) -> bool {
        passes + if self.must_match_closely() { misses } else { 0 } <= FEW_EXCEPTIONS
    }
}

/// What a cause rests on. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Basis {
    /// A model predicts the output.
    Model,
    /// The output shows it: it is empty, or the right answer in another form.
    Output,
    /// A checking build or a traceback reports it.
    Checker,
    /// The tests of an input were run again one by one.
    Replay,
    /// The compiler warns of it.
    Compiler,
    /// The program was timed on growing inputs.
    Timing,
    /// An interactor was left waiting for what the program had printed.
    Dialogue,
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
            Clue::Overflow { bits: 128 } => (Cause::Overflow128, Basis::Checker),
            Clue::BadIndex | Clue::Overrun(_) => (Cause::IndexOutOfBounds, Basis::Checker),
            Clue::Uninitialised => (Cause::Uninitialised, Basis::Checker),
            Clue::Crash(cause) => (cause, Basis::Checker),
            Clue::Unflushed => (Cause::MissingFlush, Basis::Dialogue),
            Clue::PassesAlone => (between_tests(failure)?, Basis::Replay),
            Clue::Presentation(cause @ (Cause::WrongFile | Cause::DeclaredMemory)) => {
                (cause, Basis::Checker)
            }
            Clue::Presentation(cause) => (cause, Basis::Output),
            Clue::Overflow { .. } => return None,
        };
        Some(Attribution { cause, basis })
    }

    /// Whether the counts of the whole run must uphold it.
    pub fn rests_on_predictions(self) -> bool {
        match self.cause.proof() {
            Proof::MostPredictionsAlways => true,
            Proof::Fitting => false,
            _ => self.basis.predicts_output() && !self.cause.is_presentation(),
        }
    }
}

/// Why an input fails although each of its tests passes alone.
fn between_tests(Failure { actual, expected, .. }: &Failure) -> Option<Cause> {
    let spelled = |tokens: &[Token]| tokens.iter().map(Token::to_string).collect::<String>();
    if actual.is_empty() || actual.len() > expected.len() {
        None
    } else if actual.len() == expected.len() {
        (actual.first() == expected.first()).then_some(Cause::StaleState)
    } else if spelled(actual) == spelled(expected) {
        Some(Cause::MissingSeparator)
    } else {
        (expected.starts_with(actual) || expected.ends_with(actual))
            .then_some(Cause::AnswersMissing)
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
    /// The inputs, failing or passing, on which the cause would show and the output is another.
    pub fn misses(&self, cause: Cause) -> u64 {
        self.missed_failures(cause).saturating_add(self.contradictions(cause))
    }

    fn missed_failures(&self, cause: Cause) -> u64 {
        self.misses.get(&cause).copied().unwrap_or(0)
    }

    pub fn contradictions(&self, cause: Cause) -> u64 {
        self.contradictions.get(&cause).copied().unwrap_or(0)
    }

    /// Whether a cause that predicts the output of `hits` failures may be named.
    pub fn upholds(&self, cause: Cause, hits: u64) -> bool {
        let outweighs =
            |hits: u64, cause| self.missed_failures(cause).saturating_mul(HITS_PER_MISS) <= hits;
        let may_be_chance = self.among_extra_output.contains_key(&cause)
            && !outweighs(self.telling_extra_output, Cause::ExtraOutput);
        let is_coarse = cause.proof() == Proof::CloseMatchOfCoarseModel;
        let are_hard_coded = |exceptions: u64| {
            (exceptions <= FEW_EXCEPTIONS && exceptions * HITS_PER_FEW <= hits)
                || (!is_coarse && exceptions.saturating_mul(HITS_PER_EXCEPTION) <= hits)
        };
        let matches = match cause.must_match_closely() {
            true => hits >= LEAST_HITS_AMONG_MANY && are_hard_coded(self.misses(cause)),
            false => are_hard_coded(self.contradictions(cause)) && outweighs(hits, cause),
        };
        matches && !may_be_chance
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
