//! The input that `gen` prints, the small inputs in order, and series of growing ones.

use std::iter::successors;

use anyhow::Result;
use itertools::Itertools;

use super::case::CustomCase;
use super::generator_arguments::MOST_SEED;
use super::message::CustomError;
use super::problem::CustomProblem;
use crate::describe::{MOST_INPUT_SIZE, Recipe, SHAPES};
use crate::task::{Enumeration, SINGLE_STEPS};

impl CustomProblem {
    /// What `gen` prints. Each seed gives the largest size another shape.
    pub fn one_input(&self, seed: u64, is_largest: bool) -> Result<CustomCase> {
        const READABLE_SIZE: usize = 48;
        match self.description() {
            Some(it) if is_largest => Ok(it.case(
                it.largest((seed % SHAPES as u64) as usize).ok_or(CustomError::NeedsInputs)?,
            )),
            None if is_largest && self.has_generator_ranges() => self.generate_afresh(MOST_SEED),
            None if is_largest => Err(CustomError::LargestNeedsReads.into()),
            Some(it) if self.generator().is_none() => {
                Ok(it.case(it.random(seed, 0, it.least_input().size() + READABLE_SIZE)))
            }
            _ => self.generate_afresh(seed),
        }
    }

    pub(super) fn growing_series(&self, recipe: &Recipe) -> Vec<CustomCase> {
        let Some(description) = self.description() else { return Vec::new() };
        let least = description.least_input().size();
        let next = |&size: &usize| {
            let next = if size < least + SINGLE_STEPS { size + 1 } else { size + size / 2 };
            (size < MOST_INPUT_SIZE).then_some(next.min(MOST_INPUT_SIZE))
        };
        let sized = successors(Some(least), next)
            .filter_map(|size| Some((size, description.built(recipe, size)?)));
        // Far below the size that was asked for, the limits have been reached.
        let cases =
            sized.take_while_inclusive(|(size, case)| case.size() + SINGLE_STEPS > size / 2);
        cases.map(|(_, case)| case).dedup_by(|a, b| a.size() == b.size()).collect()
    }
}

/// Every legal input up to a small size and over a few small values.
pub struct SmallCases<'a>(pub &'a CustomProblem);

impl Enumeration<CustomCase> for SmallCases<'_> {
    fn len(&self) -> u64 {
        self.0.small_inputs().map_or(0, |it| it.len())
    }

    fn case(&self, index: u64) -> CustomCase {
        let input = self.0.small_inputs().and_then(|it| it.get(index));
        let case = self.0.description().zip(input).map(|(it, input)| it.case(input.clone()));
        case.expect("an index below the length")
    }

    /// The search counts inputs of several tests apart, so a domain has none.
    fn is_complete(&self) -> bool {
        let has_tests = self.0.description().is_some_and(|it| it.has_tests());
        self.0.small_inputs().is_some_and(|it| it.is_whole()) && !has_tests
    }

    fn rank(&self, case: &CustomCase) -> u64 {
        self.0.small_inputs().zip(case.described()).map_or(0, |(small, it)| small.count_below(it))
    }

    fn has_all_below(&self, case: &CustomCase) -> bool {
        self.0
            .small_inputs()
            .zip(case.described())
            .is_some_and(|(small, it)| small.has_all_below(it))
    }
}
