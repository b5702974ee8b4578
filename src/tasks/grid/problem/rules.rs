//! Which tests a problem allows.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize, Serializer};

use super::{Layout, Marks, Test, horse};
use crate::tasks::grid::Cell;

/// What a statement guarantees beyond its limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Promise {
    StartFree,
    GoalFree,
    HorseOffStart,
    HorseOffGoal,
    Distinct,
}

impl Promise {
    pub fn applies_to(self, layout: Layout) -> bool {
        match self {
            Promise::StartFree | Promise::GoalFree => true,
            Promise::HorseOffStart | Promise::HorseOffGoal => layout == Layout::Horse,
            Promise::Distinct => layout == Layout::List,
        }
    }
}

/// As a phrase for an error to hold. A problem file spells a promise by its bare name.
impl Serialize for Promise {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([("say", format!("promise-{self}"))])
    }
}

/// Limits in rows, columns and cells from zero, not in the judge's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    pub layout: Layout,
    pub square: bool,
    pub rows: RangeInclusive<u32>,
    pub cols: RangeInclusive<u32>,
    /// The least range that holds both.
    pub sides: RangeInclusive<u32>,
    /// A bound on the number of paths.
    pub max_answer: Option<u64>,
    pub marks: RangeInclusive<u32>,
    pub max_horse: u32,
    pub max_tests: u32,
    pub promises: Vec<Promise>,
}

impl Rules {
    pub fn allows(&self, test: &Test) -> bool {
        let (rows, cols) = self.mark_area(test.rows, test.cols);
        self.allows_size(test.rows, test.cols)
            && self.marks.contains(&(test.marks.len() as u32))
            && test.marks.iter().all(|mark| mark.row < rows && mark.col < cols)
            && self.broken_promise(test).is_none()
            && self.allows_answer(test)
    }

    pub fn allows_size(&self, rows: u32, cols: u32) -> bool {
        self.rows.contains(&rows) && self.cols.contains(&cols) && (!self.square || rows == cols)
    }

    pub fn nearest_size(&self, rows: u32, cols: u32) -> (u32, u32) {
        let rows = rows.clamp(*self.rows.start(), *self.rows.end());
        (rows, if self.square { rows } else { cols.clamp(*self.cols.start(), *self.cols.end()) })
    }

    /// The rows and columns in which a mark may lie. A horse may stand off the board.
    #[inline]
    pub fn mark_area(&self, rows: u32, cols: u32) -> (u32, u32) {
        match self.layout {
            Layout::Horse => (self.max_horse + 1, self.max_horse + 1),
            _ => (rows, cols),
        }
    }

    pub fn allows_repeats(&self) -> bool {
        self.layout == Layout::List && !self.promises.contains(&Promise::Distinct)
    }

    /// The cells of the mark area that a promise keeps free of marks, in reading order.
    pub fn reserved(&self, rows: u32, cols: u32) -> Vec<Cell> {
        let (area_rows, area_cols) = self.mark_area(rows, cols);
        let goal = Cell::new(rows - 1, cols - 1);
        let cells = self.promises.iter().flat_map(|&promise| self.reserved_by(promise, goal));
        cells.filter(|cell| cell.row < area_rows && cell.col < area_cols).sorted().dedup().collect()
    }

    fn reserved_by(&self, promise: Promise, goal: Cell) -> Vec<Cell> {
        // A horse controls a cell exactly when a horse on that cell would control it.
        let blockers = |cell| match self.layout {
            Layout::Horse => horse::controlled(cell).collect(),
            _ => vec![cell],
        };
        match promise {
            Promise::StartFree => blockers(Cell::START),
            Promise::GoalFree => blockers(goal),
            Promise::HorseOffStart => vec![Cell::START],
            Promise::HorseOffGoal => vec![goal],
            Promise::Distinct => Vec::new(),
        }
    }

    /// A promise that the test breaks, with the index of the mark that breaks it.
    pub fn broken_promise(&self, test: &Test) -> Option<(Promise, usize)> {
        self.promises.iter().find_map(|&promise| {
            let culprit = if promise == Promise::Distinct {
                let mut seen = HashSet::with_capacity(test.marks.len());
                test.marks.iter().position(|mark| !seen.insert(mark))
            } else {
                let reserved = self.reserved_by(promise, test.goal());
                test.marks.iter().position(|mark| reserved.contains(mark))
            };
            Some((promise, culprit?))
        })
    }

    /// The largest board with the fewest marks, or `None` where the rules allow no input.
    pub fn largest_test(&self) -> Option<Test> {
        self.within_answer(Test {
            rows: *self.rows.end(),
            cols: *self.cols.end(),
            marks: Marks::new(),
        })
    }

    /// The nearest allowed test, or the largest board where that size has none.
    pub fn repair_or_largest(&self, test: Test) -> Test {
        let test = self.within_answer(test).or_else(|| self.largest_test());
        test.expect("a problem that allows no input is refused when it is read")
    }

    /// No marks, or one that blocks as little as it can where one is needed. A horse gets two places
    /// off the board, of which `repair` keeps the first that is allowed.
    pub fn least_blocking_marks(&self, rows: u32, cols: u32) -> Marks {
        match self.layout {
            Layout::Horse => Marks::from_slice(&[Cell::new(0, cols + 2), Cell::new(rows + 2, 0)]),
            _ if *self.marks.start() > 0 => Marks::from_slice(&[Cell::new(0, cols - 1)]),
            _ => Marks::new(),
        }
    }

    /// The nearest allowed test of the same size: marks that break a rule are dropped, and missing
    /// ones go to the first cells that allow them. `None` where that size has no allowed test, or
    /// the answer is too large.
    pub fn repair(&self, test: Test) -> Option<Test> {
        self.repair_marks(test).filter(|test| self.allows_answer(test))
    }

    pub(super) fn repair_marks(&self, mut test: Test) -> Option<Test> {
        if !self.allows_size(test.rows, test.cols) {
            return None;
        }
        let (rows, cols) = self.mark_area(test.rows, test.cols);
        let reserved = self.reserved(test.rows, test.cols);
        let usable = |cell: &Cell| cell.row < rows && cell.col < cols && !reserved.contains(cell);
        test.marks.retain(|mark| usable(mark));
        let mut taken = HashSet::new();
        if self.layout == Layout::Grid {
            test.marks.sort_unstable();
            test.marks.dedup();
        } else if !self.allows_repeats() {
            test.marks.retain(|mark| taken.insert(*mark));
        }
        test.marks.truncate(*self.marks.end() as usize);
        let mut spare = iproduct!(0..rows, 0..cols)
            .map(|(row, col)| Cell::new(row, col))
            .filter(|cell| usable(cell) && !taken.contains(cell))
            .peekable();
        while test.marks.len() < *self.marks.start() as usize {
            let cell = if self.allows_repeats() { spare.peek().copied() } else { spare.next() };
            test.marks.push(cell?);
        }
        Some(test)
    }
}
