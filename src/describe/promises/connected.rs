//! `connected(u, v)`: the edges join all the vertices.

use super::{Operands, PromisedRows, Property, RowCount, Structure};
use crate::describe::components::Components;
use crate::describe::formula::Formula;

#[derive(Debug)]
pub(super) struct Connected;

impl Property for Connected {
    fn example(&self) -> &'static str {
        "connected(u, v)"
    }

    fn operands(&self) -> Operands {
        Operands::Edges
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        fails_to_span(rows, true)
    }

    fn row_count(&self, vertices: Formula) -> Option<RowCount> {
        Some(RowCount::AtLeast(vertices.plus(-1)))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Spanning]
    }
}

/// The first edge that leaves the vertices or closes a forbidden cycle. Otherwise the last,
/// if some vertices stay apart.
pub(super) fn fails_to_span(rows: &PromisedRows, allows_cycles: bool) -> Option<usize> {
    let last = rows.len().saturating_sub(1);
    // The count is checked first, since it may be far too large for a table.
    let vertices = rows.vertices.filter(|&(_, count)| count <= rows.len() as i128 + 1);
    let Some((first, count)) = vertices else { return Some(last) };
    let mut components = Components::new(count as usize);
    let mut apart = count;
    for (row, (u, v)) in rows.pairs().enumerate() {
        let ends = [u - first, v - first];
        if ends.iter().any(|end| !(0..count).contains(end)) {
            return Some(row);
        } else if components.join(ends[0] as usize, ends[1] as usize) {
            apart -= 1;
        } else if !allows_cycles {
            return Some(row);
        }
    }
    (apart > 1).then_some(last)
}
