//! The inputs that a test set for a user's problem is chosen from.

mod largest;
mod varied;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};

use super::case::{CustomCase, Patience};
use super::generator_arguments::GROWING_SEEDS;
use super::message::CustomError;
use super::problem::CustomProblem;
use crate::describe::{Description, Input, MOST_INPUT_SIZE};
use crate::search::test_set::{Candidates, Pick, Purpose, Size, TestSource};
use crate::task::{Enumeration, Inputs};

/// Random inputs tried for each test wanted, since they may repeat or be too costly.
const TRIES_A_TEST: u64 = 8;
/// A random test is the largest of so many inputs, since many are tiny.
const DRAWS_A_TEST: u64 = 4;
/// Sizes above the smallest input that the random tests take in turn.
const ROOMS: [usize; 5] = [2000, 20, MOST_INPUT_SIZE, 200, 30_000];

/// So many twentieths of the tests are at the limits, whatever the mutants need.
const LARGEST_SHARE: usize = 11;
/// How many tests are made of many small ones, where an input has several.
const PACKS: usize = 2;
/// How many of a generator's tests have its ranges at their ends, or not far below.
const LARGE_GENERATED: usize = 3;
/// A smaller input says little of what its recipe gives at full size.
const LEAST_TO_GROW: usize = 100;

impl TestSource for CustomProblem {
    fn candidates(
        &self,
        counterexamples: &[CustomCase],
        count: usize,
        seed: u64,
    ) -> Result<Candidates<'_, CustomCase>> {
        ensure!(
            !self.references().is_empty() || self.interactor().is_some(),
            CustomError::NeedsReference
        );
        let generated = if self.generator().is_some() { (2 * count).div_ceil(5) } else { 0 };
        // Other seeds give mostly small values of a range.
        let large =
            GROWING_SEEDS.rev().take(if self.has_generator_ranges() { LARGE_GENERATED } else { 0 });
        let seeds = large.chain((0..).map(|index| seed.wrapping_add(index)));
        let generated = seeds.take(generated).map(|seed| self.generate_afresh(seed));
        let generated: Vec<_> = generated.try_collect()?;
        let tiny = self.tiny();
        let small = || self.description().map(|own| own.case(own.least_input().clone()));
        let smallest = (tiny.len() > 0).then(|| tiny.case(0)).or_else(small);
        let largest_count = ((count - generated.len()) * LARGEST_SHARE / 20).max(1);
        let varied = self.varied_tests(seed)?;
        let packs = self.packed_tests(&varied, PACKS.min(count / 4));
        let mut largest = self.largest_tests(seed);
        let firsts: Vec<_> = largest.by_ref().take(largest_count).try_collect()?;
        // An input may have only its values at the limits, or be as large as a validator lets it.
        let full_size = firsts.iter().map(CustomCase::size).max().unwrap_or_default();
        let is_scalar = self.description().is_some_and(Description::is_scalar);
        let labelled = move |case: CustomCase| {
            let is_large = !is_scalar && 2 * case.size() > full_size;
            Pick { purpose: if is_large { Purpose::Largest } else { Purpose::Extreme }, case }
        };
        let mut more_largest = firsts.into_iter().map(labelled);
        let first = more_largest.next();
        let essential = chain!(
            Pick::each(Purpose::Counterexample, counterexamples.to_vec()),
            first,
            Pick::each(Purpose::Smallest, smallest.filter(|_| count >= 2)),
            Pick::each(
                Purpose::Sample,
                self.samples().iter().take(count.div_ceil(5)).cloned().collect_vec()
            ),
            Pick::each(Purpose::Random, generated),
            Pick::each(Purpose::Packed, packs),
            more_largest,
        );
        let random = (0..count as u64 * TRIES_A_TEST).map(move |index| {
            Ok(Pick { purpose: Purpose::Random, case: self.random_test(seed, index)? })
        });
        Ok(Candidates {
            essential: Box::new(essential),
            pool: BTreeMap::new(),
            varied,
            spare: Box::new(largest.map_ok(labelled).interleave(random)),
            targets: None,
        })
    }

    fn answered(
        &self,
        Pick { purpose, case }: &Pick<CustomCase>,
        has_left_out: bool,
    ) -> Result<Option<(CustomCase, String)>> {
        let case = match purpose {
            // It keeps its published answer.
            Purpose::Sample => case.clone(),
            Purpose::Random | Purpose::AgainstMutants => case.with(Patience::Usual),
            _ if has_left_out => case.with(Patience::Usual),
            _ => case.with(Patience::Full),
        };
        if !self.is_surely_legal(&case)? {
            return Ok(None);
        } else if self.interactor().is_some() {
            return Ok(Some((case, String::new())));
        }
        let answered = self.answered_afresh(&case)?;
        Ok(answered.and_then(|case| Some((case.clone(), case.answer()?.to_string()))))
    }

    fn numeric_answer(case: &CustomCase) -> Option<f64> {
        case.answer()?.trim().parse().ok().filter(|answer: &f64| answer.is_finite())
    }

    fn may_grow(case: &CustomCase) -> bool {
        case.recipe.is_some() && case.size() >= LEAST_TO_GROW
    }

    fn grown(&self, case: &CustomCase) -> Option<CustomCase> {
        let grown = self.description()?.built(case.recipe.as_ref()?, MOST_INPUT_SIZE)?;
        (grown.size() > 2 * case.size()).then_some(grown)
    }

    fn time_to_answer(case: &CustomCase) -> Duration {
        case.known().map(|answer| answer.took).unwrap_or_default()
    }

    fn numbering(first: &Pick<CustomCase>, second: &Pick<CustomCase>) -> Ordering {
        (first.purpose, first.case.size()).cmp(&(second.purpose, second.case.size()))
    }

    fn test_size(case: &CustomCase) -> Size {
        Size::Values(case.size())
    }
}

impl CustomProblem {
    /// The user's generator and the description take turns.
    fn random_test(&self, seed: u64, index: u64) -> Result<CustomCase> {
        match self.description() {
            Some(description) if self.generator().is_none() || index % 2 == 1 => {
                let size = description.least_input().size() + ROOMS[index as usize % ROOMS.len()];
                let draws = (0..DRAWS_A_TEST).map(|draw| index * DRAWS_A_TEST + draw);
                let inputs = draws.map(|index| description.random(seed, index, size));
                Ok(description
                    .case(inputs.max_by_key(Input::size).expect("there are several draws")))
            }
            _ => self.generate_afresh(seed.wrapping_add(index)),
        }
    }
}
