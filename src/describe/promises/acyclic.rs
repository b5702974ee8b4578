//! `acyclic(u, v)`: no path along the edges from `u` to `v` comes back to its start.

use super::digraph::Digraph;
use super::{Operands, PromisedRows, Property, RowCount, Structure};
use crate::describe::MOST_INPUT_SIZE;
use crate::describe::formula::Formula;
use crate::describe::formula::Operator::Multiply;

#[derive(Debug)]
pub(super) struct Acyclic;

impl Property for Acyclic {
    fn example(&self) -> &'static str {
        "acyclic(u, v)"
    }

    fn operands(&self) -> Operands {
        Operands::Edges
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        let graph = Digraph::of(rows);
        let mut entering = vec![0u32; graph.vertices()];
        graph.edges.iter().for_each(|&[_, to]| entering[to as usize] += 1);
        let mut free = Vec::from_iter((0..graph.vertices()).filter(|&at| entering[at] == 0));
        while let Some(vertex) = free.pop() {
            for next in graph.successors(vertex) {
                entering[next] -= 1;
                free.extend((entering[next] == 0).then_some(next));
            }
        }
        graph.edges.iter().rposition(|&[from, _]| entering[from as usize] > 0)
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        let Some((from, to)) = rows.pairs().next_back() else { return true };
        rows.pairs().all(|other| other != (to, from))
    }

    /// One vertex can have no edge, and two can have any number.
    fn row_count(&self, vertices: Formula) -> Option<RowCount> {
        let any_number = Formula::Constant(MOST_INPUT_SIZE as i128);
        Some(RowCount::AtMost(
            Formula::Absolute(vertices.plus(-1).into()).join(Multiply, any_number),
        ))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Topological]
    }
}
