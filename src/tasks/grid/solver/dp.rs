//! The reference: each cell's count is the sum of those above it and to its left.

use num_bigint::BigUint;

use super::Answer;
use super::effort::{WORD_SPAN, fits_a_word};
use crate::tasks::grid::Board;

// Kept apart from the other solvers, so that its loops are optimised and profiled alone.
#[inline(never)]
pub fn solve(board: &Board, modulus: Option<u64>) -> Answer {
    if fits_a_word(board) {
        let mut row = [0u64; WORD_SPAN];
        row[0] = 1;
        roll(board, &mut row[..board.cols()], |cell, left| *cell += left);
        return Answer::from_exact(row[board.cols() - 1].into(), modulus);
    }
    match modulus {
        Some(modulus) => solve_modulo(board, modulus),
        None => {
            let mut row = vec![BigUint::ZERO; board.cols()];
            row[0] = 1u8.into();
            roll(board, &mut row, |cell, left| *cell += left);
            Answer::from_exact(row.swap_remove(board.cols() - 1).into(), None)
        }
    }
}

/// Remainders are kept in `1..=modulus`, which leaves 0 to mean "unreachable".
fn solve_modulo(board: &Board, modulus: u64) -> Answer {
    let mut row = vec![0u64; board.cols()];
    row[0] = 1;
    roll(board, &mut row, |cell, left| {
        let sum = *cell + left;
        *cell = if sum > modulus { sum - modulus } else { sum };
    });
    match row[board.cols() - 1] {
        0 => Answer::NoPath,
        count => Answer::Paths((count % modulus).into()),
    }
}

/// Turns `row`, the counts entering the board from above, into the counts of its last row.
#[inline]
fn roll<T: Default>(board: &Board, row: &mut [T], add: impl Fn(&mut T, &T)) {
    let mut obstacles = board.obstacles().peekable();
    for row_index in 0..board.rows() {
        let mut free_from = 0;
        while let Some((_, col)) = obstacles.next_if(|&(at, _)| at == row_index) {
            accumulate(&mut row[free_from..col], &add);
            row[col] = T::default();
            free_from = col + 1;
        }
        accumulate(&mut row[free_from..], &add);
    }
}

#[inline]
fn accumulate<T>(free_run: &mut [T], add: impl Fn(&mut T, &T)) {
    let Some((mut left, rest)) = free_run.split_first_mut() else { return };
    for cell in rest {
        add(cell, left);
        left = cell;
    }
}
