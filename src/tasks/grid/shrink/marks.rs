//! Passes that leave a board's size alone: fewer marks, and marks nearer the start.

use super::drop_runs;
use super::gate::Gate;
use crate::tasks::grid::board::Cell;
use crate::tasks::grid::problem::Test;

/// With more marks than this, moving each is wasted until most have been dropped.
const MOST_MARKS_TO_MOVE: usize = 64;
/// A mark is also tried on this many of the first cells, which halving would step over.
const FIRST_CELLS: usize = 48;

pub fn drop_large_runs(gate: &mut Gate, at: usize) {
    drop_marks(gate, at, gate.test(at).marks.len() / 16);
}

pub fn drop_every_run(gate: &mut Gate, at: usize) {
    drop_marks(gate, at, 1);
}

fn drop_marks(gate: &mut Gate, at: usize, shortest: usize) {
    drop_runs(
        gate,
        shortest,
        |gate| gate.test(at).marks.len(),
        |gate, run| {
            let mut test = gate.test(at).clone();
            test.marks.drain(run);
            gate.try_test(at, test)
        },
    );
}

pub fn lower(gate: &mut Gate, at: usize) {
    let mut sorted = gate.test(at).clone();
    sorted.marks.sort_unstable();
    gate.try_test(at, sorted);
    let Test { rows, cols, marks } = gate.test(at).clone();
    gate.try_test(
        at,
        Test {
            rows: cols,
            cols: rows,
            marks: marks.iter().map(|mark| mark.transposed()).collect(),
        },
    );
    if marks.len() <= MOST_MARKS_TO_MOVE {
        (0..marks.len()).for_each(|nth| lower_one(gate, at, nth));
    }
}

fn lower_one(gate: &mut Gate, at: usize, nth: usize) {
    // Mending a candidate can drop marks, so the mark may be gone after any step.
    let moved = |gate: &mut Gate, to: &dyn Fn(Cell) -> Option<Cell>| {
        let mut test = gate.test(at).clone();
        let Some(mark) = test.marks.get_mut(nth) else { return false };
        let Some(target) = to(*mark) else { return false };
        *mark = target;
        gate.try_test(at, test)
    };
    let (rows, cols) = gate.rules.mark_area(gate.test(at).rows, gate.test(at).cols);
    let first_cells = (0..rows).flat_map(|row| (0..cols).map(move |col| Cell::new(row, col)));
    if first_cells.take(FIRST_CELLS).any(|cell| moved(gate, &|_| Some(cell))) {
        return;
    }
    for step in (0..=rows.max(cols).ilog2()).rev().map(|bits| 1i32 << bits) {
        for offset in [(-step, -step), (-step, 0), (0, -step), (-step, step)] {
            while moved(gate, &|mark| mark.shifted(offset)) {}
        }
    }
}
