//! The exact answer, from the cheapest sound solver that is not the subject.

use serde::Serialize;

use crate::tasks::grid::{Answer, Board, Budget, Solver};
use crate::wording::for_user;

/// Which sound solvers to ask, and how much work they may do.
#[derive(Clone, Copy, Debug)]
pub struct Oracle {
    pub modulus: Option<u64>,
    /// The solver under test, if it is a sound one: no solver is its own oracle.
    pub excluded: Option<Solver>,
    pub budget: Budget,
}

/// Two sound solvers disagree, so gridfuzz itself is at fault.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum Disagreement {
    SolversDisagree { first: Box<Self>, second: Box<Self>, input: String },
    SolverGives { solver: &'static str, answer: String },
}

type Opinion = (Solver, Answer);

impl Oracle {
    pub fn new(modulus: Option<u64>) -> Oracle {
        Oracle { modulus, excluded: None, budget: Budget::ROUTINE }
    }

    /// `None` where no solver can afford the board.
    #[inline]
    pub fn answer(&self, board: &Board) -> Option<Answer> {
        self.opinions(board).next().map(|(_, answer)| answer)
    }

    /// The answer, checked by a second solver where one can afford the board.
    pub fn confirmed_answer(
        &self,
        board: &Board,
        input: impl Fn() -> String,
    ) -> Result<Option<Answer>, Disagreement> {
        agreed(self.opinions(board), input)
    }

    /// Whether two solvers can afford the board.
    pub fn can_confirm(&self, board: &Board) -> bool {
        let others = Solver::ALL.into_iter().filter(|&solver| Some(solver) != self.excluded);
        others.filter(|it| it.cost(board, self.modulus) <= self.budget.0).nth(1).is_some()
    }

    /// Answers from the solvers that can afford the board, cheapest first, computed on demand.
    #[inline]
    fn opinions(&self, board: &Board) -> impl Iterator<Item = Opinion> {
        let cost = |solver: Solver| solver.cost(board, self.modulus);
        let mut solvers = [Solver::Dp, Solver::Formula, Solver::Dfs, Solver::Bfs];
        if cost(Solver::Formula) < cost(Solver::Dp) {
            solvers.swap(0, 1);
        }
        solvers
            .into_iter()
            .filter(|&solver| Some(solver) != self.excluded)
            .filter_map(|solver| Some((solver, solver.solve(board, self.modulus, self.budget)?)))
    }
}

fn agreed(
    mut opinions: impl Iterator<Item = Opinion>,
    input: impl Fn() -> String,
) -> Result<Option<Answer>, Disagreement> {
    let gives = |(solver, answer): Opinion| {
        Box::new(Disagreement::SolverGives { solver: solver.name(), answer: format!("{answer:?}") })
    };
    match (opinions.next(), opinions.next()) {
        (Some(first), Some(second)) if first.1 != second.1 => Err(Disagreement::SolversDisagree {
            first: gives(first),
            second: gives(second),
            input: input(),
        }),
        (first, _) => Ok(first.map(|(_, answer)| answer)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tasks::grid::board::Cell;

    fn asked(oracle: Oracle, board: &Board) -> Vec<Solver> {
        oracle.opinions(board).map(|(solver, _)| solver).collect()
    }

    #[test]
    fn the_cheapest_solver_is_asked_first() {
        let oracle = Oracle::new(Some(97));
        assert_eq!(asked(oracle, &Board::new(50, 50, [])), [Solver::Formula, Solver::Dp]);
        let crowded = Board::new(50, 50, (10..50).map(|at| Cell::new(at, 59 - at)));
        assert_eq!(asked(oracle, &crowded), [Solver::Dp, Solver::Formula]);
    }

    #[test]
    fn no_solver_is_its_own_oracle() {
        for solver in Solver::ALL {
            let oracle = Oracle { excluded: Some(solver), ..Oracle::new(None) };
            let asked = asked(oracle, &Board::new(3, 3, []));
            assert!(asked.len() == 3 && !asked.contains(&solver));
        }
        let oracle = Oracle { excluded: Some(Solver::Formula), ..Oracle::new(Some(97)) };
        assert_eq!(oracle.answer(&Board::new(100_000, 100_000, [])), None);
    }

    #[test]
    fn a_second_opinion_must_agree() {
        let six = Answer::Paths(6.into());
        let (oracle, board) = (Oracle::new(None), Board::new(3, 3, []));
        assert_eq!(oracle.answer(&board), Some(six.clone()));
        assert_eq!(oracle.confirmed_answer(&board, String::new).unwrap(), Some(six.clone()));
        let split = [(Solver::Dp, six), (Solver::Bfs, Answer::NoPath)];
        let message = agreed(split.into_iter(), String::new).unwrap_err().to_string();
        assert!(message.contains("dp gives") && message.contains("bfs gives NoPath"));
    }
}
