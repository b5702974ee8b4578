//! Guesses the condition under which a program fails, and tests each guess on new inputs on both sides.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use tracing::info;

use super::comparison::{Comparison, Quantity, Sign, Values};
use super::guess::{Examples, Guess, LEAST_PART};
use super::trials::{Outcome, Trial, Trials};
use crate::search::results::{Condition, Finding};
use crate::task::{Conditions, Task, Term, scrambled};

const MOST_GUESSES: u64 = 16;
/// A guess that fewer inputs bear out is not shown, unless it leaves no more to try.
const LEAST_INSIDE: u64 = 24;
const LEAST_OUTSIDE: u64 = 4;
const LEAST_FOR_SPECIAL: usize = 60;
/// One that leaves failures outside needs more inputs, and this part of those outside must pass.
const LEAST_INSIDE_OF_PART: u64 = 60;
const PASSING_PART: u64 = 8;
/// For each input that is wanted, so many are drawn at most: more where none can be aimed.
const AIMED_DRAWS: u64 = 2;
const BLIND_DRAWS: u64 = 40;
/// The neighbours of so many small inputs on each side are tried, as a wrong bound shows there.
const STARTS: usize = 16;
const LARGEST_START: u64 = 24;
/// A guess is fitted to so many inputs of each outcome: the first, and the latest.
const MOST_EXAMPLES: usize = 1200;
/// A single value up to this size is a case of its own. A larger one is just an input that failed.
const LARGEST_SPECIAL_VALUE: i128 = 16;

/// The search for one finding's condition.
struct Inquiry<'a, 'b, 'c, T: Task> {
    trials: &'a mut Trials<'b, 'c, T>,
    conditions: &'a dyn Conditions<T::Case>,
    finding: &'a Finding<T>,
    terms: Vec<Term>,
    unusable: HashSet<Comparison>,
}

/// A guess that no input inside it has refuted, and the new inputs that bore it out.
struct Tested {
    guess: Guess,
    failing: Vec<usize>,
    passing: u64,
    outside: u64,
    /// Every input that was drawn inside it was compared.
    is_whole: bool,
}

pub fn find<T: Task>(
    trials: &mut Trials<T>,
    conditions: &dyn Conditions<T::Case>,
    finding: &Finding<T>,
    seed: u64,
) -> Result<Option<Condition>> {
    let terms = conditions.terms();
    let mut inquiry = Inquiry { trials, conditions, finding, terms, unusable: HashSet::new() };
    let mut tested: Vec<Tested> = Vec::new();
    let mut guessed = Vec::new();
    for round in 1..=MOST_GUESSES {
        let guess = (!inquiry.trials.is_out_of_time()).then(|| inquiry.guess()).flatten();
        let Some(guess) = guess.filter(|guess| !guessed.contains(guess)) else { break };
        info!(guess = guess.text(&inquiry.terms), "testing a condition");
        guessed.push(guess.clone());
        tested.extend(inquiry.test(guess, seed ^ scrambled(round))?);
    }
    // Each later guess was made from more inputs.
    let standing =
        tested.iter().rev().filter_map(|tested| Some((tested, inquiry.standing(tested)?)));
    let Some((tested, condition)) = standing.min_by_key(|(_, condition)| !condition.exact) else {
        return Ok(None);
    };
    let last = *tested.failing.last().expect("a guess stands on some input");
    Ok(inquiry.trials.is_confirmed(last, finding)?.then_some(condition))
}

