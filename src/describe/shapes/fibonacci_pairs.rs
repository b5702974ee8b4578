//! Neighbouring Fibonacci numbers, on which Euclid's algorithm takes the most steps.

use std::iter::successors;

use super::{Part, Shape};

pub const SHAPE: Shape = Shape {
    name: "fibonacci-pairs",
    cues: &["gcd"],
    variants: 2,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    let pairs = successors(Some((1, 2)), |&(smaller, larger)| Some((larger, smaller + larger)));
    let last = pairs.take_while(|&(_, larger)| larger <= most).last();
    last.map_or(Vec::new(), |(smaller, larger)| vec![larger, smaller])
}
