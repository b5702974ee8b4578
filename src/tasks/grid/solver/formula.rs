//! Inclusion–exclusion in O(k²): all paths, minus those grouped by the first obstacle they hit.

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::binomial::{Factorials, big_paths, word_paths};
use super::effort::fits_a_word;
use super::{Answer, has_path};
use crate::tasks::grid::{Board, Cell};

pub fn solve(board: &Board, modulus: Option<u64>) -> Answer {
    if fits_a_word(board) {
        // Nothing overflows: each product counts a part of the paths still in `total`.
        let count = avoiding(board, word_paths, |total, hits, down, right| {
            *total -= hits * word_paths(down, right);
        });
        return Answer::from_exact(count.into(), modulus);
    }
    let Some(modulus) = modulus else { return Answer::from_exact(exact(board).into(), None) };
    match remainder(board, modulus) {
        0 if !has_path(board) => Answer::NoPath,
        remainder => Answer::Paths(remainder.into()),
    }
}

fn exact(board: &Board) -> BigUint {
    let free_paths = |down, right| big_paths(down, right).into_owned();
    avoiding(board, free_paths, |total, hits, down, right| {
        if *hits != BigUint::ZERO {
            *total -= hits * big_paths(down, right).as_ref();
        }
    })
}

fn remainder(board: &Board, modulus: u64) -> u64 {
    Factorials::with(modulus, board.rows() + board.cols(), |table| {
        let free_paths = |down, right| table.paths(down, right);
        avoiding(board, free_paths, |total, &hits, down, right| {
            let product = table.multiply(hits, table.paths(down, right));
            *total = total.checked_sub(product).unwrap_or_else(|| *total + modulus - product);
        })
    })
}

/// `free_paths(down, right)` counts the paths that go so many steps over an empty board.
/// `subtract(total, hits, down, right)` takes `hits` times that count from `total`.
fn avoiding<N>(
    board: &Board,
    free_paths: impl Fn(u32, u32) -> N,
    subtract: impl Fn(&mut N, &N, u32, u32),
) -> N {
    // Reading order puts every obstacle after those that a path to it can cross.
    let mut first_hits = SmallVec::<[N; 10]>::new();
    let reaching = |target: Cell, first_hits: &[N]| {
        let mut paths = free_paths(target.row, target.col);
        for (earlier, hits) in board.blocked().iter().zip(first_hits) {
            if earlier.col <= target.col {
                subtract(&mut paths, hits, target.row - earlier.row, target.col - earlier.col);
            }
        }
        paths
    };
    for &obstacle in board.blocked() {
        first_hits.push(reaching(obstacle, &first_hits));
    }
    reaching(board.goal(), &first_hits)
}
