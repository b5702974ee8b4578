//! Random inputs, each a function of a seed and an index. A change needs a new `GENERATOR_VERSION`.

use anyhow::Result;
use itertools::Itertools;

use super::case::{CustomCase, Patience};
use super::generator_arguments::MOST_SEED;
use super::lists::Entry;
use super::problem::CustomProblem;
use crate::describe::{Description, MOST_INPUT_SIZE};
use crate::task::scrambled;

/// How much larger than the smallest input a small one may be, with its weight.
const SMALL_ROOMS: [(usize, u64); 4] = [(10, 26), (20, 24), (48, 12), (200, 2)];
const MEDIUM_ROOMS: [usize; 8] = [100, 200, 200, 400, 1000, 2000, 6000, 20_000];
/// In a campaign, one case in so many is of each larger class, so that each takes about as long.
const MEDIUM_STRIDE: u64 = 512;
const LARGEST_STRIDE: u64 = 16_384;
/// A generator whose inputs are larger than this gets fewer of a campaign's cases.
const SMALL_GENERATED: usize = 200;
/// For a function, one random case in this many is two calls. They are small, since the time limit
/// is for one.
const PAIR_STRIDE: u64 = 8;
const LARGEST_PAIR: usize = 400;

impl CustomProblem {
    /// A campaign's case. It has no clock to share by, so the weights are fixed and fall with size.
    pub(super) fn random_case(&self, seed: u64, index: u64) -> Result<CustomCase> {
        let Some(description) = self.description() else { return self.generated_case(seed, index) };
        let lists = self.lists();
        let draw = scrambled(index) >> 20;
        let generator_stride = 2 * (self.generated_size() / SMALL_GENERATED).max(1) as u64;
        if (index + 1).is_multiple_of(MEDIUM_STRIDE) && !lists.medium.is_empty() {
            let nth = index / MEDIUM_STRIDE;
            let listed = lists.largest.iter().interleave(&lists.medium).nth(nth as usize);
            Ok(match listed {
                Some(entry) => self.listed_case(description, entry),
                None if (index + 1).is_multiple_of(LARGEST_STRIDE) => {
                    self.varied_case(description, seed, nth, MOST_INPUT_SIZE)
                }
                None => self.medium_case(description, seed, nth),
            })
        } else if let Some(entry) = lists.small.get(index as usize / 4).filter(|_| index % 4 == 3) {
            Ok(self.listed_case(description, entry))
        } else if self.generator().is_some() && draw.is_multiple_of(generator_stride) {
            self.generated_case(seed, index)
        } else {
            self.small_case(description, seed, index, (draw >> 20).is_multiple_of(2))
        }
    }

    pub(super) fn generated_case(&self, seed: u64, index: u64) -> Result<CustomCase> {
        self.maybe_twice(seed, index, |seed| {
            let seed = seed.wrapping_mul(1_000_003).wrapping_add(index) % MOST_SEED + 1;
            Ok(self.generate(seed)?.with(Patience::Little))
        })
    }

    pub(super) fn small_case(
        &self,
        description: &Description,
        seed: u64,
        index: u64,
        is_cheap: bool,
    ) -> Result<CustomCase> {
        if self.generator().is_some() && self.lacks_described_inputs() {
            return self.generated_case(seed, index);
        }
        let mut draw = scrambled(index) >> 58;
        let is_drawn = |(_, weight): &(usize, u64)| {
            draw.checked_sub(*weight).map(|left| draw = left).is_none()
        };
        let room = SMALL_ROOMS.into_iter().find(is_drawn).map_or(0, |(room, _)| room);
        let size = description.least_input().size() + room;
        let random = if is_cheap { Description::cheap_random } else { Description::random };
        self.maybe_twice(seed, index, |seed| {
            Ok(CustomCase {
                patience: Patience::Little,
                ..description.case(random(description, seed, index, size))
            })
        })
    }

    pub(super) fn medium_case(
        &self,
        description: &Description,
        seed: u64,
        index: u64,
    ) -> CustomCase {
        self.varied_case(description, seed, index, MEDIUM_ROOMS[(scrambled(index) >> 61) as usize])
    }

    /// By turns, one that is all chance, and one that varies a listed recipe.
    fn varied_case(
        &self,
        description: &Description,
        seed: u64,
        index: u64,
        room: usize,
    ) -> CustomCase {
        let size = description.least_input().size() + room;
        let starts = &self.lists().starts;
        let start = &starts[(scrambled(index) >> 32) as usize % starts.len()];
        let varied = index
            .is_multiple_of(2)
            .then(|| description.built(&description.mutated(start, seed, index), size));
        let case = varied
            .flatten()
            .unwrap_or_else(|| description.case(description.random(!seed, index, size)));
        CustomCase { patience: Patience::Little, ..case }
    }

    /// The smallest input stands in for a recipe that the description cannot follow.
    pub(super) fn listed_case(
        &self,
        description: &Description,
        (recipe, room): &Entry,
    ) -> CustomCase {
        let least = description.least_input();
        description
            .built(recipe, least.size() + room)
            .unwrap_or_else(|| description.case(least.clone()))
    }

    fn maybe_twice(
        &self,
        seed: u64,
        index: u64,
        call: impl Fn(u64) -> Result<CustomCase>,
    ) -> Result<CustomCase> {
        let case = call(seed)?;
        let is_pair = self.definition().signature.is_some() && index % PAIR_STRIDE == 1;
        Ok(match is_pair.then(|| call(!seed)).transpose()? {
            Some(other) if other.size() + case.size() <= LARGEST_PAIR => case.then(other),
            _ => case,
        })
    }
}
