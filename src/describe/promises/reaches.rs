//! `reaches(u, v, 1, n)`: the edges from `u` to `v` lead from one vertex to another.

use super::digraph::Digraph;
use super::{Operands, PromisedRows, Property, Structure};

#[derive(Debug)]
pub(super) struct Reaches;

impl Property for Reaches {
    fn example(&self) -> &'static str {
        "reaches(u, v, 1, n)"
    }

    fn operands(&self) -> Operands {
        Operands::Path
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        let has_path = rows.terminals.is_some_and(|[from, to]| {
            from == to || leads(&Digraph::of(rows), from, to).unwrap_or(false)
        });
        (!has_path).then_some(rows.len().saturating_sub(1))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Path]
    }
}

fn leads(graph: &Digraph, from: i128, to: i128) -> Option<bool> {
    let mut is_reached = vec![false; graph.vertices()];
    let mut open = vec![graph.number(from)?];
    while let Some(vertex) = open.pop() {
        if !std::mem::replace(&mut is_reached[vertex], true) {
            open.extend(graph.successors(vertex));
        }
    }
    Some(is_reached[graph.number(to)?])
}
