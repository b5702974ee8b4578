//! The faults that a program for a given problem can have, whatever it prints.

use super::table::as_a_sum;
use super::{Fault, Overlooked, SideUse, Width};
use crate::task::Token;
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Layout, Problem};

const LONG_DOUBLE_DIGITS: u32 = 64;
const EITHER_OR_BOTH: [(bool, bool); 4] =
    [(false, false), (false, true), (true, false), (true, true)];
const ROW_OR_COLUMN: [(bool, bool); 3] = [(true, true), (true, false), (false, true)];
const USUAL_WIDTHS: [Width; 4] = [Width::I32, Width::U32, Width::I64, Width::U64];
const OTHER_WIDTHS: [Width; 6] =
    [Width::I128, Width::U128, Width::I16, Width::U16, Width::I8, Width::U8];
const DOWN: (u8, u8) = (1, 0);
const RIGHT: (u8, u8) = (0, 1);

/// Where two explain the same, the earlier is the better name.
pub fn known_faults(problem: &Problem) -> Vec<Fault> {
    let mut faults = Vec::new();
    if *problem.no_path() != Token::Integer(0) {
        let zero =
            |(checks_start, checks_goal)| Fault::ZeroForUnreachable { checks_start, checks_goal };
        faults.extend(EITHER_OR_BOTH.map(zero));
    }
    for on_one_cell in [true, false] {
        faults.extend([Fault::StartIgnored { on_one_cell }, Fault::GoalIgnored { on_one_cell }]);
    }
    for (row, column) in ROW_OR_COLUMN {
        for (obstacles_too, checks_start) in EITHER_OR_BOTH {
            faults.push(Fault::EdgeNotCut { row, column, obstacles_too, checks_start });
        }
    }
    if problem.layout() == Layout::Horse {
        faults.extend(horse::REACH.map(|offset| match offset {
            (0, 0) => Fault::HorseSquareFree,
            (down, right) => Fault::MissingJump { down, right },
        }));
    }
    faults.push(Fault::Transposed);
    faults.extend(in_numbers(problem));
    faults.extend(in_obstacles(problem));
    faults.extend(in_size(problem));
    faults.extend(in_steps(problem));
    faults
}

/// The faults that show only where the remainder is 0.
pub fn remainder_faults(problem: &Problem, always: bool) -> Vec<Fault> {
    let has_word = *problem.no_path() != Token::Integer(0);
    let zero = has_word.then_some(Fault::ZeroRemainderAsUnreachable { always });
    let faults = [Fault::ModulusPrinted { always }].into_iter().chain(zero);
    faults.filter(|_| problem.modulus().is_some()).collect()
}

/// Each of a horse's squares with one coordinate changed. They are many, and a test that shows
/// the square missing shows them too.
pub fn mistyped_jumps(problem: &Problem) -> Vec<Fault> {
    let reach = horse::REACH.map(|(down, right)| (down as i8, right as i8));
    let mistypings = |meant: (i8, i8)| {
        let squares = (-3..=3).flat_map(move |other| [(other, meant.1), (meant.0, other)]);
        squares
            .filter(move |it| !reach.contains(it))
            .map(move |blocked| Fault::WrongJump { meant, blocked })
    };
    reach.into_iter().filter(|_| problem.layout() == Layout::Horse).flat_map(mistypings).collect()
}

fn in_numbers(problem: &Problem) -> Vec<Fault> {
    let mut faults = Vec::new();
    if problem.modulus().is_some() {
        faults.push(Fault::MissingModulo { width: None });
        faults.extend(USUAL_WIDTHS.map(|width| Fault::MissingModulo { width: Some(width) }));
    }
    faults.extend(USUAL_WIDTHS.map(|width| Fault::Overflow { width }));
    let significands = [f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS, LONG_DOUBLE_DIGITS];
    faults.extend(significands.map(|bits| Fault::Float { bits }));
    faults.extend(OTHER_WIDTHS.map(|width| Fault::Overflow { width }));
    if problem.modulus().and_then(as_a_sum).is_some() {
        let fault = |(every_sum, start_too)| Fault::UnbracketedModulus { every_sum, start_too };
        faults.extend([(false, false), (true, false), (true, true)].map(fault));
    }
    faults
}

