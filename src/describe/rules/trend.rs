//! Sorts an array that must rise or fall, which leaves a sweep little or nothing to do.

use std::ops::Range;

use crate::describe::columns::Columns;

impl Columns<'_> {
    /// `rows` are whole arrays of the variable.
    pub(in crate::describe) fn follow_trend(&mut self, variable: usize, mut rows: Range<usize>) {
        let Some(trend) = self.schema.trend(variable) else { return };
        let dimension = self.schema.variables[variable].dimension;
        while !rows.is_empty() {
            let group_row = self.outer_row(dimension, rows.start, trend.group);
            let end = self.within(trend.group, group_row, dimension).end.min(rows.end);
            let values = &mut self.values[variable][rows.start..end];
            values.sort_unstable();
            if !trend.is_rising {
                values.reverse();
            }
            rows.start = end;
        }
    }
}
