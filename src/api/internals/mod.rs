//! Entry points for this package's own binary, benchmark and fuzz targets. They are not part of
//! the library's interface, and may change in any release.

pub use crate::cli::main;
pub use crate::describe::check_description;
pub use boards::{check_blog, check_shrinker, check_solvers, corpus_entry};
pub use parsers::{check_campaign_folder, check_judge_input, check_problem_file};

mod boards;
mod parsers;
#[cfg(test)]
mod tests;

use crate::task::Enumeration;
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::solver::Count;
use crate::tasks::grid::{Answer, Board, Budget, Problem, Scope, Solver};

fn builtin(name: &str, scope: Scope) -> Problem {
    Problem::load(name, scope).expect("a built-in problem")
}

/// The board of every `p1002` input.
pub fn p1002_boards() -> Vec<Board> {
    let problem = builtin("p1002", Scope::default());
    let domain = Domain::whole(problem.rules()).expect("an enumerable problem");
    (0..domain.len()).map(|index| problem.board(&domain.test(index))).collect()
}

/// The `dp` solver's count, where it fits 64 bits.
pub fn dp(board: &Board) -> Option<u64> {
    match Solver::Dp.solve(board, None, Budget::ROUTINE)? {
        Answer::NoPath => Some(0),
        Answer::Paths(Count::Small(count)) => Some(count),
        Answer::Paths(Count::Big(_)) => None,
    }
}
