//! The largest squares and cubes, and the numbers beside them, whose roots a `double` gets wrong.

use super::{Part, Shape};
use crate::describe::interval::Interval;

pub const SHAPE: Shape = Shape {
    name: "squares",
    cues: &["sqrt", "cbrt", "0.5"],
    variants: 1,
    essence: None,
    part: Part::Numbers(numbers),
};

fn numbers(most: i128) -> Vec<i128> {
    let root = most.isqrt() - 1;
    let cube = Interval::new(0, 1 << 22).last_where(|root| root.pow(3) < most).pow(3);
    let triangular_root = (2 * most).isqrt() - 1;
    let triangular = triangular_root * (triangular_root + 1) / 2;
    [root * root, cube, triangular]
        .into_iter()
        .flat_map(|exact| [exact - 1, exact, exact + 1])
        .collect()
}
