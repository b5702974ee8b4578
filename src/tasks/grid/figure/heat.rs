//! Where in a small problem's domain a finding's failures lie. More failures make a larger mark.

use std::collections::BTreeMap;

use super::drawing::{Drawing, Rect};
use crate::tasks::grid::{FailureMap, Layout, Problem};

/// Two plots side by side still fit a page.
const PLOT: i32 = 240;
const LARGEST_PITCH: i32 = 24;
const MARGIN: i32 = 26;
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

    fn render(&self) -> Drawing {
        let side = self.pitch() * self.lines as i32;
        let field = Rect { x: MARGIN, y: MARGIN, width: side, height: side };
        let mut drawing = Drawing::sized(side + MARGIN + MARGIN / 2, side + MARGIN + MARGIN / 4);
        drawing.rect("free", field);
        self.rule(&mut drawing, field);
        let most = self.most() as f64;
        let mark = |(row, col, count)| self.mark(field, row, col, count as f64 / most).outline();
        drawing.path("heat", self.entries().map(mark).collect());
        drawing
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
            let along = MARGIN + at * self.pitch() + self.pitch() / 2;
            drawing.text("axis", (along, MARGIN / 2), &label.to_string());
            rules += &format!("M{along} {MARGIN}v{}", field.height);
            if !self.as_bars {
                drawing.text("axis", (MARGIN / 2, along), &label.to_string());
                rules += &format!("M{MARGIN} {along}h{}", field.width);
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

pub fn side_by_side<'a>(plots: impl Iterator<Item = &'a Plot<'a>>) -> Drawing {
    let mut drawing = Drawing::default();
    for plot in plots {
        drawing.place(plot.render(), drawing.width, 0);
    }
    drawing
}
