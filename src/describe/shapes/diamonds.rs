//! A chain of diamonds, each of which doubles the number of shortest paths.

use super::{Edge, GraphRoom, Part, Shape};

pub const SHAPE: Shape = Shape {
    name: "diamonds",
    cues: &["dijkstra", "bfs", "priority", "heap"],
    variants: 1,
    essence: None,
    part: Part::Graph { needs_weights: false, vertices: |edges| edges * 3 / 4 + 1, edges },
};

fn edges(room: GraphRoom) -> Vec<Edge> {
    // Each vertex after them needs an edge too, if the graph is to be connected.
    let count = ((room.vertices - 1) / 3).min(room.edges + 1 - room.vertices);
    let sides =
        |top: usize| [(0, 1), (0, 2), (1, 3), (2, 3)].map(|(from, to)| (top + from, top + to, 1));
    (0..count).flat_map(|diamond| sides(3 * diamond)).collect()
}
