//! The right number of paths to each shown cell.

use std::collections::BTreeMap;

use itertools::{chain, iproduct};
use num_bigint::BigInt;

use crate::tasks::grid::oracle::Oracle;
use crate::tasks::grid::{Answer, Board, Budget, Cell, Model, Problem, Solver, Test};

/// Every 64-bit number is shown whole.
pub const MOST_DIGITS: usize = 20;
const LEADING_DIGITS: usize = 5;
/// On boards up to this size one pass over the whole table gives every count.
const MOST_CELLS_IN_ONE_PASS: u64 = 1 << 21;
/// Solver steps for all the counts of one figure: a second or two.
const STEPS_A_FIGURE: u64 = 2_500_000_000;

pub fn is_costly(board: &Board) -> bool {
    board.cells() > MOST_CELLS_IN_ONE_PASS
}

/// The counts where those rows and columns cross, without the ones that cost too much.
/// `model` fills in the table where it can.
pub fn right(
    problem: &Problem,
    test: &Test,
    model: &Model,
    rows: &[u32],
    cols: &[u32],
) -> BTreeMap<Cell, BigInt> {
    let mut counts = BTreeMap::new();
    let is_shown =
        |cell: Cell| rows.binary_search(&cell.row).is_ok() && cols.binary_search(&cell.col).is_ok();
    let keep = |cell, count| drop(counts.insert(cell, count));
    if model.table(problem, test, is_shown, keep) {
        return counts;
    }
    let (board, oracle) = (problem.board(test), problem.oracle());
    let sum_of_neighbours = |cell: Cell, known: &BTreeMap<Cell, BigInt>| {
        if board.blocks(cell) {
            return Some(BigInt::ZERO);
        }
        let sum = known.get(&cell.shifted((-1, 0))?)? + known.get(&cell.shifted((0, -1))?)?;
        Some(oracle.modulus.iter().fold(sum, |sum, modulus| sum % modulus))
    };
    let mut steps_left = STEPS_A_FIGURE;
    // The goal's count is the answer, so it has first call on the steps.
    let shown = iproduct!(rows, cols).map(|(&row, &col)| Cell::new(row, col));
    for cell in chain([test.goal()], shown.filter(|&cell| cell != test.goal())) {
        let count = sum_of_neighbours(cell, &counts)
            .or_else(|| solve(&board, cell, oracle, &mut steps_left));
        counts.extend(count.map(|count| (cell, count)));
    }
    counts
}

/// The paths to a cell are the answer for the board that ends there.
fn solve(board: &Board, cell: Cell, oracle: Oracle, steps_left: &mut u64) -> Option<BigInt> {
    let earlier = board.blocked().iter().copied().take_while(|&other| other <= cell);
    let part = Board::new(cell.row + 1, cell.col + 1, earlier);
    let cost = |solver: Solver| solver.cost(&part, oracle.modulus);
    *steps_left = steps_left.checked_sub(cost(Solver::Dp).min(cost(Solver::Formula)))?;
    match (Oracle { budget: Budget::GENEROUS, ..oracle }).answer(&part)? {
        Answer::NoPath => Some(BigInt::ZERO),
        Answer::Paths(count) => count.to_string().parse().ok(),
    }
}

/// The number itself, or its leading digits and its power of ten: `2.2750e58`.
pub fn shortened(count: &BigInt) -> String {
    let text = count.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() <= MOST_DIGITS {
        return text;
    }
    format!("{sign}{}.{}e{}", &digits[..1], &digits[1..LEADING_DIGITS], digits.len() - 1)
}
