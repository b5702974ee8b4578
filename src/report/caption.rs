//! The figures of an input, each with its legend and what must be said of it.

use crate::tasks::grid::figure::{
    Caption, Figure, FirstDifference, MOST_DIGITS, Symbol, shortened,
};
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
