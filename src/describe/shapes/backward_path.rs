//! A path that is numbered and listed from its far end, so that each sweep over the edges gains one vertex.

use super::{Edge, Essence, GraphRoom, Part, Shape};

pub const SHAPE: Shape = Shape {
    name: "backward-path",
    cues: &["bellman", "changed", "updated"],
    variants: 1,
    essence: Some(Essence::Direction),
    part: Part::Graph { needs_weights: false, vertices: |edges| edges + 1, edges },
};

/// Edges to spare join near neighbours, which keeps the path long.
fn edges(room: GraphRoom) -> Vec<Edge> {
    let count = room.vertices;
    let weight = |gap| if gap == 1 { 1 } else { room.heaviest };
    let spanning = |gap| (1..=count - gap).map(move |to| ((to + gap) % count, to, weight(gap)));
    (1..count).flat_map(spanning).take(room.edges).collect()
}
