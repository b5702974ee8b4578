//! `distinct(a)` and `distinct(x, y)`: no value, or no tuple, comes twice.

use super::{Operands, PromisedRows, Property, RowCount, Structure};
use crate::describe::formula::Formula;

#[derive(Debug)]
pub(super) struct Distinct;

impl Property for Distinct {
    fn example(&self) -> &'static str {
        "distinct(a)"
    }

    fn operands(&self) -> Operands {
        Operands::Tuples
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        let names = rows.variables.len();
        if names <= 2 {
            return first_repeat(rows.pairs());
        }
        let tuple = |row: usize| Vec::from_iter((0..names).map(|name| rows.column(name)[row]));
        first_repeat((0..rows.len()).map(tuple))
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        is_last_new(rows.pairs())
    }

    fn row_count(&self, choices: Formula) -> Option<RowCount> {
        Some(RowCount::AtMost(choices))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Distinct]
    }
}

/// The first key that equals an earlier one.
pub(super) fn first_repeat<K: Ord>(keys: impl Iterator<Item = K>) -> Option<usize> {
    let mut keyed: Vec<(K, usize)> = keys.enumerate().map(|(row, key)| (key, row)).collect();
    keyed.sort_unstable();
    keyed.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}

pub(super) fn is_last_new<K: Eq>(mut keys: impl DoubleEndedIterator<Item = K>) -> bool {
    keys.next_back().is_none_or(|last| keys.all(|key| key != last))
}
