//! The three programs for the pawn and the horse.

use std::collections::VecDeque;

use super::Stop;
use super::table::{At, Table};
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::solver::effort;
use crate::tasks::grid::{Board, Test};

/// Path prefixes that the DFS may visit on one board.
const SEARCH_BUDGET: u64 = 10_000;

/// The goal and the controlled squares, with the start at `(origin, origin)`.
fn goal_and_controlled(test: &Test, origin: i32) -> (At, [At; 9]) {
    let (goal, horse) = (test.goal(), test.marks[0]);
    let (row, col) = (horse.row as i32 + origin, horse.col as i32 + origin);
    let controlled = horse::REACH.map(|(down, right)| (row + down, col + right));
    ((goal.row as i32 + origin, goal.col as i32 + origin), controlled)
}

/// Marks the squares without looking at the edges, as both of the third post's programs do.
fn mark_blindly<const SIDE: usize>(squares: [At; 9]) -> Result<Table<bool, SIDE>, Stop> {
    let mut marked = Table::zeroed();
    squares.into_iter().try_for_each(|square| marked.set(square, true))?;
    Ok(marked)
}

/// One table holds both the counts and the marker for a controlled square. The start's count
/// overwrites its marker, and the goal's entry is printed whatever it holds.
pub fn bfs(test: &Test) -> Result<i64, Stop> {
    const CONTROLLED: i64 = -1;
    let (goal, controlled) = goal_and_controlled(test, 0);
    let mut table = Table::<i64, 30>::zeroed();
    for square in controlled.into_iter().filter(|square| square.0 >= 0 && square.1 >= 0) {
        table.set(square, CONTROLLED)?;
    }
    table.set((0, 0), 1)?;
    let mut queue = VecDeque::with_capacity(32);
    queue.push_back((0, 0));
    while let Some(from) = queue.pop_front() {
        for (row, col) in [(from.0 + 1, from.1), (from.0, from.1 + 1)] {
            // The table is read before the bounds are tested.
            if table.get((row, col))? != 0 || row > goal.0 || col > goal.1 {
                continue;
            }
            let paths_at =
                |at| table.get(at).ok().filter(|&count| count != CONTROLLED).unwrap_or(0);
            let paths = paths_at((row - 1, col)).wrapping_add(paths_at((row, col - 1)));
            table.set((row, col), paths)?;
            queue.push_back((row, col));
        }
    }
    table.get(goal)
}

/// Everything is shifted by one, where a jump needs two. The start counts 1 even when controlled.
pub fn dp(test: &Test) -> Result<i64, Stop> {
    let (goal, controlled) = goal_and_controlled(test, 1);
    let marked = mark_blindly::<30>(controlled)?;
    let mut paths = Table::<i64, 30>::zeroed();
    paths.set((1, 1), 1)?;
    for row in 1..=goal.0 {
        for col in 1..=goal.1 {
            if (row, col) != (1, 1) && !marked.get((row, col))? {
                let sum = paths.get((row - 1, col))?.wrapping_add(paths.get((row, col - 1))?);
                paths.set((row, col), sum)?;
            }
        }
    }
    paths.get(goal)
}

/// Arriving at the goal is counted before the square is looked at.
pub fn dfs(test: &Test) -> Result<i64, Stop> {
    fn arrivals(marked: &Table<bool, 21>, goal: At, (row, col): At) -> Result<i32, Stop> {
        if (row, col) == goal {
            return Ok(1);
        }
        if row > goal.0 || col > goal.1 || marked.get((row, col))? {
            return Ok(0);
        }
        let going_down = arrivals(marked, goal, (row + 1, col))?;
        Ok(going_down.wrapping_add(arrivals(marked, goal, (row, col + 1))?))
    }
    let (goal, controlled) = goal_and_controlled(test, 0);
    let marked = mark_blindly(controlled)?;
    let board = Board::new(test.rows, test.cols, horse::controlled(test.marks[0]));
    effort::prefixes(&board, SEARCH_BUDGET).ok_or(Stop::Declined)?;
    arrivals(&marked, goal, (0, 0)).map(i64::from)
}
