//! A figure as a picture. Every mark differs in shape as well as in colour.

use itertools::iproduct;

use super::{Axis, Caption, Figure, Slot, Spot, Square, Symbol};
use crate::support::drawing::{Drawing, LETTER_WIDTH, Rect, text_width};
use crate::wording::{Lang, wrap};

const SQUARE: i32 = 48;
const GAP: i32 = 22;
const PADDING: i32 = 8;
const LINE: i32 = 20;
const BADGE: i32 = 14;
const ICON: i32 = 28;
/// Under a narrow board the caption is still this wide, and under a wide one no wider than this.
const CAPTION_WIDTHS: (i32, i32) = (440, 880);

const HORSE: &str =
    "m-9 12h19v-3h-1c1-10-1-17-9-19l-1-3-2 3-3 2-5 8 2 3 3-1 2-2 3-1c0 4-6 6-6 10h-2z";
const CROSS: &str = "m-6-6l12 12m0-12l-12 12";
const ARROW_RIGHT: &str = "m-7-2h6v-5l9 7-9 7v-5h-6z";
const ARROW_DOWN: &str = "m-2-7v6h-5l7 9 7-9h-5v-6z";
const DOTS_ACROSS: &str = "m-5 0h.1m5 0h.1m5 0h.1";
const DOTS_DOWN: &str = "m0-5v.1m0 5v.1m0 5v.1";

pub fn render(figure: &Figure, caption: &Caption, lang: Lang) -> Drawing {
    let board = board(figure);
    let width = caption_width(&board);
    let paragraph = |class, sentences: &[String]| {
        lines(class, &wrap(&lang.join(sentences), (width / LETTER_WIDTH) as usize))
    };
    let (heading, formula) = caption.formula.clone().unzip();
    let parts = [
        paragraph("title", caption.title.as_slice()),
        board,
        figure.overview.clone().unwrap_or_default(),
        legend(&caption.legend, width),
        paragraph("words", &caption.sentences),
        paragraph("title", heading.as_slice()),
        lines("words", &formula.unwrap_or_default()),
    ];
    Drawing::stacked(parts, PADDING).with_margin(PADDING)
}

/// A picture that was rendered without its caption, and the legend under it.
pub fn with_legend(picture: &Drawing, entries: &[(Symbol, String)]) -> Drawing {
    let mut drawing = picture.clone();
    if !entries.is_empty() {
        let legend = legend(entries, caption_width(picture)).with_margin(PADDING);
        drawing.place(legend, 0, picture.height - PADDING);
    }
    drawing
}

fn caption_width(above: &Drawing) -> i32 {
    above.width.clamp(CAPTION_WIDTHS.0, CAPTION_WIDTHS.1)
}

/// A symbol alone, for a legend that is set as text.
pub fn icon(symbol: Symbol) -> Drawing {
    let mut drawing = Drawing::sized(ICON, ICON);
    let area = Rect { x: 0, y: 0, width: ICON, height: ICON }.inset(1);
    let centre = area.centre();
    match symbol {
        Symbol::Start => badge(&mut drawing, Rect::around(centre, BADGE, BADGE), "S"),
        Symbol::Goal => badge(&mut drawing, Rect::around(centre, BADGE, BADGE), "G"),
        Symbol::Obstacle => drawing.rect("obstacle", area.inset(3)),
        Symbol::Horse => drawing.stamp("horse", centre, HORSE),
        Symbol::Controlled => {
            drawing.rect("blocked", area.inset(1));
            drawing.stamp("cross", centre, CROSS);
        }
        Symbol::Unknown => drawing.text("count", centre, "?"),
        Symbol::Wrong => chip(&mut drawing, centre, "n"),
        Symbol::FirstDifference => drawing.rect("parting", area.inset(3)),
        Symbol::Path => drawing.stamp("arrow", centre, ARROW_RIGHT),
    }
    drawing
}

pub(super) fn width(figure: &Figure) -> usize {
    figure.cols.lines().map(|col| column_width(figure, col)).sum()
}

