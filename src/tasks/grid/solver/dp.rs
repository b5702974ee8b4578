//! The reference: each cell's count is the sum of those above it and to its left.

use num_bigint::BigUint;

use super::Answer;
use super::effort::{WORD_SPAN, fits_a_word};
use crate::tasks::grid::Board;

pub fn solve(board: &Board, modulus: Option<u64>) -> Answer {
    if fits_a_word(board) {
        let count = roll(board, &mut [0u64; WORD_SPAN][..board.cols()], |cell, left| *cell += left);
        return Answer::from_exact(count.into(), modulus);
    }
    let Some(modulus) = modulus else {
        let count = roll(board, &mut vec![BigUint::ZERO; board.cols()], |cell, left| *cell += left);
        return Answer::from_exact(count.into(), None);
    };
    // Remainders are kept in `1..=modulus`, which leaves 0 to mean "unreachable".
    let count = roll(board, &mut vec![0u64; board.cols()], |cell, left| {
        let sum = *cell + left;
        *cell = if sum > modulus { sum - modulus } else { sum };
    });
    Answer::from_exact(count.into(), Some(modulus))
}

/// The goal's count. `row` starts as zeros, and holds the counts of each row in turn.
#[inline]
fn roll<T: Default + From<u8>>(board: &Board, row: &mut [T], add: impl Fn(&mut T, &T)) -> T {
    row[0] = 1.into();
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
    std::mem::take(&mut row[board.cols() - 1])
}

#[inline]
fn accumulate<T>(free_run: &mut [T], add: impl Fn(&mut T, &T)) {
    let Some((mut left, rest)) = free_run.split_first_mut() else { return };
    for cell in rest {
        add(cell, left);
        left = cell;
    }
}
