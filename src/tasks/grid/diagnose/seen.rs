//! The board that a faulty program takes its input for.

use smallvec::SmallVec;

use super::{Fault, Overlooked, SideUse};
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Board, Cell, Layout, Problem, Test};

/// A row and a column that may lie off the board on any side.
type Point = (i64, i64);
type Points = SmallVec<[Point; 10]>;

/// `None` where the entry that the program prints lies outside the table that it fills in.
pub fn seen_board(problem: &Problem, test: &Test, faults: &[Fault]) -> Option<Board> {
    let mut size = (i64::from(test.rows), i64::from(test.cols));
    let mut marks: Points = test.marks.iter().map(|it| (it.row.into(), it.col.into())).collect();
    for fault in faults {
        match *fault {
            Fault::Misread { ref order } => (size, marks) = misread(problem, test, order)?,
            Fault::Transposed => marks.iter_mut().for_each(|mark| *mark = (mark.1, mark.0)),
            Fault::Shifted { down, right } => shift(&mut marks, down, right),
            _ => {}
        }
    }
    let mut blocked = match problem.layout() {
        Layout::Horse => controlled(marks[0], faults),
        _ => marks,
    };
    for fault in faults {
        match *fault {
            Fault::ObstaclesIgnored { which } => overlook(&mut blocked, which, size),
            Fault::Resized { top, left, bottom, right } => {
                size.0 += i64::from(top) + i64::from(bottom);
                size.1 += i64::from(left) + i64::from(right);
                shift(&mut blocked, top, left);
            }
            Fault::OneSideForBoth { rows, place } => {
                let (used, meant) = if rows { size } else { (size.1, size.0) };
                match place {
                    SideUse::Loop if used < meant => return None,
                    SideUse::Answer if used > meant => return None,
                    SideUse::Loop => {}
                    SideUse::Everywhere | SideUse::Answer => size = (used, used),
                    SideUse::Obstacles => blocked.retain(|at| at.0.max(at.1) < used),
                }
            }
            _ => {}
        }
    }
    let side = |side: i64| u32::try_from(side).ok().filter(|&side| side > 0);
    let cell = |(row, col): Point| Some(Cell::new(row.try_into().ok()?, col.try_into().ok()?));
    Some(Board::new(side(size.0)?, side(size.1)?, blocked.into_iter().filter_map(cell)))
}

/// The size and the one mark, with the input's numbers taken in that order.
fn misread(problem: &Problem, test: &Test, order: &[u8]) -> Option<(Point, Points)> {
    let (origin, mark) = (i64::from(problem.origin()), test.marks.first()?);
    let surplus = i64::from(test.rows - problem.size_number(test.rows));
    let sides = [test.rows, test.cols].map(|side| i64::from(side) - surplus);
    let numbers = [sides[0], sides[1], i64::from(mark.row) + origin, i64::from(mark.col) + origin];
    // A square board's input gives its side once.
    let numbers = &numbers[usize::from(problem.rules().square)..];
    let number = |&at: &u8| numbers.get(usize::from(at)).copied();
    let [sides @ .., row, col] = order else { return None };
    let size = (number(sides.first()?)? + surplus, number(sides.last()?)? + surplus);
    Some((size, Points::from_slice(&[(number(row)? - origin, number(col)? - origin)])))
}

fn shift(points: &mut Points, down: i8, right: i8) {
    points.iter_mut().for_each(|at| *at = (at.0 + i64::from(down), at.1 + i64::from(right)));
}

fn controlled((row, col): Point, faults: &[Fault]) -> Points {
    let own_square_only = faults.contains(&Fault::ObstaclesIgnored { which: Overlooked::Jumps });
    let remembered = horse::REACH.into_iter().filter(|&offset| {
        (offset == (0, 0) || !own_square_only)
            && faults.iter().all(|fault| fault.freed_square() != Some(offset))
    });
    let mistyped = faults.iter().filter_map(|fault| match *fault {
        Fault::WrongJump { blocked: (down, right), .. } => Some((down.into(), right.into())),
        _ => None,
    });
    let square = |(down, right): (i32, i32)| (row + i64::from(down), col + i64::from(right));
    remembered.chain(mistyped).map(square).collect()
}

fn overlook(blocked: &mut Points, which: Overlooked, (rows, cols): Point) {
    let (mut positions, count) = (1.., blocked.len());
    blocked.retain(|&mut (row, col)| {
        let position = positions.next();
        match which {
            Overlooked::All => false,
            Overlooked::First => position != Some(1),
            Overlooked::Last => position != Some(count),
            Overlooked::AllButFirst => position == Some(1),
            Overlooked::AllButLast => position == Some(count),
            Overlooked::Jumps => true,
            Overlooked::LastRow => row != rows - 1,
            Overlooked::LastColumn => col != cols - 1,
            Overlooked::LastRowAndColumn => row != rows - 1 && col != cols - 1,
        }
    });
}
