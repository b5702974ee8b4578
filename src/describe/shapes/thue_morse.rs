//! `abbabaab…`. From 1,024 letters on, it and its opposite have one polynomial hash modulo 2^64.

use super::{Beside, Essence, Part, Sequence, Shape, has_two_values};

const BLOCK: usize = 1024;

pub const SHAPE: Shape = Shape {
    name: "thue-morse",
    cues: &["hash", "base"],
    variants: 2,
    essence: Some(Essence::Order),
    part: Part::Sequence { fits: has_two_values, fill, beside: &[Beside::Round, Beside::Anything] },
};

/// Words take turns to be opposites. In the first variant, a word ends with the opposite of its
/// own start. In the second, they end alike.
fn fill(sequence: Sequence) {
    let letters = sequence.two_values();
    let length = sequence.values.len();
    let blocks = if length < BLOCK { length } else { length / BLOCK * BLOCK };
    for (at, value) in sequence.values.iter_mut().enumerate() {
        let parity = if at < blocks { at.count_ones() as usize + sequence.turn } else { 0 };
        *value = letters[parity % 2];
    }
    if sequence.variant == 0 && length >= 2 * BLOCK {
        sequence.values.copy_within(BLOCK..2 * BLOCK, length - BLOCK);
    }
}
