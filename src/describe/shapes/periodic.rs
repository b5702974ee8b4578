//! One long run, or one short piece again and again, with an odd value that spoils each match late.

use super::{Beside, Part, Sequence, Shape, has_two_values};

/// The period, and where the odd value lies, in halves of the length.
const VARIANTS: [(usize, usize); 5] = [(1, 1), (1, 2), (1, 0), (2, 1), (2, 2)];

pub const SHAPE: Shape = Shape {
    name: "periodic",
    cues: &["substr", "strstr", "startswith", "indexof", "palin"],
    variants: VARIANTS.len(),
    essence: None,
    part: Part::Sequence { fits: has_two_values, fill, beside: &[Beside::Halves, Beside::Twos] },
};

fn fill(sequence: Sequence) {
    let (period, halves) = VARIANTS[sequence.variant];
    let letters = sequence.two_values();
    let odd = (sequence.values.len() - 1) * halves / 2;
    for (at, value) in sequence.values.iter_mut().enumerate() {
        *value = letters[at % period];
    }
    // It is a value of its own, where the range has one.
    let third = sequence.range.simplest_few(3);
    let own = (third.low..=third.high).find(|value| period == 2 && !letters.contains(value));
    sequence.values[odd] = own.unwrap_or(letters[(odd % period + 1) % 2]);
}
