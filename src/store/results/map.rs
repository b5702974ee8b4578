//! Where in a small problem's domain the failures lie.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::tasks::grid::problem::{Case, Layout, Problem};

/// Only boards this small are mapped, which bounds a map's size.
const LONGEST_SIDE: u32 = 64;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureMap {
    /// Failures by the board's rows and columns.
    pub by_size: Counts,
    /// Failures by the row and column, from zero, of the horse or the broken cell.
    pub by_mark: Counts,
}

/// Stored as a list of `[row, column, count]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u32, u32, u64)>", into = "Vec<(u32, u32, u64)>")]
pub struct Counts(pub BTreeMap<(u32, u32), u64>);

impl FailureMap {
    pub fn is_empty(&self) -> bool {
        self.by_size.0.is_empty()
    }

    pub fn add(&mut self, problem: &Problem, case: &Case) {
        let rules = problem.rules();
        let has_one_mark = matches!(rules.layout, Layout::Cell | Layout::Horse);
        let longest = *rules.sides.end();
        let is_small = rules.mark_area(longest, longest).0.max(longest) <= LONGEST_SIDE;
        let Some(test) = case.single().filter(|_| is_small) else { return };
        self.by_size.add((test.rows, test.cols), 1);
        if has_one_mark {
            self.by_mark.add((test.marks[0].row, test.marks[0].col), 1);
        }
    }

    pub fn merge(&mut self, other: FailureMap) {
        other.by_size.0.into_iter().for_each(|(at, count)| self.by_size.add(at, count));
        other.by_mark.0.into_iter().for_each(|(at, count)| self.by_mark.add(at, count));
    }
}

impl Counts {
    fn add(&mut self, at: (u32, u32), count: u64) {
        let total = self.0.entry(at).or_default();
        *total = total.saturating_add(count);
    }
}

impl From<Vec<(u32, u32, u64)>> for Counts {
    fn from(list: Vec<(u32, u32, u64)>) -> Counts {
        Counts(list.into_iter().map(|(row, col, count)| ((row, col), count)).collect())
    }
}

impl From<Counts> for Vec<(u32, u32, u64)> {
    fn from(counts: Counts) -> Self {
        counts.0.into_iter().map(|((row, col), count)| (row, col, count)).collect()
    }
}
