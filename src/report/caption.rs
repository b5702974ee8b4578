//! The figures of an input, each with its legend and what must be said of it.

use num_bigint::BigInt;

use crate::tasks::grid::figure::{Binomial, Caption, Figure, MOST_DIGITS, Symbol, shortened};
use crate::tasks::grid::{Case, Cell, Problem};
use crate::wording::{Lang, say};

/// A longer number in the formula is cut as those on the board are.
const MOST_DIGITS_WORKED: usize = 60;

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
        figure.symbols().contains(&Symbol::Unknown).then(|| say!(lang, "caption-unknown")),
        figure.overview.is_some().then(|| say!(lang, "caption-overview")),
        figure.has_shortened_counts().then(|| say!(lang, "caption-long-counts", most)),
    ];
    let legend = figure.symbols().into_iter().map(explained).collect();
    let sentences = sentences.into_iter().flatten().collect();
    Caption { title: None, legend, sentences, formula: formula(figure, lang) }
}

fn formula(figure: &Figure, lang: Lang) -> Option<(String, Vec<String>)> {
    let it = figure.formula.as_ref()?;
    let is_whole = |number: &BigInt| number.to_string().len() <= MOST_DIGITS_WORKED;
    let shown =
        |number: &BigInt| if is_whole(number) { number.to_string() } else { shortened(number) };
    let sign = |number: &BigInt| if is_whole(number) { '=' } else { '≈' };
    let term = |Binomial { steps, down, .. }: &Binomial| format!("C({steps}, {down})");
    let worked = |it: &Binomial| format!("{} {} {}", term(it), sign(&it.value), shown(&it.value));
    let (all, to, from) = (&it.all, &it.to_obstacle, &it.from_obstacle);
    let difference = |[all, to, from]: [String; 3]| format!("{all} - {to} × {from}");
    let mut lines = vec![
        say!(lang, "formula-all", paths = worked(all)),
        say!(lang, "formula-to", paths = worked(to)),
        say!(lang, "formula-from", paths = worked(from)),
        say!(lang, "formula-avoiding", paths = difference([all, to, from].map(term))),
        format!(
            "  {} {}",
            sign(&all.value),
            difference([all, to, from].map(|it| shown(&it.value)))
        ),
        format!("  {} {}", sign(&it.exact), shown(&it.exact)),
    ];
    lines.extend(it.reduced.iter().map(|(modulus, left)| format!("  ≡ {left} (mod {modulus})")));
    Some((say!(lang, "formula-heading", at = figure.coordinates(it.obstacle)), lines))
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
