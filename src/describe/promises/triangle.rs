//! `t[i].length == i + 1`: the lengths of a triangle's rows.

use super::{Operands, PromisedRows, Property, Structure};
use crate::describe::formula::Formula;

#[derive(Debug)]
pub(super) struct Triangle;

impl Property for Triangle {
    fn example(&self) -> &'static str {
        "t[i].length == i + 1"
    }

    fn operands(&self) -> Operands {
        Operands::Numbers
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        rows.first_mended(self)
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        rows.column(0).last() == Some(&(rows.len() as i128))
    }

    fn value_bounds(&self, rows: Option<Formula>) -> [Option<Formula>; 2] {
        [Some(Formula::Constant(1)), rows]
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Built, Structure::Triangular]
    }

    fn mend(&self, values: &mut [i128]) {
        values.iter_mut().zip(1..).for_each(|(value, length)| *value = length);
    }
}
