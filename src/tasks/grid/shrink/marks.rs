//! Passes that leave a board's size alone: fewer marks, and marks nearer the start.

use itertools::iproduct;

use super::Reducer;
use crate::tasks::grid::{Cell, Test};

/// With more marks than this, moving each is wasted until most have been dropped.
const MOST_MARKS_TO_MOVE: usize = 64;
/// A mark is also tried on this many of the first cells, which halving would step over.
const FIRST_CELLS: usize = 48;

pub fn drop_large_runs(reducer: &mut Reducer) {
    drop_marks(reducer, reducer.test().marks.len() / 16);
}

pub fn drop_every_run(reducer: &mut Reducer) {
    drop_marks(reducer, 1);
}

fn drop_marks(reducer: &mut Reducer, shortest: usize) {
    let try_without = |reducer: &mut Reducer, run| {
        let mut test = reducer.test().clone();
        test.marks.drain(run);
        reducer.try_test(test)
    };
    reducer.drop_runs(shortest, |reducer| reducer.test().marks.len(), try_without);
}

pub fn lower(reducer: &mut Reducer) {
    let mut sorted = reducer.test().clone();
    sorted.marks.sort_unstable();
    reducer.try_test(sorted);
    let Test { rows, cols, marks } = reducer.test().clone();
    let turned = marks.iter().map(|mark| mark.transposed()).collect();
    reducer.try_test(Test { rows: cols, cols: rows, marks: turned });
    if marks.len() <= MOST_MARKS_TO_MOVE {
        (0..marks.len()).for_each(|nth| lower_one(reducer, nth));
    }
}

fn lower_one(reducer: &mut Reducer, nth: usize) {
    // Mending a candidate can drop marks, so the mark may be gone after any step.
    let moved = |reducer: &mut Reducer, to: &dyn Fn(Cell) -> Option<Cell>| {
        let mut test = reducer.test().clone();
        let Some(mark) = test.marks.get_mut(nth) else { return false };
        let Some(target) = to(*mark) else { return false };
        *mark = target;
        reducer.try_test(test)
    };
    let (rows, cols) = reducer.rules.mark_area(reducer.test().rows, reducer.test().cols);
    let first_cells = iproduct!(0..rows, 0..cols).map(|(row, col)| Cell::new(row, col));
    if first_cells.take(FIRST_CELLS).any(|cell| moved(reducer, &|_| Some(cell))) {
        return;
    }
    for step in (0..=rows.max(cols).ilog2()).rev().map(|bits| 1i32 << bits) {
        for offset in [(-step, -step), (-step, 0), (0, -step), (-step, step)] {
            while moved(reducer, &|mark| mark.shifted(offset)) {}
        }
    }
}
