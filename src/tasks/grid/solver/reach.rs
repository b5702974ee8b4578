//! Whether any path exists, in time that depends on the obstacles and not on the board's size.

use std::ops::Range;

use crate::tasks::grid::{Board, Cell};

pub fn has_path(board: &Board) -> bool {
    let cols = board.cols() as u32;
    // The columns through which a path can enter `next_row` from above.
    let mut entries = Vec::from([Range { start: 0, end: 1 }]);
    let mut next_row = 0;
    for obstacles in board.blocked().chunk_by(|a, b| a.row == b.row) {
        if obstacles[0].row > next_row {
            // One free row acts like any number of them.
            entries = cross_row(&entries, &[], cols);
        }
        entries = cross_row(&entries, obstacles, cols);
        next_row = obstacles[0].row + 1;
    }
    let free_row_left = (next_row as usize) < board.rows();
    entries.last().is_some_and(|run| free_row_left || run.end == cols)
}

/// The reachable columns of a row: each free run, from its first entry onwards.
fn cross_row(entries: &[Range<u32>], obstacles: &[Cell], cols: u32) -> Vec<Range<u32>> {
    let mut entries = entries.iter().peekable();
    let mut reached = Vec::new();
    let mut run_start = 0;
    for run_end in obstacles.iter().map(|cell| cell.col).chain([cols]) {
        while entries.next_if(|entry| entry.end <= run_start).is_some() {}
        let run = entries.peek().map(|entry| entry.start.max(run_start)..run_end);
        reached.extend(run.filter(|run| !run.is_empty()));
        run_start = run_end + 1;
    }
    reached
}
