//! Edges in an order that makes a union-find with no ranks and no path compression into one long chain.

use super::{Edge, Essence, GraphRoom, Part, Shape};

pub const SHAPE: Shape = Shape {
    name: "tall-sets",
    cues: &["find", "union", "dsu"],
    variants: 4,
    essence: Some(Essence::Ends),
    part: Part::Graph { needs_weights: false, vertices: |edges| edges * 2 / 3 + 1, edges },
};

/// Either end may be the one that is hung under the other. Weights ascend, as Kruskal's algorithm sorts them.
fn edges(room: GraphRoom) -> Vec<Edge> {
    let edge = |to: usize| {
        let from = if room.variant < 2 { 0 } else { to - 1 };
        let weight = (to as i128).min(room.heaviest);
        if room.variant.is_multiple_of(2) { (from, to, weight) } else { (to, from, weight) }
    };
    (1..room.vertices).map(edge).take(room.edges).collect()
}
