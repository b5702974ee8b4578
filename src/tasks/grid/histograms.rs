//! Where a finding's failures lie, and how a campaign's boards are spread.

use super::problem::{Case, Layout, Problem};
use super::solver::has_path;
use crate::task::{Counts, Histogram, add_counts};

/// Only boards this small are mapped, which bounds a map's size.
const LONGEST_SIDE: u32 = 64;

/// Failures of a small problem, by a row and a column.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FailureMap {
    pub by_size: Counts<(u32, u32)>,
    /// By where the horse or the broken cell is, from zero.
    pub by_mark: Counts<(u32, u32)>,
}

impl Histogram<Problem> for FailureMap {
    fn add(&mut self, problem: &Problem, case: &Case) {
        let rules = problem.rules();
        let longest = *rules.sides.end();
        let is_small = rules.mark_area(longest, longest).0.max(longest) <= LONGEST_SIDE;
        let Some(test) = case.single().filter(|_| is_small) else { return };
        *self.by_size.entry((test.rows, test.cols)).or_default() += 1;
        if matches!(rules.layout, Layout::Cell | Layout::Horse) {
            *self.by_mark.entry((test.marks[0].row, test.marks[0].col)).or_default() += 1;
        }
    }

    fn merge(&mut self, other: &FailureMap) {
        add_counts(&mut self.by_size, &other.by_size);
        add_counts(&mut self.by_mark, &other.by_mark);
    }
}

/// A campaign's boards, by size and by density.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spread {
    pub boards: u64,
    pub no_path: u64,
    /// Boards up to each of `CELL_BOUNDS`, then the larger ones.
    pub by_cells: [u64; 6],
    /// Boards with up to each of `PERCENT_BOUNDS` of their cells blocked, then the denser ones.
    pub by_density: [u64; 5],
}

impl Spread {
    pub const CELL_BOUNDS: [u64; 5] = [16, 100, 1000, 10_000, 1_000_000];
    pub const PERCENT_BOUNDS: [u64; 4] = [0, 5, 20, 50];
}

impl Histogram<Problem> for Spread {
    fn add(&mut self, problem: &Problem, case: &Case) {
        for board in case.tests.iter().map(|test| problem.board(test)) {
            let percent = (100 * board.blocked().len() as u64).div_ceil(board.cells());
            self.boards += 1;
            self.no_path += u64::from(!has_path(&board));
            self.by_cells[Self::CELL_BOUNDS.partition_point(|&bound| bound < board.cells())] += 1;
            self.by_density[Self::PERCENT_BOUNDS.partition_point(|&bound| bound < percent)] += 1;
        }
    }

    fn merge(&mut self, other: &Spread) {
        let ours = [&mut self.boards, &mut self.no_path].into_iter();
        let ours = ours.chain(&mut self.by_cells).chain(&mut self.by_density);
        let theirs = [other.boards, other.no_path].into_iter();
        let theirs = theirs.chain(other.by_cells).chain(other.by_density);
        ours.zip(theirs).for_each(|(total, more)| *total = total.saturating_add(more));
    }
}
