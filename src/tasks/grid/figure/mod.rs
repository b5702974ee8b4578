//! A board as a figure: what each shown square holds, in a terminal or in a picture.
//!
//! Its sentences come from `report::caption`.

mod blame;
mod counts;
mod formula;
pub mod heat;
mod overview;
pub mod picture;
pub mod text;
mod window;

use std::collections::{BTreeMap, BTreeSet};

use itertools::iproduct;
use num_bigint::BigInt;
use strum::{IntoStaticStr, VariantArray};

pub use blame::{Blame, Observed};
pub use counts::{MOST_DIGITS, shortened};
pub use formula::{Binomial, WorkedFormula};
pub use window::Viewport;
use window::{Axis, Slot};

use crate::support::drawing::Drawing;
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Board, Case, Cell, Layout, Problem, Test};

const MOST_TESTS_IN_A_FINDING: usize = 4;

/// A row and a column from zero. A horse's jumps may land above or left of the board.
type Spot = (i64, i64);

/// The shown part of a board, with its counts and what is wrong with them.
pub struct Figure {
    /// The judge's number for the first row and column.
    origin: u32,
    rows: Axis,
    cols: Axis,
    squares: BTreeMap<Spot, Square>,
    pub overview: Option<Drawing>,
    pub board: Board,
    pub horse: Option<Cell>,
    /// What the counts are reduced by.
    pub modulus: Option<u64>,
    pub blame: Blame,
    /// For a board with one obstacle.
    pub formula: Option<WorkedFormula>,
}

struct Square {
    count: Option<String>,
    /// What stands in place of a count. An empty square off the board has neither.
    occupant: Option<Symbol>,
    /// What stands here in the faulty table, or what was printed for the goal.
    wrong: Option<String>,
    /// All that is drawn here, the occupant included.
    symbols: Vec<Symbol>,
}

/// What a legend may have to explain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Symbol {
    Start,
    Goal,
    Obstacle,
    Horse,
    Controlled,
    /// Free, with a count that no solver can afford.
    Unknown,
    Wrong,
    FirstDifference,
    Path,
}

/// The words that go with a figure.
#[derive(Default)]
pub struct Caption {
    pub title: Option<String>,
    pub legend: Vec<(Symbol, String)>,
    pub sentences: Vec<String>,
    /// A heading and its lines, which are not wrapped.
    pub formula: Option<(String, Vec<String>)>,
}

/// The figures of the first tests of a failing input.
pub fn illustrate(
    problem: &Problem,
    case: &Case,
    observed: &Observed,
    viewport: Viewport,
) -> Vec<Figure> {
    let figure =
        |(at, test)| Figure::new(problem, test, Blame::new(problem, case, observed, at), viewport);
    case.tests.iter().take(MOST_TESTS_IN_A_FINDING).enumerate().map(figure).collect()
}

impl Figure {
    pub fn new(problem: &Problem, test: &Test, blame: Blame, viewport: Viewport) -> Figure {
        let board = problem.board(test);
        let horse = test.marks.first().copied().filter(|_| problem.layout() == Layout::Horse);
        let viewport = if counts::is_costly(&board) { viewport.narrowed() } else { viewport };
        let fault = blame.first_difference.as_ref().map(|first| first.cell);
        let focus = fault.or(obstacle_near_centre(&board).filter(|_| horse.is_none()));
        let axis =
            |side, of: fn(Cell) -> u32, most| Axis::new(side, focus.map(of), horse.map(of), most);
        let mut figure = Figure {
            origin: problem.origin(),
            rows: axis(test.rows, |cell| cell.row, viewport.lines),
            cols: axis(test.cols, |cell| cell.col, viewport.lines),
            squares: BTreeMap::new(),
            overview: None,
            modulus: problem.modulus().filter(|_| blame.right_model.faults().is_empty()),
            formula: WorkedFormula::of(&board, problem.modulus()).filter(|_| horse.is_none()),
            board,
            horse,
            blame,
        };
        figure.fill(problem, test);
        figure.fit_width(viewport);
        figure.overview = viewport.is_picture.then(|| overview::of(&figure)).flatten();
        figure
    }

