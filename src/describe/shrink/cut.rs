//! Lowers a size by taking out the elements, rows or vertices that it counts.

use std::collections::HashSet;
use std::ops::Range;

use crate::describe::columns::Columns;
use crate::describe::components::Components;
use crate::describe::formula::{Formula, Relation};
use crate::describe::interval::Interval;
use crate::describe::parent_lists::ParentList;
use crate::describe::promises::Structure;
use crate::describe::schema::{Promise, Schema};

/// What becomes of the things that refer to what is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CutStyle {
    /// Positions follow their elements, and a vertex merges into a neighbour: along this edge first.
    Follow(Option<usize>),
    /// Positions keep their values, and a vertex takes its edges with it.
    Drop,
}

/// The variables that `size` bounds from above, as `n` does in `l <= r <= n`.
pub fn positions(schema: &Schema, size: usize) -> Vec<usize> {
    let mut found = vec![size];
    let home = schema.variables[size].dimension;
    while let Some(next) = schema.inequalities.iter().find_map(|it| {
        let Formula::Variable(at) = it.left else { return None };
        let is_below = matches!(it.relation, Relation::Less | Relation::AtMost)
            && it.right.variables().iter().any(|other| found.contains(other));
        let variable = &schema.variables[at];
        let is_value = !variable.is_size && schema.chosen().any(|other| other == at);
        let is_inside = schema.encloses(home, variable.dimension);
        (is_below && is_value && is_inside && !found.contains(&at)).then_some(at)
    }) {
        found.push(next);
    }
    found.retain(|&at| at != size && !schema.promises(Structure::Ranked, &[at]));
    found
}

/// The graphs whose vertices `size` counts.
pub fn graphs(schema: &Schema, size: usize) -> impl Iterator<Item = &Promise> {
    schema.promises.iter().enumerate().filter_map(move |(at, it)| {
        let is_first = !schema.promises[..at]
            .iter()
            .any(|other| other.vertices.is_some() && other.variables.contains(&it.variables[0]));
        let is_counted = it.vertices.as_ref()?[1].variables().contains(&size);
        (is_first && is_counted && it.group == schema.variables[size].dimension).then_some(it)
    })
}

