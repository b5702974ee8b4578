//! The largest primes, and products of two: trial division has to go all the way.

use num_bigint::BigUint;

use super::{Part, Shape};

/// Together they decide every number below 2^78.
const WITNESSES: [u32; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub const SHAPE: Shape = Shape {
    name: "primes",
    cues: &["prime", "factor", "divis"],
    variants: 2,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    let down_from = |bound: i128| (2..=bound).rev().filter(|&number| is_prime(number));
    let mut numbers = Vec::from_iter(down_from(most).take(2));
    if let [larger, smaller] = Vec::from_iter(down_from(most.isqrt()).take(2))[..] {
        numbers.splice(1..1, [larger * larger, larger * smaller]);
    }
    numbers.extend(down_from(most / 2).next().map(|prime| 2 * prime));
    numbers
}

pub fn is_prime(number: i128) -> bool {
    if let Some(&divisor) = WITNESSES.iter().find(|&&prime| number % i128::from(prime) == 0) {
        return number == divisor.into();
    }
    let modulus = BigUint::from(number.unsigned_abs());
    let last = &modulus - 1u8;
    let twos = last.trailing_zeros().unwrap_or(0);
    let passes = |&witness: &u32| {
        let first = BigUint::from(witness).modpow(&(&last >> twos), &modulus);
        let squares =
            std::iter::successors(Some(first.clone()), |power| Some(power * power % &modulus));
        first == 1u8.into() || squares.take(twos as usize).any(|power| power == last)
    };
    number > 1 && WITNESSES.iter().all(passes)
}
