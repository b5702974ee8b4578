//! `permutation(p)`: each number from 1 to the length comes once.

use super::distinct::is_last_new;
use super::{Operands, PromisedRows, Property, Structure};
use crate::describe::formula::Formula;

#[derive(Debug)]
pub(super) struct Permutation;

impl Property for Permutation {
    fn example(&self) -> &'static str {
        "permutation(p)"
    }

    fn operands(&self) -> Operands {
        Operands::Numbers
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        let mut is_seen = vec![false; rows.len()];
        rows.column(0).iter().position(|&value| {
            !(1..=rows.len() as i128).contains(&value)
                || std::mem::replace(&mut is_seen[value as usize - 1], true)
        })
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        is_last_new(rows.column(0).iter())
    }

    fn value_bounds(&self, rows: Option<Formula>) -> [Option<Formula>; 2] {
        [Some(Formula::Constant(1)), rows]
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Ranked]
    }

    fn mend(&self, values: &mut [i128]) {
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_key(|&row| values[row]);
        (1..).zip(order).for_each(|(rank, row)| values[row] = rank);
    }
}
