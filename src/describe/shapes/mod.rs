//! The inputs that hackers use, which no amount of chance would make: one file for each kind.
//!
//! A new one is a [`Shape`] in [`ALL`], with its `shape-` sentence in both languages. It may
//! break a condition, since the validator checks the result.

mod backward_path;
mod colliding_keys;
mod colliding_python_keys;
mod deep_and_wide;
mod diamonds;
mod fibonacci_pairs;
mod fibonacci_word;
mod many_divisors;
mod periodic;
mod powers;
mod primes;
mod pseudoprimes;
mod repeated_relaxing;
mod squares;
mod stale_entries;
mod tall_sets;
#[cfg(test)]
mod tests;
mod thue_morse;

use super::interval::Interval;
pub(super) use pseudoprimes::SHAPE as PSEUDOPRIMES;

pub const ALL: [&Shape; 18] = [
    &PSEUDOPRIMES,
    &primes::SHAPE,
    &squares::SHAPE,
    &powers::SHAPE,
    &fibonacci_pairs::SHAPE,
    &many_divisors::SHAPE,
    &colliding_keys::SHAPE,
    &colliding_python_keys::SHAPE,
    &thue_morse::SHAPE,
    &periodic::LONG_RUN,
    &periodic::ALTERNATING,
    &fibonacci_word::SHAPE,
    &repeated_relaxing::SHAPE,
    &stale_entries::SHAPE,
    &backward_path::SHAPE,
    &diamonds::SHAPE,
    &tall_sets::SHAPE,
    &deep_and_wide::SHAPE,
];

/// A way to fill a part of an input.
#[derive(Debug)]
pub struct Shape {
    pub name: &'static str,
    /// Parts of names in a source that it is likely to break. It is then tried first.
    pub(super) cues: &'static [&'static str],
    pub(super) variants: usize,
    pub(super) part: Part,
    /// `None` where the harm is done by all of it.
    pub(super) essence: Option<Essence>,
}

/// What does a shape's harm. A program that still fails with that taken away fails for another reason.
#[derive(Clone, Copy, Debug)]
pub(super) enum Essence {
    /// The very numbers, and not which of them are equal or greater.
    Values,
    Order,
    Weights,
    /// Which end of each edge is written first.
    Ends,
    /// The numbering of the vertices, and the order of the edges.
    Direction,
}

/// What a shape fills, and how.
#[derive(Debug)]
pub(super) enum Part {
    /// Hard numbers up to a bound, the hardest first. One is enough to break a program.
    Numbers(fn(i128) -> Vec<i128>),
    /// A whole array or word.
    Sequence { fits: fn(Interval) -> bool, fill: fn(Sequence), beside: &'static [Beside] },
    /// The first edges of a graph.
    Graph { needs_weights: bool, vertices: fn(usize) -> usize, edges: fn(GraphRoom) -> Vec<Edge> },
}

/// What the other numbers of an input must be for a sequence to do its harm, such as a window's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Beside {
    Anything,
    /// Half of what they could be.
    Halves,
    /// As many as the sequence has different values.
    Twos,
    /// Multiples of a large power of two.
    Round,
}

/// An array or a word to be filled.
pub(super) struct Sequence<'a> {
    pub values: &'a mut [i128],
    pub range: Interval,
    pub variant: usize,
    /// How many were filled before it.
    pub turn: usize,
    pub is_distinct: bool,
}

/// What a graph may use. Vertices count from 0, and a search is taken to go from the first to the last.
#[derive(Clone, Copy)]
pub(super) struct GraphRoom {
    pub vertices: usize,
    pub edges: usize,
    pub heaviest: i128,
    pub variant: usize,
}

/// From, to, and the weight.
pub(super) type Edge = (usize, usize, i128);

impl Sequence<'_> {
    /// Two values of the range that are next to each other, such as `a` and `b`.
    fn two_values(&self) -> [i128; 2] {
        let two = self.range.simplest_few(2);
        [two.low, two.high]
    }
}

fn has_two_values(range: Interval) -> bool {
    range.count() >= 2
}
