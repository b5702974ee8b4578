//! The DP table of a program with given faults. It shares no counting code with the sound solvers.

use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, One};

use super::{Fault, Width};
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Board, Cell, Layout, Problem, Test};

/// The board as a faulty program sees it, and how that program fills in its table.
pub struct View {
    pub board: Board,
    /// Whether the program marked the goal as blocked, even if it then counts it.
    pub goal_marked: bool,
    pub numbers: Numbers,
    ones_in_first_row: bool,
    ones_in_first_column: bool,
}

/// What a program counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Exact,
    Modulo(u64),
    Wrapping(Width),
    Single,
    Double,
}

impl View {
    pub fn new(problem: &Problem, test: &Test, faults: &[Fault]) -> View {
        let board = marked_board(problem, test, faults);
        let mut view = View {
            goal_marked: board.blocks(test.goal()),
            board,
            numbers: problem.modulus().map_or(Numbers::Exact, Numbers::Modulo),
            ones_in_first_row: false,
            ones_in_first_column: false,
        };
        for fault in faults {
            view.apply(fault, problem);
        }
        view
    }

    fn apply(&mut self, fault: &Fault, problem: &Problem) {
        let board = &mut self.board;
        let several_cells = board.cells() > 1;
        match *fault {
            Fault::StartIgnored { on_one_cell } if on_one_cell || several_cells => {
                *board = board.without(Cell::START);
            }
            Fault::GoalIgnored { on_one_cell } if on_one_cell || several_cells => {
                *board = board.without(board.goal());
            }
            Fault::EdgeNotCut { checks_start: true, .. } if board.blocks(Cell::START) => {}
            Fault::EdgeNotCut { row, column, obstacles_too, .. } => {
                (self.ones_in_first_row, self.ones_in_first_column) = (row, column);
                let filled = |cell: &Cell| (row && cell.row == 0) || (column && cell.col == 0);
                let kept = board.blocked().iter().filter(|cell| !(obstacles_too && filled(cell)));
                *board = Board::new(board.rows() as u32, board.cols() as u32, kept.copied());
            }
            Fault::Overflow { width } | Fault::MissingModulo { width: Some(width) } => {
                self.numbers = Numbers::Wrapping(width);
            }
            Fault::MissingModulo { width: None } => self.numbers = Numbers::Exact,
            Fault::WrongModulus { modulus } => self.numbers = Numbers::Modulo(modulus),
            // Without a remainder, the exact count rounded stands for every order of summing.
            Fault::Float { bits } if problem.modulus().is_some() => {
                self.numbers = match bits {
                    f32::MANTISSA_DIGITS => Numbers::Single,
                    f64::MANTISSA_DIGITS => Numbers::Double,
                    _ => Numbers::Exact,
                };
            }
            _ => {}
        }
    }

    pub fn fills_an_edge(&self) -> bool {
        self.ones_in_first_row || self.ones_in_first_column
    }

    /// Calls `visit` with each cell's entry, in reading order, for the cells that `wanted` picks.
    pub fn entries(&self, wanted: impl Fn(Cell) -> bool, mut visit: impl FnMut(Cell, BigInt)) {
        let mut report = |cell, entry: &dyn Fn() -> BigInt| {
            if wanted(cell) {
                visit(cell, entry());
            }
        };
        let whole = |number: f64| BigInt::from_f64(number).unwrap_or_default();
        let wrapping = |a: &u64, b: &u64| a.wrapping_add(*b);
        match self.numbers {
            Numbers::Exact if self.board.rows() + self.board.cols() <= 64 => {
                self.fill(wrapping, |cell, &n| report(cell, &|| n.into()));
            }
            Numbers::Exact => {
                self.fill(|a: &BigUint, b| a + b, |cell, n| report(cell, &|| n.clone().into()));
            }
            Numbers::Modulo(modulus) => {
                let add = |a: &u64, b: &u64| (a + b).checked_sub(modulus).unwrap_or(a + b);
                self.fill(add, |cell, &n| report(cell, &|| n.into()));
            }
            Numbers::Wrapping(width) => {
                self.fill(wrapping, |cell, &n| report(cell, &|| width.wrap(n).into()));
            }
            Numbers::Single => {
                self.fill(|a: &f32, b| a + b, |cell, &n| report(cell, &|| whole(n.into())))
            }
            Numbers::Double => self.fill(|a: &f64, b| a + b, |cell, &n| report(cell, &|| whole(n))),
        }
    }

    fn fill<T: Default + One + Clone>(
        &self,
        add: impl Fn(&T, &T) -> T,
        mut visit: impl FnMut(Cell, &T),
    ) {
        let mut obstacles = self.board.blocked().iter().peekable();
        // One spare entry on the left stands for the cells off the board.
        let mut line = vec![T::default(); self.board.cols() + 1];
        for row in 0..self.board.rows() as u32 {
            for col in 0..self.board.cols() {
                let cell = Cell::new(row, col as u32);
                let preset = (row == 0 && (col == 0 || self.ones_in_first_row))
                    || (col == 0 && self.ones_in_first_column);
                line[col + 1] = match obstacles.next_if_eq(&&cell) {
                    Some(_) => T::default(),
                    None if preset => T::one(),
                    None => add(&line[col + 1], &line[col]),
                };
                visit(cell, &line[col + 1]);
            }
        }
    }
}

fn marked_board(problem: &Problem, test: &Test, faults: &[Fault]) -> Board {
    let transposed = faults.contains(&Fault::Transposed);
    let marks = test.marks.iter().map(|&mark| if transposed { mark.transposed() } else { mark });
    if problem.layout() != Layout::Horse {
        return Board::new(test.rows, test.cols, marks);
    }
    let remembered = |&(down, right): &(i32, i32)| match (down, right) {
        (0, 0) => !faults.contains(&Fault::HorseSquareFree),
        _ => !faults.contains(&Fault::MissingJump { down, right }),
    };
    let squares = marks.flat_map(|mark| {
        horse::REACH.into_iter().filter(remembered).filter_map(move |offset| mark.shifted(offset))
    });
    Board::new(test.rows, test.cols, squares)
}
