//! The whole of a large board scaled down, for a picture that shows only parts of it.

use itertools::Itertools;

use super::Figure;
use crate::support::drawing::{Drawing, Rect};

/// Patches along the longer side.
const PATCHES: usize = 64;
/// The shorter side is stretched to at least this many, so that a thin board is no mere line.
const FEWEST_PATCHES: usize = 4;
const PATCH: i32 = 5;

/// The board as patches, each with a dot that grows with its number of obstacles.
/// `None` where the figure already shows every blocked cell.
pub fn of(figure: &Figure) -> Option<Drawing> {
    let board = &figure.board;
    if figure.horse.is_some() || figure.blocked_cells_shown() == board.blocked().len() {
        return None;
    }
    let longer = board.rows().max(board.cols());
    let patches = |side: usize| (side * PATCHES / longer).max(FEWEST_PATCHES).min(side);
    let (rows, cols) = (patches(board.rows()), patches(board.cols()));
    let patch = |(row, col)| row * rows / board.rows() * cols + col * cols / board.cols();
    let area = |patch: usize| {
        let (x, y) = ((patch % cols) as i32 * PATCH, (patch / cols) as i32 * PATCH);
        Rect { x, y, width: PATCH, height: PATCH }
    };
    let (width, height) = (cols as i32 * PATCH, rows as i32 * PATCH);
    let mut drawing = Drawing::sized(width, height);
    drawing.rect("free", Rect { x: 0, y: 0, width, height });

    // The shown patches' outlines lie under their fill, which leaves one around each group.
    let shown = figure.squares.keys().map(|&(row, col)| patch((row as usize, col as usize)));
    let shown: String = shown.sorted().dedup().map(|at| area(at).outline()).collect();
    drawing.path("window", shown.clone());
    drawing.path("paper", shown);

    let mut blocked = vec![0; rows * cols];
    board.obstacles().for_each(|cell| blocked[patch(cell)] += 1);
    let fullest: u32 = *blocked.iter().max()?;
    let dots = blocked.iter().positions(|&count| count > 0).map(|at| {
        let side = 1 + (blocked[at] * (PATCH as u32 - 2)).div_ceil(fullest) as i32;
        Rect::around(area(at).centre(), side, side).outline()
    });
    drawing.path("shade", dots.collect());
    Some(drawing.with_margin(PATCH))
}
