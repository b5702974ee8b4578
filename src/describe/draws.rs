//! Random numbers that depend on a seed and an index alone.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::interval::Interval;

/// Ranges are sampled here because rand's sampling changes between releases, and a stored
/// campaign must resume with the same inputs.
pub struct Draws(ChaCha8Rng);

impl Draws {
    pub fn new(seed: u64, index: u64) -> Draws {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(index);
        Draws(generator)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: Interval) -> i128 {
        let (count, bits) = (range.count() as u128, u128::from(self.0.next_u64()));
        let offset = match count >> 48 {
            0 => (bits * count) >> 64,
            _ => (bits << 64 | u128::from(self.0.next_u64())) % count,
        };
        range.low + offset as i128
    }

    /// From 0 to `most`, with each order of magnitude about as likely as any other.
    pub fn spread_to(&mut self, most: i128) -> i128 {
        let bits = self.below(most.max(1).ilog2() as usize + 2);
        self.within(Interval { low: 0, high: most.min(1 << bits) })
    }

    pub fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
