//! Where in a small problem's domain a finding's failures lie. More failures make a larger mark.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::support::drawing::{Drawing, Rect, text_width};
use crate::tasks::grid::{FailureMap, Layout, Problem};
use crate::wording::grouped;

/// Two plots side by side still fit a page.
const PLOT: i32 = 240;
const LARGEST_PITCH: i32 = 24;
/// The room for a line of labels.
const LINE: i32 = 22;
/// Results hold no map of anything larger.
const MOST_LINES: u32 = 64;

/// A square field of counts by row and column.
pub struct Plot<'a> {
    counts: &'a BTreeMap<(u32, u32), u64>,
    /// The first row and column, as stored and as the judge numbers it.
    first: u32,
    first_label: u32,
    lines: u32,
    /// On square boards only the diagonal has counts, and bars show them better.
    pub as_bars: bool,
}

/// The words on a plot.
pub struct AxisTitles {
    pub across: String,
    pub down: String,
    /// What is counted.
    pub scale: String,
}

impl<'a> Plot<'a> {
    pub fn by_size(map: &'a FailureMap, problem: &Problem) -> Option<Plot<'a>> {
        let (first, last) = problem.rules().sides.clone().into_inner();
        let (first_label, as_bars) = (problem.size_number(first), problem.rules().square);
        Plot { counts: &map.by_size, first, first_label, lines: last - first + 1, as_bars }
            .if_drawable()
    }

    /// By where the horse or the broken cell is.
    pub fn by_mark(map: &'a FailureMap, problem: &Problem) -> Option<Plot<'a>> {
        let (rules, first_label) = (problem.rules(), problem.origin());
        let (lines, _) = rules.mark_area(*rules.sides.end(), *rules.sides.end());
        Plot { counts: &map.by_mark, first: 0, first_label, lines, as_bars: false }
            .if_drawable()
            .filter(|_| matches!(rules.layout, Layout::Cell | Layout::Horse))
    }

    fn if_drawable(self) -> Option<Plot<'a>> {
        (self.lines <= MOST_LINES && self.most() > 0).then_some(self)
    }

    /// The count that the largest mark stands for.
    pub fn most(&self) -> u64 {
        self.entries().map(|(.., count)| count).max().unwrap_or(0)
    }

    /// Rows and columns from the plot's corner, with their counts.
    fn entries(&self) -> impl Iterator<Item = (i32, i32, u64)> {
        let place = |line: u32| line.checked_sub(self.first).filter(|&at| at < self.lines);
        self.counts.iter().filter_map(move |(&(row, col), &count)| {
            Some((place(row)? as i32, place(col)? as i32, count))
        })
    }

    fn pitch(&self) -> i32 {
        (PLOT / self.lines as i32).min(LARGEST_PITCH)
    }

    pub fn render(&self, titles: &AxisTitles) -> Drawing {
        let side = self.pitch() * self.lines as i32;
        let labels = if self.as_bars { text_width(&grouped(self.most())) + LINE / 2 } else { LINE };
        let y = if self.as_bars { LINE / 2 } else { 2 * LINE };
        let field = Rect { x: LINE + labels, y, width: side, height: side };
        let mut drawing = Drawing::sized(field.x + side + LINE, side + 3 * LINE + LINE / 4);
        drawing.rect("free", field);
        self.rule(&mut drawing, field);
        let (across, down) = field.centre();
        // On a small plot a title is longer than its axis.
        let half = |title: &str| text_width(title) / 2;
        let across = across.max(half(&titles.across));
        drawing.width = drawing.width.max(across + half(&titles.across) + LINE / 2);
        drawing.text("axis", (across, self.label_line(field, 1)), &titles.across);
        let beside = if self.as_bars { &titles.scale } else { &titles.down };
        drawing.upright_text("axis", (LINE / 2, down.max(half(beside))), beside);
        match self.as_bars {
            true => self.scale_of_heights(&mut drawing, field),
            false => self.scale_of_areas(&mut drawing, field, &titles.scale),
        }
        let most = self.most() as f64;
        let mark = |(row, col, count)| self.mark(field, row, col, count as f64 / most).outline();
        drawing.path("heat", self.entries().map(mark).collect());
        drawing
    }

    /// The middle of a line of labels, counted outwards: under bars, and above squares.
    fn label_line(&self, field: Rect, nth: i32) -> i32 {
        let distance = nth * LINE + LINE / 2;
        if self.as_bars { field.y + field.height + distance } else { field.y - distance }
    }

    fn scale_of_heights(&self, drawing: &mut Drawing, field: Rect) {
        for count in [0, self.most() / 2, self.most()].into_iter().dedup() {
            let (label, share) = (grouped(count), count as f64 / self.most() as f64);
            let y = field.y + field.height - (f64::from(field.height) * share).round() as i32;
            drawing.text("axis", (field.x - text_width(&label) / 2 - LINE / 4, y), &label);
            drawing.path("rule", format!("M{} {y}h{}", field.x, field.width));
        }
    }

    fn scale_of_areas(&self, drawing: &mut Drawing, field: Rect, title: &str) {
        let (mut x, y) = (LINE, field.y + field.height + LINE * 2 / 3);
        drawing.text("scale", (x, y), title);
        x += text_width(title) + LINE / 4;
        for count in [self.most().div_ceil(4), self.most()].into_iter().dedup() {
            let mark = self.mark(field, 0, 0, count as f64 / self.most() as f64);
            drawing.rect("key", Rect::around((x + LINE / 2, y), mark.width, mark.height));
            drawing.text("scale", (x + LINE, y), &grouped(count));
            x += LINE + text_width(&grouped(count)) + LINE / 4;
        }
        drawing.width = drawing.width.max(x);
    }

    /// Lines and labels at round numbers.
    fn rule(&self, drawing: &mut Drawing, field: Rect) {
        let step = match self.lines {
            ..=10 => 1,
            11..=32 => 5,
            _ => 10,
        };
        let is_round = |&(label, at): &(u32, i32)| label % step == 0 || (at == 0 && label < 2);
        let mut rules = String::new();
        for (label, at) in (self.first_label..).zip(0..self.lines as i32).filter(is_round) {
            let along = at * self.pitch() + self.pitch() / 2;
            let (x, y) = (field.x + along, field.y + along);
            drawing.text("axis", (x, self.label_line(field, 0)), &label.to_string());
            rules += &format!("M{x} {}v{}", field.y, field.height);
            if !self.as_bars {
                drawing.text("axis", (field.x - LINE / 2, y), &label.to_string());
                rules += &format!("M{} {y}h{}", field.x, field.width);
            }
        }
        drawing.path("rule", rules);
    }

    /// A single failure still leaves a mark that can be seen.
    fn mark(&self, field: Rect, row: i32, col: i32, share: f64) -> Rect {
        let pitch = self.pitch();
        let scaled = |whole: i32, share: f64| ((f64::from(whole) * share).round() as i32).max(2);
        let (x, y) = (field.x + col * pitch, field.y + row * pitch);
        if self.as_bars {
            let height = scaled(field.height, share);
            return Rect { x, y: field.y + field.height - height, width: pitch - 1, height };
        }
        let side = scaled(pitch * 3 / 4, share.sqrt());
        Rect::around((x + pitch / 2, y + pitch / 2), side, side)
    }
}

pub fn side_by_side(plots: impl Iterator<Item = Drawing>) -> Drawing {
    let mut drawing = Drawing::default();
    for plot in plots {
        drawing.place(plot, drawing.width, 0);
    }
    drawing
}