    fn fill(&mut self, problem: &Problem, test: &Test) {
        let (rows, cols) = (self.rows.on_board(), self.cols.on_board());
        let right = counts::right(problem, test, &self.blame.right_model, &rows, &cols);
        let wrong = self.blame.wrong_entries(problem, test, &right);
        let first_difference = self.blame.first_difference.as_ref().map(|first| first.cell);
        for spot in iproduct!(self.rows.lines(), self.cols.lines()) {
            let (cell, occupant) = (self.cell(spot), self.occupant(spot, &right));
            let count = cell.filter(|_| occupant.is_none()).map(|cell| shortened(&right[&cell]));
            let wrong = cell.and_then(|cell| wrong.get(&cell).cloned());
            let applies = |symbol: &Symbol| match (symbol, cell) {
                (Symbol::Start, Some(cell)) => cell == Cell::START,
                (Symbol::Goal, Some(cell)) => cell == self.board.goal(),
                (Symbol::Wrong, _) => wrong.is_some(),
                (Symbol::FirstDifference, Some(_)) => cell == first_difference,
                (Symbol::Path, Some(cell)) => self.blame.path.binary_search(&cell).is_ok(),
                _ => occupant == Some(*symbol),
            };
            let symbols = Symbol::VARIANTS.iter().copied().filter(applies).collect();
            self.squares.insert(spot, Square { count, occupant, wrong, symbols });
        }
    }

    fn occupant(&self, spot: Spot, counts: &BTreeMap<Cell, BigInt>) -> Option<Symbol> {
        let from_horse = (self.horse)
            .map(|horse| (spot.0 - i64::from(horse.row), spot.1 - i64::from(horse.col)))
            .map(|(down, right)| (down as i32, right as i32));
        match from_horse {
            Some((0, 0)) => Some(Symbol::Horse),
            Some(jump) if horse::REACH.contains(&jump) => Some(Symbol::Controlled),
            _ if self.board.blocks(self.cell(spot)?) => Some(Symbol::Obstacle),
            _ => (!counts.contains_key(&self.cell(spot)?)).then_some(Symbol::Unknown),
        }
    }

    /// Long counts leave room for fewer columns.
    fn fit_width(&mut self, viewport: Viewport) {
        let width = if viewport.is_picture { picture::width } else { text::width };
        while width(self) > viewport.width && self.cols.drop_least_wanted() {}
        let shown: BTreeSet<i64> = self.cols.lines().collect();
        self.squares.retain(|(_, col), _| shown.contains(col));
    }

    fn cell(&self, (row, col): Spot) -> Option<Cell> {
        (self.rows.is_on_board(row) && self.cols.is_on_board(col))
            .then(|| Cell::new(row as u32, col as u32))
    }

    fn column(&self, col: i64) -> impl Iterator<Item = &Square> {
        self.rows.lines().map(move |row| &self.squares[&(row, col)])
    }

    /// A row's or a column's number, as the judge counts.
    fn label(&self, line: i64) -> String {
        (line + i64::from(self.origin)).to_string()
    }

    /// `(row, column)`, as the judge counts.
    pub fn coordinates(&self, cell: Cell) -> String {
        format!("({}, {})", cell.row + self.origin, cell.col + self.origin)
    }

    /// How many of the board's rows, and of its columns, are shown.
    pub fn lines_shown(&self) -> (usize, usize) {
        (self.rows.on_board().len(), self.cols.on_board().len())
    }

    pub fn blocked_cells_shown(&self) -> usize {
        let cells = self.squares.keys().filter_map(|&spot| self.cell(spot));
        cells.filter(|&cell| self.board.blocks(cell)).count()
    }

    pub fn has_shortened_counts(&self) -> bool {
        let numbers = self.squares.values().flat_map(|at| [&at.count, &at.wrong]);
        numbers.flatten().any(|number| number.contains('e'))
    }

    pub fn symbols(&self) -> BTreeSet<Symbol> {
        self.squares.values().flat_map(|square| &square.symbols).copied().collect()
    }
}

/// Between the start and the goal, a cropped figure shows what an obstacle does to the counts.
fn obstacle_near_centre(board: &Board) -> Option<Cell> {
    let goal = board.goal();
    let distance = |cell: &Cell| cell.row.abs_diff(goal.row / 2) + cell.col.abs_diff(goal.col / 2);
    board.blocked().iter().copied().min_by_key(distance)
}