impl<T: Task> Inquiry<'_, '_, '_, T> {
    fn with_outcome(&self, outcome: Outcome) -> impl Iterator<Item = (&Trial<T>, &Values)> {
        let all =
            self.trials.all.iter().filter(move |trial| trial.outcome(self.finding) == outcome);
        all.filter_map(|trial| Some((trial, trial.values.as_deref()?)))
    }

    fn guess(&self) -> Option<Guess> {
        let examples = |outcome| {
            let mut all = self.with_outcome(outcome).map(|(_, values)| values).collect_vec();
            if all.len() > MOST_EXAMPLES {
                all.drain(MOST_EXAMPLES / 3..all.len() - 2 * MOST_EXAMPLES / 3);
            }
            all
        };
        let mut examples = Examples {
            terms: &self.terms,
            shown: self.trials.get(&self.finding.case)?.values.as_deref()?,
            failing: examples(Outcome::FailsAlike),
            passing: examples(Outcome::Passes),
            unusable: &self.unusable,
        };
        examples.passing.first()?;
        // An input that was left out may refute the guess.
        while !self.trials.is_out_of_time() {
            let guess = examples.best_guess()?;
            let passing = self.with_outcome(Outcome::Passes).map(|(_, values)| values);
            let against = passing.filter(|values| guess.holds(values) != Some(false));
            let known = examples.passing.len();
            examples.passing.extend(against.take(MOST_EXAMPLES / 8));
            if examples.passing.len() == known {
                return Some(guess);
            }
        }
        None
    }

    fn test(&mut self, guess: Guess, seed: u64) -> Result<Option<Tested>> {
        let Some(inside) = self.drawn(&guess, self.trials.runs as usize, seed) else {
            self.give_up_on(&guess, seed);
            return Ok(None);
        };
        let finding = self.finding;
        let passes = |trial: &Trial<T>| trial.outcome(finding) == Outcome::Passes;
        let near = self.across(&guess, Outcome::Passes, seed);
        let inside = inside.into_iter().interleave(near).unique().collect_vec();
        let drawn = inside.len();
        let mut failing = self.trials.run(inside, true, passes)?;
        if failing.iter().any(|&place| passes(&self.trials.all[place])) {
            return Ok(None);
        }
        failing.retain(|&place| self.trials.all[place].outcome(finding) == Outcome::FailsAlike);
        let borders = guess.borders();
        let each = self.trials.runs as usize / 2 / borders.len();
        let far = borders.iter().filter_map(|border| self.drawn(border, each, !seed)).concat();
        let near = self.across(&guess, Outcome::FailsAlike, seed);
        let outside = near.into_iter().interleave(far).unique();
        let outside = self.trials.run(outside, true, |_| false)?;
        let passing = outside.iter().filter(|&&place| passes(&self.trials.all[place])).count();
        let is_whole = failing.len() == drawn && !self.trials.is_out_of_time();
        let (passing, outside) = (passing as u64, outside.len() as u64);
        Ok(Some(Tested { guess, failing, passing, outside, is_whole }))
    }

    /// Leaves out of later guesses the comparisons that the limits cannot say, or else the last one.
    fn give_up_on(&mut self, guess: &Guess, seed: u64) {
        let parts = guess.comparisons();
        let is_unusable =
            |part: &&Comparison| self.drawn(&Guess::All(vec![**part]), 8, seed).is_none();
        let unusable = parts.iter().find(is_unusable).or(parts.last());
        self.unusable.extend(unusable);
    }

    /// `None` where the limits do not read its text as it is meant.
    fn drawn(&self, guess: &Guess, count: usize, seed: u64) -> Option<Vec<T::Case>> {
        if self.trials.is_out_of_time() {
            return Some(Vec::new());
        }
        let is_aimed = self.conditions.reads_conditions();
        let text = guess.text(&self.terms);
        let source = self.conditions.source(is_aimed.then_some(&text), seed)?;
        let draws = count as u64 * if is_aimed { AIMED_DRAWS } else { BLIND_DRAWS };
        let mut cases = Vec::new();
        let draws = (0..draws).take_while(|_| !self.trials.is_out_of_time());
        for case in draws.filter_map(source).unique() {
            match self.conditions.values(&case).and_then(|values| guess.holds(&values)) {
                Some(false) if is_aimed => return None,
                Some(false) => {}
                _ => cases.push(case),
            }
            if cases.len() == count {
                break;
            }
        }
        Some(cases)
    }

    /// Neighbours of inputs with that outcome, which the guess takes to have the other one.
    fn across(&self, guess: &Guess, outcome: Outcome, seed: u64) -> Vec<T::Case> {
        let task = self.trials.task();
        let is_inside = outcome == Outcome::Passes;
        let starts = self.with_outcome(outcome).map(|(trial, _)| &trial.seen.case);
        let starts = starts.filter(|case| task.measure(case).items <= LARGEST_START);
        let starts =
            starts.zip(0..).k_smallest_by_key(4 * STARTS, |(_, nth)| scrambled(seed ^ nth));
        let is_across = |case: &T::Case| {
            self.conditions.values(case).and_then(|values| guess.holds(&values)) == Some(is_inside)
        };
        let each = starts.take_while(|_| !self.trials.is_out_of_time()).map(|(start, _)| {
            let neighbours = self.conditions.neighbours(start).into_iter();
            neighbours.filter(is_across).take(self.trials.runs as usize / 2 / STARTS).collect_vec()
        });
        each.filter(|found| !found.is_empty()).take(STARTS).concat()
    }

    /// What may be said of a guess, now that all the inputs have been run.
    fn standing(&self, tested: &Tested) -> Option<Condition> {
        let Tested { guess, failing, passing, outside, is_whole } = tested;
        let sides = guess.comparisons().iter().flat_map(|part| [part.left, part.right]);
        let places = sides.flat_map(Quantity::terms).collect_vec();
        // `None` for an input of several tests.
        let holds = |trial: &Trial<T>| match &trial.values {
            Some(values) => Some(guess.holds(values)),
            None => Some(guess.holds(&self.conditions.some_values(&trial.seen.case, &places)?)),
        };
        let mut passes = self.trials.all.iter().filter(|trial| trial.seen.failure.is_none());
        passes.all(|trial| holds(trial).is_none_or(|holds| holds == Some(false))).then_some(())?;
        let is_covered = |trial: &Trial<T>| {
            let failure = trial.seen.failure.as_ref();
            failure.is_none_or(|failure| {
                holds(trial).map_or(failure.has_culprit, |holds| holds == Some(true))
            })
        };
        let exact = !self.trials.has_lost_failures && self.trials.all.iter().all(is_covered);
        let unaimed = self.with_outcome(Outcome::FailsAlike).filter(|(trial, _)| !trial.is_aimed);
        let covered = unaimed.map(|(trial, _)| is_covered(trial)).collect_vec();
        let covers_enough =
            LEAST_PART * covered.iter().filter(|&&is_covered| is_covered).count() >= covered.len();
        let failing = failing.len() as u64;
        let is_only_case = exact
            && *is_whole
            && is_special_case(guess)
            && self.trials.all.len() >= LEAST_FOR_SPECIAL;
        let is_borne_out = failing >= LEAST_INSIDE || (failing > 0 && is_only_case);
        // Where nearly every input fails, so do those that meet any condition.
        let is_telling =
            exact || (passing * PASSING_PART >= *outside && failing >= LEAST_INSIDE_OF_PART);
        (is_borne_out && covers_enough && is_telling && *passing >= LEAST_OUTSIDE).then(|| {
            Condition {
                text: guess.text(&self.terms),
                for_each: guess.arrays(&self.terms),
                failing,
                passing: *passing,
                exact,
            }
        })
    }
}

/// Such as `n == 1`, which may leave one input.
fn is_special_case(guess: &Guess) -> bool {
    let is_special = |part: &Comparison| match (part.left, part.sign, part.right) {
        (Quantity::Term(_), Sign::Equal | Sign::Less | Sign::AtMost, Quantity::Constant(value)) => {
            value.abs() <= LARGEST_SPECIAL_VALUE
        }
        _ => false,
    };
    let parts = guess.comparisons();
    (parts.len() == 1 || matches!(guess, Guess::Any(_))) && parts.iter().all(is_special)
}
