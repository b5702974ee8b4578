//! Fills the names that can hold a recipe's shape.

use std::collections::HashSet;
use std::ops::Range;

use super::Builder;
use super::sizes::favour;
use crate::describe::interval::Interval;
use crate::describe::schema::{EdgeList, Schema, VariableRole};
use crate::describe::shapes::{ALL, Edge, GraphRoom, Part, Sequence, Shape};

/// Below this, every number is soon tried anyway.
const LEAST_HARD_BOUND: i128 = 500;
const LEAST_SEQUENCE: usize = 8;

impl Schema {
    /// Those that a name can hold, of the shape at that place in the list of all.
    pub(in crate::describe) fn hard_numbers(&self, variable: usize, shape: usize) -> &[i128] {
        let range = self.ranges[variable];
        let can_hold = self.is_free_number(variable) && range.high >= LEAST_HARD_BOUND;
        let all = self.hard_numbers.get_or_init(|| vec![Default::default(); self.variables.len()]);
        all[variable][shape].get_or_init(|| match ALL[shape].part {
            Part::Numbers(numbers) if can_hold => {
                numbers(range.high).into_iter().filter(|&number| range.contains(number)).collect()
            }
            _ => Vec::new(),
        })
    }

    /// A number that is no size, and neither a vertex nor a number of vertices.
    fn is_free_number(&self, variable: usize) -> bool {
        let is_of_graph =
            |list: &EdgeList| list.ends.contains(&variable) || list.vertices == variable;
        self.variables[variable].role == VariableRole::Number
            && !self.variables[variable].is_size
            && !self.edge_lists.iter().any(is_of_graph)
    }

    /// Whether it has one value in each test.
    pub(super) fn is_scalar(&self, variable: usize) -> bool {
        let dimension = self.variables[variable].dimension;
        dimension == 0 || self.likely_tests().is_some_and(|(tests, _)| tests == dimension)
    }

    pub(super) fn can_hold(&self, variable: usize, shape: &Shape) -> bool {
        match shape.part {
            Part::Numbers(_) => !self.hard_numbers(variable, shape.place()).is_empty(),
            Part::Sequence { fits, .. } => {
                let is_letter = matches!(self.variables[variable].role, VariableRole::Character(_));
                (is_letter || self.is_free_number(variable))
                    && self.variables[variable].dimension != 0
                    && fits(self.ranges[variable])
            }
            Part::Graph { .. } => false,
        }
    }

    pub(super) fn fits(&self, shape: &Shape) -> bool {
        self.chosen().any(|variable| self.can_hold(variable, shape))
            || self.graphs_for(shape).next().is_some()
    }

    pub(super) fn graphs_for(&self, shape: &Shape) -> impl Iterator<Item = &EdgeList> {
        self.edge_lists.iter().filter(move |list| match shape.part {
            Part::Graph { needs_weights, .. } => !needs_weights || list.weight.is_some(),
            _ => false,
        })
    }
}

impl Shape {
    pub(in crate::describe) fn place(&self) -> usize {
        ALL.iter().position(|shape| shape.name == self.name).expect("every shape is listed")
    }
}

