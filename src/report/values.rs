//! A figure for any small input: its values beside those of the nearest pass, and the two answers.

use itertools::Itertools;

use super::difference;
use super::writeup::Picture;
use crate::support::drawing::{Drawing, Rect, text_width};
use crate::support::text::excerpt;
use crate::tasks::AnyProblem;
use crate::tasks::results::Finding;
use crate::wording::{Lang, say};

/// Anything larger is clearer as text.
const MOST_LINES: usize = 12;
const MOST_WIDTH: i32 = 900;
const LONGEST_VALUE: usize = 40;
const CELL: i32 = 32;
const GAP: i32 = 28;

/// `None` where something is too large to draw.
pub fn picture(name: &str, problem: &AnyProblem, finding: &Finding, lang: Lang) -> Option<Picture> {
    let nearest = finding.nearest_pass.as_ref().map(|nearest| nearest.input.as_str());
    let mut inputs = vec![cells(&finding.input, &changed(&finding.input, nearest))?];
    if let Some(nearest) = nearest {
        inputs.push(cells(nearest, &changed(nearest, Some(&finding.input)))?);
    }
    let mut sentences = vec![match nearest {
        Some(_) => say!(lang, "caption-values-and-nearest"),
        None => say!(lang, "caption-values"),
    }];
    let mut rows = vec![side_by_side(inputs)];
    let texts = finding.expected.as_deref().zip(finding.actual.as_deref());
    if let Some((expected, printed)) = texts
        && let Some(first) = difference::first(problem, finding.kind, expected, printed)
        && let wrong =
            difference::values(printed).positions(|(place, _)| place == first).collect_vec()
        && let Some(answers) = cells(printed, &wrong).zip(cells(expected, &[]))
    {
        rows.push(side_by_side(vec![answers.0, answers.1]));
        sentences.push(say!(lang, "caption-answers"));
    }
    let drawing = Drawing::stacked(rows, GAP).with_margin(CELL / 2);
    let description = say!(lang, "describe-failing-values");
    (drawing.width <= MOST_WIDTH)
        .then(|| Picture::without_legend(format!("{name}-board"), description, drawing, sentences))
}

/// The places of the values that the other input lacks.
fn changed(input: &str, other: Option<&str>) -> Vec<usize> {
    let [own, others] = [input, other.unwrap_or(input)]
        .map(|text| difference::values(text).map(|(_, value)| value).collect_vec());
    let operations = similar::capture_diff_slices(similar::Algorithm::Myers, &own, &others);
    let edits = operations.iter().filter(|edit| edit.tag() != similar::DiffTag::Equal);
    edits.flat_map(|edit| edit.old_range()).collect()
}

fn side_by_side(parts: Vec<Drawing>) -> Drawing {
    let mut row = Drawing::default();
    for part in parts {
        let left = if row.width == 0 { 0 } else { row.width + GAP };
        row.place(part, left, 0);
    }
    row
}

fn cells(text: &str, marked: &[usize]) -> Option<Drawing> {
    (text.len() <= MOST_LINES * MOST_WIDTH as usize / 8 && text.lines().count() <= MOST_LINES)
        .then_some(())?;
    let mut drawing = Drawing::sized(CELL, CELL * text.lines().count().max(1) as i32);
    let (mut line, mut x) = (0, 0);
    for (nth, (place, value)) in difference::values(text).enumerate() {
        if place.line != line {
            (line, x) = (place.line, 0);
        }
        let value = excerpt(value, LONGEST_VALUE);
        let width = (text_width(&value) + 12).max(CELL);
        let area = Rect { x, y: CELL * line as i32, width, height: CELL };
        let is_marked = marked.contains(&nth);
        drawing.rect(if is_marked { "blocked" } else { "free" }, area);
        drawing.text(if is_marked { "wrong" } else { "count" }, area.centre(), &value);
        x += width;
        drawing.width = drawing.width.max(x);
    }
    Some(drawing)
}
