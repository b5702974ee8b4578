//! Causes that need no knowledge of the problem: how the wrong outputs relate to the right ones.

mod numbers;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use numbers::{PRINTED_PRECISION, SPOILED_BITS, USUAL_MODULI, is_float_notation};

use super::cause::Cause;
use super::judge::MOST_PRINTED_CHARS;
use super::message::Message;
use super::token::words;
use crate::support::text::excerpt;

/// Fewer failures than this are alike by chance, where the likeness is only in a small number.
const LEAST_FAILURES: usize = 8;
/// A program that prints another word now and then must have had its chance.
const LEAST_INPUTS_FOR_CONSTANT: usize = 100;

/// The right output of one input, and the wrong one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WrongOutput<'a> {
    pub expected: &'a str,
    pub printed: &'a str,
}

/// What a program printed on distinct inputs.
pub struct Outputs<'a> {
    /// The first is the one that the finding shows.
    pub wrong: Vec<WrongOutput<'a>>,
    pub right: Vec<&'a str>,
    /// The numbers in its source.
    pub constants: &'a [i128],
}

/// A cause, the sentence that says what was seen, and how many wrong outputs show it.
pub struct Relation {
    pub cause: Cause,
    pub message: Message,
    pub failing: usize,
}

impl WrongOutput<'_> {
    pub fn is_whole(&self) -> bool {
        self.printed.chars().count() < MOST_PRINTED_CHARS
    }
}

impl Outputs<'_> {
    /// The narrower relations come first: an overflow is also off by a constant.
    pub fn relation(&self) -> Option<Relation> {
        self.wrong.first()?;
        let relations = [Self::constant, numbers::relation, Self::extra_text, Self::part_missing];
        relations.into_iter().find_map(|relation| relation(self))
    }

    fn of_all(&self, cause: Cause, message: Message) -> Relation {
        Relation { cause, message, failing: self.wrong.len() }
    }

    fn constant(&self) -> Option<Relation> {
        let printed = self.wrong[0].printed;
        let mut all = self.wrong.iter().map(|wrong| wrong.printed).chain(self.right.clone());
        // Where nearly every answer is NO, a program that seldom says YES looks constant too.
        let answers = self.wrong.iter().map(|wrong| wrong.expected).unique();
        let is_constant = (answers.count() >= LEAST_FAILURES
            || self.wrong.len() >= self.right.len())
            && self.wrong.len() + self.right.len() >= LEAST_INPUTS_FOR_CONSTANT
            && all.all(|output| words(output).eq(words(printed)));
        let output = excerpt(&words(printed).join(" "), 40);
        is_constant.then(|| self.of_all(Cause::ConstantOutput, Message::AlwaysPrints { output }))
    }

    /// A line too many in a list is a wrong list. So the extra text must be there on every input,
    /// or hold words where the answer has none.
    fn extra_text(&self) -> Option<Relation> {
        let has_words = |text: &str| text.contains(char::is_alphabetic);
        let is_labelled = |wrong: &WrongOutput| {
            let extra = extra_lines(wrong).filter(|extra| !extra.is_empty());
            !has_words(wrong.expected)
                && extra.is_some_and(|extra| extra.into_iter().all(has_words))
        };
        let is_everywhere = self.right.is_empty()
            && self.has_varied_answers()
            && (self.wrong.iter().all(|wrong| starts_with(wrong.printed, wrong.expected))
                || self.wrong.iter().all(|wrong| ends_with(wrong.printed, wrong.expected)))
            && self.wrong.iter().all(|wrong| extra_lines(wrong).is_some());
        (is_everywhere || self.wrong.iter().all(is_labelled)).then_some(())?;
        let line = excerpt(extra_lines(&self.wrong[0])?.first()?.trim(), 40);
        Some(self.of_all(Cause::ExtraOutput, Message::PrintsExtraLine { line }))
    }

    fn part_missing(&self) -> Option<Relation> {
        let has_printed = self.wrong.iter().any(|wrong| !wrong.printed.is_empty());
        (has_printed && self.has_varied_answers()).then_some(())?;
        let all_lack = |is_part: fn(&str, &str) -> bool| {
            self.wrong.iter().all(|wrong| is_part(wrong.expected, wrong.printed))
        };
        let message = match (all_lack(starts_with), all_lack(ends_with)) {
            (true, false) => Message::LacksEnd,
            (false, true) => Message::LacksStart,
            _ => return None,
        };
        Some(self.of_all(Cause::AnswersMissing, message))
    }

    fn has_varied_answers(&self) -> bool {
        let answers = self.wrong.iter().map(|wrong| wrong.expected).unique();
        self.wrong.len() >= LEAST_FAILURES && answers.count() > 1
    }
}

/// Whether `whole` is `part` and then more words.
fn starts_with(whole: &str, part: &str) -> bool {
    let [whole, part] = [whole, part].map(|text| words(text).collect_vec());
    whole.len() > part.len() && whole.starts_with(&part)
}

fn ends_with(whole: &str, part: &str) -> bool {
    let [whole, part] = [whole, part].map(|text| words(text).collect_vec());
    whole.len() > part.len() && whole.ends_with(&part)
}

/// The lines that are left, if the answer's lines are all printed in order.
fn extra_lines<'a>(wrong: &WrongOutput<'a>) -> Option<Vec<&'a str>> {
    let lines = |text: &'a str| text.lines().filter(|line| !line.trim().is_empty());
    let mut wanted = lines(wrong.expected).peekable();
    let is_extra = |line: &&str| wanted.next_if(|next| words(next).eq(words(line))).is_none();
    let extra = lines(wrong.printed).filter(is_extra).collect();
    wanted.next().is_none().then_some(extra)
}
