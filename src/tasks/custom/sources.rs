//! Where inputs come from: the description, or the user's generator.

use std::iter::successors;

use anyhow::Result;
use itertools::Itertools;

use super::case::{CustomCase, Patience};
use super::generator::UserGenerator;
use super::message::CustomError;
use super::problem::CustomProblem;
use super::reading::read;
use super::tool::{bad_ending, quoted};
use crate::describe::{MOST_INPUT_SIZE, SHAPES};
use crate::run::{Called, End};
use crate::task::{Enumeration, SINGLE_STEPS, scrambled};

/// A generator may read its seed as an `int`.
const MOST_SEED: u64 = i32::MAX as u64;
/// How much larger than the smallest input a random one may be, with its share of 4,096. Most
/// faults show on inputs that a brute force can follow. A change needs a new `GENERATOR_VERSION`.
const SIZES: [(usize, u64); 7] = [
    (10, 1400),
    (20, 1400),
    (48, 800),
    (200, 360),
    (2000, 119),
    (30_000, 16),
    (MOST_INPUT_SIZE, 1),
];

/// For a function, one random case in this many is two calls. They are small, since the time limit
/// is for one.
const PAIR_STRIDE: u64 = 8;
const LARGEST_PAIR: usize = 400;

impl CustomProblem {
    pub(super) fn random_case(&self, seed: u64, index: u64) -> Result<CustomCase> {
        let case = self.random_call(seed, index)?;
        let is_pair = self.definition().signature.is_some() && index % PAIR_STRIDE == 1;
        Ok(match is_pair.then(|| self.random_call(!seed, index)).transpose()? {
            Some(other) if other.size() + case.size() <= LARGEST_PAIR => case.then(other),
            _ => case,
        })
    }

    /// With a description and a generator, each gives half of the cases.
    fn random_call(&self, seed: u64, index: u64) -> Result<CustomCase> {
        let mut share = scrambled(index) >> 51;
        let is_generated = self.generator().is_some() && share % 2 == 1;
        share /= 2;
        let Some(description) = self.description().filter(|_| !is_generated) else {
            let seed = seed.wrapping_mul(1_000_003).wrapping_add(index) % MOST_SEED + 1;
            return Ok(self.generate(seed)?.with(Patience::Little));
        };
        let is_drawn =
            |it: &&(usize, u64)| share.checked_sub(it.1).map(|left| share = left).is_none();
        let room = SIZES.iter().find(is_drawn).map_or(0, |it| it.0);
        let input = description.random(seed, index, description.least_input().size() + room);
        Ok(CustomCase { patience: Patience::Little, ..description.case(input) })
    }

    pub(super) fn generate(&self, seed: u64) -> Result<CustomCase> {
        self.generate_by(UserGenerator::run, seed)
    }

    /// For an input that is written to a file.
    pub(super) fn generate_afresh(&self, seed: u64) -> Result<CustomCase> {
        self.generate_by(UserGenerator::spawn, seed)
    }

    fn generate_by(
        &self,
        run: fn(&UserGenerator, u64) -> Result<Called>,
        seed: u64,
    ) -> Result<CustomCase> {
        let generator = self.generator().ok_or(CustomError::NeedsInputs)?;
        let called = run(generator, seed)?;
        let how = match read(self.definition(), self.description(), &called.output) {
            _ if called.end != End::Finished => bad_ending(&called),
            _ if called.output.trim_ascii().is_empty() => CustomError::PrintsNothing,
            Ok(case) => return Ok(case),
            Err(reason) => {
                let input = quoted(&crate::support::text::read(&called.output));
                CustomError::PrintsIllegalInput { reason: reason.to_string(), input }
            }
        };
        Err(CustomError::GeneratorFails {
            path: generator.tool.path.clone(),
            seed,
            how: how.into(),
        }
        .into())
    }

    /// What `gen` prints. Each seed gives the largest size another shape.
    pub fn one_input(&self, seed: u64, is_largest: bool) -> Result<CustomCase> {
        const READABLE_SIZE: usize = 48;
        match self.description() {
            Some(it) if is_largest => Ok(it.case(
                it.largest((seed % SHAPES as u64) as usize).ok_or(CustomError::NeedsInputs)?,
            )),
            None if is_largest => Err(CustomError::LargestNeedsReads.into()),
            Some(it) if self.generator().is_none() => {
                Ok(it.case(it.random(seed, 0, it.least_input().size() + READABLE_SIZE)))
            }
            _ => self.generate_afresh(seed),
        }
    }

    pub(super) fn growing_series(&self) -> Vec<CustomCase> {
        let Some(description) = self.description() else { return Vec::new() };
        let least = description.least_input().size();
        let next = |&size: &usize| {
            let next = if size < least + SINGLE_STEPS { size + 1 } else { 2 * size };
            (size < MOST_INPUT_SIZE).then_some(next.min(MOST_INPUT_SIZE))
        };
        let sized = successors(Some(least), next)
            .filter_map(|size| Some((size, description.largest_within(0, size)?)));
        // Far below the size that was asked for, the limits have been reached.
        let inputs =
            sized.take_while_inclusive(|(size, input)| input.size() + SINGLE_STEPS > size / 2);
        inputs
            .map(|it| it.1)
            .dedup_by(|a, b| a.size() == b.size())
            .map(|it| description.case(it))
            .collect()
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
