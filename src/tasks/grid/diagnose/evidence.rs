//! Attributes each failure to a cause, and counts what speaks against each cause.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::disguise::{Likeness, compare, resembles};
use super::{Cause, Fault, Model};
use crate::task::judge::{Clue, Failure, Kind};
use crate::task::token::Token;
use crate::tasks::grid::problem::{Case, Problem, Test};

/// A cause may miss one failing board for this many that it predicts: a second, unknown fault
/// can spoil some of the boards on which the first one shows.
const HITS_PER_MISS: u64 = 4;

/// What a cause rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// A model predicts the output.
    Model,
    /// The output is the right answer in another form.
    Output,
    /// A checking build or a traceback reports it.
    Checker,
    /// The tests of an input were run again one by one.
    Replay,
}

impl Basis {
    pub fn predicts_output(self) -> bool {
        matches!(self, Basis::Model | Basis::Output)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Attribution {
    pub cause: Cause,
    pub basis: Basis,
}

/// Counts that add up over threads, shards and resumed runs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Evidence {
    /// Right answers that the model predicts too.
    pub passing: u64,

    /// Boards that the subject passes although this cause would make it fail.
    contradictions: BTreeMap<Cause, u64>,
    /// Failing boards on which this cause would show, and predicts something else.
    misses: BTreeMap<Cause, u64>,
    /// Failures attributed to each cause although the prediction was only one token among others.
    among_extra_output: BTreeMap<Cause, u64>,
    /// Of those, the ones whose prediction is too long to be there by chance.
    telling_extra_output: u64,
}

impl Evidence {
    #[inline]
    pub fn passed(&mut self, problem: &Problem, model: &Model, case: &Case, answers: &[Token]) {
        let Some(test) = case.single() else { return };
        if model.faults().is_empty() {
            self.passing += 1;
        } else if let Some(predicted) = model.predict(problem, test) {
            if compare(problem, model, answers, &predicted, &answers[0]) != Likeness::Different {
                self.passing += 1;
                return;
            }
            for cause in causes_at_work(problem, model, test, &predicted) {
                *self.contradictions.entry(cause).or_default() += 1;
            }
        }
    }

    /// The causes that a failure may have, the better first. Whether one stands shows in the end.
    pub fn failed(
        &mut self,
        problem: &Problem,
        model: &Model,
        case: &Case,
        failure: &Failure,
    ) -> [Option<Attribution>; 2] {
        let by_clue = from_clue(failure);
        let by_behaviour = match (failure.kind, failure.clue) {
            (Kind::WrongAnswer, _) => case.single().and_then(|test| {
                self.explain(problem, model, test, &failure.actual, &failure.expected[0])
            }),
            // Overflow in cells that lead nowhere is one more sign of that fault.
            (_, Some(Clue::Overflow { .. })) if model.has(Cause::MissingModulo) => {
                Some(Attribution { cause: Cause::MissingModulo, basis: Basis::Checker })
            }
            _ => None,
        };
        if by_behaviour.is_some() { [by_behaviour, by_clue] } else { [by_clue, None] }
    }

    fn explain(
        &mut self,
        problem: &Problem,
        model: &Model,
        test: &Test,
        actual: &[Token],
        expected: &Token,
    ) -> Option<Attribution> {
        let is_faultless = model.faults().is_empty();
        let predicted =
            if is_faultless { expected.clone() } else { model.predict(problem, test)? };
        let at_work = || match predicted == *expected {
            true => Vec::new(),
            false => causes_at_work(problem, model, test, &predicted),
        };
        let likeness = compare(problem, model, actual, &predicted, expected);
        let (cause, basis) = match likeness {
            Likeness::Different => {
                let mut missed = at_work();
                missed.extend(resembles(model, actual).filter(|cause| !missed.contains(cause)));
                missed.into_iter().for_each(|cause| *self.misses.entry(cause).or_default() += 1);
                return None;
            }
            Likeness::Disguised(cause) if predicted == *expected => {
                (cause, if model.has(cause) { Basis::Model } else { Basis::Output })
            }
            _ => (*at_work().first()?, Basis::Model),
        };
        if likeness == Likeness::Disguised(Cause::ExtraOutput) {
            *self.among_extra_output.entry(cause).or_default() += 1;
            self.telling_extra_output += u64::from(!matches!(predicted, Token::Integer(-99..=99)));
        }
        Some(Attribution { cause, basis })
    }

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

    pub fn merge(&mut self, other: Evidence) {
        self.passing = self.passing.saturating_add(other.passing);

        self.telling_extra_output =
            self.telling_extra_output.saturating_add(other.telling_extra_output);
        let pairs = [
            (&mut self.contradictions, other.contradictions),
            (&mut self.misses, other.misses),
            (&mut self.among_extra_output, other.among_extra_output),
        ];
        for (ours, theirs) in pairs {
            for (cause, count) in theirs {
                let total = ours.entry(cause).or_default();
                *total = total.saturating_add(count);
            }
        }
    }
}

/// The causes without which the model would predict something else; all of them, where each
/// alone is enough.
fn causes_at_work(problem: &Problem, model: &Model, test: &Test, predicted: &Token) -> Vec<Cause> {
    let mut causes: Vec<Cause> = model.faults().iter().map(Fault::cause).collect();
    causes.dedup();
    if causes.len() == 1 {
        return causes;
    }
    let predicts = |part: Model| part.predict(problem, test).as_ref() == Some(predicted);
    let needed = |&cause: &Cause| !predicts(model.keeping(|fault| fault.cause() != cause));
    let enough = |&cause: &Cause| predicts(model.keeping(|fault| fault.cause() == cause));
    let at_work: Vec<Cause> = causes.iter().copied().filter(needed).collect();
    if at_work.is_empty() { causes.into_iter().filter(enough).collect() } else { at_work }
}

fn from_clue(failure: &Failure) -> Option<Attribution> {
    let by_checker = |cause| Attribution { cause, basis: Basis::Checker };
    match failure.clue? {
        Clue::Overflow { bits } => Cause::overflow(bits).map(by_checker),
        Clue::BadIndex | Clue::PortIndex(_) => Some(by_checker(Cause::IndexOutOfBounds)),
        Clue::Uninitialised => Some(by_checker(Cause::Uninitialised)),
        // With answers missing or run together, the program may just not loop over its tests.
        Clue::PassesAlone => (failure.actual.len() == failure.expected.len()
            && failure.actual[0] == failure.expected[0])
            .then_some(Attribution { cause: Cause::StaleState, basis: Basis::Replay }),
    }
}
