//! What is said and drawn of a user's problem.

pub mod trees;

use std::f64::consts::TAU;

use itertools::Itertools;

use super::writeup::Picture;
use crate::describe::{InputPicture, LabelledEdge};
use crate::support::drawing::{Drawing, Rect, text_width};
use crate::support::text::excerpt;
use crate::task::Kind;
use crate::tasks::custom::ToolFile;
use crate::tasks::results::{Finding, SubjectResult};
use crate::wording::{Lang, say};

/// A larger input is clearer as text.
const MOST_LINES: usize = 24;
const MOST_VERTICES: usize = 24;
const MOST_EDGES: usize = 48;
const CELL: i32 = 32;
const RADIUS: i32 = 14;
/// Between the centres of neighbouring vertices.
const SPACING: i32 = 72;

type Point = (i32, i32);

/// The user's own files and words that a finding takes on trust. None for a grid problem.
pub fn premises(result: &SubjectResult, finding: &Finding, lang: Lang) -> Option<String> {
    let problem = result.task.custom()?;
    let case = finding.case.custom()?;
    let definition = problem.definition();
    let path = |file: &ToolFile| excerpt(&file.path.to_string_lossy(), 200);
    let is_given = !result.tests.is_empty();
    let is_sample = problem.samples().contains(case);
    let is_compared = finding.kind == Kind::WrongAnswer || finding.also_wrong.is_some();
    // A given test may have come with its answer.
    let is_from_reference = !is_given || case.known().is_some_and(|answer| answer.author.is_some());
    let paths = definition.references.iter().map(path).join(&say!(lang, "between-items"));
    let answer = match definition.references.len() {
        _ if !is_compared || !is_from_reference || finding.dialogue.is_some() => None,
        0 => None,
        1 => Some(say!(lang, "premise-reference", paths)),
        _ => Some(say!(lang, "premise-references", paths)),
    };
    let checker = definition.checker.as_ref().filter(|_| is_compared);
    let checker = checker.map(|file| say!(lang, "premise-checker", path = path(file)));
    let interactor = definition.interactor.as_ref();
    let checker =
        checker.or(interactor.map(|file| say!(lang, "premise-interactor", path = path(file))));
    let input = match (problem.description(), &definition.generator) {
        _ if is_given => None,
        _ if is_sample => Some(say!(lang, "premise-sample")),
        (Some(_), _) => Some(say!(lang, "premise-description")),
        (None, Some(file)) => {
            let arguments = problem.generator_arguments_of(case).map(|words| excerpt(&words, 200));
            Some(say!(
                lang,
                "premise-generator",
                path = [path(file)].into_iter().chain(arguments).join(" ")
            ))
        }
        (None, None) => Some(say!(lang, "premise-own-input")),
    };
    let validator = definition.validator.as_ref().filter(|_| !is_given && !is_sample);
    let validator = validator.map(|file| say!(lang, "premise-validator", path = path(file)));
    let mut premises = [answer, checker, validator, input].into_iter().flatten().collect_vec();
    let last = premises.pop()?;
    let others = premises.join(&say!(lang, "between-items"));
    let premises = if others.is_empty() { last } else { say!(lang, "and-last", others, last) };
    Some(say!(lang, "premises", premises))
}

/// `None` for an input that is too large to draw.
pub fn picture(name: &str, input: &InputPicture, lang: Lang) -> Option<Picture> {
    Some(Picture::without_legend(
        format!("{name}-board"),
        say!(lang, "describe-failing-input"),
        draw(input)?.with_margin(RADIUS + 4),
        vec![say!(lang, "caption-failing-input")],
    ))
}

fn draw(input: &InputPicture) -> Option<Drawing> {
    match input {
        InputPicture::Grid(rows) => grid(rows),
        InputPicture::Trees(trees) => trees::drawing(trees),
        InputPicture::Graph { first, vertices, edges, is_tree, is_directed } => {
            let is_small = (1..=MOST_VERTICES).contains(vertices) && edges.len() <= MOST_EDGES;
            let end = |vertex: i128| (vertex - first) as usize;
            let ends = Vec::from_iter(edges.iter().map(|edge| (end(edge.from), end(edge.to))));
            let places = is_small.then(|| {
                if *is_tree { by_depth(*vertices, &ends) } else { in_a_ring(*vertices) }
            })?;
            Some(graph(*first, &places, edges.iter().zip(ends), *is_directed))
        }
    }
}

fn grid(rows: &[Vec<String>]) -> Option<Drawing> {
    let columns = rows.first()?.len();
    let width = rows.iter().flatten().map(|cell| text_width(cell) + 12).max()?.max(CELL);
    (rows.len().max(columns) <= MOST_LINES).then(|| {
        let mut drawing = Drawing::sized(width * columns as i32, CELL * rows.len() as i32);
        for (row, y) in rows.iter().zip(0..) {
            for (cell, x) in row.iter().zip(0..) {
                let area = Rect { x: x * width, y: y * CELL, width, height: CELL };
                drawing.rect(if matches!(&cell[..], "#" | "*") { "blocked" } else { "free" }, area);
                drawing.text("count", area.centre(), cell);
            }
        }
        drawing
    })
}

