//! Makes a column that has just been drawn suit the conditions on positions and counts.

use super::Builder;
use super::column::ColumnView;
use crate::describe::draws::Draws;
use crate::describe::interval::Interval;
use crate::describe::promises::Structure;
use crate::describe::rules::{Fitting, Leeway};

impl<'a> Builder<'a, '_> {
    pub(super) fn fit_rules(&mut self, view: &mut ColumnView<'a>) -> Option<()> {
        let (schema, variable) = (self.schema, view.variable);
        let is_ruled = schema.rules.iter().any(|rule| rule.variables.contains(&variable));
        // What a size may be was weighed with much else, so chance must meet its rules.
        if !is_ruled || schema.variables[variable].is_size {
            return Some(());
        }
        let ranges = self.row_ranges(view)?;
        *self.work += 8 * ranges.len();
        let (scale, has_trend) = (view.scale, schema.trend(variable).is_some());
        let choose = |draws: &mut Draws, old: i128, range: Interval| match has_trend {
            true => range.nearest(old),
            false => scale.draw(draws, range),
        };
        let differs = [Structure::Distinct, Structure::Ranked]
            .into_iter()
            .any(|structure| schema.promises(structure, &[variable]));
        let prefers_swaps = !has_trend && (differs || !view.shares.is_empty());
        let filled =
            Vec::from_iter(self.is_known.iter().map(|&known| if known { usize::MAX } else { 0 }));
        Fitting {
            columns: &mut self.columns,
            variable,
            filled: &filled,
            depth: schema.depth_of(variable),
            leeway: Leeway { ranges, checks: &view.checks, prefers_swaps, choose: &choose },
            draws: self.draws,
        }
        .fit()
    }

    /// What the inequalities leave to each row.
    fn row_ranges(&mut self, view: &mut ColumnView) -> Option<Vec<Interval>> {
        let mut ranges = Vec::with_capacity(self.columns.rows(view.dimension));
        for group_row in 0..self.columns.rows(view.group) {
            let rows = self.columns.within(view.group, group_row, view.dimension);
            if rows.is_empty() {
                continue;
            }
            self.enter_group(view, group_row)?;
            if view.row_pins.is_empty() {
                ranges.resize(rows.end, view.in_group[view.variable]);
                continue;
            }
            for row in rows {
                self.enter_row(view, row);
                self.propagate(view.constraints, view.dimension, &mut view.in_row)?;
                ranges.push(view.in_row[view.variable]);
            }
        }
        Some(ranges)
    }
}
