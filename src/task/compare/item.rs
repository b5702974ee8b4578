//! An output as nested lists of words, so that text and a function's result are compared alike.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::VecDeque;

use serde_json::Value;

use super::FreeOrder;
use crate::task::token;

/// A whole output, or a part of one.
pub enum Item<'a> {
    Word(Cow<'a, str>),
    List(Vec<Item<'a>>),
}

/// What two items may differ in.
#[derive(Clone, Copy)]
pub struct Leeway {
    pub order: FreeOrder,
    pub any_case: bool,
    pub tolerance: Option<f64>,
    /// The tolerance is only for a pair of numbers of which one is written as a fraction.
    pub has_exact_integers: bool,
}

impl<'a> Item<'a> {
    pub fn of_words(words: impl Iterator<Item = &'a str>) -> Item<'a> {
        Item::List(words.map(|word| Item::Word(word.into())).collect())
    }

    pub fn of_tokens(text: &'a str) -> Item<'a> {
        Item::of_words(token::words(text))
    }

    /// A string keeps its quotes, so that `"1"` is not `1`.
    pub fn of_value(value: &Value) -> Item<'a> {
        match value {
            Value::Array(values) => Item::List(values.iter().map(Item::of_value).collect()),
            scalar => Item::Word(scalar.to_string().into()),
        }
    }
}

impl Leeway {
    pub fn matches(self, mut right: Item, mut given: Item) -> bool {
        self.sort(&mut right);
        self.sort(&mut given);
        self.matches_sorted(&right, &given)
    }

    fn inner(self) -> Leeway {
        match self.order {
            FreeOrder::Outermost => Leeway { order: FreeOrder::Nowhere, ..self },
            _ => self,
        }
    }

    fn sort(self, item: &mut Item) {
        if let Item::List(items) = item
            && self.order != FreeOrder::Nowhere
        {
            items.iter_mut().for_each(|item| self.inner().sort(item));
            items.sort_by(|one, other| self.rank(one, other));
        }
    }

    fn rank(self, one: &Item, other: &Item) -> Ordering {
        match (one, other) {
            (Item::Word(one), Item::Word(other)) => {
                let value = |word| self.tolerance.and_then(|_| number(word)).unwrap_or(f64::MAX);
                let by_value = value(one).total_cmp(&value(other));
                by_value.then_with(|| self.letters(one).cmp(self.letters(other)))
            }
            (Item::List(one), Item::List(other)) => {
                let mut ranks = one.iter().zip(other).map(|(one, other)| self.rank(one, other));
                ranks.find(|rank| rank.is_ne()).unwrap_or(one.len().cmp(&other.len()))
            }
            (Item::Word(_), Item::List(_)) => Ordering::Less,
            (Item::List(_), Item::Word(_)) => Ordering::Greater,
        }
    }

    fn matches_sorted(self, right: &Item, given: &Item) -> bool {
        let (right, given) = match (right, given) {
            (Item::Word(right), Item::Word(given)) => return self.matches_word(right, given),
            (Item::List(right), Item::List(given)) if right.len() == given.len() => (right, given),
            _ => return false,
        };
        let matches = |right, given| self.inner().matches_sorted(right, given);
        if self.order == FreeOrder::Nowhere {
            return right.iter().zip(given).all(|(right, given)| matches(right, given));
        }
        // Rows that start with close numbers may be sorted differently, so a partner is looked for.
        let mut unpaired = VecDeque::from_iter(given);
        right.iter().all(|right| {
            let partner = unpaired.iter().position(|given| matches(right, given));
            partner.and_then(|at| unpaired.remove(at)).is_some()
        })
    }

    pub fn matches_word(self, right: &str, given: &str) -> bool {
        // Rounding must not refuse an output that is off by exactly the tolerance.
        let is_close = |error: f64| {
            let (right, given) = number(right).zip(number(given))?;
            Some((right - given).abs() <= (error + 4.0 * f64::EPSILON) * right.abs().max(1.0))
        };
        let are_integers = || [right, given].iter().all(|word| !word.contains(['.', 'e', 'E']));
        right == given
            || (self.any_case && right.eq_ignore_ascii_case(given))
            || (self.tolerance.and_then(is_close) == Some(true)
                && !(self.has_exact_integers && are_integers()))
    }

    fn letters(self, word: &str) -> impl Iterator<Item = u8> {
        word.bytes().map(move |byte| if self.any_case { byte.to_ascii_lowercase() } else { byte })
    }
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}
