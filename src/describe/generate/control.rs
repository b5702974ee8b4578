//! Takes a shape's essence out of an input, to test whether the shape is why a program fails.

use itertools::Itertools;

use super::tries::Generator;
use crate::describe::columns::Columns;
use crate::describe::draws::Draws;
use crate::describe::input::Input;
use crate::describe::interval::Interval;
use crate::describe::schema::EdgeList;
use crate::describe::shapes::{Essence, Shape};

impl Generator {
    /// `None` if what is left is illegal, or would prove too little.
    pub(in crate::describe) fn without(
        &self,
        (shape, essence): (&Shape, Essence),
        input: &Input,
    ) -> Option<Input> {
        // Turning its edges round also changes a directed graph.
        if matches!(essence, Essence::Ends) && !self.is_cued(shape) {
            return None;
        }
        let schema = &self.schema;
        let (mut columns, mut draws) = (input.unpack(schema), Draws::new(0, 0));
        for name in schema.chosen().filter(|&name| schema.can_hold(name, shape)) {
            let dimension = schema.variables[name].dimension;
            let parent = schema.dimensions[dimension].parent;
            if let Essence::Values = essence {
                rename(&mut columns.values[name], schema.ranges[name], &mut draws);
                continue;
            }
            for parent_row in 0..columns.rows(parent) {
                let rows = columns.under(dimension, parent_row);
                draws.shuffle(&mut columns.values[name][rows]);
            }
        }
        for list in schema.graphs_for(shape) {
            match (essence, list.weight) {
                (Essence::Weights, Some(weight)) => {
                    columns.values[weight].fill(schema.ranges[weight].nearest(1));
                }
                (Essence::Ends, _) => columns.values.swap(list.ends[0], list.ends[1]),
                _ => turn_round(&mut columns, list),
            }
        }
        columns.legal_input()
    }
}

/// Spreads the values over the range by chance, and keeps their order.
fn rename(values: &mut [i128], range: Interval, draws: &mut Draws) {
    let old = values.iter().copied().sorted_unstable().dedup().collect_vec();
    let step = range.count() / old.len().max(1) as i128;
    let drawn = |rank| range.low + rank * step + draws.within(Interval::new(0, step - 1));
    let new = (0..old.len() as i128).map(drawn).collect_vec();
    for value in values {
        *value = new[old.partition_point(|other| other < value)];
    }
}

/// The same graph from the same first vertex, numbered and listed the other way.
fn turn_round(columns: &mut Columns, list: &EdgeList) {
    let parent = columns.schema.dimensions[list.dimension].parent;
    for parent_row in 0..columns.rows(parent) {
        let rows = columns.under(list.dimension, parent_row);
        let vertices = list.ends.iter().flat_map(|&end| &columns.values[end][rows.clone()]);
        let Some((first, last)) = vertices.copied().minmax().into_option() else { continue };
        for end in list.ends {
            let others = columns.values[end][rows.clone()].iter_mut().filter(|at| **at != first);
            others.for_each(|vertex| *vertex = first + 1 + last - *vertex);
        }
        for name in list.ends.into_iter().chain(list.weight) {
            columns.values[name][rows.clone()].reverse();
        }
    }
}
