//! Trees that are deep and wide at once, so that neither a walk up nor a loop over neighbours is short.

use super::{Edge, GraphRoom, Part, Shape};

pub const SHAPE: Shape = Shape {
    name: "deep-and-wide",
    cues: &["lca", "depth", "subtree"],
    variants: 4,
    essence: None,
    part: Part::Graph { needs_weights: false, vertices: |edges| edges + 1, edges },
};

fn edges(room: GraphRoom) -> Vec<Edge> {
    let count = room.vertices.min(room.edges + 1);
    let (half, root) = (count / 2, count.isqrt());
    let parent = |vertex: usize| match room.variant {
        // A path with all the leaves at its far end, and one with a leaf at each vertex.
        0 => (vertex - 1).min(half),
        1 => (vertex - 1) & !1,
        // Two long legs and a star from the root, and as many legs as each is long.
        2 if vertex > count * 2 / 3 => 0,
        2 => vertex.saturating_sub(2),
        _ => vertex.saturating_sub(root),
    };
    (1..count).map(|vertex| (parent(vertex), vertex, room.heaviest)).collect()
}
