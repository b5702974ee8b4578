//! A set of faults, and what a program that has them prints.

use num_bigint::BigInt;

use super::Fault;
use super::table::{Numbers, View, as_a_sum};
use super::unsorted;
use crate::task::{Cause, Token};
use crate::tasks::grid::solver::has_path;
use crate::tasks::grid::{Answer, Board, Budget, Cell, Problem, Solver, Test, causes};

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

    /// The answer that the program prints, or `None` where the board is too large to tell.
    pub fn predict(&self, problem: &Problem, test: &Test) -> Option<Token> {
        if let Some(Fault::Constant { output, except_no_path, except_one_cell }) = self.0.first() {
            let is_right = (*except_one_cell && test.cells() == 1)
                || (*except_no_path && !has_path(&problem.board(test)));
            return if is_right {
                Model::default().predict(problem, test)
            } else {
                Some(output.clone())
            };
        }
        let view = View::new(problem, test, &self.0);
        if let Some(marker) = self.marker().filter(|_| view.goal_marked) {
            return Some(marker.clone());
        } else if self.0.iter().any(|fault| sees_a_blocked_end(fault, problem, test)) {
            return Some(self.word_for_no_path(problem));
        }
        let count = self.count(test, &view)?;
        if count != BigInt::ZERO {
            return Some(self.printed(problem, &view, count));
        }
        let is_remainder = matches!(view.numbers, Numbers::Modulo(_));
        Some(if !(is_remainder && view.counts_paths() && has_path(&view.board)) {
            self.printed_for_no_path(problem)
        } else if self.0.contains(&Fault::ZeroRemainderAsUnreachable { always: true }) {
            self.word_for_no_path(problem)
        } else if self.0.contains(&Fault::ModulusPrinted { always: true }) {
            problem.modulus()?.into()
        } else {
            self.printed(problem, &view, count)
        })
    }

    fn count(&self, test: &Test, view: &View) -> Option<BigInt> {
        let by_row = self.0.iter().find_map(|fault| match fault {
            Fault::Unsorted { by_row } => Some(*by_row),
            _ => None,
        });
        match (by_row, view.numbers) {
            (None, _) => goal_entry(view),
            (Some(by_row), Numbers::Modulo(modulus)) => {
                unsorted::count(test, by_row, modulus).map(BigInt::from)
            }
            (Some(_), _) => None,
        }
    }

    /// What becomes of the goal's entry on its way to the output.
    fn printed(&self, problem: &Problem, view: &View, count: BigInt) -> Token {
        let scaled = self.0.iter().fold(count, |count, fault| match fault {
            Fault::Scaled { factor } => count * factor,
            _ => count,
        });
        let reduced = match (view.numbers, problem.modulus()) {
            (Numbers::Modulo(modulus), _) => scaled % modulus,
            (Numbers::Unbracketed(..), _) => scaled,
            (_, Some(_)) if self.has(Cause::MissingModulo) => scaled,
            (_, Some(modulus)) => match as_a_sum(modulus) {
                Some((power, more)) if self.has(causes::UNBRACKETED_MODULUS) => {
                    scaled % power + more
                }
                _ => rounded(scaled, self.float_bits()) % modulus,
            },
            (_, None) => rounded(scaled, self.float_bits()),
        };
        token_of(reduced + self.offset(false))
    }

    fn printed_for_no_path(&self, problem: &Problem) -> Token {
        let token = match self.has(causes::ZERO_FOR_UNREACHABLE) {
            true => Token::Integer(0),
            false => self.word_for_no_path(problem),
        };
        let on_answer = Fault::UnbracketedModulus { every_sum: false, start_too: false };
        match (token, problem.modulus().and_then(as_a_sum)) {
            (Token::Integer(0), Some((_, more))) if self.0.contains(&on_answer) => more.into(),
            (Token::Integer(number), _) => token_of(BigInt::from(number) + self.offset(true)),
            (word, _) => word,
        }
    }

    fn word_for_no_path(&self, problem: &Problem) -> Token {
        let own = self.0.iter().find_map(|fault| match fault {
            Fault::NoPathWord { word } => Some(word),
            _ => None,
        });
        own.unwrap_or(problem.no_path()).clone()
    }

    fn offset(&self, has_no_path: bool) -> i64 {
        let offset = self.0.iter().find_map(|fault| match *fault {
            Fault::Offset { by, on_no_path } if on_no_path || !has_no_path => Some(by),
            _ => None,
        });
        offset.unwrap_or(0)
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
    /// Returns false, and visits none, where the board is too large or that is no table of it.
    pub fn table(
        &self,
        problem: &Problem,
        test: &Test,
        wanted: impl Fn(Cell) -> bool,
        visit: impl FnMut(Cell, BigInt),
    ) -> bool {
        if test.cells() > MOST_TABLE_CELLS || !self.0.iter().all(Fault::shows_in_a_table) {
            return false;
        }
        let view = View::new(problem, test, &self.0);
        let lines_up = !view.misses_goal && view.board.goal() == test.goal();
        if lines_up {
            view.entries(wanted, visit);
        }
        lines_up
    }

    pub fn marker(&self) -> Option<&Token> {
        self.0.iter().find_map(|fault| match fault {
            Fault::MarkerPrinted { marker } => Some(marker),
            _ => None,
        })
    }

    /// The text that comes before every answer, and after it.
    pub fn extra_text(&self) -> Option<(&str, &str)> {
        self.0.iter().find_map(|fault| match fault {
            Fault::ExtraText { before, after } => Some((&**before, &**after)),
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

/// Such a program tests the ends as the input gives them, before it counts anything.
fn sees_a_blocked_end(fault: &Fault, problem: &Problem, test: &Test) -> bool {
    let Fault::ZeroForUnreachable { checks_start, checks_goal } = *fault else { return false };
    let board = problem.board(test);
    (checks_start && board.blocks(Cell::START)) || (checks_goal && board.blocks(board.goal()))
}

fn token_of(number: BigInt) -> Token {
    i64::try_from(&number).map_or_else(|_| number.to_string().into(), Token::Integer)
}

fn goal_entry(view: &View) -> Option<BigInt> {
    let goal = view.board.goal();
    if view.misses_goal {
        return Some(BigInt::ZERO);
    }
    if view.board.cells() <= MOST_TABLE_CELLS {
        let mut count = None;
        view.entries(|cell| cell == goal, |_, entry| count = Some(entry));
        return count;
    }
    // On a huge board the faults that only change the board or the modulus can still be followed.
    let Numbers::Modulo(modulus) = view.numbers else { return None };
    let solve = || Solver::Formula.solve(&view.board, Some(modulus), Budget::ROUTINE);
    match view.counts_paths().then(solve)?? {
        Answer::NoPath => Some(BigInt::ZERO),
        Answer::Paths(count) => count.to_string().parse().ok(),
    }
}

/// Keeps the leading `bits` bits.
fn rounded(count: BigInt, bits: Option<u32>) -> BigInt {
    let Some(bits) = bits else { return count };
    let dropped = count.bits().saturating_sub(bits.into());
    (count >> dropped) << dropped
}
