//! Holds an output against its answer, and tells a wrong answer from a right one presented otherwise.

mod item;
mod modes;
#[cfg(test)]
mod tests;

use itertools::{EitherOrBoth, Itertools, iproduct};
use serde_json::Value;

use super::{Cause, Message, token};
use crate::support::text::excerpt;
use item::{Item, Leeway};
pub use modes::{Compare, CompareMode, CompareRule, FreeOrder};

/// From this many tokens on, the place of a difference is hard to see.
const LONG_ANSWER: usize = 10;
/// Fractions this close were probably meant to match.
const LIKELY_TOLERANCE: f64 = 1e-3;
const LEETCODE_TOLERANCE: f64 = 1e-5;
const MOST_LENIENT: Compare =
    Compare { order: FreeOrder::EveryLevel, any_case: true, any_layout: true };

/// How an output stands to its answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Likeness {
    Same,
    /// It differs only in layout, letter case or order, and `needed` would let it pass.
    Presentation {
        cause: Cause,
        needed: Compare,
        message: Message,
    },
    /// With what there is to say of it.
    Different(Option<Message>),
}

impl Likeness {
    pub fn is_different(&self) -> bool {
        matches!(self, Likeness::Different(_))
    }

    pub fn message(self) -> Option<Message> {
        match self {
            Likeness::Same => None,
            Likeness::Presentation { message, .. } => Some(message),
            Likeness::Different(message) => message,
        }
    }

    /// That of an output in two parts.
    pub fn and(self, other: Likeness) -> Likeness {
        let gravity = |likeness: &Likeness| match likeness {
            Likeness::Same => (false, None),
            Likeness::Presentation { needed, .. } => (false, Some(*needed)),
            Likeness::Different(_) => (true, None),
        };
        if gravity(&other) > gravity(&self) { other } else { self }
    }
}

impl Compare {
    /// For what a program prints. A tolerance lets any layout pass.
    pub fn texts(self, answer: &str, output: &str, tolerance: Option<f64>) -> Likeness {
        let [answer, output] = [answer, output].map(token::trim_end);
        if answer == output {
            return Likeness::Same;
        }
        let modes = Compare { any_layout: self.any_layout || tolerance.is_some(), ..self };
        match modes.likeness(|modes| modes.passes_text(answer, output, tolerance)) {
            Likeness::Different(_) => {
                Likeness::Different(first_difference(answer, output, modes, tolerance))
            }
            Likeness::Presentation { cause: cause @ Cause::Layout, needed, message } => {
                let place =
                    layout_difference(answer, output).filter(|_| modes.order == FreeOrder::Nowhere);
                let message = place.into_iter().fold(message, |advice, place| place.and(advice));
                Likeness::Presentation { cause, needed, message }
            }
            likeness => likeness,
        }
    }

    /// For a function's result, which is JSON and so has no layout.
    pub fn results(self, answer: &str, output: &str, tolerance: Option<f64>) -> Likeness {
        self.values(answer, output, |modes| modes.leeway(tolerance))
    }

    /// The same, where fractions match as on LeetCode.
    pub fn results_with_fractions(self, answer: &str, output: &str) -> Likeness {
        self.values(answer, output, |modes| Leeway {
            has_exact_integers: true,
            ..modes.leeway(Some(LEETCODE_TOLERANCE))
        })
    }

    fn values(self, answer: &str, output: &str, leeway: impl Fn(Compare) -> Leeway) -> Likeness {
        if answer.trim_end() == output.trim_end() {
            return Likeness::Same;
        }
        let [Ok(right), Ok(given)] = [answer, output].map(serde_json::from_str::<Value>) else {
            return Likeness::Different(None);
        };
        self.likeness(|modes| leeway(modes).matches(Item::of_value(&right), Item::of_value(&given)))
    }

