//! One long run, or two values in turn, with an odd value that spoils each match late.

use super::{Beside, Part, Sequence, Shape, has_two_values};

/// Where the odd value lies, in halves of the length.
const PLACES: [usize; 3] = [1, 2, 0];
const BESIDE: &[Beside] = &[Beside::Halves, Beside::Twos];

pub const LONG_RUN: Shape = Shape {
    name: "long-run",
    cues: &["substr", "strstr", "startswith", "indexof", "palin"],
    variants: PLACES.len(),
    essence: None,
    part: Part::Sequence { fits: has_two_values, fill: fill::<1>, beside: BESIDE },
};

pub const ALTERNATING: Shape = Shape {
    name: "alternating",
    variants: PLACES.len() - 1,
    part: Part::Sequence { fits: has_two_values, fill: fill::<2>, beside: BESIDE },
    ..LONG_RUN
};

fn fill<const PERIOD: usize>(sequence: Sequence) {
    let letters = sequence.two_values();
    let odd = (sequence.values.len() - 1) * PLACES[sequence.variant] / 2;
    for (at, value) in sequence.values.iter_mut().enumerate() {
        *value = letters[at % PERIOD];
    }
    // It is a value of its own, where the range has one.
    let third = sequence.range.simplest_few(3);
    let own = (third.low..=third.high).find(|value| PERIOD == 2 && !letters.contains(value));
    sequence.values[odd] = own.unwrap_or(letters[(odd % PERIOD + 1) % 2]);
}