fn column_width(figure: &Figure, col: i64) -> usize {
    let widest = |square: &Square| {
        let wrong = square.wrong.as_ref().map_or(0, |wrong| text_width(&format!("[{wrong}]")));
        text_width(square.count.as_deref().unwrap_or_default()).max(wrong)
    };
    let text = figure.column(col).map(widest).fold(text_width(&figure.label(col)), i32::max);
    SQUARE.max(text + 2 * PADDING) as usize
}

/// A square, and where it lies.
type Placed = (Spot, Rect);

/// Where a row or a column lies.
#[derive(Clone, Copy)]
struct Band {
    slot: Slot,
    from: i32,
    size: i32,
}

fn bands(axis: &Axis, mut from: i32, size_of: impl Fn(i64) -> i32) -> Vec<Band> {
    let band = |slot| {
        let size = if let Slot::Line(line) = slot { size_of(line) } else { GAP };
        from += size;
        Band { slot, from: from - size, size }
    };
    axis.slots().into_iter().map(band).collect()
}

/// Where the lines from `first` to `last` begin and end.
fn extent(bands: &[Band], first: i64, last: i64) -> (i32, i32) {
    let band = |line| bands.iter().find(|band| band.slot == Slot::Line(line));
    (band(first).map_or(0, |band| band.from), band(last).map_or(0, |band| band.from + band.size))
}

fn board(figure: &Figure) -> Drawing {
    let labels = figure.rows.lines().map(|row| text_width(&figure.label(row)));
    let left = labels.max().unwrap_or(0) + PADDING;
    let rows = bands(&figure.rows, LINE, |_| SQUARE);
    let cols = bands(&figure.cols, left, |col| column_width(figure, col) as i32);
    let end = |bands: &[Band]| bands.last().map_or(0, |band| band.from + band.size + 1);
    let mut drawing = Drawing::sized(end(&cols), end(&rows));
    label_axes(&mut drawing, figure, &rows, &cols);
    let squares = lay_out(&mut drawing, figure, &rows, &cols);
    let (y, bottom) = extent(&rows, 0, figure.rows.last_on_board());
    let (x, right) = extent(&cols, 0, figure.cols.last_on_board());
    drawing.rect("edge", Rect { x, y, width: right - x, height: bottom - y });
    for &(spot, area) in &squares {
        mark(&mut drawing, &figure.squares[&spot], area);
    }
    for &(spot, area) in &squares {
        arrow_from(&mut drawing, figure, spot, area);
    }
    drawing
}

fn label_axes(drawing: &mut Drawing, figure: &Figure, rows: &[Band], cols: &[Band]) {
    let (left, top) = (cols[0].from, rows[0].from);
    let beside = rows.iter().map(|row| (row, ((left - PADDING) / 2, row.from + row.size / 2)));
    let above = cols.iter().map(|col| (col, (col.from + col.size / 2, top / 2 - 1)));
    for (band, at) in beside.chain(above) {
        if let Slot::Line(line) = band.slot {
            drawing.text("axis", at, &figure.label(line));
        }
    }
}

/// Draws the ground of each square and the dots in each gap.
fn lay_out(drawing: &mut Drawing, figure: &Figure, rows: &[Band], cols: &[Band]) -> Vec<Placed> {
    let mut squares = Vec::new();
    for (row, col) in iproduct!(rows, cols) {
        let area = Rect { x: col.from, y: row.from, width: col.size, height: row.size };
        match (row.slot, col.slot) {
            (Slot::Line(row), Slot::Line(col)) => squares.push(((row, col), area)),
            (Slot::Line(_), Slot::Gap(_)) => drawing.stamp("dots", area.centre(), DOTS_ACROSS),
            (Slot::Gap(_), Slot::Line(_)) => drawing.stamp("dots", area.centre(), DOTS_DOWN),
            (Slot::Gap(_), Slot::Gap(_)) => {}
        }
    }
    for class in ["outside", "beyond", "free", "blocked", "obstacle"] {
        let of_class = squares.iter().filter(|(spot, _)| ground(figure, *spot) == class);
        drawing.path(class, of_class.map(|(_, area)| area.outline()).collect());
    }
    squares
}

