//! A set of faults, and what a program that has them prints.

use num_bigint::BigInt;

use super::Fault;
use super::table::{Numbers, View};
use crate::task::{Cause, Token};
use crate::tasks::grid::solver::has_path;
use crate::tasks::grid::{Answer, Board, Budget, Cell, Problem, Solver, Test};

/// Beyond this a model fills in no table.
const MOST_TABLE_CELLS: u64 = 1 << 21;

/// The faults are kept sorted: slips about the board come before those about numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model(Vec<Fault>);

impl Model {
    pub fn of(faults: impl IntoIterator<Item = Fault>) -> Model {
        let mut faults: Vec<Fault> = faults.into_iter().collect();
        faults.sort();
        Model(faults)
    }

    pub fn faults(&self) -> &[Fault] {
        &self.0
    }

    pub fn has(&self, cause: Cause) -> bool {
        self.0.iter().any(|fault| fault.cause() == cause)
    }

    /// This model with `fault` in place of any that it excludes.
    pub fn with(&self, fault: &Fault) -> Model {
        Model::of(self.0.iter().filter(|other| fault.goes_with(other)).chain([fault]).cloned())
    }

    pub fn keeping(&self, keep: impl Fn(&Fault) -> bool) -> Model {
        Model(self.0.iter().filter(|fault| keep(fault)).cloned().collect())
    }

    /// What the program prints, or `None` where the board is too large to tell.
    pub fn predict(&self, problem: &Problem, test: &Test) -> Option<Token> {
        let view = View::new(problem, test, &self.0);
        if let Some(marker) = self.marker().filter(|_| view.goal_marked) {
            return Some(marker.clone());
        }
        let count = goal_entry(&view)?;
        let is_remainder = matches!(view.numbers, Numbers::Modulo(_));
        if count == BigInt::ZERO && !(is_remainder && has_path(&view.board)) {
            let forgets_word = self.0.iter().any(|fault| forgets_word(fault, &view.board));
            return Some(if forgets_word { Token::Integer(0) } else { problem.no_path().clone() });
        }
        let printed = match (problem.modulus(), self.float_bits()) {
            (None, Some(bits)) => rounded(count, bits),
            (Some(_), _) if is_remainder || self.has(Cause::MissingModulo) => count,
            (Some(modulus), bits) => rounded(count, bits.unwrap_or(u32::MAX)) % modulus,
            (None, None) => count,
        };
        Some(i64::try_from(&printed).map_or_else(|_| printed.to_string().into(), Token::Integer))
    }

    /// The exact number of paths on the board as this model sees it.
    pub fn exact_count(&self, problem: &Problem, test: &Test) -> Option<BigInt> {
        goal_entry(&View::new(problem, test, &self.with(&Fault::MissingModulo { width: None }).0))
    }

    /// The board as the program sees it.
    pub fn board(&self, problem: &Problem, test: &Test) -> Board {
        View::new(problem, test, &self.0).board
    }

    /// Visits the entries of the program's DP table that `wanted` picks, in reading order.
    /// Returns false, and visits none, where the board is too large.
    pub fn table(
        &self,
        problem: &Problem,
        test: &Test,
        wanted: impl Fn(Cell) -> bool,
        visit: impl FnMut(Cell, BigInt),
    ) -> bool {
        let affordable = test.cells() <= MOST_TABLE_CELLS;
        if affordable {
            View::new(problem, test, &self.0).entries(wanted, visit);
        }
        affordable
    }

    pub fn marker(&self) -> Option<&Token> {
        self.0.iter().find_map(|fault| match fault {
            Fault::MarkerPrinted { marker } => Some(marker),
            _ => None,
        })
    }

    pub fn float_bits(&self) -> Option<u32> {
        self.0.iter().find_map(|fault| match fault {
            Fault::Float { bits } => Some(*bits),
            _ => None,
        })
    }
}

fn forgets_word(fault: &Fault, board: &Board) -> bool {
    let Fault::ZeroForUnreachable { checks_start, checks_goal } = *fault else { return false };
    !((checks_start && board.blocks(Cell::START)) || (checks_goal && board.blocks(board.goal())))
}

fn goal_entry(view: &View) -> Option<BigInt> {
    let goal = view.board.goal();
    if view.board.cells() <= MOST_TABLE_CELLS {
        let mut count = None;
        view.entries(|cell| cell == goal, |_, entry| count = Some(entry));
        return count;
    }
    // On a huge board the faults that only change the board or the modulus can still be followed.
    let Numbers::Modulo(modulus) = view.numbers else { return None };
    let answer = Solver::Formula.solve(&view.board, Some(modulus), Budget::ROUTINE);
    match answer.filter(|_| !view.fills_an_edge())? {
        Answer::NoPath => Some(BigInt::ZERO),
        Answer::Paths(count) => count.to_string().parse().ok(),
    }
}

/// Keeps the leading `bits` bits.
fn rounded(count: BigInt, bits: u32) -> BigInt {
    let dropped = count.bits().saturating_sub(bits.into());
    (count >> dropped) << dropped
}
