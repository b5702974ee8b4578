//! Boards of growing size, on which to time a slow program.

use std::iter::successors;

use super::{Case, Cell, Layout, Marks, Rules, Test};

use crate::task::SINGLE_STEPS;

/// Open squares, then squares with the goal or the start shut off: a memo that takes 0 for
/// "unknown" is slow only where there is no path.
pub fn growing(rules: &Rules) -> Vec<Vec<Case>> {
    let (least, most) = (*rules.sides.start(), *rules.sides.end());
    let next = |&side: &u32| {
        let step = if side < least + SINGLE_STEPS as u32 { 1 } else { side / 4 };
        (side < most).then(|| most.min(side + step))
    };
    let around = |end: Cell, step: i32| -> Marks {
        let offsets = match rules.layout {
            Layout::Horse => vec![(2 * step, 2 * step)],
            Layout::Cell => vec![(0, 0)],
            Layout::Grid | Layout::List => vec![(0, step), (step, 0)],
        };
        offsets.into_iter().filter_map(|offset| end.shifted(offset)).collect()
    };
    let series = |marks: &dyn Fn(u32) -> Marks| {
        let square = |side| {
            let (rows, cols) = rules.nearest_size(side, side);
            rules.repair(Test { rows, cols, marks: marks(side) })
        };
        successors(Some(least), next).filter_map(square).map(Case::from).collect()
    };
    vec![
        series(&|side| {
            let mut marks = rules.least_blocking_marks(side, side);
            // A horse that may not stand off the board does least harm in a corner.
            marks.extend((!marks.is_empty()).then_some(Cell::new(0, side - 1)));
            marks
        }),
        series(&|side| around(Cell::new(side - 1, side - 1), -1)),
        series(&|_| around(Cell::START, 1)),
    ]
}
