//! Graphs on which SPFA, or Bellman and Ford with a queue, shortens each distance again and again.

use itertools::Itertools;

use super::{Edge, Essence, GraphRoom, Part, Shape};
use crate::describe::draws::Draws;
use crate::describe::interval::Interval;

const LADDER_WIDTH: usize = 4;

pub const SHAPE: Shape = Shape {
    name: "repeated-relaxing",
    cues: &["spfa", "bellman", "queue", "deque"],
    variants: 4,
    essence: Some(Essence::Weights),
    part: Part::Graph { needs_weights: true, vertices: |edges| edges / 2 + 1, edges },
};

fn edges(room: GraphRoom) -> Vec<Edge> {
    match room.variant {
        0 => fan(room),
        // A linked list of edges is read from the last.
        1 => fan(room).into_iter().rev().collect(),
        2 => ladder(room),
        _ => tail(room),
    }
}

/// A light chain, and heavy short cuts to its vertices that are met from the far end.
fn fan(room: GraphRoom) -> Vec<Edge> {
    let length = room.vertices.min(room.edges / 2 + 1).min((room.heaviest / 2) as usize);
    let short_cuts = (1..length).rev().map(|to| (0, to, 2 * to as i128));
    short_cuts.chain((2..length).map(|to| (to - 1, to, 1))).collect()
}

/// A long narrow grid with light rungs, which also defeats the usual tricks with the queue's order.
fn ladder(room: GraphRoom) -> Vec<Edge> {
    let mut draws = Draws::new(0, 0);
    let length = room.vertices.min(room.edges / 2);
    let mut edges = Vec::new();
    for to in 1..length {
        if to % LADDER_WIDTH > 0 {
            edges.push((to - 1, to, 1));
        }
        if let Some(from) = to.checked_sub(LADDER_WIDTH) {
            edges.push((from, to, draws.within(Interval::new(1, room.heaviest.min(100_000)))));
        }
    }
    draws.shuffle(&mut edges);
    edges
}

/// A long tail whose head is improved again and again. A far vertex waits behind each improvement,
/// so a queue that puts short distances first runs down the whole tail each time.
fn tail(room: GraphRoom) -> Vec<Edge> {
    let ways = (room.vertices / 4).min(room.heaviest as usize / 2);
    let head = 2 * ways + 1;
    let way = |nth: usize| {
        let near = 2 * nth + 1;
        [(0, near, 1), (0, near + 1, room.heaviest), (near, head, (ways - nth) as i128)]
    };
    let mut tail = Vec::from_iter(head..room.vertices);
    // In order, they would be read from the processor's cache.
    Draws::new(0, 0).shuffle(tail.get_mut(1..).unwrap_or_default());
    let links = tail.into_iter().tuple_windows().map(|(from, to)| (from, to, 1));
    // Edges to spare join the far vertices. Any into the tail would queue it at the back.
    let far = (1..=ways).array_combinations().map(|[from, to]| (2 * from, 2 * to, room.heaviest));
    (0..ways).flat_map(way).chain(links).chain(far).take(room.edges).collect()
}