    /// Looks for the least that must be added to these modes.
    fn likeness(self, passes: impl Fn(Compare) -> bool) -> Likeness {
        if passes(self) {
            return Likeness::Same;
        } else if !passes(MOST_LENIENT) {
            return Likeness::Different(None);
        }
        let orders = [self.order, FreeOrder::Outermost.max(self.order), FreeOrder::EveryLevel];
        let mut wider = iproduct!(orders, [self.any_case, true], [self.any_layout, true])
            .map(|(order, any_case, any_layout)| Compare { order, any_case, any_layout });
        let needed = wider.find(|&modes| modes != self && passes(modes)).unwrap_or(MOST_LENIENT);
        let cause = if needed.order != self.order {
            Cause::Order
        } else if needed.any_case != self.any_case {
            Cause::LetterCase
        } else {
            Cause::Layout
        };
        Likeness::Presentation { cause, needed, message: Message::PassesWith { modes: needed } }
    }

    fn leeway(self, tolerance: Option<f64>) -> Leeway {
        Leeway { order: self.order, any_case: self.any_case, tolerance, has_exact_integers: false }
    }

    fn passes_text(self, answer: &str, output: &str, tolerance: Option<f64>) -> bool {
        let leeway = self.leeway(tolerance);
        let in_order = Leeway { order: FreeOrder::Nowhere, ..leeway };
        let whole = |text| match self.any_layout {
            true => Item::of_tokens(text),
            false => Item::of_words(lines(text)),
        };
        if in_order.matches(whole(answer), whole(output)) {
            return true;
        } else if self.order == FreeOrder::Nowhere {
            return false;
        }
        // An empty line may be the last, where it is lost, so none counts.
        let rows = |text| lines(text).filter(|line| !line.is_empty());
        let is_flat = match self.any_layout {
            true => {
                rows(answer).count() == 1 || rows(answer).count() == token::words(answer).count()
            }
            false => rows(answer).count() == 1 && rows(output).count() == 1,
        };
        let unordered = |text| match self.order {
            _ if is_flat => Item::of_tokens(text),
            FreeOrder::Outermost if !self.any_layout => Item::of_words(rows(text)),
            _ => Item::List(rows(text).map(Item::of_tokens).collect()),
        };
        leeway.matches(unordered(answer), unordered(output))
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(token::trim_end)
}

/// White space is hard to see, so its place is named.
fn layout_difference(answer: &str, output: &str) -> Option<Message> {
    let pairs = lines(answer).zip(lines(output));
    let (at, (right, given)) = pairs.enumerate().find(|(_, (right, given))| right != given)?;
    let alike = right.chars().zip(given.chars());
    let alike = alike.take_while(|(right, given)| right.eq_ignore_ascii_case(given));
    Some(Message::LayoutDiffers { line: at + 1, column: alike.count() + 1 })
}

fn first_difference(
    answer: &str,
    output: &str,
    modes: Compare,
    tolerance: Option<f64>,
) -> Option<Message> {
    let leeway = modes.leeway(tolerance);
    let differs = |pair: &EitherOrBoth<&str>| {
        pair.as_deref().both().is_none_or(|(right, given)| !leeway.matches_word(right, given))
    };
    let (at, pair) =
        token::words(answer).zip_longest(token::words(output)).find_position(differs)?;
    let [right, given] = [answer, output].map(|text| token::words(text).count());
    let Some((right_word, given_word)) = pair.both() else {
        return (right >= LONG_ANSWER).then_some(Message::OtherLength { right, given });
    };
    let has_fraction = right_word.contains('.') || given_word.contains('.');
    let is_close = modes.leeway(Some(LIKELY_TOLERANCE)).matches_word(right_word, given_word);
    if tolerance.is_none() && has_fraction && is_close {
        return Some(Message::NeedsTolerance);
    }
    // Where the order is free, a value has no place.
    (right >= LONG_ANSWER && modes.order == FreeOrder::Nowhere).then(|| Message::FirstDifference {
        place: at + 1,
        right: excerpt(right_word, 40),
        given: excerpt(given_word, 40),
    })
}
