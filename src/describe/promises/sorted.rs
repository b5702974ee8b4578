//! `sorted(a)`: no value is less than the one before it.

use super::{Operands, PromisedRows, Property, Structure};

#[derive(Debug)]
pub(super) struct Sorted;

impl Property for Sorted {
    fn example(&self) -> &'static str {
        "sorted(a)"
    }

    fn operands(&self) -> Operands {
        Operands::Sequence
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        rows.column(0).windows(2).position(|pair| pair[0] > pair[1]).map(|before| before + 1)
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        rows.column(0).last_chunk().is_none_or(|[before, last]| before <= last)
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Ascending]
    }

    fn arrange(&self, values: &mut [i128]) {
        values.sort_unstable();
    }
}
