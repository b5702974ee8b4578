//! Turns limits as they are pasted from a statement into conditions alone.
//!
//! A line that is all formulas stays as it is. A sentence must be accounted for word by word: as a
//! formula, as a known phrase, or as words that promise nothing. Otherwise it is refused.

mod alphabets;
mod calls;
mod columns;
mod names;
mod nodes;
mod pattern;
mod phrases;
mod pieces;
mod remainder;
mod tiers;

use std::iter::once;
use std::ops::Range;

use itertools::Itertools;

use super::Parsed;
use super::lexeme::{self, Lexeme};
use crate::describe::error::DescriptionMistake::{SentenceNotRead, TierUnclear};
use crate::describe::error::{DescriptionError, DescriptionPart};
use crate::run::merging_rule;
use crate::support::text::excerpt;
pub use calls::usual_rule;
pub use names::Names;
use pieces::{Sentence, Vocabulary};

const MOST_QUOTED: usize = 300;

pub fn formal(text: &str, names: &Names) -> Parsed<String> {
    let refuse = |text: &str, place, mistake| {
        DescriptionError::new(DescriptionPart::Where, text, place, mistake)
    };
    let text = &names.signature.iter().fold(text.to_owned(), |text, signature| {
        let lines = lines(&text).into_iter().map(|line| &text[line]).collect_vec();
        let spelled = nodes::spelled_out(&text, &lines, signature);
        calls::spelled_out(&columns::with_triangle(&spelled), signature)
    });
    let text = &tiers::for_all_data(text).map_err(|place| refuse(text, place, TierUnclear))?;
    let vocabulary = Vocabulary::of(text, names);
    let mut reader = phrases::Reader::new(names, &vocabulary.unmentioned(text, names));
    let (mut formal, mut done) = (String::new(), 0);
    for paragraph in paragraphs(text, &vocabulary, names.signature.is_none()) {
        let (bullet, start) = bullet(text, &paragraph, &vocabulary);
        let mut conditions = Vec::new();
        for place in sentences(text, start..paragraph.end) {
            let written = &text[place.clone()];
            let of_function = names.signature.as_ref().and_then(|signature| {
                let plain = written.replace(['`', '$'], "").split_whitespace().join(" ");
                nodes::read(&plain, signature).or_else(|| calls::read(&plain, signature))
            });
            let said = of_function.or_else(|| reader.read(Sentence::of(written, &vocabulary)));
            conditions.extend(said.ok_or_else(|| {
                let sentence = excerpt(&written.split_whitespace().join(" "), MOST_QUOTED);
                refuse(text, place, SentenceNotRead { sentence })
            })?);
        }
        // A dash that is known to be a bullet tells what those of the other lines are.
        let line = |condition: String| if bullet { format!("- ${condition}$") } else { condition };
        let is_empty_item = bullet && conditions.is_empty();
        formal += &text[done..paragraph.start];
        formal += &if is_empty_item {
            "- ".to_owned()
        } else {
            conditions.into_iter().map(line).join("\n")
        };
        done = paragraph.end;
    }
    formal += &text[done..];
    if let Some((padded, rule)) = names.signature.as_ref().and_then(merging_rule) {
        formal = formal.replace(&format!("sorted({padded})"), "") + "\n" + &rule;
    }
    Ok(columns::named(formal, names))
}

/// Where each line is. A command that repeats the limits has `;` for each line break.
fn lines(text: &str) -> Vec<Range<usize>> {
    let ends = lexeme::split(&pieces::without_apostrophes(text)).into_iter();
    let ends = ends.filter(|(lexeme, _)| matches!(lexeme, Lexeme::Sign(";") | Lexeme::End));
    let places = once(0..0).chain(ends.map(|(_, place)| place));
    places.tuple_windows().map(|(before, after)| before.end..after.start).collect()
}

/// The lines that have words. One whose sentence goes on is joined with the next, if that has words too.
///
/// LeetCode's limits are a list, so a function's never go on.
fn paragraphs(text: &str, vocabulary: &Vocabulary, may_wrap: bool) -> Vec<Range<usize>> {
    let (mut all, mut goes_on) = (Vec::<Range<usize>>::new(), false);
    for line in lines(text).into_iter().filter(|line| !text[line.clone()].trim().is_empty()) {
        let written = text[line.clone()].trim();
        let has_words = vocabulary.has_words(written);
        let continues =
            goes_on && !written.starts_with(['-', '*', '•']) && !pieces::starts_sentence(written);
        match all.last_mut() {
            Some(paragraph) if has_words && continues => paragraph.end = line.end,
            _ => all.extend(has_words.then_some(line)),
        }
        goes_on = may_wrap && has_words && !written.ends_with(['.', '。', ':']);
    }
    all
}

/// Whether a line starts with a dash before a word, and where the text after any such mark starts.
fn bullet(text: &str, line: &Range<usize>, vocabulary: &Vocabulary) -> (bool, usize) {
    let written = text[line.clone()].trim_start();
    let rest = written
        .trim_start_matches(['*', '•', '+'])
        .strip_prefix("- ")
        .unwrap_or(written.trim_start_matches(['*', '•']));
    let is_dash = written.starts_with("- ");
    match is_dash && Sentence::of(rest, vocabulary).starts_with_condition() {
        true => (false, line.end - written.len()),
        false => (is_dash, line.end - rest.len()),
    }
}

fn sentences(text: &str, paragraph: Range<usize>) -> Vec<Range<usize>> {
    let written = pieces::without_apostrophes(&text[paragraph.clone()]);
    let is_stop = |(lexeme, place): &lexeme::Placed| {
        let (before, after) = (
            &written[..place.start.min(written.len())],
            written.get(place.end..).unwrap_or_default(),
        );
        let is_point = after.is_empty()
            || after.starts_with([' ', '\n', ';'])
            || written[place.clone()] != *".";
        *lexeme == Lexeme::End
            || *lexeme == Lexeme::Sign(".")
                && is_point
                && !before.ends_with("e.g")
                && !before.ends_with("i.e")
    };
    let stops = lexeme::split(&written).into_iter().filter(is_stop).map(|(_, place)| place);
    let places = once(0..0).chain(stops).tuple_windows();
    let all = places.map(|(before, after)| {
        let own = &written[before.end.min(after.start)..after.start];
        let start = after.start - own.trim_start_matches([' ', '\n', ';']).len();
        paragraph.start + start..paragraph.start + after.start
    });
    all.filter(|place| !place.is_empty()).collect()
}
