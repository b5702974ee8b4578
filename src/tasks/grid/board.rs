//! A size and its blocked cells, stored sparsely enough for 1e5 × 1e5.

use smallvec::SmallVec;

/// A row and a column, counted from zero. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u32,
    pub col: u32,
}

impl Cell {
    pub const START: Cell = Cell::new(0, 0);

    pub const fn new(row: u32, col: u32) -> Cell {
        Cell { row, col }
    }

    pub fn transposed(self) -> Cell {
        Cell::new(self.col, self.row)
    }

    /// The cell that many rows and columns away, unless it would lie above or left of the start.
    pub fn shifted(self, (down, right): (i32, i32)) -> Option<Cell> {
        Some(Cell::new(self.row.checked_add_signed(down)?, self.col.checked_add_signed(right)?))
    }
}

/// A board on which paths run from the top-left cell to the bottom-right one.
///
/// Rows and columns are counted from zero, whatever the judge's own coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u32,
    cols: u32,
    /// On the board, sorted and distinct. A horse's nine squares need no allocation.
    blocked: SmallVec<[Cell; 10]>,
}

impl Board {
    /// Cells may come in any order, repeat, or lie off the board.
    pub(crate) fn new(rows: u32, cols: u32, cells: impl IntoIterator<Item = Cell>) -> Board {
        debug_assert!(rows > 0 && cols > 0);
        let mut blocked = SmallVec::new();
        for cell in cells {
            if cell.row < rows && cell.col < cols {
                blocked.push(cell);
            }
        }
        if !blocked.is_sorted_by(|a, b| a < b) {
            blocked.sort_unstable();
            blocked.dedup();
        }
        Board { rows, cols, blocked }
    }

    /// The number of rows: at least 1.
    pub fn rows(&self) -> usize {
        self.rows as usize
    }

    /// The number of columns: at least 1.
    pub fn cols(&self) -> usize {
        self.cols as usize
    }

    /// Whether that cell holds an obstacle. A cell off the board holds none.
    pub fn is_blocked(&self, row: usize, col: usize) -> bool {
        row < self.rows() && col < self.cols() && self.blocks(Cell::new(row as u32, col as u32))
    }

    /// The row and column of every obstacle, once each, in reading order.
    pub fn obstacles(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.blocked.iter().map(|cell| (cell.row as usize, cell.col as usize))
    }

    pub(crate) fn blocked(&self) -> &[Cell] {
        &self.blocked
    }

    pub(crate) fn blocks(&self, cell: Cell) -> bool {
        self.blocked.binary_search(&cell).is_ok()
    }

    pub(crate) fn goal(&self) -> Cell {
        Cell::new(self.rows - 1, self.cols - 1)
    }

    pub(crate) fn cells(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    pub(crate) fn without(&self, cell: Cell) -> Board {
        let mut freed = self.clone();
        freed.blocked.retain(|other| *other != cell);
        freed
    }

    /// One flag a cell in reading order, true where blocked. Only for boards that fit in memory.
    pub(crate) fn mask(&self) -> Vec<bool> {
        let mut mask = vec![false; self.rows() * self.cols()];
        for (row, col) in self.obstacles() {
            mask[row * self.cols() + col] = true;
        }
        mask
    }
}