fn in_obstacles(problem: &Problem) -> Vec<Fault> {
    use Overlooked::*;
    let own: &[Overlooked] = match problem.layout() {
        Layout::Horse => &[Jumps],
        Layout::List => &[First, Last, AllButFirst, AllButLast],
        Layout::Grid => &[AllButFirst, AllButLast],
        Layout::Cell => &[],
    };
    let overlooked = [All, LastRow, LastColumn, LastRowAndColumn].iter().chain(own);
    let mut faults = Vec::from_iter(overlooked.map(|&which| Fault::ObstaclesIgnored { which }));
    // A horse's table is often moved by two, to keep its jumps inside.
    let distances: &[i8] =
        if problem.layout() == Layout::Horse { &[1, -1, 2, -2] } else { &[1, -1] };
    for &by in distances {
        let shifts = [(by, by), (by, 0), (0, by)];
        faults.extend(shifts.map(|(down, right)| Fault::Shifted { down, right }));
    }
    faults.extend([true, false].map(|from_above| Fault::ObstacleNotCleared { from_above }));
    for onwards in [true, false] {
        faults.extend(ROW_OR_COLUMN.map(|(row, column)| Fault::LineBlocked {
            row,
            column,
            onwards,
        }));
    }
    if problem.layout() == Layout::List && problem.modulus().is_some() {
        faults.extend([false, true].map(|by_row| Fault::Unsorted { by_row }));
    }
    faults
}

fn in_size(problem: &Problem) -> Vec<Fault> {
    let mut faults = Vec::new();
    for by in [-1, 1] {
        for (down, across) in [(by, by), (by, 0), (0, by)] {
            faults.push(Fault::Resized { top: 0, left: 0, bottom: down, right: across });
            faults.push(Fault::Resized { top: down, left: across, bottom: 0, right: 0 });
        }
    }
    let square = problem.rules().square;
    if !square {
        for place in [SideUse::Everywhere, SideUse::Loop, SideUse::Answer, SideUse::Obstacles] {
            faults.extend([true, false].map(|rows| Fault::OneSideForBoth { rows, place }));
        }
    }
    if matches!(problem.layout(), Layout::Cell | Layout::Horse) {
        faults
            .extend(misreadings(if square { 3 } else { 4 }).map(|order| Fault::Misread { order }));
    }
    faults
}

/// The numbers in another order, or one of them in place of another.
fn misreadings(numbers: u8) -> impl Iterator<Item = Vec<u8>> {
    let base = u32::from(numbers);
    let digits =
        move |code: u32| (0..base).rev().map(|at| (code / base.pow(at) % base) as u8).collect();
    (0..base.pow(base)).map(digits).filter(move |order: &Vec<u8>| {
        let changed = order.iter().zip(0..).filter(|&(&from, at)| from != at).count();
        let is_permutation = (0..numbers).all(|at| order.contains(&at));
        // Turning the whole board on its side changes no count.
        let mirrors_another = numbers == 4 && order[0] > order[1];
        let only_transposes =
            order[..order.len() - 2].iter().zip(0..).all(|(&from, at)| from == at);
        changed == 1 || (is_permutation && !mirrors_another && !only_transposes)
    })
}

fn in_steps(problem: &Problem) -> Vec<Fault> {
    let mut all = vec![
        vec![DOWN, RIGHT, (1, 1)],
        vec![DOWN, (1, 1)],
        vec![(1, 1), RIGHT],
        vec![DOWN, (0, 2)],
        vec![(2, 0), RIGHT],
    ];
    // Without single rows and columns, one direction gives 0 everywhere, as many other faults do.
    if problem.rules().allows_size(1, 2) {
        all.extend([vec![DOWN], vec![RIGHT]]);
    }
    all.into_iter().map(|steps| Fault::Steps { steps }).collect()
}
