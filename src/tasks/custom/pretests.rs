//! The inputs that every search starts with: samples, tiny and extreme ones, then ever larger ones.

use std::sync::OnceLock;

use anyhow::Result;
use itertools::Itertools;

use super::case::CustomCase;
use super::problem::CustomProblem;
use super::sources::SmallCases;
use crate::describe::{MOST_INPUT_SIZE, SHAPES};
use crate::task::{Enumeration, Pretests};

const TINY_INPUTS: u64 = 32;
/// Most faults show on small inputs, so this many more tiny and random ones precede the large.
const SMALL_INPUTS: u64 = 300;
const SMALL_ROOM: usize = 24;
const PAIRS: u64 = 60;
const GENERATED_INPUTS: u64 = 32;
/// Sizes above the smallest input, with how many shapes each gets. They ascend, so that the
/// reference meets its limit on a small input, where that costs little.
const STEPS: [(usize, usize); 6] =
    [(12, 12), (24, 8), (60, 8), (300, 8), (3000, 4), (MOST_INPUT_SIZE, SHAPES)];
/// The largest inputs that go through the slow checks, where an array's end shows.
const LARGEST_CHECKED: usize = 3;

/// A problem's pretests. The large ones are made when they are reached.
pub struct CustomPretests<'a> {
    problem: &'a CustomProblem,
    recipes: Vec<(Recipe, OnceLock<CustomCase>)>,
}

enum Recipe {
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
    Pair(Box<[Recipe; 2]>),
}

impl<'a> CustomPretests<'a> {
    pub fn new(problem: &'a CustomProblem, first: &[CustomCase]) -> Self {
        let (small, description) = (SmallCases(problem), problem.description());
        let tiny = (0..small.len().min(TINY_INPUTS)).map(|index| small.case(index));
        let extremes = description
            .into_iter()
            .flat_map(|it| it.extremes().into_iter().map(|input| it.case(input)));
        let given = first.iter().chain(problem.samples()).cloned().chain(tiny).chain(extremes);
        let seeds = (1..=GENERATED_INPUTS).filter(|_| problem.generator().is_some());
        let more_tiny =
            (TINY_INPUTS..small.len()).take(SMALL_INPUTS as usize).map(|index| small.case(index));
        let random = (0..SMALL_INPUTS).filter(|_| description.is_some());
        let steps = STEPS.into_iter().filter(|_| description.is_some());
        let sized = steps.flat_map(|(room, shapes)| (0..shapes).map(move |shape| (shape, room)));
        // Each size at its limit with the others small, as well as all of them together.
        let alone = (SHAPES..description.map_or(0, |it| it.largest_count()))
            .map(|it| (it, MOST_INPUT_SIZE));
        let call = |index| match description {
            Some(_) => Recipe::SmallRandom { index },
            None => Recipe::Generated { seed: index + 1 },
        };
        // The first pair is one call twice.
        let pair = |index| Recipe::Pair(Box::new([call(index), call(2 * index)]));
        let recipes = (given.map(Recipe::Given))
            .chain(seeds.map(|seed| Recipe::Generated { seed }))
            .chain(
                more_tiny
                    .map(Recipe::Given)
                    .interleave(random.map(|index| Recipe::SmallRandom { index })),
            )
            .chain((0..PAIRS).filter(|_| problem.definition().signature.is_some()).map(pair))
            .chain(sized.chain(alone).map(|(shape, room)| Recipe::Sized { shape, room }));
        CustomPretests { problem, recipes: recipes.map(|it| (it, OnceLock::new())).collect() }
    }

    fn make(&self, recipe: &Recipe) -> Result<CustomCase> {
        let described = || self.problem.description().expect("sizes come from it");
        Ok(match *recipe {
            Recipe::Given(ref case) => case.clone(),
            Recipe::Pair(ref calls) => self.make(&calls[0])?.then(self.make(&calls[1])?),
            Recipe::Generated { seed } => self.problem.generate(seed)?,
            Recipe::SmallRandom { index } => {
                let description = described();
                description.case(description.random(
                    0,
                    index,
                    description.least_input().size() + SMALL_ROOM,
                ))
            }
            Recipe::Sized { shape, room } => {
                let description = described();
                let least = description.least_input();
                let input = description.largest_within(shape, least.size() + room);
                description.case(input.unwrap_or_else(|| least.clone()))
            }
        })
    }
}

impl Pretests<CustomCase> for CustomPretests<'_> {
    fn len(&self) -> u64 {
        self.recipes.len() as u64
    }

    fn case(&self, index: u64) -> Result<CustomCase> {
        let (recipe, made) = &self.recipes[index as usize];
        let case = made.get().cloned().map_or_else(|| self.make(recipe), Ok)?;
        Ok(made.get_or_init(|| case).clone())
    }

    fn is_cheap(&self, index: u64) -> bool {
        !matches!(self.recipes[index as usize].0, Recipe::Sized { room: 61.., .. })
    }

    fn most_telling(&self, most: usize) -> Vec<u64> {
        let is_largest = |&index: &u64| {
            matches!(self.recipes[index as usize].0, Recipe::Sized { room: MOST_INPUT_SIZE, .. })
        };
        let (mut telling, others): (Vec<u64>, Vec<u64>) = (0..self.len()).partition(is_largest);
        telling.truncate(LARGEST_CHECKED.min(most / 2));
        let stride = others.len().div_ceil(most.saturating_sub(telling.len()).max(1)).max(1);
        telling.extend(others.into_iter().step_by(stride));
        telling
    }
}
