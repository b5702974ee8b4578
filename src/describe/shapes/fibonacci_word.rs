//! `abaababa…`, whose repeats lie within repeats. It has the longest chains of borders.

use super::{Beside, Essence, Part, Sequence, Shape, has_two_values};

pub const SHAPE: Shape = Shape {
    name: "fibonacci-word",
    cues: &["kmp", "prefix", "border"],
    variants: 1,
    essence: Some(Essence::Order),
    part: Part::Sequence { fits: has_two_values, fill, beside: &[Beside::Halves] },
};

fn fill(sequence: Sequence) {
    let mut word = sequence.two_values().to_vec();
    let mut before = 1;
    while word.len() < sequence.values.len() {
        let length = word.len();
        word.extend_from_within(..before);
        before = length;
    }
    sequence.values.copy_from_slice(&word[..sequence.values.len()]);
}
