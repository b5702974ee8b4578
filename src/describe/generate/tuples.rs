//! Columns that must be chosen together: a graph's edges, and distinct pairs.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use super::Builder;
use super::column::ColumnView;
use super::directed::VertexOrder;
use super::values::ValueScale;
use crate::describe::interval::Interval;
use crate::describe::promises::{Structure, TreeEdges, TreeShape};
use crate::describe::schema::Promise;

/// The rows of one group, as they are filled in order.
struct TupleRows<'a> {
    variables: &'a [usize],
    rows: Range<usize>,
    is_graph: bool,
    is_simple: bool,
    /// Where the edges may form no cycle.
    order: Option<VertexOrder>,
    /// The tuples so far, where none may come twice.
    seen: Option<HashSet<u128>>,
    hasher: RandomState,
}

impl<'a> Builder<'a, '_> {
    pub(super) fn joint_promise(&self, variable: usize) -> Option<&'a Promise> {
        let is_free = |&at: &usize| !self.is_known[at] && !self.schema.variables[at].is_size;
        let joint = self.schema.promises.iter().filter(|it| {
            it.variables.len() > 1
                && it.variables.contains(&variable)
                && it.variables.iter().all(is_free)
        });
        joint.min_by_key(|it| !it.property.is_of_graph())
    }

    pub(super) fn fill_tuples(&mut self, promise: &'a Promise) -> Option<()> {
        let variables = &promise.variables[..];
        let turned: Vec<usize> = variables.iter().rev().copied().collect();
        let has = |structure| {
            self.schema.promises(structure, variables) || self.schema.promises(structure, &turned)
        };
        let is_connected = has(Structure::Spanning);
        // A tree is simple as it is drawn, and needs no table of its edges.
        let is_simple = has(Structure::Simple) && !has(Structure::Acyclic);
        let is_distinct = is_simple || has(Structure::Distinct);
        let is_graph = promise.property.is_of_graph();
        let is_topological = has(Structure::Topological);
        let mut paths =
            self.schema.promises.iter().filter(|path| path.property.has(Structure::Path));
        let path = paths.find(|path| path.variables == variables || path.variables == turned);
        let mut view = self.view(variables);
        for group_row in 0..self.columns.rows(view.group) {
            let rows = self.columns.within(view.group, group_row, view.dimension);
            if rows.is_empty() {
                continue;
            }
            self.enter_group(&mut view, group_row)?;
            let (seen, hasher) =
                (is_distinct.then(|| HashSet::with_capacity(rows.len())), RandomState::new());
            let mut tuples = TupleRows {
                variables,
                rows: rows.clone(),
                is_graph,
                is_simple,
                order: None,
                seen,
                hasher,
            };
            let (mut parts, vertices) = (1, self.columns.vertices(promise, group_row));
            if let Some((first, count)) = vertices.filter(|_| is_topological || path.is_some()) {
                let path = path.and_then(|path| {
                    let [from, to] = self.columns.terminals(path, group_row)?;
                    Some(if path.variables == variables { [from, to] } else { [to, from] })
                });
                let order = VertexOrder::new(self.schema, variables, path, self.draws);
                tuples.order = is_topological.then_some(order);
                let vertices = Interval::new(first, first + count - 1);
                let most = count.min(rows.len() as i128 + 1);
                let is_spanning =
                    is_connected || self.recipe.tree.is_some() || self.draws.one_in(3);
                let count = if is_spanning { most } else { self.draws.spread_to(most) };
                let shape = self.recipe.tree.unwrap_or_else(|| TreeShape::any(self.draws));
                for mut edge in order.tree((vertices, count as usize), path, shape, self.draws) {
                    self.add(&view, &mut tuples, &mut edge);
                }
            } else if let Some((first, count)) = vertices {
                // Without a promise to connect it, a graph may still start from a tree, or come in parts.
                let has_room = (1..=rows.len() as i128 + 1).contains(&count);
                if is_connected || has_room && (self.recipe.tree.is_some() || self.draws.one_in(3))
                {
                    has_room.then_some(())?;
                    self.add_tree(&view, &mut tuples, first, count as usize)?;
                } else if self.draws.one_in(3) {
                    parts = 2 + self.draws.below(2) as i128;
                }
            }
            self.add_rest(&mut view, &mut tuples, parts)?;
            self.order_rows(&view, variables, rows);
        }
        variables.iter().for_each(|&at| self.is_known[at] = true);
        Some(())
    }

    /// Fills the next row, if the tuple suits it either way round.
    fn add(&mut self, view: &ColumnView, tuples: &mut TupleRows, tuple: &mut [i128]) -> bool {
        *self.work += 1;
        let row = tuples.rows.start;
        if let Some(order) = tuples.order {
            tuple.sort_by_key(|&vertex| order.key(vertex));
            if tuple[0] == tuple[1] {
                return false;
            }
        }
        for _ in 0..=usize::from(tuples.is_graph && tuples.order.is_none()) {
            let pairs = || tuples.variables.iter().zip(&*tuple);
            pairs().for_each(|(&at, &value)| self.columns.values[at][row] = value);
            if pairs().all(|(&at, &value)| view.in_group[at].contains(value))
                && view.checks.iter().all(|check| self.columns.holds(check, row))
            {
                if tuples.is_simple {
                    tuple.sort_unstable();
                }
                // Two hashes make a false match, which would only skip a tuple, too rare to matter.
                let key = match *tuple {
                    [a, b] if (a | b) >> 64 == 0 => (a << 64 | b) as u128,
                    _ => [0, 1].iter().fold(0, |key, salt| {
                        key << 64 | u128::from(tuples.hasher.hash_one((salt, &*tuple)))
                    }),
                };
                let is_loop = tuples.is_simple && tuple[0] == tuple[1];
                let is_new = !is_loop && tuples.seen.as_mut().is_none_or(|seen| seen.insert(key));
                tuples.rows.start += usize::from(is_new);
                return is_new;
            }
            tuple.reverse();
        }
        false
    }

    fn add_tree(
        &mut self,
        view: &ColumnView,
        tuples: &mut TupleRows,
        first: i128,
        count: usize,
    ) -> Option<()> {
        let edges = TreeEdges::new(self.draws, self.recipe.tree, count);
        for vertex in 1..count {
            let mut edge = edges.draw(self.draws, vertex).map(|end| first + i128::from(end));
            self.add(view, tuples, &mut edge).then_some(())?;
        }
        Some(())
    }

    fn add_rest(
        &mut self,
        view: &mut ColumnView,
        tuples: &mut TupleRows,
        parts: i128,
    ) -> Option<()> {
        let variables = tuples.variables;
        let ranges: Vec<Interval> = variables.iter().map(|&at| view.in_group[at]).collect();
        let space = ranges.iter().fold(1, |space: i128, it| space.saturating_mul(it.count()));
        let is_dense = tuples.seen.is_some() && space <= 5 * tuples.rows.len() as i128 + 16;
        let scale = if tuples.is_graph && !self.draws.one_in(4) {
            ValueScale::Uniform
        } else {
            self.scale(variables[0])
        };
        let (mut tuple, mut misses) = (vec![0; variables.len()], 0);
        // Each miss counts against the chosen scale, and each hit for it.
        let mut patience = 16;
        while !tuples.rows.is_empty() && !is_dense && misses < 200 {
            let scale = if patience > 0 { scale } else { ValueScale::Uniform };
            if misses < 8 || misses % 2 == 0 {
                tuple
                    .iter_mut()
                    .zip(&ranges)
                    .for_each(|(it, range)| *it = scale.draw(self.draws, *range));
                if parts > 1 && patience > 0 {
                    tuple[1] -= (tuple[1] - tuple[0]).rem_euclid(parts);
                }
            } else {
                self.draw_in_turn(view, tuples, &mut tuple);
            }
            let is_added = self.add(view, tuples, &mut tuple);
            misses = if is_added { 0 } else { misses + 1 };
            patience += i64::from(patience > 0) * if is_added { 1 } else { -1 };
        }
        if tuples.rows.is_empty() {
            return Some(());
        }
        // Few tuples are left, so all of them are tried.
        (space <= 64 * self.columns.rows(view.dimension) as i128 + 4096).then_some(())?;
        let mut all: Vec<u32> = (0..space as u32).collect();
        self.draws.shuffle(&mut all);
        for mut number in all {
            for (value, range) in tuple.iter_mut().zip(&ranges) {
                *value = range.low + i128::from(number % range.count() as u32);
                number /= range.count() as u32;
            }
            if self.add(view, tuples, &mut tuple) && tuples.rows.is_empty() {
                return Some(());
            }
        }
        None
    }

    /// Slower, but it meets tight conditions such as `r - l <= 3`.
    fn draw_in_turn(&mut self, view: &mut ColumnView, tuples: &TupleRows, tuple: &mut [i128]) {
        self.enter_row(view, tuples.rows.start);
        for (value, &at) in tuple.iter_mut().zip(tuples.variables) {
            self.propagate(view.constraints, view.dimension, &mut view.in_row);
            *value = self.draws.within(view.in_row[at]);
            view.in_row[at] = Interval::point(*value);
        }
    }

    fn order_rows(&mut self, view: &ColumnView, variables: &[usize], rows: Range<usize>) {
        let mut order: Vec<usize> = rows.clone().collect();
        match variables.iter().find_map(|&at| self.schema.trend(at)) {
            Some(trend) => order.sort_by_key(|&row| {
                self.columns.values[trend.variable][row] * if trend.is_rising { 1 } else { -1 }
            }),
            None if !view.row_pins.is_empty() || self.draws.one_in(3) => return,
            None => self.draws.shuffle(&mut order),
        }
        for &at in variables {
            let values: Vec<i128> = order.iter().map(|&row| self.columns.values[at][row]).collect();
            self.columns.values[at][rows.clone()].copy_from_slice(&values);
        }
    }
}
