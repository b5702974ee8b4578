//! What a generator is called with, as `--gen-args` says it.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::Deserialize;

use super::message::CustomError;
use crate::task::scrambled;

/// A generator may read its seed as an `int`.
pub const MOST_SEED: u64 = i32::MAX as u64;
/// The first seeds have the smallest arguments.
pub const SMALL_SEEDS: u64 = 32;
/// With the last seeds, the arguments grow to their greatest.
pub const GROWING_SEEDS: RangeInclusive<u64> = MOST_SEED - 5..=MOST_SEED;

/// Each argument is made of pieces, as `-n={1..9}` is.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct GeneratorArguments {
    written: String,
    arguments: Vec<Vec<Piece>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Seed,
    Range(RangeInclusive<i64>),
}

impl Default for GeneratorArguments {
    fn default() -> Self {
        GeneratorArguments { written: "{seed}".to_owned(), arguments: vec![vec![Piece::Seed]] }
    }
}

impl Display for GeneratorArguments {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.written)
    }
}

impl TryFrom<String> for GeneratorArguments {
    type Error = CustomError;

    fn try_from(written: String) -> Result<Self, CustomError> {
        let words = shlex::split(&written).filter(|_| !written.contains('\0'));
        let arguments = words.and_then(|words| words.iter().map(|word| pieces(word)).collect());
        Ok(GeneratorArguments {
            arguments: arguments.ok_or(CustomError::BadGeneratorArguments)?,
            written,
        })
    }
}

fn pieces(word: &str) -> Option<Vec<Piece>> {
    let Some((before, rest)) = word.split_once('{') else {
        return (!word.contains('}')).then(|| vec![Piece::Text(word.to_owned())]);
    };
    let (inside, after) = rest.split_once('}')?;
    let piece = match inside.split_once("..") {
        Some((low, high)) => {
            Piece::Range(Some(whole(low)?..=whole(high)?).filter(|range| !range.is_empty())?)
        }
        None => (inside == "seed").then_some(Piece::Seed)?,
    };
    Some([pieces(before)?, vec![piece], pieces(after)?].concat())
}

/// Such as `200000` or `2e5`.
fn whole(text: &str) -> Option<i64> {
    let (digits, exponent) = text.split_once('e').unwrap_or((text, "0"));
    digits.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(exponent.parse().ok()?)?)
}

impl GeneratorArguments {
    pub fn ranges(&self) -> impl Iterator<Item = &RangeInclusive<i64>> {
        self.arguments
            .iter()
            .flatten()
            .filter_map(|piece| if let Piece::Range(range) = piece { Some(range) } else { None })
    }

    /// How far each range's value lies above its least, which is mostly little.
    pub fn steps(&self, seed: u64) -> Vec<u64> {
        let mix = |bits: u64| scrambled(bits ^ bits >> 32);
        let draw = |salt: u64| mix(mix(mix(seed << 8 | salt))) >> 1;
        let step = |(range, at): (&RangeInclusive<i64>, u64)| {
            let width = range.end().abs_diff(*range.start());
            let most = match draw(0) >> 56 {
                _ if GROWING_SEEDS.contains(&seed) => return width >> (3 * (MOST_SEED - seed)),
                _ if seed <= SMALL_SEEDS => seed / 3,
                0 => width >> (draw(128 + at) % u64::from(width.max(2).ilog2())),
                1..16 => 100,
                _ => 10,
            };
            ((u128::from(draw(at)) * (u128::from(most.min(width)) + 1)) >> 63) as u64
        };
        self.ranges().zip(1..).map(step).collect()
    }

    pub fn spelled(&self, seed: u64, steps: &[u64]) -> Vec<String> {
        let mut steps = steps.iter();
        let mut piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Seed => seed.to_string(),
            Piece::Range(range) => range
                .start()
                .saturating_add_unsigned(steps.next().copied().unwrap_or(0))
                .to_string(),
        };
        self.arguments.iter().map(|pieces| pieces.iter().map(&mut piece).join("")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Option<GeneratorArguments> {
        text.to_owned().try_into().ok()
    }

    #[test]
    fn ranges_start_small_stay_within_and_reach_their_ends() {
        let arguments = parse("{seed} -n={1..2e5} 'a b' {-3..3}").unwrap();
        let spelled = |seed| arguments.spelled(seed, &arguments.steps(seed));
        assert_eq!(spelled(1), ["1", "-n=1", "a b", "-3"]);
        assert_eq!(spelled(MOST_SEED)[1..], ["-n=200000", "a b", "3"]);
        let steps = (100..5000).map(|seed| arguments.steps(seed)).collect_vec();
        assert!(steps.iter().all(|steps| steps[0] < 200_000 && steps[1] <= 6));
        assert_eq!(steps.iter().filter(|steps| steps[0] <= 10).unique().count(), 11 * 7);
        assert!((1..100).contains(&steps.iter().filter(|steps| steps[0] > 100).count()));
    }

    #[test]
    fn a_mistake_is_refused() {
        for text in ["{n}", "{1..}", "{5..1}", "{1..9", "1..9}", "'open", "{1..1e30}"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
