//! Chooses a judge's tests for a user's problem.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::case::{CustomCase, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use crate::describe::MOST_INPUT_SIZE;
use crate::search::Opponent;

/// Random inputs tried for each test wanted, since they may repeat or be too costly.
const TRIES_A_TEST: u64 = 8;
/// Sizes above the smallest input that the random tests take in turn.
const ROOMS: [usize; 5] = [2000, 20, MOST_INPUT_SIZE, 200, 30_000];

/// Why a test is in the set, in the order in which tests are numbered.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "say")]
pub enum Purpose {
    #[serde(rename = "test-is-sample")]
    Sample,
    #[serde(rename = "test-is-smallest")]
    Smallest,
    #[serde(rename = "test-is-counterexample")]
    Counterexample,
    #[serde(rename = "test-is-extreme")]
    Extreme,
    #[serde(rename = "test-is-random")]
    Random,
    #[serde(rename = "test-is-largest")]
    Largest,
}

/// One test of a set.
pub struct CustomTest {
    pub purpose: Purpose,
    /// It has an answer.
    pub case: CustomCase,
    /// The positions of the opponents that fail it.
    pub defeats: Vec<usize>,
}

/// The tests, and what had to be left out.
#[derive(Default)]
pub struct CustomTestSet {
    pub tests: Vec<CustomTest>,
    /// The reference could not answer the largest inputs.
    pub lacks_largest: bool,
}

/// Up to `count` different inputs. Those that matter most are chosen first.
pub fn choose(
    problem: &CustomProblem,
    opponents: &mut [Opponent<CustomProblem>],
    count: usize,
    seed: u64,
) -> Result<CustomTestSet> {
    ensure!(!problem.references().is_empty(), CustomError::NeedsReference);
    let mut set = CustomTestSet::default();
    for (purpose, case) in candidates(problem, opponents, count, seed) {
        if set.tests.len() == count {
            break;
        }
        let is_patient = purpose != Purpose::Random && !set.lacks_largest;
        let case = case?;
        let case = match purpose {
            Purpose::Sample => case,
            _ => case.with(if is_patient { Patience::Full } else { Patience::Usual }),
        };
        if set.tests.iter().any(|test| test.case == case) {
            continue;
        }
        let Some(case) = problem.answered_afresh(&case)? else {
            set.lacks_largest |= purpose != Purpose::Random;
            continue;
        };
        let mut defeats = Vec::new();
        for (at, opponent) in opponents.iter_mut().enumerate() {
            defeats.extend(opponent.fails_on(&case)?.then_some(at));
        }
        let is_news = |at: &usize| !set.tests.iter().any(|test| test.defeats.contains(at));
        if purpose != Purpose::Counterexample || defeats.iter().any(is_news) {
            set.tests.push(CustomTest { purpose, case, defeats });
        }
    }
    set.tests.sort_by_key(|test| (test.purpose, test.case.size()));
    Ok(set)
}

fn candidates<'a>(
    problem: &'a CustomProblem,
    opponents: &[Opponent<CustomProblem>],
    count: usize,
    seed: u64,
) -> impl Iterator<Item = (Purpose, Result<CustomCase>)> + use<'a> {
    let description = problem.description();
    let largest = move |shapes: std::ops::Range<usize>| {
        let inputs =
            shapes.filter_map(move |shape| Some(description?.case(description?.largest(shape)?)));
        inputs.map(|input| (Purpose::Largest, input))
    };
    let found = opponents.iter().flat_map(|opponent| opponent.counterexamples.clone());
    let found = Vec::from_iter(found.map(|case| (Purpose::Counterexample, case)));
    let smallest = description.map(|it| (Purpose::Smallest, it.case(it.least_input().clone())));
    let extremes = description
        .into_iter()
        .flat_map(|it| it.extremes().into_iter().map(|input| it.case(input)))
        .rev()
        .step_by(3);
    let fixed = (found.into_iter().chain(largest(0..1)).chain(smallest))
        .chain(problem.samples().iter().map(|case| (Purpose::Sample, case.clone())))
        .chain(largest(1..count.div_ceil(3)))
        .chain(extremes.take(count / 6).map(|input| (Purpose::Extreme, input)));
    let random = (0..count as u64 * TRIES_A_TEST).map(move |index| match description {
        Some(it) if problem.generator().is_none() || index % 2 == 1 => {
            let room = ROOMS[index as usize % ROOMS.len()];
            Ok(it.case(it.random(seed, index, it.least_input().size() + room)))
        }
        _ => problem.generate_afresh(seed.wrapping_add(index)),
    });
    fixed.map(|(purpose, case)| (purpose, Ok(case))).chain(random.map(|it| (Purpose::Random, it)))
}
