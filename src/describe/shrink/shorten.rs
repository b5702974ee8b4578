//! Passes that make an input shorter.

use super::Shrinker;
use super::cut::{CutStyle, graphs, positions};
use crate::describe::input::unrank;

impl Shrinker<'_, '_> {
    /// Outer sizes first: dropping a test saves cutting each of its arrays.
    pub(super) fn shorten(&mut self) {
        let schema = self.schema;
        let sizes: Vec<_> = schema.sizes().map(|at| (at, positions(schema, at))).collect();
        for level in sizes.chunk_by(|a, b| schema.depth_of(a.0) == schema.depth_of(b.0)) {
            for &(size, _) in level.iter().filter(|it| schema.depth_of(it.0) > 0) {
                self.map(&[size], |_| 0);
            }
            self.cut_by_turns(level);
        }
    }

    /// Cuts runs of halving length out of these sizes by turns, so that the greatest falls first.
    fn cut_by_turns(&mut self, sizes: &[(usize, Vec<usize>)]) {
        let greatest = sizes.iter().flat_map(|size| &self.columns.values[size.0]).max();
        let powers =
            (2..=greatest.map_or(0, |&it| it.max(1).ilog2())).rev().map(|power| 1 << power);
        for length in [None].into_iter().chain(powers.chain([3, 2, 1]).map(Some)) {
            for (size, positions) in sizes {
                let (mut row, mut patience) = (0, self.patience());
                while patience > 0 && self.value((*size, row)).is_some() {
                    self.cut_runs((*size, row), length, positions, &mut patience);
                    row += 1;
                }
            }
        }
        for (size, positions) in sizes {
            if self.best.size() <= 4 * super::SMALL {
                self.contract_edges(*size, positions);
            }
        }
    }

    /// With no length, all that can go is cut at once.
    fn cut_runs(
        &mut self,
        place: (usize, usize),
        length: Option<i128>,
        positions: &[usize],
        patience: &mut usize,
    ) {
        let (least, mut from, mut misses) = (self.schema.ranges[place.0].low, 0, 0);
        let styles =
            &[CutStyle::Follow(None), CutStyle::Drop][..if positions.is_empty() { 1 } else { 2 }];
        while let Some(count) = self.value(place).filter(|_| *patience > 0) {
            let length = length.unwrap_or(count - least);
            // A count of vertices can be far beyond the size of the input.
            if length == 0
                || length > count - least
                || from >= count.max(1)
                || misses > self.best.size()
            {
                return;
            }
            let start = from.min(count - length).max(0);
            let cut = start..start + length;
            let mut attempt =
                |&style| self.attempt(place.0, |it| it.cut(place, cut.clone(), style, positions));
            if !styles.iter().any(&mut attempt) {
                from += if length <= 3 && count <= 16 { 1 } else { length };
                (*patience, misses) = (*patience - 1, misses + 1);
            }
        }
    }

    fn contract_edges(&mut self, size: usize, positions: &[usize]) {
        for graph in graphs(self.schema, size) {
            for (end, edge) in self.places(&graph.variables) {
                self.attempt(size, |columns| {
                    let vertex = *columns.values[end].get(edge)?;
                    let row = columns.outer_row(graph.dimension, edge, graph.group);
                    let from = vertex - columns.vertices(graph, row)?.0;
                    columns.cut(
                        (size, row),
                        from..from + 1,
                        CutStyle::Follow(Some(edge)),
                        positions,
                    )
                });
            }
        }
    }

    /// Cuts one element, and makes up for it in another value.
    pub(super) fn shorten_and_change(&mut self) {
        let schema = self.schema;
        let (sizes, before): (Vec<usize>, _) = (schema.sizes().collect(), self.columns.clone());
        let mut patience = 1500usize;
        for (size, row) in self.places(&sizes) {
            let (count, positions) = (before.values[size][row], positions(schema, size));
            for from in (0..count.min(12)).filter(|_| count > schema.ranges[size].low) {
                let mut shorter = before.clone();
                if shorter
                    .cut((size, row), from..from + 1, CutStyle::Follow(None), &positions)
                    .is_none()
                {
                    continue;
                }
                for variable in schema.chosen().filter(|&at| at != size) {
                    let (values, range) = (&shorter.values[variable], schema.ranges[variable]);
                    let lost =
                        before.values[variable].iter().sum::<i128>() - values.iter().sum::<i128>();
                    for (at, &value) in values.iter().enumerate() {
                        let mut others = vec![value + lost, value - 1, value + 1];
                        if !schema.variables[variable].is_size {
                            others.extend([
                                value * lost.clamp(-1 << 32, 1 << 32),
                                range.high,
                                range.low,
                            ]);
                            others.extend((0..3).map(unrank));
                        }
                        for other in
                            others.into_iter().filter(|&it| it != value && range.contains(it))
                        {
                            patience = patience.saturating_sub(1);
                            let is_better = self.attempt(variable, |columns| {
                                columns.clone_from(&shorter);
                                columns.values[variable][at] = other;
                                Some(())
                            });
                            if is_better || patience == 0 {
                                return;
                            }
                        }
                    }
                }
            }
        }
    }
}
