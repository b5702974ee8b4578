//! A hub that Dijkstra's algorithm reaches many times, each by a shorter way, and that has many ways out.

use super::{Edge, GraphRoom, Part, Shape};
use crate::describe::draws::Draws;

pub const SHAPE: Shape = Shape {
    name: "stale-entries",
    cues: &["priority", "heap", "dijkstra"],
    variants: 1,
    part: Part::Graph { needs_weights: true, vertices: |edges| edges * 3 / 4 + 2, edges },
};

fn edges(room: GraphRoom) -> Vec<Edge> {
    let ways =
        (room.vertices.saturating_sub(2) / 3).min(room.edges / 4).min((room.heaviest / 2) as usize);
    let hub = ways + 1;
    let to_ways = (1..=ways).map(|way| (0, way, way as i128));
    let to_hub = (1..=ways).map(|way| (way, hub, 2 * (hub - way) as i128));
    let mut out = Vec::from_iter(
        (hub + 1..room.vertices).take(room.edges - 2 * ways).map(|to| (hub, to, room.heaviest)),
    );
    // In order, they would be read from the processor's cache.
    Draws::new(0, 0).shuffle(&mut out);
    to_ways.chain(to_hub).chain(out).collect()
}