impl<'a> Builder<'a, '_> {
    /// Makes room for as many edges as there can be, and asks for the vertices that they need.
    pub(super) fn make_room_for_graph(&mut self) {
        let schema = self.schema;
        let Some(shape @ Shape { part: Part::Graph { vertices, .. }, .. }) = self.recipe.shape()
        else {
            return;
        };
        let Some(list) = schema.graphs_for(shape).next() else { return };
        let is_counted = |&at: &usize| schema.dimensions[at].form.is_none();
        let Some(rows) = schema.path(list.dimension).find(is_counted) else { return };
        let count = &schema.dimensions[rows].count;
        for size in count.variables() {
            // The vertices may have rows too.
            favour(schema, size, self.most_size as i128 * 3 / 4, &mut self.ranges);
        }
        let wanted = vertices(count.range(&self.ranges).low.max(0) as usize) as i128;
        let mut ranges = self.ranges.clone();
        ranges[list.vertices] = Interval::point(ranges[list.vertices].nearest(wanted));
        let is_possible = schema.propagate(&schema.constraints, 0, &mut ranges).is_ok();
        if is_possible && schema.least_size(0, &ranges, i128::max) <= self.most_size as i128 {
            self.ranges = ranges;
        }
    }

    /// Says whether the shape has filled these rows.
    pub(super) fn fill_shaped(
        &mut self,
        variable: usize,
        rows: Range<usize>,
        range: Interval,
        is_distinct: bool,
    ) -> bool {
        let Some((shape, variant)) = self.recipe.shape else { return false };
        if self.recipe.own_style(variable).is_some() || !self.schema.can_hold(variable, shape) {
            return false;
        }
        let values = &mut self.columns.values[variable][rows];
        let turn = self.shaped_parts;
        match shape.part {
            Part::Numbers(_) => {
                // An odd variant repeats one number. Higher ones start later in the list.
                let numbers = self.schema.hard_numbers(variable, shape.place());
                for (row, value) in values.iter_mut().enumerate() {
                    let onwards = if variant % 2 == 0 { row } else { 0 };
                    *value = range.nearest(numbers[(variant / 2 + turn + onwards) % numbers.len()]);
                }
            }
            Part::Sequence { fill, fits, .. } if values.len() >= LEAST_SEQUENCE && fits(range) => {
                fill(Sequence { values, range, variant, turn, is_distinct });
            }
            _ => return false,
        }
        self.shaped_parts += 1;
        true
    }

    pub(super) fn shaped_graph_of(&self, variable: usize) -> Option<&'a EdgeList> {
        let mut lists = self.schema.graphs_for(self.recipe.shape()?);
        lists.find(|list| list.ends.contains(&variable) && self.is_known[list.vertices])
    }

    pub(super) fn fill_graph(&mut self, list: &EdgeList) -> Option<()> {
        let Some((Shape { part: Part::Graph { edges: shaped, .. }, .. }, variant)) =
            self.recipe.shape
        else {
            return None;
        };
        let names = Vec::from_iter(list.ends.into_iter().chain(list.weight));
        let mut view = self.view(&names);
        let weights = list.weight.map_or(Interval::point(1), |weight| self.schema.ranges[weight]);
        for group_row in 0..self.columns.rows(view.group) {
            let rows = self.columns.within(view.group, group_row, list.dimension);
            if rows.is_empty() {
                continue;
            }
            self.enter_group(&mut view, group_row)?;
            let [from, to] = list.ends.map(|end| view.in_group[end]);
            let first = from.low.min(to.low);
            let vertices =
                (from.high.max(to.high) - first + 1).min(rows.len() as i128 + 1) as usize;
            let room =
                GraphRoom { vertices, edges: rows.len(), heaviest: weights.high.max(1), variant };
            for (row, (from, to, weight)) in rows.zip(padded(shaped(room), room)) {
                let values = [first + from as i128, first + to as i128, weights.nearest(weight)];
                names
                    .iter()
                    .zip(values)
                    .for_each(|(&name, value)| self.columns.values[name][row] = value);
            }
        }
        names.iter().for_each(|&name| self.is_known[name] = true);
        self.shaped_parts += 1;
        Some(())
    }
}

/// Adds heavy edges, which change no distance: to the vertices that have none, then new pairs, then any.
fn padded(edges: Vec<Edge>, room: GraphRoom) -> impl Iterator<Item = Edge> {
    let pair = |&(from, to, _): &Edge| (from.min(to), from.max(to));
    let mut used = HashSet::<_>::from_iter(edges.iter().map(pair));
    let last_used = used.iter().map(|&(_, to)| to).max().unwrap_or(0);
    let joining = (last_used + 1..room.vertices).map(|to| (to - 1, to));
    let pairs = (0..room.vertices)
        .flat_map(move |from| (from + 1..room.vertices).map(move |to| (from, to)));
    let new = joining.chain(pairs.clone()).filter(move |&pair| used.insert(pair));
    let all = new.chain(pairs.cycle()).chain(std::iter::repeat((0, 0)));
    edges.into_iter().chain(all.map(move |(from, to)| (from, to, room.heaviest)))
}
