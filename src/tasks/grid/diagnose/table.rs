//! The DP table of a program with given faults. It shares no counting code with the sound solvers.

use num_bigint::{BigInt, BigUint};
use num_traits::{FromPrimitive, One};

use super::seen::seen_board;
use super::{Fault, Width};
use crate::tasks::grid::{Board, Cell, Problem, Test};

/// No modelled step goes further down than this.
const LONGEST_STEP: usize = 2;

/// The board as a faulty program sees it, and how that program fills in its table.
pub struct View<'a> {
    pub board: Board,
    /// Whether the program marked the goal as blocked, even if it then counts it.
    pub goal_marked: bool,
    /// Whether it prints an entry that it never filled in.
    pub misses_goal: bool,
    pub numbers: Numbers,
    rule: Rule<'a>,
}

/// How an entry follows from earlier ones. The default is the right way.
#[derive(Default, PartialEq)]
struct Rule<'a> {
    ones_in_first_row: bool,
    ones_in_first_column: bool,
    steps: Option<&'a [(u8, u8)]>,
    obstacle_copies_above: bool,
    obstacle_copies_left: bool,
    blocks_row: bool,
    blocks_column: bool,
    blocks_onwards: bool,
    sums_start: bool,
}

/// What a program counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Exact,
    Modulo(u64),
    /// The remainder by the first, plus the second.
    Unbracketed(u64, u64),
    Wrapping(Width),
    Single,
    Double,
}

/// A modulus as it is usually written: a power of ten, and a little more.
pub fn as_a_sum(modulus: u64) -> Option<(u64, u64)> {
    let power = 10u64.pow(modulus.ilog10());
    (power >= 1000 && (1..100).contains(&(modulus - power))).then_some((power, modulus - power))
}

