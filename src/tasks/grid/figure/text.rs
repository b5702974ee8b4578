//! A figure as text that needs no legend: what is not a count or a wall is a word.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::{Axis, Figure, Slot, Square, Symbol};
use crate::wording::{Lang, say};

const SPACING: usize = 2;
const WALL: &str = "###";

/// A row or a column of the text.
#[derive(Clone, Copy)]
enum Track {
    Slot(Slot),
    /// The edge of the board.
    Edge,
    /// Under a row, what the program gets wrong in it.
    Wrong(i64),
}

pub fn render(figure: &Figure, lang: Lang) -> Vec<String> {
    let has_wrong =
        |row| figure.cols.lines().any(|col| figure.squares[&(row, col)].wrong.is_some());
    let (rows, cols) = (tracks(&figure.rows, has_wrong), tracks(&figure.cols, |_| false));
    let label = |track| match track {
        Track::Slot(Slot::Line(line)) => figure.label(line),
        _ => String::new(),
    };
    let labels = [String::new()].into_iter().chain(rows.iter().map(|&row| label(row)));
    let mut lines = aligned(labels.collect(), 0).collect_vec();
    for &col in &cols {
        let entries = rows.iter().map(|&row| crossing(figure, row, col, lang));
        let entries = [label(col)].into_iter().chain(entries).collect();
        let column = match col {
            Track::Slot(_) => aligned(entries, SPACING - 1).collect(),
            _ => entries,
        };
        let width = column.iter().map(|entry| entry.width()).max().unwrap_or(0);
        let is_across = matches!(col, Track::Slot(Slot::Line(it) | Slot::Gap(it)) if figure.cols.is_on_board(it));
        let rows = [None].into_iter().chain(rows.iter().map(Some));
        for ((line, entry), row) in lines.iter_mut().zip(column).zip(rows) {
            *line += &match row {
                Some(Track::Edge) if is_across => "-".repeat(width),
                _ if entry.is_empty() => " ".repeat(width),
                _ => entry,
            };
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

/// The English words are the wider ones.
pub(super) fn width(figure: &Figure) -> usize {
    render(figure, Lang::En).iter().map(|line| line.width()).max().unwrap_or(0)
}

/// To the right, with a space after each.
fn aligned(entries: Vec<String>, margin: usize) -> impl Iterator<Item = String> {
    let width = margin + entries.iter().map(|entry| entry.width()).max().unwrap_or(0);
    entries.into_iter().map(move |entry| format!("{}{entry} ", " ".repeat(width - entry.width())))
}

fn tracks(axis: &Axis, has_wrong: impl Fn(i64) -> bool) -> Vec<Track> {
    let with_extras = |slot| {
        let Slot::Line(line) = slot else { return [None, Some(Track::Slot(slot)), None, None] };
        let before = (line == 0).then_some(Track::Edge);
        let after = (line == axis.last_on_board()).then_some(Track::Edge);
        [before, Some(Track::Slot(slot)), has_wrong(line).then_some(Track::Wrong(line)), after]
    };
    axis.slots().into_iter().flat_map(with_extras).flatten().collect()
}

fn crossing(figure: &Figure, row: Track, col: Track, lang: Lang) -> String {
    use Slot::{Gap, Line};
    let sign = match (row, col) {
        (Track::Slot(Line(row)), Track::Slot(Line(col))) => {
            return entry(&figure.squares[&(row, col)], lang);
        }
        (Track::Wrong(row), Track::Slot(Line(col))) => {
            return match (&figure.squares[&(row, col)].wrong, &figure.blame.first_difference) {
                (Some(number), Some(_)) => say!(lang, "square-gets", number),
                (Some(number), None) => say!(lang, "square-prints", number),
                (None, _) => String::new(),
            };
        }
        (Track::Edge, Track::Edge) => "+",
        (Track::Slot(Line(row) | Gap(row)) | Track::Wrong(row), Track::Edge)
            if figure.rows.is_on_board(row) =>
        {
            "|"
        }
        (Track::Slot(Line(_)), Track::Slot(Gap(_))) => "...",
        (Track::Slot(Gap(_)), Track::Slot(Line(_))) => ":",
        _ => "",
    };
    sign.to_owned()
}

fn entry(square: &Square, lang: Lang) -> String {
    let ends = [Symbol::Start, Symbol::Goal].into_iter().filter(|it| square.symbols.contains(it));
    let content = match (&square.count, square.occupant) {
        (Some(count), _) => count.clone(),
        (_, Some(Symbol::Horse)) => lang.named("legend", Symbol::Horse.into()),
        (_, Some(Symbol::Unknown)) => "?".to_owned(),
        (_, Some(_)) => WALL.to_owned(),
        (_, None) => ".".to_owned(),
    };
    ends.map(|end| lang.named("legend", end.into())).chain([content]).join(" ")
}
