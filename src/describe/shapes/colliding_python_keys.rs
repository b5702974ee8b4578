//! Keys that fill the places where Python's `dict` or `set` looks for one more, which then repeats.

use super::{Beside, Essence, Part, Sequence, Shape};

/// For a `dict` and for a `set`: how many neighbouring places it tries, and sizes that it grows through.
const TABLES: [(usize, &[usize]); 2] = [
    (1, &[1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13, 1 << 14, 1 << 15, 1 << 16, 1 << 17, 1 << 18]),
    (10, &[1 << 9, 1 << 11, 1 << 13, 1 << 15, 1 << 17, 1 << 18]),
];

pub const SHAPE: Shape = Shape {
    name: "colliding-python-keys",
    cues: &["dict", "counter", "set", "get"],
    variants: TABLES.len(),
    essence: Some(Essence::Values),
    part: Part::Sequence {
        fits: |range| range.low <= 1 && range.high >= 10_000,
        fill,
        beside: &[Beside::Anything],
    },
};

fn fill(Sequence { values, range, variant, .. }: Sequence) {
    let (neighbours, sizes) = TABLES[variant];
    // A table is between a third and three fifths full.
    let fits =
        |&&size: &&usize| size * 9 / 20 < values.len() * 2 / 3 && (size as i128) < range.high;
    let size = *sizes.iter().rfind(fits).unwrap_or(&sizes[0]);
    let (count, repeated) = ((size * 11 / 20).min(values.len() * 2 / 3), size + 1);
    let mut is_taken = vec![false; size];
    let mut keys = Vec::new();
    let (mut place, mut perturbation) = (repeated % size, repeated);
    while keys.len() < count {
        let tried = if place + neighbours <= size { neighbours } else { 1 };
        for (free, is_taken) in (place..).zip(&mut is_taken[place..place + tried]) {
            if !std::mem::replace(is_taken, true) {
                keys.push(if free == 0 { size } else { free });
            }
        }
        perturbation >>= 5;
        place = (5 * place + 1 + perturbation) % size;
    }
    let keys = keys.into_iter().chain(std::iter::repeat(repeated));
    values.iter_mut().zip(keys).for_each(|(value, key)| *value = range.nearest(key as i128));
}
