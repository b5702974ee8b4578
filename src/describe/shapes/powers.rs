//! Powers of 3 and 10 whose logarithm a `double` puts just below the exponent, each before its base.

use super::{Part, Shape};

/// Each base, with those exponents. They are listed, since `ln` may differ from machine to machine.
const EXPONENTS: [(i128, &[u32]); 2] = [
    (3, &[5, 10, 13, 15, 17, 20, 23, 26, 27, 29, 30, 31, 34, 37]),
    (10, &[3, 6, 9, 12, 13, 15, 18]),
];

pub const SHAPE: Shape = Shape {
    name: "powers",
    cues: &["log", "digit"],
    variants: 1,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    let with_base = |(base, exponents): (i128, &[u32])| {
        let mut powers = exponents.iter().map(|&exponent| base.pow(exponent));
        // The limit itself is tried anyway, and breaks programs for other reasons.
        Some([powers.rfind(|&power| power < most)?, base])
    };
    EXPONENTS.into_iter().filter_map(with_base).flatten().collect()
}
