//! The numbers with the most divisors, the most different primes, and the most factors.

use super::{Part, Shape};

const PRIMES: [i128; 16] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53];

pub const SHAPE: Shape = Shape {
    name: "many-divisors",
    cues: &["divis", "factor", "gcd", "lcm"],
    variants: 2,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    let products = PRIMES.iter().scan(1, |product, prime| {
        *product *= prime;
        Some(*product)
    });
    let primorial = products.take_while(|&product| product <= most).last();
    [most_divisible(most, &PRIMES, u32::MAX).1]
        .into_iter()
        .chain(primorial)
        .chain([1 << most.ilog2()])
        .collect()
}

/// The most divisors that a product of these primes has, and that product. Exponents need not rise.
fn most_divisible(most: i128, primes: &[i128], highest_exponent: u32) -> (u32, i128) {
    let Some((&prime, others)) = primes.split_first() else { return (1, 1) };
    let with_exponent = |exponent: u32| {
        let (divisors, rest) = most_divisible(most / prime.pow(exponent), others, exponent);
        (divisors * (exponent + 1), rest * prime.pow(exponent))
    };
    (1..=highest_exponent.min(most.ilog(prime))).map(with_exponent).max().unwrap_or((1, 1))
}