impl<'a> View<'a> {
    pub fn new(problem: &Problem, test: &Test, faults: &'a [Fault]) -> View<'a> {
        let seen = seen_board(problem, test, faults);
        let misses_goal = seen.is_none();
        let board = seen.unwrap_or_else(|| Board::new(1, 1, []));
        let mut view = View {
            goal_marked: board.blocks(board.goal()),
            misses_goal,
            board,
            numbers: problem.modulus().map_or(Numbers::Exact, Numbers::Modulo),
            rule: Rule::default(),
        };
        for fault in faults {
            view.apply(fault, problem);
        }
        view
    }

    fn apply(&mut self, fault: &'a Fault, problem: &Problem) {
        let (board, rule) = (&mut self.board, &mut self.rule);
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
                (rule.ones_in_first_row, rule.ones_in_first_column) = (row, column);
                let filled = |cell: &Cell| (row && cell.row == 0) || (column && cell.col == 0);
                let kept = board.blocked().iter().filter(|cell| !(obstacles_too && filled(cell)));
                *board = Board::new(board.rows() as u32, board.cols() as u32, kept.copied());
            }
            Fault::Steps { ref steps } => rule.steps = Some(steps),
            Fault::ObstacleNotCleared { from_above } => {
                (rule.obstacle_copies_above, rule.obstacle_copies_left) = (from_above, !from_above);
            }
            Fault::LineBlocked { row, column, onwards } => {
                (rule.blocks_row, rule.blocks_column, rule.blocks_onwards) = (row, column, onwards);
            }
            Fault::UnbracketedModulus { every_sum, start_too } => {
                let sum = problem.modulus().and_then(as_a_sum).filter(|_| every_sum);
                self.numbers =
                    sum.map_or(Numbers::Exact, |(power, more)| Numbers::Unbracketed(power, more));
                rule.sums_start = start_too;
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

    /// Whether the table counts the paths of `board`, and nothing else.
    pub fn counts_paths(&self) -> bool {
        !self.misses_goal && self.rule == Rule::default()
    }

    /// Calls `visit` with each cell's entry, in reading order, for the cells that `wanted` picks.
    pub fn entries(&self, wanted: impl Fn(Cell) -> bool, mut visit: impl FnMut(Cell, BigInt)) {
        let mut report = |cell, entry: &dyn Fn() -> BigInt| {
            if wanted(cell) {
                visit(cell, entry());
            }
        };
        let whole = |number: f64| BigInt::from_f64(number).unwrap_or_default();
        let wrapping = |a: &u128, b: &u128| a.wrapping_add(*b);
        // Further steps make more paths.
        let span_in_128_bits = if self.rule.steps.is_some() { 80 } else { 128 };
        match self.numbers {
            Numbers::Exact if self.board.rows() + self.board.cols() <= span_in_128_bits => {
                self.fill(wrapping, |cell, &n| report(cell, &|| n.into()));
            }
            Numbers::Exact => {
                self.fill(|a: &BigUint, b| a + b, |cell, n| report(cell, &|| n.clone().into()));
            }
            Numbers::Modulo(modulus) => {
                let add = |a: &u64, b: &u64| (a + b).checked_sub(modulus).unwrap_or(a + b);
                self.fill(add, |cell, &n| report(cell, &|| n.into()));
            }
            Numbers::Unbracketed(power, more) => {
                self.fill(
                    |a: &u64, b| (a + b) % power + more,
                    |cell, &n| report(cell, &|| n.into()),
                );
            }
            Numbers::Wrapping(width) => {
                self.fill(wrapping, |cell, &n| report(cell, &|| width.wrap(n)));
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
        let (rule, cols) = (&self.rule, self.board.cols());
        let start = if rule.sums_start { add(&T::one(), &T::default()) } else { T::one() };
        let mut closed_columns = vec![false; cols];
        if rule.blocks_column && !rule.blocks_onwards {
            self.board.obstacles().for_each(|(_, col)| closed_columns[col] = true);
        }
        let mut obstacles = self.board.blocked().iter().peekable();
        // One spare entry on the left stands for the cells off the board.
        let mut line = vec![T::default(); cols + 1];
        // The nearest first. Only other steps than the right ones need them.
        let mut earlier_lines: Vec<Vec<T>> = Vec::new();
        for row in 0..self.board.rows() as u32 {
            let has_obstacle = obstacles.peek().is_some_and(|cell| cell.row == row);
            let mut closed_row = rule.blocks_row && !rule.blocks_onwards && has_obstacle;
            for col in 0..cols {
                let cell = Cell::new(row, col as u32);
                let is_obstacle = obstacles.next_if_eq(&&cell).is_some();
                closed_row |= is_obstacle && rule.blocks_row;
                closed_columns[col] |= is_obstacle && rule.blocks_column;
                let preset =
                    (row == 0 && rule.ones_in_first_row) || (col == 0 && rule.ones_in_first_column);
                line[col + 1] = match rule.steps {
                    // One rolling line starts out with the start's 1 in it.
                    _ if is_obstacle
                        && cell == Cell::START
                        && (rule.obstacle_copies_above || rule.obstacle_copies_left) =>
                    {
                        T::one()
                    }
                    _ if is_obstacle && rule.obstacle_copies_above => line[col + 1].clone(),
                    _ if is_obstacle && rule.obstacle_copies_left => line[col].clone(),
                    _ if is_obstacle || closed_row || closed_columns[col] => T::default(),
                    _ if cell == Cell::START => start.clone(),
                    _ if preset => T::one(),
                    None => add(&line[col + 1], &line[col]),
                    Some(steps) => {
                        let source = |&(down, right): &(u8, u8)| {
                            let line = match usize::from(down).checked_sub(1) {
                                Some(above) => earlier_lines.get(above)?,
                                None => &line,
                            };
                            line.get((col + 1).checked_sub(right.into())?)
                        };
                        steps.iter().filter_map(source).fold(T::default(), |sum, it| add(&sum, it))
                    }
                };
                visit(cell, &line[col + 1]);
            }
            if rule.steps.is_some() {
                earlier_lines.insert(0, line.clone());
                earlier_lines.truncate(LONGEST_STEP);
            }
        }
    }
}
