//! Boards that show faults. Obstacles strewn evenly nearly always leave no path, and test little.

use strum::{EnumCount, VariantArray};

use super::rng::SeededRng;
use crate::tasks::grid::problem::horse;
use crate::tasks::grid::{Cell, Layout, Marks, Rules, Test};

/// How a board's obstacles are laid. The random stream depends on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Shape {
    /// As few obstacles as the problem allows.
    Empty,
    /// As many obstacles as allowed, around one free path.
    Crowded,
    LastEdge,
    FirstEdge,
    BlockedGoal,
    BlockedStart,
    /// An open region that the start reaches, and that leads nowhere.
    DeadEnd,
    /// An open region that leads to the goal, and that the start cannot reach.
    DeadStart,
    Sparse,
    /// Obstacles that all lie on one path: the most work for inclusion–exclusion.
    Chain,
    WallWithGap,
    /// Obstacles strewn around one free path.
    Corridor,
    Wall,
    /// Obstacles anywhere, with no path kept free.
    Strewn,
}

impl Shape {
    pub const ALL: [Shape; Shape::COUNT] = *Shape::VARIANTS.first_chunk().unwrap();
}

/// A test of that size and shape, as near to it as the rules allow; the largest board where
/// that size has no test at all.
pub fn draw(rules: &Rules, (rows, cols): (u32, u32), shape: Shape, rng: &mut SeededRng) -> Test {
    let (rows, cols) = rules.nearest_size(rows, cols);
    let marks = match rules.layout {
        Layout::Cell | Layout::Horse => single_mark(rules, rows, cols, shape, rng),
        Layout::Grid | Layout::List => {
            // Drawing half of the boards on their side gives each shape both directions.
            let turned = rng.one_in(2);
            let (rows, cols) = if turned { (cols, rows) } else { (rows, cols) };
            let mut marks = Placer { rows, cols, most: *rules.marks.end(), rng }.obstacles(shape);
            if turned {
                marks.iter_mut().for_each(|mark| *mark = mark.transposed());
            }
            if rules.layout == Layout::List {
                disorder(&mut marks, rules, rng);
            }
            marks
        }
    };
    rules.repair_or_largest(Test { rows, cols, marks })
}

/// Candidates for the one mark, best first: repair keeps the first that the promises allow.
fn single_mark(rules: &Rules, rows: u32, cols: u32, shape: Shape, rng: &mut SeededRng) -> Marks {
    let (area_rows, area_cols) = rules.mark_area(rows, cols);
    let goal = Cell::new(rows - 1, cols - 1);
    let anywhere = Cell::new(rng.below(area_rows), rng.below(area_cols));
    let on_board = Cell::new(rng.below(rows), rng.below(cols));
    let margin = if rules.layout == Layout::Horse { rng.below(3) } else { 0 };
    let (last_row, last_col) = ((area_rows - 1).saturating_sub(margin), area_cols - 1);
    let mut blocker_of = |cell: Cell| match rules.layout {
        Layout::Horse => rng.pick(&horse::controlled(cell).collect::<Vec<_>>()),
        _ => cell,
    };
    let wanted = match shape {
        Shape::BlockedStart => blocker_of(Cell::START),
        Shape::BlockedGoal => blocker_of(goal),
        Shape::Empty => rng.pick(&[Cell::new(0, last_col), Cell::new(area_rows - 1, 0)]),
        Shape::FirstEdge => Cell::new(margin, on_board.col),
        Shape::DeadStart => Cell::new(on_board.row, margin),
        Shape::LastEdge => Cell::new(last_row, anywhere.col),
        Shape::DeadEnd => Cell::new(anywhere.row, last_col.saturating_sub(margin)),
        Shape::Crowded => Cell::new(area_rows - 1, last_col),
        Shape::Strewn | Shape::Wall => anywhere,
        Shape::Sparse | Shape::Corridor | Shape::WallWithGap | Shape::Chain => on_board,
    };
    Marks::from_slice(&[wanted, on_board, anywhere])
}

