//! Passes that make a board smaller.

use std::iter::successors;
use std::ops::Range;

use itertools::iproduct;

use super::Reducer;
use crate::tasks::grid::{Cell, Test};

/// Lines are deleted from the middle only at this many places or fewer.
const MOST_PLACES: u32 = 64;
/// With more marks than this, those on deleted lines are only dropped, never moved.
const MOST_MARKS_TO_KEEP: usize = 64;
/// Every short side up to this is tried; longer ones at steps of this share.
const FINE_SIDES: u32 = 32;

/// Deletes runs of rows, of columns, and of both, from long runs down to single lines.
pub fn delete_lines(reducer: &mut Reducer) {
    let longest = reducer.test().rows.max(reducer.test().cols);
    for span in (0..=longest.ilog2()).rev().map(|bits| 1 << bits) {
        for spans in [(span, span), (span, 0), (0, span)] {
            while delete_somewhere(reducer, spans) {}
        }
    }
}

fn delete_somewhere(reducer: &mut Reducer, (row_span, col_span): (u32, u32)) -> bool {
    let test = reducer.test().clone();
    let (rows, cols) = (test.rows.saturating_sub(row_span), test.cols.saturating_sub(col_span));
    if reducer.shrinker.is_spent() || !reducer.rules.allows_size(rows, cols) {
        return false;
    }
    // Cutting at the far end first leaves the marks where they are, even off the board.
    if reducer.try_test(Test { rows, cols, marks: test.marks.clone() }) {
        return true;
    }
    let mut places = vec![(rows, cols), (0, 0), (0, cols), (rows, 0)];
    let span = row_span.max(col_span);
    let steps = if row_span == 0 { cols } else { rows } / span;
    if steps <= MOST_PLACES {
        places.extend((1..=steps).map(|step| ((step * span).min(rows), (step * span).min(cols))));
    }
    let ways: &[bool] =
        if test.marks.len() <= MOST_MARKS_TO_KEEP { &[false, true] } else { &[false] };
    iproduct!(places, ways).any(|((row, col), &keep)| {
        let close_up = |mark: &Cell| {
            let row = closed_up(mark.row, row..row + row_span, rows, keep)?;
            Some(Cell::new(row, closed_up(mark.col, col..col + col_span, cols, keep)?))
        };
        let marks = test.marks.iter().filter_map(close_up).collect();
        reducer.try_test(Test { rows, cols, marks })
    })
}

/// Where a line ends up once `deleted` is gone, and `side` lines are left.
fn closed_up(line: u32, deleted: Range<u32>, side: u32, keep: bool) -> Option<u32> {
    match line {
        _ if line < deleted.start => Some(line),
        _ if line >= deleted.end => Some(line - (deleted.end - deleted.start)),
        _ => keep.then_some(deleted.start.min(side - 1)),
    }
}

#[derive(Clone, Copy)]
enum Carry {
    /// No marks, or one that blocks as little as it can where one is needed.
    Least,
    FromStart,
    FromGoal,
}

/// Trades rows for columns. For each short side it tries the longest board that is still no
/// larger, and from a success cuts the long side down. That walks the whole frontier of a fault
/// that grows with the board, where cutting alone stops at the first corner.
pub fn reshape(reducer: &mut Reducer) {
    if reducer.rules.square {
        return;
    }
    let carries: &[Carry] = match reducer.test().marks.len() {
        ..=MOST_MARKS_TO_KEEP => &[Carry::Least, Carry::FromStart, Carry::FromGoal],
        _ => &[Carry::Least],
    };
    let present = reducer.test().rows.min(reducer.test().cols);
    let (least, most) = (*reducer.rules.sides.start(), *reducer.rules.sides.end());
    let nearby = present.saturating_sub(FINE_SIDES).max(least)..present + FINE_SIDES;
    let all_over = successors(Some(least), |side| Some(side + 1 + side / FINE_SIDES));
    for short in all_over.take_while(|&side| side <= most).chain(nearby) {
        if u64::from(short).pow(2) > reducer.test().cells() || reducer.shrinker.is_spent() {
            continue;
        }
        for (&carry, wide) in iproduct!(carries, [true, false]) {
            cut_long_side(reducer, short, wide, carry);
        }
    }
}

fn cut_long_side(reducer: &mut Reducer, short: u32, wide: bool, carry: Carry) {
    let attempt = |reducer: &mut Reducer, long: u32| {
        let (rows, cols) = if wide { (short, long) } else { (long, short) };
        let test = reducer.test();
        let growth = (rows as i32 - test.rows as i32, cols as i32 - test.cols as i32);
        let marks = match carry {
            Carry::Least => reducer.rules.least_blocking_marks(rows, cols),
            Carry::FromStart => test.marks.clone(),
            Carry::FromGoal => test.marks.iter().filter_map(|mark| mark.shifted(growth)).collect(),
        };
        long >= short && reducer.try_test(Test { rows, cols, marks })
    };
    let same_area = reducer.test().cells() / u64::from(short);
    let longest = same_area.min((*reducer.rules.sides.end()).into()) as u32;
    // The longest may have the same area and still not come first in the order.
    let Some(mut failing) = [longest, longest - 1].into_iter().find(|&long| attempt(reducer, long))
    else {
        return;
    };
    let mut passing = short - 1;
    while failing - passing > 1 {
        let middle = passing.midpoint(failing);
        if attempt(reducer, middle) { failing = middle } else { passing = middle }
    }
}
