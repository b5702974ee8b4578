//! How many paths go through each cell, for making boards with a wanted count.

use super::Cell;

/// The paths from the start to each cell, and from each cell to the goal. Counts stop at 2^128.
pub struct Paths {
    cols: usize,
    from_start: Vec<u128>,
    /// In reverse reading order.
    to_goal: Vec<u128>,
}

impl Paths {
    pub fn on(rows: u32, cols: u32, obstacles: &[Cell]) -> Paths {
        let cols = cols as usize;
        let mut free = vec![true; rows as usize * cols];
        obstacles.iter().for_each(|it| free[it.row as usize * cols + it.col as usize] = false);
        let table = |free: &[bool]| {
            let mut counts = vec![0; free.len()];
            for (row, line) in free.chunks(cols).enumerate() {
                let mut left = u128::from(row == 0);
                for (col, &is_free) in line.iter().enumerate() {
                    let above = if row > 0 { counts[(row - 1) * cols + col] } else { 0 };
                    left = if is_free { left.saturating_add(above) } else { 0 };
                    counts[row * cols + col] = left;
                }
            }
            counts
        };
        let from_start = table(&free);
        free.reverse();
        Paths { cols, from_start, to_goal: table(&free) }
    }

    pub fn total(&self) -> u128 {
        self.from_start[self.from_start.len() - 1]
    }

    pub fn through_each_cell(&self) -> impl Iterator<Item = (u128, Cell)> {
        let cell = |at: usize| Cell::new((at / self.cols) as u32, (at % self.cols) as u32);
        let halves = self.from_start.iter().zip(self.to_goal.iter().rev());
        halves
            .enumerate()
            .map(move |(at, (before, after))| (before.saturating_mul(*after), cell(at)))
    }
}
