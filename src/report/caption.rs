//! The figures of an input, each with its legend and what must be said of it.

use crate::tasks::grid::figure::{Caption, Figure, MOST_DIGITS, Symbol, shortened};
use crate::tasks::grid::{Case, Cell, Problem};
use crate::wording::{Lang, say};

/// `figures` are those of the first tests of `case`.
pub fn captions(problem: &Problem, case: &Case, figures: &[Figure], lang: Lang) -> Vec<Caption> {
    let (most, total) = (figures.len(), case.tests.len());
    let numbered = |(figure, number)| {
        let mut caption = caption(figure, problem, lang);
        caption.title = (total > 1).then(|| say!(lang, "caption-test-number", number, total));
        if number == most && most < total {
            caption.sentences.push(say!(lang, "caption-first-tests", most));
        }
        caption
    };
    figures.iter().zip(1..).map(numbered).collect()
}

fn caption(figure: &Figure, problem: &Problem, lang: Lang) -> Caption {
    let explained = |symbol| match (symbol, &figure.blame.first_difference) {
        (Symbol::Wrong, Some(_)) => (symbol, say!(lang, "legend-faulty")),
        _ => (symbol, lang.named("legend", symbol.into())),
    };
    let counts = match (figure.modulus, problem.modulus()) {
        (Some(modulus), _) => say!(lang, "caption-counts-modulo", modulus),
        (None, Some(_)) => say!(lang, "caption-counts-unreduced"),
        (None, None) => say!(lang, "caption-counts"),
    };
    let most = MOST_DIGITS;
    let sentences = [
        Some(counts),
        horse_off_board(figure, lang),
        first_difference(figure, lang),
        path(figure, lang),
        cropping(figure, lang),
        figure.overview.is_some().then(|| say!(lang, "caption-overview")),
        figure.has_shortened_counts().then(|| say!(lang, "caption-long-counts", most)),
    ];
    let legend = figure.symbols().into_iter().map(explained).collect();
    Caption { title: None, legend, sentences: sentences.into_iter().flatten().collect() }
}

fn horse_off_board(figure: &Figure, lang: Lang) -> Option<String> {
    let goal = figure.board.goal();
    let horse = figure.horse.filter(|horse| horse.row > goal.row || horse.col > goal.col)?;
    let at = figure.coordinates(horse);
    Some(say!(lang, "caption-horse-off-board", at))
}

fn first_difference(figure: &Figure, lang: Lang) -> Option<String> {
    let first = figure.blame.first_difference.as_ref()?;
    let at = figure.coordinates(first.cell);
    let (wrong, right) = (shortened(&first.wrong), shortened(&first.right));
    Some(say!(lang, "caption-first-difference", at, wrong, right))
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
    let mut cropped: Vec<String> = cropped.collect();
    let (last, others) = (cropped.pop()?, cropped.join(&say!(lang, "between-items")));
    let list = if others.is_empty() { last } else { say!(lang, "and-last", last, others) };
    Some(say!(lang, "caption-cropped", list))
}
