//! Inclusion and exclusion for one obstacle: all paths, less those that pass through it.

use num_bigint::BigInt;

use crate::tasks::grid::{Board, Cell};

/// A longer path's exact binomials take too long for a figure.
const MOST_STEPS: u32 = 20_000;

/// The paths across an empty rectangle.
pub struct Binomial {
    pub steps: u32,
    pub down: u32,
    pub value: BigInt,
}

/// The formula with one board's numbers in it.
pub struct WorkedFormula {
    pub obstacle: Cell,
    pub all: Binomial,
    pub to_obstacle: Binomial,
    pub from_obstacle: Binomial,
    pub exact: BigInt,
    /// The modulus, and the remainder by it.
    pub reduced: Option<(u64, BigInt)>,
}

impl WorkedFormula {
    pub(super) fn of(board: &Board, modulus: Option<u64>) -> Option<WorkedFormula> {
        let (&[obstacle], goal) = (board.blocked(), board.goal()) else { return None };
        if goal.row + goal.col > MOST_STEPS {
            return None;
        }
        let all = Binomial::between(Cell::START, goal);
        let to_obstacle = Binomial::between(Cell::START, obstacle);
        let from_obstacle = Binomial::between(obstacle, goal);
        let exact = &all.value - &to_obstacle.value * &from_obstacle.value;
        let reduced = modulus.map(|modulus| (modulus, &exact % modulus));
        Some(WorkedFormula { obstacle, all, to_obstacle, from_obstacle, exact, reduced })
    }
}

impl Binomial {
    fn between(from: Cell, to: Cell) -> Binomial {
        let (down, right) = (to.row - from.row, to.col - from.col);
        let value = (1..=down).fold(BigInt::from(1), |value, nth| value * (right + nth) / nth);
        Binomial { steps: down + right, down, value }
    }
}