fn graph<'a>(
    first: i128,
    places: &[Point],
    edges: impl Iterator<Item = (&'a LabelledEdge, (usize, usize))>,
    is_directed: bool,
) -> Drawing {
    let most = |of: fn(&Point) -> i32| places.iter().map(of).max().unwrap_or(0);
    let mut drawing = Drawing::sized(most(|it| it.0), most(|it| it.1));
    let circle = |(x, y): Point, r: i32| {
        format!("M{} {y}a{r} {r} 0 1 0 {} 0a{r} {r} 0 1 0 -{} 0", x - r, 2 * r, 2 * r)
    };
    // Edges between the same vertices share a line, and list their labels.
    let mut labels = std::collections::BTreeMap::<_, Vec<&str>>::new();
    for (edge, (from, to)) in edges {
        let label = (!edge.label.is_empty()).then_some(edge.label.as_str());
        labels.entry((from.min(to), from.max(to))).or_default().extend(label);
        if is_directed && from != to {
            drawing.path("edge", arrowhead(places[from], places[to]));
        }
    }
    for &(from, to) in labels.keys() {
        let ((x, y), (to_x, to_y)) = (places[from], places[to]);
        let line = format!("M{x} {y}L{to_x} {to_y}");
        drawing.path(
            "edge",
            if from == to { circle((x + RADIUS - 4, y - RADIUS + 4), 8) } else { line },
        );
    }
    let lines = labels.keys().map(|&(from, to)| [places[from], places[to]]).collect_vec();
    for (&line, label) in lines.iter().zip(labels.values()).filter(|(_, label)| !label.is_empty()) {
        let (label, centre) = (label.join(", "), clearest_point(line, &lines));
        drawing.rect("paper", Rect::around(centre, text_width(&label) + 4, 16));
        drawing.text("axis", centre, &label);
    }
    for (&place, vertex) in places.iter().zip(first..) {
        drawing.path("blocked", circle(place, RADIUS));
        drawing.text("count", place, &vertex.to_string());
    }
    drawing
}

fn along([(x, y), (to_x, to_y)]: [Point; 2], part: f64) -> (f64, f64) {
    (f64::from(x) + f64::from(to_x - x) * part, f64::from(y) + f64::from(to_y - y) * part)
}

/// Where a label is farthest from the other edges. A loop's stands beside the loop.
fn clearest_point(line: [Point; 2], lines: &[[Point; 2]]) -> Point {
    if line[0] == line[1] {
        return (line[0].0 + 2 * RADIUS, line[0].1 - RADIUS);
    }
    let clearance = |(x, y): (f64, f64)| {
        let others = lines.iter().filter(|&&other| other != line);
        let points = others
            .flat_map(|&other| (0..=40).map(move |step| along(other, f64::from(step) / 40.0)));
        let distances = points.map(|(other_x, other_y)| (other_x - x).hypot(other_y - y) as i32);
        distances.min().unwrap_or(RADIUS).min(RADIUS)
    };
    // The last of equally clear points is taken, so the middle comes last.
    let points = [0.3, 0.7, 0.35, 0.65, 0.4, 0.6, 0.45, 0.55, 0.5].map(|part| along(line, part));
    let (x, y) = points.into_iter().max_by_key(|&point| clearance(point)).unwrap_or_default();
    (x as i32, y as i32)
}

/// Two strokes that meet at the rim of the vertex that the edge enters.
fn arrowhead((from_x, from_y): Point, (x, y): Point) -> String {
    let back = f64::from(from_y - y).atan2(f64::from(from_x - x));
    let point = |distance: i32, turn: f64| {
        let (sine, cosine) = (back + turn).sin_cos();
        let distance = f64::from(distance);
        format!("{:.0} {:.0}", f64::from(x) + distance * cosine, f64::from(y) + distance * sine)
    };
    format!("M{}L{}L{}", point(RADIUS + 9, 0.2), point(RADIUS, 0.0), point(RADIUS + 9, -0.2))
}

fn in_a_ring(vertices: usize) -> Vec<Point> {
    let radius = f64::from(SPACING) * (vertices as f64 / TAU).max(1.0);
    let place = |at: usize| {
        let (sine, cosine) = (TAU * at as f64 / vertices as f64).sin_cos();
        ((radius * (1.0 + sine)) as i32, (radius * (1.0 - cosine)) as i32)
    };
    (0..vertices).map(place).collect()
}

/// The first vertex is the root. Leaves stand side by side, and a parent above its first leaf and its last.
fn by_depth(vertices: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    fn place(
        at: usize,
        parent: usize,
        y: i32,
        edges: &[(usize, usize)],
        places: &mut [Point],
        next_x: &mut i32,
    ) {
        let other_end =
            |&(a, b): &(usize, usize)| if a == at { Some(b) } else { (b == at).then_some(a) };
        let first_x = *next_x;
        for child in edges.iter().filter_map(other_end).filter(|&it| it != parent) {
            place(child, at, y + SPACING, edges, places, next_x);
        }
        *next_x = (*next_x).max(first_x + SPACING);
        places[at] = ((first_x + *next_x - SPACING) / 2, y);
    }
    let mut places = vec![(0, 0); vertices];
    place(0, 0, 0, edges, &mut places, &mut 0);
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_keeps_off_a_crossing() {
        let diagonals = [[(0, 0), (100, 100)], [(0, 100), (100, 0)]];
        assert_eq!(clearest_point(diagonals[0], &diagonals[..1]), (50, 50));
        assert_eq!(clearest_point(diagonals[0], &diagonals), (60, 60));
    }

    #[test]
    fn a_parent_stands_midway_above_its_leaves() {
        let places = by_depth(4, &[(1, 0), (1, 2), (3, 1)]);
        assert_eq!(places, [(36, 0), (36, 72), (0, 144), (72, 144)]);
    }
}