fn ground(figure: &Figure, spot: Spot) -> &'static str {
    match (figure.squares[&spot].occupant, figure.cell(spot)) {
        (Some(Symbol::Obstacle), _) => "obstacle",
        (Some(Symbol::Horse | Symbol::Controlled), Some(_)) => "blocked",
        (Some(Symbol::Horse | Symbol::Controlled), None) => "beyond",
        (_, Some(_)) => "free",
        (_, None) => "outside",
    }
}

fn mark(drawing: &mut Drawing, square: &Square, area: Rect) {
    let (x, middle) = area.centre();
    let ends = [(Symbol::Start, 'S'), (Symbol::Goal, 'G')].into_iter();
    let ends: String = ends.filter(|it| square.symbols.contains(&it.0)).map(|it| it.1).collect();
    // A wrong entry needs room below.
    let at = (x, if square.wrong.is_some() { middle - 5 } else { middle });
    match (&square.count, square.occupant) {
        (Some(count), _) => drawing.text(if count == "0" { "zero" } else { "count" }, at, count),
        (_, Some(Symbol::Unknown)) => drawing.text("count", at, "?"),
        (_, Some(Symbol::Horse)) => drawing.stamp("horse", at, HORSE),
        (_, Some(Symbol::Controlled)) => drawing.stamp("cross", at, CROSS),
        _ => {}
    }
    if let Some(wrong) = &square.wrong {
        chip(drawing, (x, middle + 11), wrong);
    }
    if square.symbols.contains(&Symbol::FirstDifference) {
        drawing.rect("parting", area.inset(1));
    }
    if !ends.is_empty() {
        let width = BADGE * ends.len() as i32;
        badge(drawing, Rect { x: area.x - 1, y: area.y - 1, width, height: BADGE }, &ends);
    }
}

fn chip(drawing: &mut Drawing, centre: (i32, i32), wrong: &str) {
    let text = format!("[{wrong}]");
    drawing.rect("chip", Rect::around(centre, text_width(&text) + 2, 16));
    drawing.text("wrong", (centre.0, centre.1 - 1), &text);
}

fn badge(drawing: &mut Drawing, area: Rect, letters: &str) {
    let (x, y) = area.centre();
    drawing.rect("badge", area);
    drawing.text("end", (x, y - 1), letters);
}

/// An arrow lies on the side by which the path leaves a square, clear of the numbers.
fn arrow_from(drawing: &mut Drawing, figure: &Figure, spot: Spot, area: Rect) {
    let path = &figure.blame.path;
    let step = figure.cell(spot).and_then(|cell| path.binary_search(&cell).ok());
    let (x, y) = area.centre();
    match step.and_then(|at| path.get(at..at + 2)) {
        Some([from, to]) if from.row == to.row => {
            drawing.stamp("arrow", (area.x + area.width, y), ARROW_RIGHT);
        }
        Some(_) => drawing.stamp("arrow", (x, area.y + area.height + 3), ARROW_DOWN),
        None => {}
    }
}

fn legend(entries: &[(Symbol, String)], width: i32) -> Drawing {
    let mut legend = Drawing::default();
    let (mut x, mut y) = (0, 0);
    for (symbol, meaning) in entries {
        let words = lines("words", std::slice::from_ref(meaning));
        let needed = ICON + PADDING / 2 + words.width;
        if x > 0 && x + needed > width {
            (x, y) = (0, y + ICON);
        }
        legend.place(icon(*symbol), x, y);
        legend.place(words, x + ICON + PADDING / 2, y + (ICON - LINE) / 2);
        x += needed + 2 * PADDING;
    }
    legend
}

fn lines(class: &'static str, lines: &[String]) -> Drawing {
    let width = lines.iter().map(|line| text_width(line)).max().unwrap_or(0);
    let mut drawing = Drawing::sized(width, LINE * lines.len() as i32);
    for (line, at) in lines.iter().zip(0..) {
        drawing.text(class, (0, at * LINE + LINE / 2), line);
    }
    drawing
}
