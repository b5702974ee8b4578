//! A hub that Dijkstra's algorithm reaches many times, each by a shorter way, and that has many ways out.

use super::{Edge, Essence, GraphRoom, Part, Shape};
use crate::describe::draws::Draws;

pub const SHAPE: Shape = Shape {
    name: "stale-entries",
    cues: &["priority", "heap", "dijkstra"],
    variants: 2,
    essence: Some(Essence::Weights),
    part: Part::Graph { needs_weights: true, vertices: |edges| edges * 3 / 4 + 2, edges },
};

fn edges(room: GraphRoom) -> Vec<Edge> {
    let ways = match room.variant {
        // Where edges go both ways, each way in is a way out too.
        0 => room.vertices.saturating_sub(3).min((room.edges + 2).saturating_sub(room.vertices)),
        _ => (room.vertices.saturating_sub(2) / 3).min(room.edges / 4),
    };
    let ways = ways.min((room.heaviest / 2) as usize);
    let hub = ways + 1;
    let to_ways = (1..=ways).map(|way| (0, way, way as i128));
    let to_hub = (1..=ways).map(|way| (way, hub, 2 * (hub - way) as i128));
    let out =
        (hub + 1..room.vertices).take(room.edges - 2 * ways).map(|to| (hub, to, room.heaviest));
    let mut at_hub = Vec::from_iter(to_hub.chain(out));
    // In order, they would be read from the processor's cache.
    Draws::new(0, 0).shuffle(&mut at_hub);
    to_ways.chain(at_hub).collect()
}
