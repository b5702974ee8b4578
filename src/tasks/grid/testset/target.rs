//! The modelled faults that a test set should defeat.

use crate::task::{Cause, Token};
use crate::tasks::grid::diagnose::{known_faults, remainder_faults};
use crate::tasks::grid::generate::CHEAP_CELLS;
use crate::tasks::grid::{Board, Case, Fault, Model, Problem, Test};

/// The moduli of other problems, and the usual mistypings of 1e9+7.
const USUAL_MODULI: [u64; 6] =
    [1_000_000_007, 998_244_353, 1_000_000_009, 100_000_007, 1_000_000_000, 10_000_000_007];

/// A fault that can be simulated.
pub enum Target {
    Modelled(Model),
    /// Subtracts the paths through obstacles from the total, both already reduced.
    NegativeRemainder,
    /// Never clears the obstacles of earlier tests.
    KeptObstacles,
    ExtraOutput,
}

impl Target {
    pub fn all(problem: &Problem) -> Vec<Target> {
        let markers = [-1, 1].map(|marker| Fault::MarkerPrinted { marker: Token::Integer(marker) });
        let other_moduli =
            USUAL_MODULI.into_iter().filter(|&modulus| Some(modulus) != problem.modulus());
        let faults = (known_faults(problem).into_iter().chain(markers))
            .chain(remainder_faults(problem, true))
            .chain(other_moduli.map(|modulus| Fault::WrongModulus { modulus }));
        (faults.map(|fault| Target::Modelled(Model::of([fault]))))
            .chain(problem.modulus().map(|_| Target::NegativeRemainder))
            .chain((problem.rules().max_tests > 1).then_some(Target::KeptObstacles))
            .chain([Target::ExtraOutput])
            .collect()
    }

    pub fn cause(&self) -> Cause {
        match self {
            Target::Modelled(model) => model.faults()[0].cause(),
            Target::NegativeRemainder => Cause::NegativeModulo,
            Target::KeptObstacles => Cause::StaleState,
            Target::ExtraOutput => Cause::ExtraOutput,
        }
    }

    /// Whether a program with this fault prints something other than `answers`.
    pub fn fails_on(&self, problem: &Problem, case: &Case, answers: &[Token]) -> bool {
        let answer_on =
            |board: Board| problem.oracle().answer(&board).map(|answer| problem.token(answer));
        let mut kept = Vec::new();
        case.tests.iter().zip(answers).any(|(test @ Test { rows, cols, .. }, answer)| match self {
            // These are many, and small boards defeat them all at a fraction of the cost.
            Target::Modelled(_) if test.cells() > CHEAP_CELLS && self.cause().must_match_closely() => false,
            Target::Modelled(model) => model.predict(problem, test).is_some_and(|token| token != *answer),
            Target::NegativeRemainder => answer_on(Board::new(*rows, *cols, [])).is_some_and(|total| {
                matches!((total, answer), (Token::Integer(total), Token::Integer(left)) if total < *left && answer != problem.no_path())
            }),
            Target::KeptObstacles => {
                kept.extend_from_slice(problem.board(test).blocked());
                answer_on(Board::new(*rows, *cols, kept.iter().copied())).is_some_and(|token| token != *answer)
            }
            Target::ExtraOutput => true,
        })
    }
}
