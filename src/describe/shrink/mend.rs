//! After an edit, brings the rest of an input back in line with it. The result may still be illegal.

use crate::describe::columns::{Columns, NEW_ROW};
use crate::describe::interval::Interval;
use crate::describe::schema::{Inequality, VariableRole};

impl Columns<'_> {
    /// `edited` is changed only where nothing else can be.
    pub(super) fn mend(&mut self, edited: usize, most_size: usize) -> Option<()> {
        let schema = self.schema;
        for _ in 0..4 {
            self.fit_rows(most_size)?;
            self.restore_promises();
            self.add_up_all()?;
            let mut is_changed = false;
            for inequality in &schema.inequalities {
                for row in 0..self.rows(inequality.dimension) {
                    if !self.holds(inequality, row) {
                        self.satisfy(inequality, row, edited)?;
                        is_changed = true;
                    }
                }
            }
            if !is_changed {
                break;
            }
        }
        Some(())
    }

    /// Drops rows from the end, or adds the simplest, until each dimension has its count.
    fn fit_rows(&mut self, most_size: usize) -> Option<()> {
        for (at, dimension) in self.schema.dimensions.iter().enumerate().skip(1) {
            let parents = 0..self.rows(dimension.parent);
            if parents.clone().all(|row| self.count(at, row) == Some(self.under(at, row).len())) {
                continue;
            }
            let counts: Vec<usize> =
                parents.map(|row| self.count(at, row)).collect::<Option<_>>()?;
            (counts.iter().sum::<usize>() <= most_size.max(self.rows(at))).then_some(())?;
            self.rearrange(at, |parent, old, new| {
                new.extend(old.chain(std::iter::repeat(NEW_ROW)).take(counts[parent]));
            });
        }
        Some(())
    }

    fn restore_promises(&mut self) {
        for promise in &self.schema.promises {
            for group_row in 0..self.rows(promise.group) {
                let rows = self.within(promise.group, group_row, promise.dimension);
                promise.property.mend(&mut self.values[promise.variables[0]][rows]);
            }
        }
    }

    /// Moves one of the inequality's variables to the nearest value that satisfies it.
    fn satisfy(&mut self, inequality: &Inequality, row: usize, edited: usize) -> Option<()> {
        let (schema, dimension) = (self.schema, inequality.dimension);
        let mut variables = inequality.variables.clone();
        variables.sort_by_key(|&at| {
            let it = &schema.variables[at];
            (at == edited, it.is_size, it.role == VariableRole::Sum, !schema.depth_of(at), !at)
        });
        let mut ranges = schema.ranges.clone();
        variables.iter().find_map(|&variable| {
            self.pin(&variables, dimension, row, &mut ranges);
            let own_row = self.row_of(variable, dimension, row);
            let old = self.values[variable][own_row];
            let whole = schema.ranges[variable];
            let sides = [Interval::at_most(old - 1), Interval::at_least(old + 1)];
            let moved = sides.into_iter().find_map(|side| {
                ranges[variable] = whole.meet(side)?;
                inequality.narrow(&mut ranges, &mut |at| at == variable)?;
                self.values[variable][own_row] = ranges[variable].nearest(old);
                self.holds(inequality, row).then_some(ranges[variable].nearest(old))
            });
            self.values[variable][own_row] = moved.unwrap_or(old);
            self.spread(variable, own_row, moved? - old);
            Some(())
        })
    }
}
