//! The whole of a large board scaled down, for a picture that shows only parts of it.

use super::Figure;
use super::drawing::{Drawing, Rect};

/// Patches along the longer side.
const PATCHES: u64 = 64;
/// The shorter side is stretched to at least this many, so that a thin board is no mere line.
const FEWEST_PATCHES: u64 = 4;
const PATCH: i32 = 5;

/// A board as patches, each with its number of obstacles.
pub struct Overview {
    rows: usize,
    cols: usize,
    /// Blocked cells in each patch, in reading order.
    blocked: Vec<u32>,
    /// The patches that the figure shows a part of.
    shown: Vec<(usize, usize)>,
}

impl Overview {
    /// `None` where the figure already shows every blocked cell.
    pub fn of(figure: &Figure) -> Option<Overview> {
        let board = &figure.board;
        if figure.horse.is_some() || figure.blocked_cells_shown() == board.blocked().len() {
            return None;
        }
        let longer = board.rows().max(board.cols()) as u64;
        let patches = |side: usize| {
            (side as u64 * PATCHES / longer).max(FEWEST_PATCHES).min(side as u64) as usize
        };
        let (rows, cols) = (patches(board.rows()), patches(board.cols()));
        let patch = |(row, col)| (row * rows / board.rows(), col * cols / board.cols());
        let mut blocked = vec![0; rows * cols];
        for (row, col) in board.obstacles().map(patch) {
            blocked[row * cols + col] += 1;
        }
        let cells = figure.squares.keys().map(|&(row, col)| (row as usize, col as usize));
        let mut shown: Vec<_> = cells.map(patch).collect();
        shown.sort_unstable();
        shown.dedup();
        Some(Overview { rows, cols, blocked, shown })
    }

    pub fn render(&self) -> Drawing {
        let (width, height) = (self.cols as i32 * PATCH, self.rows as i32 * PATCH);
        let area = |(row, col): (usize, usize)| Rect {
            x: col as i32 * PATCH,
            y: row as i32 * PATCH,
            width: PATCH,
            height: PATCH,
        };
        let mut drawing = Drawing::sized(width, height);
        drawing.rect("free", Rect { x: 0, y: 0, width, height });
        // The patches' outlines lie under their fill, which leaves one outline around each group.
        let shown: String = self.shown.iter().map(|&at| area(at).outline()).collect();
        drawing.path("window", shown.clone());
        drawing.path("paper", shown);
        let fullest = self.blocked.iter().copied().max().unwrap_or(0);
        let dots =
            self.blocked.iter().zip(0..).filter(|(count, _)| **count > 0).map(|(&count, at)| {
                let side = 1 + (count * (PATCH as u32 - 2)).div_ceil(fullest) as i32;
                Rect::around(area((at / self.cols, at % self.cols)).centre(), side, side).outline()
            });
        drawing.path("shade", dots.collect());
        drawing.with_margin(PATCH)
    }
}
