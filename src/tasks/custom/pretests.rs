//! The inputs that every search starts with: samples, tiny and extreme ones, then ever larger ones.

use std::sync::OnceLock;

use anyhow::Result;
use itertools::Itertools;

use super::case::CustomCase;
use super::generator_arguments::{GROWING_SEEDS, SMALL_SEEDS};
use super::lists::LARGEST_PRETESTS;
use super::problem::CustomProblem;
use super::sources::SmallCases;
use crate::describe::{Description, MOST_INPUT_SIZE};
use crate::task::{Enumeration, Pretests};

const TINY_INPUTS: u64 = 32;
/// Most faults show on small inputs, so this many more tiny and random ones precede the large.
const SMALL_INPUTS: u64 = 300;
const SMALL_ROOM: usize = 24;
const PAIRS: u64 = 60;
/// Sizes above the smallest input, with how many of the ordinary recipes each gets. They ascend, so
/// that the reference meets its limit on a small input, where that costs little.
const SMALL_STEPS: [(usize, usize); 3] = [(12, 12), (24, 8), (60, 8)];
const LARGE_STEPS: [(usize, usize); 4] =
    [(300, 1), (3000, 1), (30_000, 1), (MOST_INPUT_SIZE, LARGEST_PRETESTS)];

/// A problem's pretests. The large ones are made when they are reached.
pub struct CustomPretests<'a> {
    problem: &'a CustomProblem,
    planned: Vec<(Pretest, OnceLock<CustomCase>)>,
}

enum Pretest {
    Given(CustomCase),
    Generated {
        seed: u64,
    },
    Sized {
        shape: usize,
        room: usize,
    },
    SmallRandom {
        index: u64,
    },
    /// Two calls of a function.
    Pair(Box<[Pretest; 2]>),
}

impl<'a> CustomPretests<'a> {
    pub fn new(problem: &'a CustomProblem, first: &[CustomCase]) -> Self {
        let (small, description) = (SmallCases(problem), problem.description());
        let tiny = (0..small.len().min(TINY_INPUTS)).map(|index| small.case(index));
        let extremes = description
            .into_iter()
            .flat_map(|it| it.extremes().into_iter().map(|input| it.case(input)));
        let given = first.iter().chain(problem.samples()).cloned().chain(tiny).chain(extremes);
        let seeds = (1..=SMALL_SEEDS).filter(|_| problem.generator().is_some());
        let more_tiny =
            (TINY_INPUTS..small.len()).take(SMALL_INPUTS as usize).map(|index| small.case(index));
        let random = (0..SMALL_INPUTS).filter(|_| description.is_some());
        let steps = SMALL_STEPS.into_iter().chain(LARGE_STEPS).filter(|_| description.is_some());
        let sized = steps.flat_map(|(room, shapes)| (0..shapes).map(move |shape| (shape, room)));
        let call = |index| match description {
            Some(_) => Pretest::SmallRandom { index },
            None => Pretest::Generated { seed: index + 1 },
        };
        // The first pair is one call twice.
        let pair = |index| Pretest::Pair(Box::new([call(index), call(2 * index)]));
        let planned = (given.map(Pretest::Given))
            .chain(seeds.map(|seed| Pretest::Generated { seed }))
            .chain(
                more_tiny
                    .map(Pretest::Given)
                    .interleave(random.map(|index| Pretest::SmallRandom { index })),
            )
            .chain((0..PAIRS).filter(|_| problem.definition().signature.is_some()).map(pair))
            .chain(sized.map(|(shape, room)| Pretest::Sized { shape, room }))
            .chain(
                GROWING_SEEDS
                    .filter(|_| problem.has_generator_ranges())
                    .map(|seed| Pretest::Generated { seed }),
            );
        CustomPretests { problem, planned: planned.map(|it| (it, OnceLock::new())).collect() }
    }

    fn make(&self, pretest: &Pretest) -> Result<CustomCase> {
        let described = || self.problem.description().expect("sizes come from it");
        Ok(match *pretest {
            Pretest::Given(ref case) => case.clone(),
            Pretest::Pair(ref calls) => self.make(&calls[0])?.then(self.make(&calls[1])?),
            Pretest::Generated { seed } => self.problem.generate(seed)?,
            Pretest::SmallRandom { index } => {
                let description = described();
                // Most have small values, so that a program that large ones slow down still runs many.
                let random =
                    if index % 4 == 0 { Description::random } else { Description::cheap_random };
                description.case(random(
                    description,
                    0,
                    index,
                    description.least_input().size() + SMALL_ROOM,
                ))
            }
            Pretest::Sized { shape, room } => {
                let description = described();
                let recipe = description.ordinary_recipe(shape).unwrap_or_default();
                self.problem.listed_case(description, &(recipe, room))
            }
        })
    }
}

impl Pretests<CustomCase> for CustomPretests<'_> {
    fn len(&self) -> u64 {
        self.planned.len() as u64
    }

    fn case(&self, index: u64) -> Result<CustomCase> {
        let (pretest, made) = &self.planned[index as usize];
        let case = made.get().cloned().map_or_else(|| self.make(pretest), Ok)?;
        Ok(made.get_or_init(|| case).clone())
    }

    fn is_cheap(&self, index: u64) -> bool {
        match self.planned[index as usize].0 {
            Pretest::Generated { seed } => !GROWING_SEEDS.contains(&seed),
            ref pretest => !matches!(pretest, Pretest::Sized { room: 61.., .. }),
        }
    }

    /// The large ones come last, so that the reference has met its limit on the way to the largest.
    fn most_telling(&self, most: usize) -> Vec<u64> {
        let large = (self.first_large()..self.len()).tail(most / 3).collect_vec();
        let stride = self.first_large().div_ceil((most - large.len()).max(1) as u64).max(1);
        (0..self.first_large()).step_by(stride as usize).chain(large).collect()
    }

    fn first_large(&self) -> u64 {
        (0..self.len()).rfind(|&index| self.is_cheap(index)).map_or(0, |last| last + 1)
    }
}
