//! The rows of a description that can be read as a graph's edges, whether or not a promise says so.

use itertools::Itertools;

use super::formula::{Formula, Relation};
use super::schema::{EdgeList, Schema, VariableRole};

impl EdgeList {
    pub fn all(schema: &Schema) -> Vec<EdgeList> {
        (1..schema.dimensions.len())
            .filter_map(|dimension| EdgeList::of(schema, dimension))
            .collect()
    }

    fn of(schema: &Schema, dimension: usize) -> Option<EdgeList> {
        let numbers = Vec::from_iter(schema.chosen().filter(|&at| {
            let variable = &schema.variables[at];
            variable.dimension == dimension
                && variable.role == VariableRole::Number
                && !variable.is_size
        }));
        let mut bounded = numbers.iter().filter_map(|&at| Some((at, outer_bound(schema, at, 2)?)));
        let (first, vertices) = bounded.next()?;
        let (second, _) = bounded.find(|&(_, bound)| bound == vertices)?;
        let ends = [first.min(second), first.max(second)];
        let weight = numbers.iter().copied().find(|at| !ends.contains(at));
        let is_terminal = |&at: &usize| {
            let variable = &schema.variables[at];
            variable.dimension == schema.variables[vertices].dimension
                && !variable.is_size
                && upper_bounds(schema, at).any(|bound| bound == vertices)
        };
        let terminals = schema.chosen().filter(is_terminal).collect();
        Some(EdgeList { dimension, ends, weight, vertices, terminals })
    }
}

/// The outer name that bounds `variable` from above, through at most `links` comparisons.
fn outer_bound(schema: &Schema, variable: usize, links: usize) -> Option<usize> {
    upper_bounds(schema, variable).filter(|_| links > 0).find_map(|bound| {
        match schema.depth_of(bound) < schema.depth_of(variable) {
            true => Some(bound),
            false => outer_bound(schema, bound, links - 1),
        }
    })
}

fn upper_bounds(schema: &Schema, variable: usize) -> impl Iterator<Item = usize> {
    let bounds = schema.inequalities.iter().filter(move |inequality| {
        inequality.left == Formula::Variable(variable)
            && matches!(inequality.relation, Relation::Less | Relation::AtMost)
    });
    bounds.filter_map(|inequality| inequality.right.variables().into_iter().exactly_one().ok())
}
