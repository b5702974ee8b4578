//! The edges of a graph that has no cycle, or that must hold a path.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::describe::draws::Draws;
use crate::describe::formula::Formula::Variable;
use crate::describe::interval::Interval;
use crate::describe::promises::TreeShape;
use crate::describe::schema::Schema;

/// An order of the vertices, in which every edge of an acyclic graph leads onwards.
#[derive(Clone, Copy)]
pub enum VertexOrder {
    Ascending,
    Descending,
    /// By a hash, but with a path's start first and its goal last.
    Mixed {
        salt: u64,
        path: Option<[i128; 2]>,
    },
}

impl VertexOrder {
    pub fn new(
        schema: &Schema,
        ends: &[usize],
        path: Option<[i128; 2]>,
        draws: &mut Draws,
    ) -> Self {
        let is_below = |a: usize, b: usize| {
            schema.inequalities.iter().any(|bound| {
                bound.relation.gap().is_some()
                    && bound.left == Variable(a)
                    && bound.right == Variable(b)
            })
        };
        let mixed = VertexOrder::Mixed { salt: draws.below(usize::MAX) as u64, path };
        match path {
            _ if is_below(ends[0], ends[1]) => VertexOrder::Ascending,
            _ if is_below(ends[1], ends[0]) => VertexOrder::Descending,
            Some(_) => mixed,
            None => {
                draws.pick(&[VertexOrder::Ascending, VertexOrder::Descending, mixed, mixed, mixed])
            }
        }
    }

    pub fn key(self, vertex: i128) -> (i128, i128) {
        let rank = match self {
            VertexOrder::Ascending => vertex,
            VertexOrder::Descending => -vertex,
            VertexOrder::Mixed { path: Some([start, _]), .. } if vertex == start => i128::MIN,
            VertexOrder::Mixed { path: Some([_, goal]), .. } if vertex == goal => i128::MAX,
            VertexOrder::Mixed { salt, .. } => {
                let mixed = (vertex as u64 ^ salt).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).into()
            }
        };
        (rank, vertex)
    }

    /// The edges of a tree on `count` of the vertices. They lead onwards, and along the path.
    pub fn tree(
        self,
        (vertices, count): (Interval, usize),
        path: Option<[i128; 2]>,
        shape: TreeShape,
        draws: &mut Draws,
    ) -> Vec<[i128; 2]> {
        let mut chosen = match vertices.count() == count as i128 {
            true => (vertices.low..=vertices.high).collect_vec(),
            false => {
                let mut chosen = BTreeSet::from_iter(path.into_iter().flatten());
                for _ in chosen.len()..count {
                    chosen.insert(draws.within(vertices));
                }
                chosen.into_iter().collect()
            }
        };
        chosen.sort_by_cached_key(|&vertex| self.key(vertex));
        let edge = |at: usize| match path {
            Some([start, goal]) if chosen[at] == goal && chosen[0] != start && start != goal => {
                [start, goal]
            }
            _ => [chosen[shape.parent(draws, at, chosen.len())], chosen[at]],
        };
        (1..chosen.len()).map(edge).collect()
    }
}
