//! `tree(u, v)`: the edges make a tree. Other graphs grow from these trees too.

use super::connected::fails_to_span;
use super::simple::Simple;
use super::{Operands, PromisedRows, Property, RowCount, Structure};
use crate::describe::draws::Draws;
use crate::describe::formula::Formula;

#[derive(Debug)]
pub(super) struct Tree;

impl Property for Tree {
    fn example(&self) -> &'static str {
        "tree(u, v)"
    }

    fn operands(&self) -> Operands {
        Operands::Edges
    }

    fn first_breach(&self, rows: &PromisedRows) -> Option<usize> {
        match rows.vertices {
            Some((_, 0)) => Some(rows.len().saturating_sub(1)),
            _ => fails_to_span(rows, false),
        }
    }

    fn admits_last(&self, rows: &PromisedRows) -> bool {
        Simple.admits_last(rows)
    }

    fn row_count(&self, vertices: Formula) -> Option<RowCount> {
        Some(RowCount::Exactly(vertices.plus(-1)))
    }

    fn structures(&self) -> &'static [Structure] {
        &[Structure::Spanning, Structure::Acyclic]
    }
}

/// How each vertex of a tree picks its parent among the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeShape {
    Path,
    Star,
    Caterpillar,
    Broom,
    Binary,
    Shallow,
    Deep,
}

impl TreeShape {
    pub(in crate::describe) fn any(draws: &mut Draws) -> TreeShape {
        use TreeShape::*;
        draws.pick(&[Path, Star, Caterpillar, Broom, Binary, Shallow, Shallow, Shallow, Deep, Deep])
    }

    pub(in crate::describe) fn parent(
        self,
        draws: &mut Draws,
        vertex: usize,
        vertices: usize,
    ) -> usize {
        match self {
            TreeShape::Path => vertex - 1,
            TreeShape::Star => 0,
            TreeShape::Caterpillar => (vertex - 1) & !1,
            TreeShape::Broom => (vertex - 1).min(vertices / 2),
            TreeShape::Binary => (vertex - 1) / 2,
            TreeShape::Shallow => draws.below(vertex),
            TreeShape::Deep => vertex - 1 - draws.below(vertex.min(3)),
        }
    }
}

/// The edges of one random tree, drawn one at a time.
pub struct TreeEdges {
    shape: TreeShape,
    /// Narrow, since they are read out of order and should stay in the processor's cache.
    labels: Vec<u32>,
    /// Whether the child comes first in an edge. `None` leaves each edge to chance.
    is_turned: Option<bool>,
}

impl TreeEdges {
    pub fn new(draws: &mut Draws, wanted: Option<TreeShape>, vertices: usize) -> TreeEdges {
        let shape = wanted.unwrap_or_else(|| TreeShape::any(draws));
        let mut labels = Vec::from_iter(0..vertices as u32);
        // A path that starts at the first vertex is the deepest for a search from there.
        match draws.below(if wanted.is_some() { 2 } else { 4 }) {
            0 => {}
            1 => draws.shuffle(&mut labels[1..]),
            _ => draws.shuffle(&mut labels),
        }
        let is_turned = draws.pick(&[Some(false), Some(true), None, None]);
        TreeEdges { shape, labels, is_turned }
    }

    /// The edge that joins `vertex` to the earlier ones. Its ends count from 0.
    pub fn draw(&self, draws: &mut Draws, vertex: usize) -> [u32; 2] {
        let parent = self.labels[self.shape.parent(draws, vertex, self.labels.len())];
        let child = self.labels[vertex];
        match self.is_turned.unwrap_or_else(|| draws.one_in(2)) {
            true => [child, parent],
            false => [parent, child],
        }
    }
}
