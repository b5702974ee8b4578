//! The inputs that a test set for a user's problem is chosen from.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use itertools::{Itertools, chain};

use super::case::{CustomCase, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use crate::describe::{Input, MOST_INPUT_SIZE};
use crate::search::test_set::{Candidates, Pick, Purpose, Size, TestSource};
use crate::support::turns::in_turns;
use crate::task::{Judge, scrambled};

/// Random inputs tried for each test wanted, since they may repeat or be too costly.
const TRIES_A_TEST: u64 = 8;
/// A random test is the largest of so many inputs, since many are tiny.
const DRAWS_A_TEST: u64 = 4;
/// Sizes above the smallest input that the random tests take in turn.
const ROOMS: [usize; 5] = [2000, 20, MOST_INPUT_SIZE, 200, 30_000];

/// So many twentieths of the tests are at the limits, whatever the mutants need.
const LARGEST_SHARE: usize = 11;

/// How many inputs are tried on the mutants, and the sizes above the smallest that they take in turn.
const VARIED: u64 = 9600;
const MOST_VARIED_SIZE: usize = 5000;
const VARIED_ROOMS: [usize; 12] = [12, 200, 24, 60, 16, 36, 600, 24, 100, 36, 60, 16];
const VARIED_GENERATED: u64 = 60;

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
        let description = self.description();
        let generated = if self.generator().is_some() { (2 * count).div_ceil(5) } else { 0 };
        let generated =
            (0..generated as u64).map(|index| self.generate_afresh(seed.wrapping_add(index)));
        let generated: Vec<_> = generated.try_collect()?;
        let smallest =
            description.map(|description| description.case(description.least_input().clone()));
        let largest_count = ((count - generated.len()) * LARGEST_SHARE / 20).max(1);
        let mut largest = self.largest_tests();
        let first_largest = largest.by_ref().take(largest_count).collect_vec();
        let (first, more_largest) = first_largest.split_at(first_largest.len().min(1));
        let essential = chain!(
            Pick::each(Purpose::Counterexample, counterexamples.to_vec()),
            Pick::each(Purpose::Largest, first.to_vec()),
            Pick::each(Purpose::Smallest, smallest.filter(|_| count >= 2)),
            Pick::each(
                Purpose::Sample,
                self.samples().iter().take(count.div_ceil(5)).cloned().collect_vec()
            ),
            Pick::each(Purpose::Random, generated),
            Pick::each(Purpose::Largest, more_largest.to_vec()),
        );
        let random = (0..count as u64 * TRIES_A_TEST).map(move |index| {
            Ok(Pick { purpose: Purpose::Random, case: self.random_test(seed, index)? })
        });
        Ok(Candidates {
            essential: Box::new(essential),
            pool: BTreeMap::new(),
            varied: self.varied_tests(seed)?,
            spare: Box::new(Pick::each(Purpose::Largest, largest).map(Ok).interleave(random)),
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

    fn numbering(first: &Pick<CustomCase>, second: &Pick<CustomCase>) -> Ordering {
        (first.purpose, first.case.size()).cmp(&(second.purpose, second.case.size()))
    }

    fn test_size(case: &CustomCase) -> Size {
        Size::Values(case.size())
    }
}

impl CustomProblem {
    /// Inputs at the limits, the likeliest to defeat a program first.
    fn largest_tests(&self) -> impl Iterator<Item = CustomCase> {
        self.description().into_iter().flat_map(|description| {
            let recipes = description.catalogue().for_tests().into_iter();
            recipes.filter_map(|recipe| description.built(&recipe, MOST_INPUT_SIZE)).unique()
        })
    }

    /// Those of many small and medium inputs that the reference answers soon.
    fn varied_tests(&self, seed: u64) -> Result<Vec<CustomCase>> {
        let mut cases = Vec::new();
        if let Some(description) = self.description().filter(|_| !self.lacks_described_inputs()) {
            let least = description.least_input().size();
            let random = (0..VARIED).map(|index| {
                let room = VARIED_ROOMS[index as usize % VARIED_ROOMS.len()];
                description.random(!seed, index, least + room)
            });
            cases.extend(random.chain(description.extremes()).map(|input| description.case(input)));
            let listed = self.lists().small.iter().take(VARIED as usize);
            cases.extend(listed.map(|entry| self.listed_case(description, entry)));
        }
        for index in (0..VARIED_GENERATED).filter(|_| self.generator().is_some()) {
            cases.push(self.generate(index + 1)?);
        }
        let sized =
            cases.into_iter().filter(|case| case.size() <= MOST_VARIED_SIZE).sorted().dedup();
        let cases = sized.map(|case| case.with(Patience::Little)).collect_vec();
        self.prepare(&cases)?;
        let answered =
            cases.into_iter().filter(|case| case.answer().is_some() || self.interactor().is_some());
        // Any few of them then show what most would, and a common answer such as -1 waits its turn.
        let shuffled = answered.zip(0..).sorted_by_key(|&(_, at)| scrambled(at));
        Ok(in_turns(shuffled.map(|(case, _)| case), |case| case.answer().cloned()).collect())
    }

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
