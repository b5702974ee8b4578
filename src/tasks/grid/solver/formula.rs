//! Inclusion–exclusion in O(k²): all paths, minus those grouped by the first obstacle they hit.

use num_bigint::BigUint;
use smallvec::SmallVec;

use super::binomial::{Factorials, big_paths, word_paths};
use super::effort::fits_a_word;
use super::{Answer, has_path};
use crate::tasks::grid::{Board, Cell};

pub fn solve(board: &Board, modulus: Option<u64>) -> Answer {
    match modulus {
        _ if fits_a_word(board) => Answer::from_exact(avoiding(board, &Word).into(), modulus),
        None => Answer::from_exact(avoiding(board, &Exact).into(), None),
        Some(modulus) => {
            let steps = board.rows() + board.cols();
            match Factorials::with(modulus, steps, |table| avoiding(board, table)) {
                0 if !has_path(board) => Answer::NoPath,
                remainder => Answer::Paths(remainder.into()),
            }
        }
    }
}

/// The numbers that the formula is worked in.
trait Arithmetic {
    type Number;
    /// Paths that go `down` and `right` steps over an empty board.
    fn free_paths(&self, down: u32, right: u32) -> Self::Number;
    /// Takes `factor × free_paths(down, right)` from `total`.
    fn subtract(&self, total: &mut Self::Number, factor: &Self::Number, down: u32, right: u32);
}

fn avoiding<A: Arithmetic>(board: &Board, arithmetic: &A) -> A::Number {
    // Reading order puts every obstacle after those that a path to it can cross.
    let mut first_hits = SmallVec::<[A::Number; 10]>::new();
    let reaching = |target: Cell, first_hits: &[A::Number]| {
        let mut paths = arithmetic.free_paths(target.row, target.col);
        for (earlier, hits) in board.blocked().iter().zip(first_hits) {
            if earlier.col <= target.col {
                let (down, right) = (target.row - earlier.row, target.col - earlier.col);
                arithmetic.subtract(&mut paths, hits, down, right);
            }
        }
        paths
    };
    for &obstacle in board.blocked() {
        first_hits.push(reaching(obstacle, &first_hits));
    }
    reaching(board.goal(), &first_hits)
}

/// Nothing overflows: each product counts a part of the paths still in `total`.
struct Word;

impl Arithmetic for Word {
    type Number = u64;

    fn free_paths(&self, down: u32, right: u32) -> u64 {
        word_paths(down, right)
    }

    fn subtract(&self, total: &mut u64, factor: &u64, down: u32, right: u32) {
        *total -= factor * word_paths(down, right);
    }
}

struct Exact;

impl Arithmetic for Exact {
    type Number = BigUint;

    fn free_paths(&self, down: u32, right: u32) -> BigUint {
        big_paths(down, right).into_owned()
    }

    fn subtract(&self, total: &mut BigUint, factor: &BigUint, down: u32, right: u32) {
        if *factor != BigUint::ZERO {
            *total -= factor * big_paths(down, right).as_ref();
        }
    }
}

impl Arithmetic for Factorials {
    type Number = u64;

    fn free_paths(&self, down: u32, right: u32) -> u64 {
        self.paths(down, right)
    }

    fn subtract(&self, total: &mut u64, factor: &u64, down: u32, right: u32) {
        let product = self.multiply(*factor, self.paths(down, right));
        *total = total.checked_sub(product).unwrap_or_else(|| *total + self.modulus() - product);
    }
}
