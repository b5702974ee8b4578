//! Composite numbers that pass a test for primes with too few bases, or Fermat's with any.

use super::primes::is_prime;
use super::{Part, Shape};

/// The least that pass Miller and Rabin's test with the first 11, 8, 6, 5, 4, 3, 2 and 1 primes, and
/// with the well-known sets (2, 3, 7, 61, 24251), (2, 13, 23, 1662803), (2, 7, 61) and (31, 73).
const STRONG: [i128; 12] = [
    3_825_123_056_546_413_051,
    341_550_071_728_321,
    3_474_749_660_383,
    2_152_302_898_747,
    3_215_031_751,
    25_326_001,
    1_373_653,
    2047,
    46_856_248_255_981,
    1_122_004_669_633,
    4_759_123_141,
    9_080_191,
];
const CARMICHAEL: [i128; 4] = [561, 1105, 1729, 252_601];

pub const SHAPE: Shape = Shape {
    name: "pseudoprimes",
    cues: &["prime", "miller", "rabin", "fermat"],
    variants: 1,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    // Chernick's Carmichael numbers have no small factor for a chosen base to hit.
    let factors = |k: i128| [6 * k + 1, 12 * k + 1, 18 * k + 1];
    let ks = (1..=(most as f64 / 1296.0).cbrt() as i128).rev();
    let large = ks.map(factors).filter(|factors| factors.iter().all(|&factor| is_prime(factor)));
    let large = large.map(|factors| factors.iter().product()).take(2);
    STRONG.into_iter().chain(large).chain(CARMICHAEL).collect()
}
