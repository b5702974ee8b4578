//! Paragraphs and tables for a terminal.

use std::ops::Range;

use comfy_table::{CellAlignment, Table, presets};

use crate::wording::{SCREEN_WIDTH, wrap};

/// A table's headings are one message.
pub const BETWEEN_HEADINGS: &str = " | ";

/// How much a terminal is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// What failed, why, one next step, and whatever limits the claim.
    Brief,
    /// For `-v`: also the evidence, boards, seeds and routine notes.
    Full,
}

pub fn paragraph(text: &str) -> String {
    wrap(text, SCREEN_WIDTH).into_iter().map(|line| line + "\n").collect()
}

/// The columns in `counts` are aligned to the right.
pub fn table(
    headings: &str,
    counts: Range<usize>,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings.split(BETWEEN_HEADINGS)).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_padding((0, 2));
        if counts.contains(&column.index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}
