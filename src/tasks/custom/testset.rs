//! The inputs that a test set for a user's problem is chosen from.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::chain;

use super::case::{CustomCase, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use crate::describe::MOST_INPUT_SIZE;
use crate::search::test_set::{Candidates, Pick, Purpose, Size, TestSource};

/// Random inputs tried for each test wanted, since they may repeat or be too costly.
const TRIES_A_TEST: u64 = 8;
/// Sizes above the smallest input that the random tests take in turn.
const ROOMS: [usize; 5] = [2000, 20, MOST_INPUT_SIZE, 200, 30_000];

impl TestSource for CustomProblem {
    /// Each answer costs a run of the reference, so there is no pool to choose the best from.
    fn candidates(
        &self,
        counterexamples: &[CustomCase],
        count: usize,
        seed: u64,
    ) -> Result<Candidates<'_, CustomCase>> {
        ensure!(!self.references().is_empty(), CustomError::NeedsReference);
        let description = self.description();
        let largest = move |shapes: Range<usize>| {
            shapes.filter_map(move |shape| Some(description?.case(description?.largest(shape)?)))
        };
        let smallest =
            description.map(|description| description.case(description.least_input().clone()));
        let extremes = description.into_iter().flat_map(|description| {
            description.extremes().into_iter().map(|input| description.case(input))
        });
        let essential = chain!(
            Pick::each(Purpose::Counterexample, counterexamples.to_vec()),
            Pick::each(Purpose::Largest, largest(0..1)),
            Pick::each(Purpose::Smallest, smallest),
            Pick::each(Purpose::Sample, self.samples().to_vec()),
            Pick::each(Purpose::Largest, largest(1..count.div_ceil(3))),
            Pick::each(Purpose::Extreme, extremes.rev().step_by(3).take(count / 6)),
        );
        let random = (0..count as u64 * TRIES_A_TEST).map(move |index| {
            Ok(Pick { purpose: Purpose::Random, case: self.random_test(seed, index)? })
        });
        Ok(Candidates {
            essential: Box::new(essential),
            pool: BTreeMap::new(),
            spare: Box::new(random),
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
            Purpose::Random => case.with(Patience::Usual),
            _ if has_left_out => case.with(Patience::Usual),
            _ => case.with(Patience::Full),
        };
        let answered =
            if self.is_surely_legal(&case)? { self.answered_afresh(&case)? } else { None };
        Ok(answered.and_then(|case| Some((case.clone(), case.answer()?.to_string()))))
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
                Ok(description.case(description.random(seed, index, size)))
            }
            _ => self.generate_afresh(seed.wrapping_add(index)),
        }
    }
}
