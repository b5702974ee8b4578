//! The four sound solvers. They share no counting code, so that their agreement is evidence.

mod bfs;
mod binomial;
mod count;
mod dfs;
mod dp;
pub mod effort;
mod formula;
#[cfg(test)]
mod proofs;
mod reach;

pub use count::{Answer, Count};
pub use reach::has_path;

use crate::tasks::grid::Board;

/// Path prefixes that `dfs` and `bfs` visit on one board at most. It also bounds stack and queue.
const SEARCH_BUDGET: u64 = 10_000;

/// Word operations that `dp` and `formula` may spend on one board.
#[derive(Clone, Copy, Debug)]
pub struct Budget(pub u64);

impl Budget {
    /// For one case among many: about a tenth of a second.
    pub const ROUTINE: Budget = Budget(100_000_000);
    /// For a board that the user asked about: some seconds.
    pub const GENEROUS: Budget = Budget(10_000_000_000);
}

/// One of the four ways to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Solver {
    Dfs,
    Bfs,
    Formula,
    Dp,
}

impl Solver {
    pub const ALL: [Solver; 4] = [Solver::Dfs, Solver::Bfs, Solver::Formula, Solver::Dp];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Steps needed, known beforehand. `u64::MAX` stands for "beyond any budget".
    pub fn cost(self, board: &Board, modulus: Option<u64>) -> u64 {
        match self {
            Solver::Dfs | Solver::Bfs => effort::prefixes(board, SEARCH_BUDGET).unwrap_or(u64::MAX),
            Solver::Formula => effort::formula_steps(board, modulus),
            Solver::Dp => effort::dp_steps(board, modulus),
        }
    }

    /// The answer, or `None` where this solver cannot afford the board.
    pub fn solve(self, board: &Board, modulus: Option<u64>, budget: Budget) -> Option<Answer> {
        (self.cost(board, modulus) <= budget.0).then(|| match self {
            Solver::Dfs => Answer::from_exact(dfs::count(board).into(), modulus),
            Solver::Bfs => Answer::from_exact(bfs::count(board).into(), modulus),
            Solver::Formula => formula::solve(board, modulus),
            Solver::Dp => dp::solve(board, modulus),
        })
    }
}
