//! Which inputs are asked for: random ones, extreme ones and the largest.

use super::sizes::{SizeChoice, favour};
use super::values::ValuePattern::{self, *};
use super::values::ValueScale::{self, *};
use super::{Recipe, attempt};
use crate::describe::MOST_INPUT_SIZE;
use crate::describe::draws::Draws;
use crate::describe::input::Input;
use crate::describe::promises::TreeShape::{self, *};
use crate::describe::schema::Schema;

/// No further attempt starts after this much work, which takes under a second.
const MOST_WORK: usize = 4_000_000;

/// How many shapes an input at the limits may have.
pub const SHAPES: usize = 12;
const LARGEST: [(ValueScale, ValuePattern, TreeShape); SHAPES] = [
    (Uniform, Unrelated, Shallow),
    (Highest, Unrelated, Path),
    (Uniform, Ascending, Star),
    (Lowest, Unrelated, Caterpillar),
    (Uniform, Descending, Binary),
    (EitherEnd, Alternating, Path),
    (NearHighest, Unrelated, Deep),
    (Tiny(3), Unrelated, Broom),
    (Highest, Equal, Star),
    (EitherEnd, Unrelated, Deep),
    (Uniform, Palindrome, Path),
    (Lowest, Consecutive, Path),
];

fn least_size(schema: &Schema) -> usize {
    schema.least_size(0, &schema.ranges, i128::max).min(MOST_INPUT_SIZE as i128) as usize
}

/// The first legal input from these recipes.
fn first_of(
    schema: &Schema,
    draws: &mut Draws,
    recipes: impl Iterator<Item = Recipe>,
) -> Option<Input> {
    let mut work = 0;
    for recipe in recipes {
        let most_size = recipe.most_size.min(MOST_INPUT_SIZE);
        let input = attempt(schema, Recipe { most_size, ..recipe }, draws, &mut work);
        if input.is_some() || work > MOST_WORK {
            return input;
        }
    }
    None
}

/// A small legal input, which shows that there is one.
pub fn first_input(schema: &Schema) -> Option<Input> {
    let least = least_size(schema);
    let recipes = (0..600).map(|turn: usize| {
        let sizes = turn.is_multiple_of(3).then_some(SizeChoice::Least(turn as i128 / 3 % 4));
        // The least size may be far above what the ranges show, so a few tries have no bound.
        let is_unbounded = sizes.is_some() && turn % 60 < 6;
        let most_size = if is_unbounded { MOST_INPUT_SIZE } else { least + (4 << (turn / 60)) };
        Recipe { most_size, sizes, ..Recipe::default() }
    });
    first_of(schema, &mut Draws::new(0, 0), recipes)
}

pub fn random(schema: &Schema, first: &Input, seed: u64, index: u64, most_size: usize) -> Input {
    let mut draws = Draws::new(seed, index);
    let most_size = most_size.clamp(first.size(), MOST_INPUT_SIZE);
    let room = most_size - first.size();
    let rooms = [room, room, draws.spread_to(room as i128) as usize, room.min(12)];
    let room = draws.pick(&rooms);
    // Conditions that chance must meet are met more often by small inputs.
    let recipes = (0..200).map(|turn| {
        let room = (room >> (turn / 6).min(31)).max(room.min(12));
        Recipe { most_size: first.size() + room, ..Recipe::default() }
    });
    first_of(schema, &mut draws, recipes).unwrap_or_else(|| first.clone())
}

pub fn extremes(schema: &Schema, first: &Input) -> Vec<Input> {
    let mut scales = vec![(Highest, Unrelated), (Lowest, Unrelated), (EitherEnd, Alternating)];
    scales.extend([(EitherEnd, Unrelated), (EitherEnd, Equal), (Boundary, Unrelated)].repeat(3));
    // Where even the least input is large, a few must do.
    let extras: &[i128] = if first.size() > 10_000 { &[0] } else { &[0, 1, 2, 4, 9] };
    let mut inputs = Vec::new();
    for (index, &(scale, pattern)) in scales.iter().enumerate() {
        for &extra in extras {
            let recipe = Recipe {
                most_size: first.size() + 400,
                sizes: Some(SizeChoice::Least(extra)),
                scale: Some(scale),
                pattern: Some(pattern),
                ..Recipe::default()
            };
            let mut draws = Draws::new(extra as u64, index as u64);
            inputs.extend(first_of(schema, &mut draws, std::iter::repeat_n(recipe, 4)));
        }
    }
    inputs.sort_unstable();
    inputs.dedup();
    inputs
}

pub fn largest_count(schema: &Schema) -> usize {
    let sizes = schema.sizes().count();
    SHAPES.max(sizes + 1) + if sizes > 1 { sizes } else { 0 }
}

pub fn largest(schema: &Schema, first: &Input, nth: usize, most_size: usize) -> Option<Input> {
    let sizes: Vec<usize> = schema.sizes().collect();
    let balanced = Recipe { sizes: Some(SizeChoice::Balanced), ..Recipe::default() };
    // Innermost first, so that one huge test comes before many tiny ones.
    let mut turns = vec![Recipe { is_one_test: schema.likely_tests().is_some(), ..balanced }];
    turns.extend(sizes.iter().rev().map(|&at| Recipe { favoured: Some(at), ..balanced }));
    let base = match nth.checked_sub(SHAPES.max(turns.len())) {
        // The extra step keeps a shape from always meeting the same sizes.
        None => turns[(nth + nth / turns.len() / 2) % turns.len()],
        Some(alone) if sizes.len() > 1 => {
            let favoured = Some(*sizes.get(alone)?);
            Recipe { favoured, sizes: Some(SizeChoice::Least(0)), ..balanced }
        }
        Some(_) => return None,
    };
    let (scale, pattern, tree) = LARGEST[nth % SHAPES];
    let mut draws = Draws::new(1, nth as u64);
    let mut most_size = most_size.clamp(first.size(), MOST_INPUT_SIZE);
    let (scale, pattern, tree) = (Some(scale), Some(pattern), Some(tree));
    let mut reach = schema.ranges.clone();
    schema.sizes().for_each(|size| favour(schema, size, most_size as i128, &mut reach));
    loop {
        let free = Recipe { most_size, ..base };
        let recipes = [Recipe { scale, pattern, tree, ..free }, free, free, free];
        let input = first_of(schema, &mut draws, recipes.into_iter());
        if input.is_some() || most_size <= first.size() {
            return input.or_else(|| Some(first.clone()));
        }
        most_size = most_size.min(schema.least_size(0, &reach, i128::max) as usize) / 2;
    }
}

/// Whether the limits allow inputs over [`MOST_INPUT_SIZE`].
pub fn is_capped(schema: &Schema) -> bool {
    schema.sizes().any(|first| {
        let mut ranges = schema.ranges.clone();
        for size in [first].into_iter().chain(schema.sizes()) {
            favour(schema, size, i128::MAX, &mut ranges);
        }
        schema.least_size(0, &ranges, i128::max) > MOST_INPUT_SIZE as i128
    })
}
