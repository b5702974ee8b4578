//! Naive depth-first search: one call a path prefix.

use crate::tasks::grid::Board;

pub fn count(board: &Board) -> u64 {
    paths_from(board, &board.mask(), 0, 0)
}

fn paths_from(board: &Board, blocked: &[bool], row: usize, col: usize) -> u64 {
    if row == board.rows() || col == board.cols() || blocked[row * board.cols() + col] {
        0
    } else if row + 1 == board.rows() && col + 1 == board.cols() {
        1
    } else {
        paths_from(board, blocked, row + 1, col) + paths_from(board, blocked, row, col + 1)
    }
}
