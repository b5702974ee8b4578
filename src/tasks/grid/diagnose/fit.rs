//! Chooses the faults that best predict what a subject printed, right answers included.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;

use super::presentation::{Likeness, compare};
use super::{Fault, Model, known_faults};
use crate::task::{Cause, Token, Tokens};
use crate::tasks::grid::problem::LARGEST_MODULUS;
use crate::tasks::grid::{Problem, Test};

/// One board explained could be chance.
const LEAST_GAIN: usize = 2;
/// Enough wrong remainders for their common divisor to be the modulus, nearly always.
const REMAINDERS_FOR_A_MODULUS: usize = 8;
/// A program that misses more has not left out a jump: it does something else altogether.
const MOST_MISSING_JUMPS: usize = 4;

/// A finished run on one test.
pub struct Observation {
    pub test: Test,
    pub actual: Tokens,
    pub expected: Token,
}

/// Adds the most useful fault until none helps, then drops those that later ones made needless.
pub fn fit(problem: &Problem, observations: &[Observation]) -> Model {
    let mut model = Model::default();
    if observations.iter().all(Observation::is_right) {
        return model;
    }
    let score =
        |model: &Model| observations.iter().filter(|seen| seen.fits(problem, model)).count();
    let mut best = score(&model);
    while best < observations.len() {
        let candidates = candidates(problem, &model, observations);
        // `max_by_key` keeps the last of equals, and the first is the better name.
        let scored =
            candidates.iter().rev().map(|fault| model.with(fault)).map(|next| (score(&next), next));
        match scored.max_by_key(|(score, _)| *score) {
            Some((score, next)) if score >= best + least_gain(&model, &next) => {
                (best, model) = (score, next)
            }
            _ => break,
        }
    }
    for fault in model.clone().faults() {
        let simpler = model.keeping(|other| other != fault);
        if score(&simpler) >= best {
            model = simpler;
        }
    }
    let is_jump = |fault: &Fault| fault.cause() == Cause::MissingJump;
    if model.keeping(is_jump).faults().len() > MOST_MISSING_JUMPS {
        return model.keeping(|fault| !is_jump(fault));
    }
    model
}

/// Correcting a detail of a fault that is already established needs less evidence than a new one.
fn least_gain(model: &Model, next: &Model) -> usize {
    if next.faults().len() > model.faults().len() { LEAST_GAIN } else { 1 }
}

impl Observation {
    fn is_right(&self) -> bool {
        self.actual[..] == *std::slice::from_ref(&self.expected)
    }

    fn fits(&self, problem: &Problem, model: &Model) -> bool {
        let predicted = model.predict(problem, &self.test);
        predicted.is_some_and(|token| {
            compare(problem, model, &self.actual, &token, &self.expected) != Likeness::Different
        })
    }
}

fn candidates(problem: &Problem, model: &Model, observations: &[Observation]) -> Vec<Fault> {
    let unexplained: Vec<&Observation> =
        observations.iter().filter(|seen| !seen.is_right() && !seen.fits(problem, model)).collect();
    let mut faults = known_faults(problem);
    faults.extend(likely_marker(problem, &unexplained));
    faults.extend(likely_moduli(problem, model, &unexplained));
    faults
}

/// The token printed most often where the goal is blocked.
fn likely_marker(problem: &Problem, unexplained: &[&Observation]) -> Option<Fault> {
    let mut times_printed = BTreeMap::<&Token, usize>::new();
    for seen in unexplained.iter().filter(|seen| problem.board(&seen.test).blocks(seen.test.goal()))
    {
        if let Some(token) = seen.actual.last() {
            *times_printed.entry(token).or_default() += 1;
        }
    }
    let (marker, _) = times_printed.into_iter().max_by_key(|&(_, times)| times)?;
    // A zero is the table's own count of no paths, not a marker.
    (*marker != Token::Integer(0)).then(|| Fault::MarkerPrinted { marker: marker.clone() })
}

/// A remainder differs from the exact count by a multiple of the modulus.
fn likely_moduli(problem: &Problem, model: &Model, unexplained: &[&Observation]) -> Vec<Fault> {
    let surplus = |seen: &&Observation| {
        let Some(&Token::Integer(printed @ 1..)) = seen.actual.last() else { return None };
        let surplus = model.exact_count(problem, &seen.test)? - printed;
        (surplus > BigInt::from(printed)).then_some(surplus)
    };
    let surpluses: Vec<BigInt> = unexplained.iter().filter_map(surplus).collect();
    let mut moduli: Vec<u64> = (surpluses.chunks(REMAINDERS_FOR_A_MODULUS))
        .map(|group| group.iter().fold(BigInt::ZERO, |divisor, surplus| divisor.gcd(surplus)))
        .filter_map(|divisor| u64::try_from(divisor).ok())
        .filter(|&modulus| {
            (2..=LARGEST_MODULUS).contains(&modulus) && Some(modulus) != problem.modulus()
        })
        .collect();
    moduli.sort_unstable();
    moduli.dedup();
    moduli.into_iter().map(|modulus| Fault::WrongModulus { modulus }).collect()
}
