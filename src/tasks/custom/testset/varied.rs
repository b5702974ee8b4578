//! Many small and medium inputs, which tests are chosen from or made of.

use anyhow::Result;
use itertools::{Itertools, chain};

use crate::describe::Description;
use crate::support::turns::in_turns;
use crate::task::{Judge, scrambled};
use crate::tasks::custom::case::{CustomCase, Patience};
use crate::tasks::custom::problem::CustomProblem;

/// How many are random, and the sizes above the smallest that those take in turn.
const RANDOM: u64 = 9000;
const RANDOM_ROOMS: [usize; 12] = [12, 200, 24, 60, 16, 36, 600, 24, 100, 36, 60, 16];
/// How many fill their room by a recipe, which can be followed at full size too.
const GROWING: u64 = 900;
const GROWING_ROOMS: [usize; 3] = [120, 200, 400];
const GENERATED: u64 = 60;
const MOST_SIZE: usize = 5000;
const MOST_PACKED_SIZE: usize = 200_000;

impl CustomProblem {
    /// Those that the reference answers soon.
    pub(super) fn varied_tests(&self, seed: u64) -> Result<Vec<CustomCase>> {
        let description = self.description().filter(|_| !self.lacks_described_inputs());
        let mut cases = description.map(|own| self.described_tests(own, seed)).unwrap_or_default();
        for index in (0..GENERATED).filter(|_| self.generator().is_some()) {
            cases.push(self.generate(index + 1)?);
        }
        let sized = cases.into_iter().filter(|case| case.size() <= MOST_SIZE).sorted().dedup();
        let cases = sized.map(|case| case.with(Patience::Little)).collect_vec();
        self.prepare(&cases)?;
        let answered =
            cases.into_iter().filter(|case| case.answer().is_some() || self.interactor().is_some());
        // Any few of them then show what most would, and a common answer such as -1 waits its turn.
        let shuffled = answered.zip(0..).sorted_by_key(|&(_, at)| scrambled(at));
        Ok(in_turns(shuffled.map(|(case, _)| case), |case| case.answer().cloned()).collect())
    }

    fn described_tests(&self, description: &Description, seed: u64) -> Vec<CustomCase> {
        let size = |rooms: &[usize], index: u64| {
            description.least_input().size() + rooms[index as usize % rooms.len()]
        };
        let random =
            (0..RANDOM).map(|index| description.random(!seed, index, size(&RANDOM_ROOMS, index)));
        let growing = (0..GROWING).filter_map(|index| {
            description
                .built(&description.recipe_by_chance(seed, index), size(&GROWING_ROOMS, index))
        });
        chain!(
            random.chain(description.extremes()).map(|input| description.case(input)),
            growing,
            self.lists().small.iter().map(|entry| self.listed_case(description, entry)),
        )
        .collect()
    }

    /// Where an input has several tests: up to `count` inputs, each with as many of those in `varied` as fit.
    pub(super) fn packed_tests(&self, varied: &[CustomCase], count: usize) -> Vec<CustomCase> {
        let Some(description) = self.description() else { return Vec::new() };
        let tests = varied.iter().flat_map(CustomCase::tests).unique().collect_vec();
        let mut rest = &tests[..];
        let mut pack = || {
            let joined = |length: usize| {
                let inputs = rest[..length].iter().filter_map(|test| test.described());
                description
                    .joined(&inputs.collect_vec())
                    .filter(|all| all.size() <= MOST_PACKED_SIZE)
            };
            let lengths = Vec::from_iter(2..=rest.len());
            let fitting = lengths.partition_point(|&length| joined(length).is_some());
            let length = *lengths[..fitting].last()?;
            let input = joined(length)?;
            rest = &rest[length..];
            Some(description.case(input))
        };
        (0..count).map_while(|_| pack()).collect()
    }
}
