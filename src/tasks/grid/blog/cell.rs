//! The three programs for one broken cell, and two miscopied forms of the formula.
//! Coordinates start at 1, as in the post.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::Stop;
use super::table::{At, Table};
use crate::tasks::grid::solver::effort;
use crate::tasks::grid::{Board, Cell, Test};

const MODULUS: i64 = 1_000_000_007;
const NO_PATH: i64 = -1;
const START: At = (1, 1);
/// Queue entries for one board: enough for every board up to 10×10.
const QUEUE_BUDGET: u64 = 200_000;

type PathTable = Result<Table<i64, 31>, Stop>;

fn goal_and_broken(test: &Test) -> (At, At) {
    let (side, broken) = (test.rows as i32, test.marks[0]);
    ((side, side), (broken.row as i32 + 1, broken.col as i32 + 1))
}

/// Paths across an empty board of each size up to 30×30.
fn path_table(reduce: fn(i64) -> i64) -> PathTable {
    let mut table = Table::zeroed();
    for row in 1..=30 {
        for col in 1..=30 {
            let sum = table.get((row - 1, col))? + table.get((row, col - 1))?;
            table.set((row, col), if (row, col) == START { 1 } else { reduce(sum) })?;
        }
    }
    Ok(table)
}

/// All paths, and the paths through the broken cell.
fn total_and_through(table: &PathTable, goal: At, broken: At) -> Result<(i64, i64), Stop> {
    let table = table.as_ref().map_err(|stop| *stop)?;
    let rest = (goal.0 - broken.0 + 1, goal.1 - broken.1 + 1);
    Ok((table.get(goal)?, table.get(broken)? * table.get(rest)?))
}

pub fn formula(test: &Test) -> Result<i64, Stop> {
    if goal_and_broken(test).1 == START { Ok(NO_PATH) } else { formula_without_start_guard(test) }
}

pub fn formula_without_start_guard(test: &Test) -> Result<i64, Stop> {
    static EXACT: LazyLock<PathTable> = LazyLock::new(|| path_table(|sum| sum));
    let (goal, broken) = goal_and_broken(test);
    if broken == goal {
        return Ok(NO_PATH);
    }
    let (total, through) = total_and_through(&EXACT, goal, broken)?;
    Ok((total - through) % MODULUS)
}

pub fn formula_reduced_early(test: &Test) -> Result<i64, Stop> {
    static REDUCED: LazyLock<PathTable> = LazyLock::new(|| path_table(|sum| sum % MODULUS));
    let (goal, broken) = goal_and_broken(test);
    if broken == goal || broken == START {
        return Ok(NO_PATH);
    }
    let (total, through) = total_and_through(&REDUCED, goal, broken)?;
    Ok(total - through % MODULUS)
}

pub fn dp(test: &Test) -> Result<i64, Stop> {
    let (goal, broken) = goal_and_broken(test);
    let mut paths = Table::<i64, 50>::zeroed();
    for row in 1..=goal.0 {
        for col in 1..=goal.1 {
            let count = match (row, col) {
                here if here == broken => 0,
                START => 1,
                _ => paths.get((row - 1, col))?.wrapping_add(paths.get((row, col - 1))?),
            };
            paths.set((row, col), count)?;
        }
    }
    paths.get(goal).map(|count| if count == 0 { NO_PATH } else { count % MODULUS })
}

/// The start enters the queue unchecked, so a broken start is ignored.
pub fn bfs(test: &Test) -> Result<i64, Stop> {
    let (goal, broken) = goal_and_broken(test);
    if broken == goal {
        return Ok(NO_PATH);
    }
    let searched = Board::new(test.rows, test.cols, [test.marks[0]]).without(Cell::START);
    effort::prefixes(&searched, QUEUE_BUDGET).ok_or(Stop::Declined)?;
    let mut arrivals: i32 = 0;
    let mut queue = VecDeque::from([START]);
    while let Some((row, col)) = queue.pop_front() {
        for next in [(row + 1, col), (row, col + 1)] {
            if next == goal {
                arrivals = arrivals.wrapping_add(1);
            } else if next.0 <= goal.0 && next.1 <= goal.1 && next != broken {
                queue.push_back(next);
            }
        }
    }
    Ok(if arrivals > 0 { i64::from(arrivals) % MODULUS } else { NO_PATH })
}
