//! Naive depth-first search: one call a path prefix.

use crate::tasks::grid::Board;

pub fn count(board: &Board) -> u64 {
    Search { blocked: board.mask(), rows: board.rows(), cols: board.cols() }.paths_from(0, 0)
}

struct Search {
    blocked: Vec<bool>,
    rows: usize,
    cols: usize,
}

impl Search {
    fn paths_from(&self, row: usize, col: usize) -> u64 {
        if row == self.rows || col == self.cols || self.blocked[row * self.cols + col] {
            0
        } else if row + 1 == self.rows && col + 1 == self.cols {
            1
        } else {
            self.paths_from(row + 1, col) + self.paths_from(row, col + 1)
        }
    }
}
