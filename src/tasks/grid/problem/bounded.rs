//! Brings a board within a bound on its answer. The board stays as large and as open as it can,
//! because cells that lead nowhere have no bound, and are where such programs overflow.

use itertools::Itertools;

use super::{Rules, Test};
use crate::tasks::grid::Cell;
use crate::tasks::grid::paths::Paths;

impl Rules {
    /// Its marks must lie on the board.
    pub fn allows_answer(&self, Test { rows, cols, marks }: &Test) -> bool {
        let Some(most) = self.max_answer.map(u128::from) else { return true };
        if !marks.is_empty() {
            return Paths::on(*rows, *cols, marks).total() <= most;
        }
        // A binomial, which only grows on the way.
        let step = |count: u128, k| {
            Some(count * u128::from(rows - 1 + k) / u128::from(k)).filter(|&it| it <= most)
        };
        (1..*cols).try_fold(1, step).is_some()
    }

    /// The nearest allowed test: with a wall across it if its answer is too large, or else narrower.
    pub(super) fn within_answer(&self, mut test: Test) -> Option<Test> {
        loop {
            test = self.repair_marks(test)?;
            if self.allows_answer(&test) {
                return Some(test);
            }
            let most = self.max_answer.filter(|_| (test.marks.len() as u32) < *self.marks.end());
            if let Some(walled) = most.and_then(|most| self.repair(walled(&test, most.into()))) {
                return Some(walled);
            }
            let is_narrower = test.rows <= test.cols && test.rows > *self.rows.start();
            let cuts_rows = is_narrower || test.cols == *self.cols.start();
            test.rows -= u32::from(cuts_rows || self.square);
            test.cols -= u32::from(!cuts_rows || self.square);
        }
    }
}

/// Every path crosses each diagonal once. This blocks all of one diagonal but for some gaps, and
/// takes the diagonal whose gaps let the most paths through, up to `most`.
fn walled(test: &Test, most: u128) -> Test {
    let paths = Paths::on(test.rows, test.cols, &test.marks);
    let mut diagonals = vec![Vec::new(); (test.rows + test.cols) as usize];
    for (through, cell) in paths.through_each_cell().filter(|it| it.0 > 0) {
        diagonals[(cell.row + cell.col) as usize].push((through, cell));
    }
    let wall = |cells: Vec<(u128, Cell)>| {
        let mut passing = 0;
        let is_blocked = |&(through, _): &(u128, Cell)| {
            let is_gap = through <= most - passing;
            passing += if is_gap { through } else { 0 };
            !is_gap
        };
        let wall = cells.into_iter().sorted_unstable().rev().filter(is_blocked).collect_vec();
        (passing, wall)
    };
    let walls = diagonals.into_iter().map(wall).filter(|it| !it.1.is_empty());
    let wall = walls.max_by_key(|it| it.0).into_iter().flat_map(|it| it.1);
    Test { marks: test.marks.iter().copied().chain(wall.map(|it| it.1)).collect(), ..*test }
}
