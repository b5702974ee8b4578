//! `simple(u, v)`: no edge is a loop, and no two edges join the same vertices.

use super::distinct::{first_repeat, is_last_new};
use super::{Operands, PromisedRows, Property, RowCount, Structure};
use crate::describe::formula::Formula;
use crate::describe::formula::Operator::{Divide, Multiply};

#[derive(Debug)]
pub(super) struct Simple;

impl Property for Simple {
    fn example(&self) -> &'static str {
        "simple(u, v)"
    }

    fn operands(&self) -> Operands {
        Operands::Edges
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        rows.pairs().position(|(u, v)| u == v).or_else(|| first_repeat(undirected(rows)))
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        rows.pairs().next_back().is_none_or(|(u, v)| u != v) && is_last_new(undirected(rows))
    }

    fn row_count(&self, vertices: Formula) -> Option<RowCount> {
        let ordered_pairs = vertices.clone().join(Multiply, vertices.plus(-1));
        Some(RowCount::AtMost(ordered_pairs.join(Divide, Formula::Constant(2))))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Simple]
    }
}

fn undirected(rows: &PromisedRows) -> impl DoubleEndedIterator<Item = (i128, i128)> {
    rows.pairs().map(|(u, v)| (u.min(v), u.max(v)))
}
