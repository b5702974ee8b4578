//! The faults whose details can only be read off what a subject printed.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigInt;
use num_integer::Integer;

use super::observation::Observation;
use super::presentation::{between, phrase};
use super::{Fault, Model};
use crate::task::Token;
use crate::tasks::grid::Problem;
use crate::tasks::grid::problem::LARGEST_MODULUS;
use crate::tasks::grid::solver::has_path;

/// Enough wrong remainders for their common divisor to be the modulus, nearly always.
const REMAINDERS_FOR_A_MODULUS: usize = 8;
/// What stays the same is telling only if something else took this many values.
const LEAST_VARIETY: usize = 3;

/// Guesses that would explain some of what `model` does not, the better names first.
pub fn likely_faults(problem: &Problem, model: &Model, unexplained: &[&Observation]) -> Vec<Fault> {
    let mut faults = likely_constants(unexplained);
    faults.extend(likely_marker(problem, unexplained));
    faults.extend(likely_word(problem, unexplained));
    faults.extend(likely_moduli(problem, model, unexplained));
    faults.extend(likely_adjustments(problem, model, unexplained));
    faults
}

/// The text before every answer and after it, if there is any.
pub fn common_text(observations: &[Observation]) -> Option<(String, String)> {
    let outputs = observations.iter().map(|seen| Some(phrase(&seen.actual)?.to_string()));
    let outputs: BTreeSet<String> = outputs.collect::<Option<_>>()?;
    let first = outputs.first().filter(|_| outputs.len() >= LEAST_VARIETY)?;
    let (mut before, mut after) = (first.chars(), first.chars());
    for output in &outputs {
        while !output.starts_with(before.as_str()) {
            before.next_back();
        }
        while !output.ends_with(after.as_str()) {
            after.next();
        }
    }
    // All answers may share a sign, a digit or `.000000`.
    let is_of_a_number = |letter: char| letter.is_ascii_digit() || "-+.".contains(letter);
    let before = before.as_str().trim_end_matches(is_of_a_number);
    let after = match after.as_str().trim_start_matches(|it: char| it.is_ascii_digit()) {
        "." => ".",
        after => after.trim_start_matches(|it| is_of_a_number(it) || "eE".contains(it)),
    };
    let leaves_an_answer =
        |seen: &Observation| between(&seen.actual, (before, after)).is_some_and(|it| it.len() == 1);
    (before.len() + after.len() > 0 && observations.iter().all(leaves_an_answer))
        .then(|| (before.to_owned(), after.to_owned()))
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut times = BTreeMap::<T, usize>::new();
    items.for_each(|item| *times.entry(item).or_default() += 1);
    times.into_iter().max_by_key(|(_, times)| *times).map(|(item, _)| item)
}

fn likely_constants(unexplained: &[&Observation]) -> Vec<Fault> {
    let outputs = || unexplained.iter().map(|seen| phrase(&seen.actual));
    let Some(output) = commonest(outputs().flatten()) else { return Vec::new() };
    let alike = unexplained.iter().zip(outputs()).filter(|(_, it)| it.as_ref() == Some(&output));
    if BTreeSet::from_iter(alike.map(|(seen, _)| &seen.expected)).len() < LEAST_VARIETY {
        return Vec::new();
    }
    let constant = |(except_no_path, except_one_cell)| Fault::Constant {
        output: output.clone(),
        except_no_path,
        except_one_cell,
    };
    [(false, false), (true, false), (false, true), (true, true)].map(constant).into()
}

/// The token printed most often where the goal is blocked.
fn likely_marker(problem: &Problem, unexplained: &[&Observation]) -> Option<Fault> {
    let blocked =
        unexplained.iter().filter(|seen| problem.board(&seen.test).blocks(seen.test.goal()));
    let marker = commonest(blocked.filter_map(|seen| seen.actual.last()))?;
    // A zero is the table's own count of no paths, not a marker.
    (*marker != Token::Integer(0)).then(|| Fault::MarkerPrinted { marker: marker.clone() })
}

fn likely_word(problem: &Problem, unexplained: &[&Observation]) -> Option<Fault> {
    let closed = unexplained.iter().filter(|seen| !has_path(&problem.board(&seen.test)));
    let word = commonest(closed.filter_map(|seen| phrase(&seen.actual)))?;
    (word != Token::Integer(0)).then_some(Fault::NoPathWord { word })
}

/// The commonest ratio and difference between the output and what the model predicts.
fn likely_adjustments(
    problem: &Problem,
    model: &Model,
    unexplained: &[&Observation],
) -> Vec<Fault> {
    let pair =
        |seen: &&Observation| match (seen.actual.last()?, model.predict(problem, &seen.test)?) {
            (&Token::Integer(printed), Token::Integer(predicted @ 1..)) => {
                Some((printed, predicted))
            }
            _ => None,
        };
    let pairs: Vec<(i64, i64)> = unexplained.iter().filter_map(pair).collect();
    if BTreeSet::from_iter(pairs.iter().map(|pair| pair.1)).len() < 2 {
        return Vec::new();
    }
    let ratios = pairs.iter().filter(|(a, b)| *a != 0 && a % b == 0).map(|(a, b)| a / b);
    let offsets = |by| [true, false].map(|on_no_path| Fault::Offset { by, on_no_path });
    let difference = commonest(pairs.iter().filter_map(|(a, b)| a.checked_sub(*b)));
    let scaled = commonest(ratios).map(|factor| Fault::Scaled { factor });
    scaled.into_iter().chain(difference.into_iter().flat_map(offsets)).collect()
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
