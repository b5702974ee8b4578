//! Breadth-first search: one queue entry a partial path.

use std::collections::VecDeque;

use crate::tasks::grid::Board;

pub fn count(board: &Board) -> u64 {
    let (blocked, rows, cols) = (board.mask(), board.rows(), board.cols());
    let mut arrivals = 0;
    let mut path_ends = VecDeque::from([(0, 0)]);
    while let Some((row, col)) = path_ends.pop_front() {
        if blocked[row * cols + col] {
            continue;
        }
        if (row, col) == (rows - 1, cols - 1) {
            arrivals += 1;
        }
        if row + 1 < rows {
            path_ends.push_back((row + 1, col));
        }
        if col + 1 < cols {
            path_ends.push_back((row, col + 1));
        }
    }
    arrivals
}