/// A list may come in any order, and may repeat itself where the problem allows it.
fn disorder(marks: &mut Marks, rules: &Rules, rng: &mut SeededRng) {
    if rules.allows_repeats() && !marks.is_empty() && rng.one_in(3) {
        for _ in 0..rng.spread_over(1..=marks.len() as u32) {
            marks.push(rng.pick(marks));
        }
    }
    // Repair cuts a list that is too long at its end, so that one must not be sorted.
    if marks.len() > *rules.marks.end() as usize || !rng.one_in(4) {
        rng.shuffle(marks);
    } else {
        marks.sort_unstable();
        if rng.one_in(2) {
            marks.reverse();
        }
    }
}

struct Placer<'a> {
    rows: u32,
    cols: u32,
    /// The most obstacles that the problem allows.
    most: u32,
    rng: &'a mut SeededRng,
}

impl Placer<'_> {
    fn obstacles(&mut self, shape: Shape) -> Marks {
        let (rows, cols) = (self.rows, self.cols);
        let cells = u32::try_from(u64::from(rows) * u64::from(cols)).unwrap_or(u32::MAX);
        let room = cells.min(self.most).max(1);
        let goal = Cell::new(rows - 1, cols - 1);
        match shape {
            Shape::Empty => Marks::new(),
            Shape::Sparse => self.around_a_path(1..=room.isqrt()),
            Shape::Corridor => self.around_a_path(1..=room),
            // Draws repeat, so it takes more of them to fill a list.
            Shape::Crowded => self.around_a_path(2 * room..=2 * room),
            Shape::Strewn => self.strew(1..=room.div_ceil(3)),
            Shape::Wall => {
                let row = self.rng.below(rows);
                self.wall(row, cols)
            }
            Shape::WallWithGap => {
                let (row, gap) = (self.rng.below(rows), self.rng.below(cols));
                self.wall(row, gap)
            }
            Shape::DeadEnd => self.wall(rows.saturating_sub(2), 0),
            Shape::DeadStart => self.wall(1, cols - 1),
            Shape::Chain => self.chain(room.min(rows.min(cols))),
            Shape::FirstEdge => self.sparse_with(|col| Cell::new(0, col)),
            Shape::LastEdge => self.sparse_with(|col| Cell::new(goal.row, col)),
            Shape::BlockedStart => self.sparse_with(|_| Cell::START),
            Shape::BlockedGoal => self.sparse_with(|_| goal),
        }
    }

    fn strew(&mut self, draws: std::ops::RangeInclusive<u32>) -> Marks {
        let draws = self.rng.spread_over(draws);
        let anywhere = |_| Cell::new(self.rng.below(self.rows), self.rng.below(self.cols));
        (0..draws).map(anywhere).collect()
    }

    fn around_a_path(&mut self, draws: std::ops::RangeInclusive<u32>) -> Marks {
        // The path enters row `r` at `turns[r]`, and leaves it at `turns[r + 1]`.
        let mut turns: Vec<u32> = (1..self.rows).map(|_| self.rng.below(self.cols)).collect();
        turns.extend([0, self.cols - 1]);
        turns.sort_unstable();
        let mut marks = self.strew(draws);
        marks.retain(|mark| {
            !(turns[mark.row as usize]..=turns[mark.row as usize + 1]).contains(&mark.col)
        });
        marks
    }

    fn wall(&self, row: u32, gap: u32) -> Marks {
        let cols = (0..self.cols).filter(|&col| col != gap).take(self.most as usize);
        cols.map(|col| Cell::new(row, col)).collect()
    }

    fn chain(&self, links: u32) -> Marks {
        let along = |side: u32, link: u32| u64::from(side) * u64::from(link) / u64::from(links + 1);
        let at = |link| Cell::new(along(self.rows, link) as u32, along(self.cols, link) as u32);
        let ends = [Cell::START, Cell::new(self.rows - 1, self.cols - 1)];
        (1..=links).map(at).filter(|cell| !ends.contains(cell)).collect()
    }

    fn sparse_with(&mut self, in_column: impl Fn(u32) -> Cell) -> Marks {
        let mut marks = self.around_a_path(0..=2);
        marks.insert(0, in_column(self.rng.below(self.cols)));
        marks
    }
}
