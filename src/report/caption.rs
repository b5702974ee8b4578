//! The figures of an input, each with its legend and what must be said of it.

use crate::store::results::{Finding, SubjectResult};
use crate::tasks::grid::board::Cell;
use crate::tasks::grid::figure::{
    Blame, Caption, Figure, FirstDifference, MOST_DIGITS, Symbol, Viewport, shortened,
};
use crate::tasks::grid::problem::{Case, Problem};
use crate::wording::{Lang, say};

const MOST_TESTS_DRAWN: usize = 20;
const MOST_TESTS_IN_A_FINDING: usize = 4;

/// A figure with its words.
pub type Panel = (Figure, Caption);

pub fn of_case(problem: &Problem, case: &Case, viewport: Viewport, lang: Lang) -> Vec<Panel> {
    panels(problem, case, viewport, lang, MOST_TESTS_DRAWN, |_| Blame::default())
}

/// `case` is the finding's input.
pub fn of_finding(
    result: &SubjectResult,
    finding: &Finding,
    problem: &Problem,
    case: &Case,
    viewport: Viewport,
    lang: Lang,
) -> Vec<Panel> {
    panels(problem, case, viewport, lang, MOST_TESTS_IN_A_FINDING, |index| match case.single() {
        Some(test) => Blame::of_cause(result, finding, problem, test),
        None => Blame::of_output(finding, index),
    })
}

fn panels(
    problem: &Problem,
    case: &Case,
    viewport: Viewport,
    lang: Lang,
    most: usize,
    blame: impl Fn(usize) -> Blame,
) -> Vec<Panel> {
    let total = case.tests.len();
    let panel = |(index, test)| {
        let figure = Figure::new(problem, test, blame(index), viewport);
        let (number, mut caption) = (index + 1, caption(&figure, problem, lang));
        caption.title = (total > 1).then(|| say!(lang, "caption-test-number", number, total));
        if number == most && most < total {
            caption.sentences.push(say!(lang, "caption-first-tests", most));
        }
        (figure, caption)
    };
    case.tests.iter().enumerate().take(most).map(panel).collect()
}

fn caption(figure: &Figure, problem: &Problem, lang: Lang) -> Caption {
    let explained = |symbol| (symbol, meaning(symbol, figure, lang));
    let sentences = [
        Some(counts(figure, problem, lang)),
        horse_off_board(figure, lang),
        figure.blame.first_difference.as_ref().map(|at| first_difference(figure, at, lang)),
        path(figure, lang),
        cropping(figure, lang),
        figure.has_overview().then(|| say!(lang, "caption-overview")),
        figure
            .has_shortened_counts()
            .then(|| say!(lang, "caption-long-counts", most = MOST_DIGITS)),
    ];
    Caption {
        title: None,
        legend: figure.symbols().into_iter().map(explained).collect(),
        sentences: sentences.into_iter().flatten().collect(),
    }
}

fn meaning(symbol: Symbol, figure: &Figure, lang: Lang) -> String {
    match symbol {
        Symbol::Wrong if figure.blame.first_difference.is_some() => say!(lang, "legend-faulty"),
        _ => lang.named("legend", symbol.into()),
    }
}

fn counts(figure: &Figure, problem: &Problem, lang: Lang) -> String {
    match (figure.modulus, problem.modulus()) {
        (Some(modulus), _) => say!(lang, "caption-counts-modulo", modulus),
        (None, Some(_)) => say!(lang, "caption-counts-unreduced"),
        (None, None) => say!(lang, "caption-counts"),
    }
}

fn horse_off_board(figure: &Figure, lang: Lang) -> Option<String> {
    let goal = figure.board.goal();
    let horse = figure.horse.filter(|horse| horse.row > goal.row || horse.col > goal.col)?;
    let at = figure.coordinates(horse);
    Some(say!(lang, "caption-horse-off-board", at))
}

fn first_difference(figure: &Figure, first: &FirstDifference, lang: Lang) -> String {
    let at = figure.coordinates(first.cell);
    let (wrong, right) = (shortened(&first.wrong), shortened(&first.right));
    say!(lang, "caption-first-difference", at, wrong, right)
}

fn path(figure: &Figure, lang: Lang) -> Option<String> {
    let is_blocked = |cell: &&Cell| figure.board.blocks(**cell);
    let at = figure.coordinates(*figure.blame.path.iter().find(is_blocked)?);
    Some(say!(lang, "caption-path", at))
}

fn cropping(figure: &Figure, lang: Lang) -> Option<String> {
    let board = &figure.board;
    let (rows, cols) = figure.lines_shown();
    let parts = [
        (rows, board.rows(), say!(lang, "cropped-rows")),
        (cols, board.cols(), say!(lang, "cropped-columns")),
        (figure.blocked_cells_shown(), board.blocked().len(), say!(lang, "cropped-obstacles")),
    ];
    let cropped = parts
        .into_iter()
        .filter(|(shown, all, _)| shown < all)
        .map(|(shown, all, unit)| say!(lang, "cropped-part", shown, all, unit));
    let list = match &cropped.collect::<Vec<_>>()[..] {
        [] => return None,
        [only] => only.clone(),
        [others @ .., last] => {
            say!(lang, "and-last", last, others = others.join(&say!(lang, "between-items")))
        }
    };
    Some(say!(lang, "caption-cropped", list))
}