impl Columns<'_> {
    /// Takes `cut`, counted from 0, out of what `size` counts in its `row`.
    pub(super) fn cut(
        &mut self,
        (size, row): (usize, usize),
        cut: Range<i128>,
        style: CutStyle,
        positions: &[usize],
    ) -> Option<()> {
        let (schema, length) = (self.schema, cut.end - cut.start);
        let home = schema.variables[size].dimension;
        let mut merged = None;
        for graph in graphs(schema, size) {
            let map = self.cut_vertices(graph, (size, row), cut.clone(), style)?;
            merged = merged.or(Some(map));
        }
        let is_end = |at: &usize| graphs(schema, size).any(|it| it.variables.contains(at));
        if style != CutStyle::Drop {
            schema
                .parent_lists()
                .for_each(|list| self.skip_parents(&list, (size, row), cut.clone()));
        }
        for &variable in positions.iter().filter(|at| style != CutStyle::Drop && !is_end(at)) {
            let first = schema.ranges[variable].low.clamp(0, 1);
            let rows = self.within(home, row, schema.variables[variable].dimension);
            for value in &mut self.values[variable][rows] {
                let to = merged.as_ref().and_then(|map: &Vec<_>| {
                    *map.get(usize::try_from(*value - first - cut.start).ok()?)?
                });
                let old = to.unwrap_or(*value - first);
                *value = first + old - (old - cut.start).clamp(0, length);
            }
        }
        self.values[size][row] -= length;
        for (at, dimension) in schema.dimensions.iter().enumerate() {
            if dimension.count.variables().contains(&size) {
                let parents = self.within(home, row, dimension.parent);
                let counts: Vec<_> =
                    parents.clone().map(|it| self.count(at, it)).collect::<Option<_>>()?;
                // The first vertex of a tree has no row among the parents.
                let lists = schema.parent_lists();
                let rootless = lists.filter(|list| schema.variables[list.variable].dimension == at);
                let start = (cut.start - rootless.count().min(1) as i128).max(0);
                self.rearrange(at, |parent, old, new| {
                    let kept = if parents.contains(&parent) {
                        counts[parent - parents.start]
                    } else {
                        old.len()
                    };
                    let lost = old.len().saturating_sub(kept);
                    // In `a[2*n]`, each step of `n` is two elements.
                    let from = start.saturating_mul((lost as i128 / length).max(1));
                    let from = old.start + from.min((old.len() - lost) as i128) as usize;
                    new.extend((old.start..from).chain(from + lost..old.end));
                });
            }
        }
        Some(())
    }

    /// The children of cut vertices go to the nearest ancestor that stays.
    fn skip_parents(&mut self, list: &ParentList, (size, row): (usize, usize), cut: Range<i128>) {
        let dimension = &self.schema.dimensions[self.schema.variables[list.variable].dimension];
        if dimension.count.variables() != [size]
            || dimension.parent != self.schema.variables[size].dimension
        {
            return;
        }
        let rows = self.under(self.schema.variables[list.variable].dimension, row);
        let parents = &mut self.values[list.variable][rows];
        for child in 0..parents.len() {
            let parent = parents[child] - list.root;
            if cut.contains(&parent) && (1..=child as i128).contains(&parent) {
                parents[child] = parents[parent as usize - 1];
            }
        }
    }

    /// Returns the kept vertex, counted from 0, that each cut one was merged into.
    fn cut_vertices(
        &mut self,
        graph: &Promise,
        (size, row): (usize, usize),
        cut: Range<i128>,
        style: CutStyle,
    ) -> Option<Vec<Option<i128>>> {
        let schema = self.schema;
        let (first, _) = self.vertices(graph, row)?;
        let rows = self.within(graph.group, row, graph.dimension);
        let [u, v] = [graph.variables[0], graph.variables[1]];
        let ends = |it: &Self, row: usize| [it.values[u][row] - first, it.values[v][row] - first];
        let index = |end: i128| cut.contains(&end).then(|| (end - cut.start) as usize);
        // A huge range of vertices with few edges is mostly untouched, and needs no table.
        let length = cut.end - cut.start;
        let style = if length > 4 * rows.len() as i128 + 64 { CutStyle::Drop } else { style };
        let table = if style == CutStyle::Drop { 0 } else { length as usize };
        let (mut components, mut into) = (Components::new(table), vec![None; table]);
        if let CutStyle::Follow(edge) = style {
            for edge in edge.into_iter().chain(rows.clone()) {
                let [a, b] = ends(self, edge);
                match [a, b].map(|end| index(end).map(|at| components.root(at))) {
                    [Some(a), Some(b)] if into[a].is_none() => _ = components.join(a, b),
                    [Some(a), Some(b)] if into[b].is_none() => _ = components.join(b, a),
                    [Some(root), None] => into[root] = into[root].or(Some(b)),
                    [None, Some(root)] => into[root] = into[root].or(Some(a)),
                    _ => {}
                }
            }
        }
        let map: Vec<Option<i128>> = (0..table).map(|at| into[components.root(at)]).collect();
        let renumber = |end: i128| {
            let kept = index(end).map_or(Some(end), |at| *map.get(at)?)?;
            Some(if kept >= cut.end { kept - length } else { kept })
        };
        let is_ascending = rows.clone().all(|row| self.values[u][row] < self.values[v][row]);
        let has = |structure| {
            let mut on_ends =
                schema.promises.iter().filter(|promise| promise.variables.contains(&u));
            on_ends.any(|promise| promise.property.has(structure))
        };
        let is_simple = has(Structure::Simple);
        let is_distinct = has(Structure::Distinct);
        let (mut seen, mut is_lost) = (HashSet::new(), vec![true; rows.len()]);
        for edge in rows.clone() {
            let old = ends(self, edge);
            let [Some(a), Some(b)] = old.map(renumber) else { continue };
            let (a, b) = if is_ascending { (a.min(b), a.max(b)) } else { (a, b) };
            let key = if is_simple { (a.min(b), a.max(b)) } else { (a, b) };
            let is_new_loop = a == b && old[0] != old[1];
            is_lost[edge - rows.start] =
                is_new_loop || (is_simple || is_distinct) && !seen.insert(key);
            (self.values[u][edge], self.values[v][edge]) = (a + first, b + first);
        }
        self.rearrange(graph.dimension, |_, old, new| {
            new.extend(old.filter(|edge| !rows.contains(edge) || !is_lost[edge - rows.start]));
        });
        // The count of edges follows, unless it is a formula of the vertices'.
        let edges = &schema.dimensions[graph.dimension];
        if let [count] = edges.count.variables()[..]
            && count != size
            && edges.parent == graph.group
        {
            let (left, mut ranges) =
                (self.under(graph.dimension, row).len(), schema.ranges.clone());
            edges.count.narrow(Interval::point(left as i128), &mut ranges, &mut |_| true)?;
            let own_row = self.row_of(count, graph.group, row);
            self.values[count][own_row] = ranges[count].low;
        }
        Some(map)
    }
}
