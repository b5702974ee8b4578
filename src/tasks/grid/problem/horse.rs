//! The squares that a horse controls.

use crate::tasks::grid::Cell;

/// Rows down and columns right of the horse, in reading order. `(0, 0)` is its own square.
pub const REACH: [(i32, i32); 9] =
    [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1)];

#[inline]
pub fn controlled(horse: Cell) -> impl Iterator<Item = Cell> {
    REACH.iter().filter_map(move |&offset| horse.shifted(offset))
}
