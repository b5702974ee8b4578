//! The shortest condition that holds on the most failing inputs, and on none that passes.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::comparison::{Comparison, Quantity, Values, candidates};
use crate::task::Term;

/// Of the comparisons that rule out the most passing inputs, so many get a second one.
const MOST_EXTENDED: usize = 48;
/// A longer condition must cover this many more thousandths of the failures for each unit of cost.
const COST_IN_THOUSANDTHS: usize = 12;
/// What it is worth to cover every failure.
const WORTH_OF_ALL: usize = 150;
/// A condition covers at least this part of the failures.
pub const LEAST_PART: usize = 5;

/// Comparisons that must all hold, or of which one must.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Guess {
    All(Vec<Comparison>),
    Any(Vec<Comparison>),
}

/// The inputs that a guess must fit.
pub struct Examples<'a> {
    pub terms: &'a [Term],
    /// The one that the finding shows, on which the guess must hold.
    pub shown: &'a Values,
    pub failing: Vec<&'a Values>,
    /// At least one.
    pub passing: Vec<&'a Values>,
    /// Those that the task's limits cannot say.
    pub unusable: &'a HashSet<Comparison>,
}

/// One bit for each of some inputs.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Bits(Vec<u64>);

/// A comparison, with the inputs that it holds on.
struct Fit {
    comparison: Comparison,
    failing: Bits,
    passing: Bits,
}

impl Guess {
    pub fn comparisons(&self) -> &[Comparison] {
        let (Guess::All(comparisons) | Guess::Any(comparisons)) = self;
        comparisons
    }

    /// `None` where that depends on a term that does not exist.
    pub fn holds(&self, values: &Values) -> Option<bool> {
        let deciding = matches!(self, Guess::Any(_));
        let each = || self.comparisons().iter().map(|comparison| comparison.holds(values));
        if each().contains(&Some(deciding)) {
            return Some(deciding);
        }
        (!each().contains(&None)).then_some(!deciding)
    }

    pub fn text(&self, terms: &[Term]) -> String {
        let each = |for_each| self.comparisons().iter().map(move |part| part.text(terms, for_each));
        match self {
            Guess::All(_) => each(true).join(" and "),
            Guess::Any(_) => each(false).join(" or "),
        }
    }

    /// The arrays for each value of which its text holds.
    pub fn arrays(&self, terms: &[Term]) -> Vec<String> {
        let Guess::All(comparisons) = self else { return Vec::new() };
        let arrays = comparisons.iter().filter_map(|comparison| comparison.bounded_array(terms));
        arrays.unique().map(str::to_owned).collect()
    }

    /// Conditions that only just break it.
    pub fn borders(&self) -> Vec<Guess> {
        let broken = |comparisons: &[Comparison], is_broken: &dyn Fn(usize) -> bool| {
            let each = comparisons.iter().enumerate();
            Guess::All(
                each.map(|(at, &own)| if is_broken(at) { own.opposite() } else { own }).collect(),
            )
        };
        match self {
            Guess::All(all) => (0..all.len()).map(|one| broken(all, &|at| at == one)).collect(),
            Guess::Any(any) => vec![broken(any, &|_| true)],
        }
    }
}

impl Bits {
    fn of(bits: impl Iterator<Item = bool>) -> Bits {
        let mut words = Vec::new();
        for (at, bit) in bits.enumerate() {
            words.resize(at / 64 + 1, 0);
            words[at / 64] |= u64::from(bit) << (at % 64);
        }
        Bits(words)
    }

    fn count(&self) -> usize {
        self.common(self)
    }

    fn common(&self, other: &Bits) -> usize {
        self.0.iter().zip(&other.0).map(|(one, other)| (one & other).count_ones() as usize).sum()
    }

    fn meets(&self, other: &Bits) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one & other != 0)
    }
}

impl Examples<'_> {
    pub fn best_guess(&self) -> Option<Guess> {
        let fits = self.fits();
        let (enough, loose): (Vec<_>, Vec<_>) =
            fits.iter().partition(|fit| fit.passing.count() == 0);
        let alone =
            enough.iter().map(|fit| (Guess::All(vec![fit.comparison]), fit.failing.count()));
        let promise = |fit: &&&Fit| {
            let lost = (self.failing.len() - fit.failing.count()) * self.passing.len();
            4 * lost + fit.passing.count() * self.failing.len()
        };
        let firsts = loose.iter().k_smallest_by_key(MOST_EXTENDED, promise);
        let pairs = firsts
            .cartesian_product(&loose)
            .filter(|(one, other)| !one.passing.meets(&other.passing));
        let pairs = pairs.map(|(one, other)| {
            (Guess::All(vec![one.comparison, other.comparison]), one.failing.common(&other.failing))
        });
        let widest = enough.iter().rev().max_by_key(|fit| fit.failing.count());
        let either = widest.and_then(|fit| self.with_alternative(fit.comparison));
        let all = alone.chain(pairs).chain(either.map(|guess| (guess, self.failing.len())));
        let all = all.filter(|(_, covered)| LEAST_PART * covered >= self.failing.len());
        all.min_by_key(|(guess, covered)| self.badness(guess, *covered)).map(|(guess, _)| guess)
    }

    fn badness(&self, guess: &Guess, covered: usize) -> usize {
        let cost: u32 = guess.comparisons().iter().map(|part| part.cost(self.terms)).sum();
        let missed = self.failing.len() - covered;
        let for_missing = 1000 * missed / self.failing.len() + WORTH_OF_ALL * missed.min(1);
        for_missing + COST_IN_THOUSANDTHS * cost as usize
    }

    /// With a second comparison that covers all the failures that the first does not.
    fn with_alternative(&self, first: Comparison) -> Option<Guess> {
        let mut left = self.failing.clone();
        left.retain(|values| first.holds(values) != Some(true));
        let covers = |second: &Comparison| {
            !self.unusable.contains(second)
                && left.iter().all(|values| second.holds(values) == Some(true))
                && self.passing.iter().all(|values| second.holds(values) == Some(false))
        };
        let second = candidates(self.terms, left.first()?, &left, self.passing[0])
            .into_iter()
            .find(covers)?;
        Some(Guess::Any(vec![first, second]))
    }

    /// Of comparisons that hold on the same inputs, only the plainest is kept.
    fn fits(&self) -> Vec<Fit> {
        let mut candidates = candidates(self.terms, self.shown, &self.failing, self.passing[0]);
        candidates.retain(|comparison| !self.unusable.contains(comparison));
        let inputs = || self.failing.iter().chain(&self.passing);
        let sides = candidates.iter().flat_map(|comparison| [comparison.left, comparison.right]);
        let column =
            |side: Quantity| (side, inputs().map(|values| side.value(values)).collect_vec());
        let columns: HashMap<_, _> = sides.unique().map(column).collect();
        let fit = |comparison: Comparison| {
            let sides = columns[&comparison.left].iter().zip(&columns[&comparison.right]);
            let mut holds =
                sides.map(|(left, right)| Some(comparison.sign.holds((*left)?, (*right)?)));
            // Where a side does not exist, the doubt counts against the guess.
            let failing = holds.by_ref().take(self.failing.len());
            let failing = Bits::of(failing.map(|holds| holds == Some(true)));
            (failing.count() >= self.failing.len() / LEAST_PART).then_some(())?;
            let passing = Bits::of(holds.map(|holds| holds != Some(false)));
            Some(Fit { comparison, failing, passing })
        };
        let fits = candidates.into_iter().filter_map(fit);
        fits.unique_by(|fit| (fit.failing.clone(), fit.passing.clone())).collect()
    }
}
