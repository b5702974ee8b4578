//! Tells the bullets of a pasted list from minus signs.

use std::ops::Range;

use super::lexeme::Lexeme::{self, End, Name, Number, Sign};
use super::lexeme::Placed;
use crate::describe::error::DescriptionMistake;

/// What a mark at the start of a condition is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reading {
    Bullet,
    Minus,
    /// `- 5 <= x <= 5`, which as a bullet would leave one value.
    Mirrored,
    Either,
}

/// A bullet or a dash at the start of a condition.
struct Mark {
    at: usize,
    starts_line: bool,
    is_dash: bool,
    reading: Reading,
}

/// Takes the bullets out. A dash that could be either stays a minus sign, and the first is returned.
pub fn strip(text: &str, lexemes: &mut Vec<Placed>) -> Option<(Range<usize>, DescriptionMistake)> {
    let (mut marks, lines) = marks(text, lexemes);
    let dashed = || marks.iter().filter(|mark| mark.starts_line && mark.is_dash);
    let has_bullet = dashed().any(|mark| mark.reading == Reading::Bullet);
    let is_list = has_bullet && dashed().all(|mark| mark.reading != Reading::Minus);
    let is_whole_list = is_list && dashed().count() == lines;
    for mark in marks.iter_mut().filter(|mark| mark.starts_line) {
        mark.reading = match mark.reading {
            Reading::Either if is_whole_list => Reading::Bullet,
            Reading::Mirrored if has_bullet => Reading::Either,
            reading => reading,
        };
    }
    let unclear = marks.iter().find(|mark| mark.reading == Reading::Either).and_then(|mark| {
        let chain = chain(&lexemes[mark.at + 1..]);
        let condition = text[chain.first()?.1.start..chain.last()?.1.end].to_owned();
        Some((lexemes[mark.at].1.clone(), DescriptionMistake::BulletOrMinus { condition }))
    });
    for mark in marks.iter().rev().filter(|mark| mark.reading == Reading::Bullet) {
        lexemes.remove(mark.at);
    }
    unclear
}

/// Each mark as it reads by itself, and the number of lines that are not blank.
fn marks(text: &str, lexemes: &[Placed]) -> (Vec<Mark>, usize) {
    let mut marks = Vec::new();
    let mut lines = 0;
    let mut depth = 0;
    let mut starts_line = true;
    let mut starts_condition = true;
    for (at, (lexeme, place)) in lexemes.iter().enumerate().filter(|(_, placed)| placed.0 != End) {
        let spelling = &text[place.clone()];
        let is_dash = matches!(spelling, "-" | "–");
        let reading = match spelling {
            _ if !starts_condition => None,
            "*" | "+" | "•" | "·" | "◦" | "▪" | "●" => Some(Reading::Bullet),
            _ => is_dash.then(|| dash(text, lexemes, at)),
        };
        marks.extend(reading.map(|reading| Mark { at, starts_line, is_dash, reading }));
        // A command that repeats the limits has `;` for each line break, and must read the same.
        let ends_line = matches!(spelling, "\n" | ";");
        lines += usize::from(starts_line && !ends_line);
        depth += lexeme.nesting();
        starts_line = ends_line;
        starts_condition = depth == 0 && matches!(lexeme, Sign("," | ";" | "and"))
            || reading == Some(Reading::Bullet);
    }
    (marks, lines)
}

fn dash(text: &str, lexemes: &[Placed], at: usize) -> Reading {
    let place = &lexemes[at].1;
    let previous_end = lexemes[..at].last().map_or(0, |(_, place)| place.end);
    let next_start = lexemes[at + 1].1.start;
    let before = &text[previous_end..place.start];
    let after = &text[place.end..next_start];
    if after.is_empty() || opens_formula(before) && !opens_formula(after) {
        return Reading::Minus;
    }
    let chain = chain(&lexemes[at + 1..]);
    let Some((_, comparison)) = chain.iter().find(|(lexeme, _)| lexeme.is_comparison()) else {
        return Reading::Bullet;
    };
    let sides: Vec<Vec<&Lexeme>> = chain
        .split(|(lexeme, _)| lexeme.is_comparison())
        .map(|side| side.iter().map(|(lexeme, _)| lexeme).collect())
        .collect();
    // Nobody negates zero, or a negative number.
    if matches!(sides[0][..], [Number(Some(0), _)] | [Sign("-"), ..]) {
        return Reading::Bullet;
    }
    let is_mirrored = sides[2..].last().is_some_and(|last| {
        matches!(last.strip_prefix(&sides[0][..]), Some([] | [Sign("-"), Number(Some(1), 0)]))
    });
    // In `- $5$ <= x`, the formula is only the number, and the dash may belong to it.
    let bound = &text[next_start..comparison.start];
    let closes_early = bound.contains(['$', '`']) || bound.contains(r"\)");
    match (opens_formula(after), is_mirrored) {
        (true, false) if after.starts_with(' ') && !closes_early => Reading::Bullet,
        (false, true) => Reading::Mirrored,
        _ => Reading::Either,
    }
}

/// `gap` lies between two lexemes.
fn opens_formula(gap: &str) -> bool {
    gap.contains(['$', '`']) || gap.contains(r"\(")
}

/// The first condition in `lexemes`.
fn chain(lexemes: &[Placed]) -> &[Placed] {
    let mut depth = 0;
    let mut comparisons = 0;
    let end = (0..lexemes.len()).position(|at| {
        let lexeme = &lexemes[at].0;
        depth += lexeme.nesting();
        comparisons += usize::from(lexeme.is_comparison());
        match &lexemes[at..] {
            // `1 <= u, v <= n`.
            [(Sign(","), _), (Name(_), _), ..] if comparisons == 1 => false,
            [(Sign(","), _), ..] => depth == 0,
            [(Sign("."), _), (next, _), ..] => !matches!(next, Name(_)),
            // `(1 <= i <= n)` after a limit.
            [(Sign("("), _), (Number(..), _), (Sign("<="), _), ..] => comparisons > 0,
            _ => matches!(lexeme, Sign(";" | "and") | End),
        }
    });
    &lexemes[..end.unwrap_or_default()]
}
