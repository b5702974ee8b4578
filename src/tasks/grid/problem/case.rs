//! One judge input, and the order in which inputs are "smaller".

use std::cmp::Ordering;

use smallvec::{SmallVec, smallvec};

use crate::tasks::grid::Cell;

/// The horse, or the obstacles.
pub type Marks = SmallVec<[Cell; 2]>;

/// One board as its input lists it. The marks are the horse, or the obstacles in input order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub rows: u32,
    pub cols: u32,
    pub marks: Marks,
}

impl Test {
    pub fn cells(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    pub fn goal(&self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }
}

/// A whole input: one test, or several where the problem starts with their number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub tests: SmallVec<[Test; 1]>,
}

impl Case {
    /// The test, unless there are several.
    pub fn single(&self) -> Option<&Test> {
        self.tests.first().filter(|_| self.tests.len() == 1)
    }

    pub fn cells(&self) -> u64 {
        self.tests.iter().map(Test::cells).sum()
    }

    pub fn marks(&self) -> usize {
        self.tests.iter().map(|test| test.marks.len()).sum()
    }

    fn numbers(&self) -> impl Iterator<Item = (u32, u32, usize, &[Cell])> {
        self.tests.iter().map(|test| (test.rows, test.cols, test.marks.len(), &test.marks[..]))
    }
}

impl From<Test> for Case {
    #[inline]
    fn from(test: Test) -> Case {
        Case { tests: smallvec![test] }
    }
}

/// Fewest tests, then fewest cells, then fewest marks, then the numbers in input order.
impl Ord for Case {
    fn cmp(&self, other: &Case) -> Ordering {
        let size = |case: &Case| (case.tests.len(), case.cells(), case.marks());
        size(self).cmp(&size(other)).then_with(|| self.numbers().cmp(other.numbers()))
    }
}

impl PartialOrd for Case {
    fn partial_cmp(&self, other: &Case) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
