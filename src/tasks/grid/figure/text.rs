//! A figure as plain ASCII, which lines up in any terminal.

use itertools::{Itertools, chain};

use super::{Axis, Caption, Figure, Slot, Square, Symbol};

const SPACING: usize = 2;
const CAPTION_WIDTH: usize = 84;

/// A row or a column of the text.
#[derive(Clone, Copy)]
enum Track {
    Slot(Slot),
    /// The edge of the board.
    Edge,
}

pub fn render(figure: &Figure, caption: &Caption) -> String {
    let legend = caption.legend.iter().map(|(symbol, means)| format!("{} {means}", glyph(*symbol)));
    let mut lines: Vec<String> = caption.title.iter().cloned().collect();
    lines.extend(grid(figure));
    lines.extend(wrapped(legend, "   ", CAPTION_WIDTH));
    lines.extend(paragraph(&caption.sentences, CAPTION_WIDTH));
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

pub(super) fn column_width(figure: &Figure, col: i64) -> usize {
    let entries = figure.column(col).map(entry).chain([figure.label(col)]);
    SPACING + entries.map(|entry| entry.len()).max().unwrap_or(0)
}

pub(super) fn paragraph(sentences: &[String], width: usize) -> Vec<String> {
    // Coordinates stay on one line.
    let text = sentences.join(" ");
    let mut in_brackets = false;
    let words = text.split(|letter| {
        in_brackets = (in_brackets || letter == '(') && letter != ')';
        letter == ' ' && !in_brackets
    });
    wrapped(words.map(str::to_owned), " ", width)
}

fn wrapped(pieces: impl Iterator<Item = String>, separator: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces.filter(|piece| !piece.is_empty()) {
        let needed = separator.len() + piece.chars().count();
        match lines.last_mut() {
            Some(line) if line.chars().count() + needed <= width => {
                line.extend([separator, &piece]);
            }
            _ => lines.push(piece),
        }
    }
    lines
}

pub fn glyph(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Start => "S",
        Symbol::Goal => "G",
        Symbol::Obstacle => "#",
        Symbol::Horse => "H",
        Symbol::Controlled => "x",
        Symbol::Unknown => "?",
        Symbol::Wrong => "[n]",
        Symbol::FirstDifference => "!",
        Symbol::Path => "*",
    }
}

fn entry(square: &Square) -> String {
    let ends = square.end_letters();
    format!(
        "{}{ends}{}{}{}{}",
        square.glyph(Symbol::Path),
        if ends.is_empty() { "" } else { ":" },
        square.count.as_deref().or(square.occupant.map(glyph)).unwrap_or("."),
        square.wrong.as_ref().map(|wrong| format!("[{wrong}]")).unwrap_or_default(),
        square.glyph(Symbol::FirstDifference),
    )
}

fn tracks(axis: &Axis) -> Vec<Track> {
    let with_edges = |slot| {
        let before = (slot == Slot::Line(0)).then_some(Track::Edge);
        let after = (slot == Slot::Line(axis.last_on_board())).then_some(Track::Edge);
        [before, Some(Track::Slot(slot)), after]
    };
    axis.slots().into_iter().flat_map(with_edges).flatten().collect()
}

fn grid(figure: &Figure) -> Vec<String> {
    let (rows, cols) = (tracks(&figure.rows), tracks(&figure.cols));
    let label = |track| match track {
        Track::Slot(Slot::Line(line)) => figure.label(line),
        _ => String::new(),
    };
    let margin = rows.iter().map(|&row| label(row).len()).max().unwrap_or(0);
    let labels = chain([String::new()], rows.iter().map(|&row| label(row)));
    let mut lines = labels.map(|label| padded(&label, margin + 1)).collect_vec();
    for &col in &cols {
        let width = match col {
            Track::Slot(Slot::Line(col)) => column_width(figure, col),
            Track::Slot(Slot::Gap(_)) => SPACING + "...".len(),
            Track::Edge => 1,
        };
        lines[0] += &padded(&label(col), width);
        for (line, &row) in lines[1..].iter_mut().zip(&rows) {
            *line += &crossing(figure, row, col, width);
        }
    }
    lines
}

fn crossing(figure: &Figure, row: Track, col: Track, width: usize) -> String {
    let edge = |axis: &Axis, (Slot::Line(line) | Slot::Gap(line)), stroke: &str| {
        if axis.is_on_board(line) { stroke } else { " " }.repeat(width)
    };
    match (row, col) {
        (Track::Edge, Track::Edge) => "+".to_owned(),
        (Track::Edge, Track::Slot(col)) => edge(&figure.cols, col, "-"),
        (Track::Slot(row), Track::Edge) => edge(&figure.rows, row, "|"),
        (Track::Slot(row), Track::Slot(col)) => match (row, col) {
            (Slot::Line(row), Slot::Line(col)) => {
                padded(&entry(&figure.squares[&(row, col)]), width)
            }
            (Slot::Line(_), Slot::Gap(_)) => padded("...", width),
            (Slot::Gap(_), Slot::Line(_)) => padded(":", width),
            (Slot::Gap(_), Slot::Gap(_)) => padded("", width),
        },
    }
}

/// Aligned to the right, with a space after it.
fn padded(text: &str, width: usize) -> String {
    format!("{text:>0$} ", width - 1)
}
