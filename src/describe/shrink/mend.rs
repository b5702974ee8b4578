//! After an edit, brings the rest of an input back in line with it. The result may still be illegal.

use itertools::Itertools;

use crate::describe::columns::{Columns, NEW_ROW};
use crate::describe::draws::Draws;
use crate::describe::interval::Interval;
use crate::describe::rules::{Fitting, Known, Leeway, Reading};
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
        self.fit_rules(edited);
        Some(())
    }

    /// The variables that were not edited give way first.
    fn fit_rules(&mut self, edited: usize) {
        let schema = self.schema;
        let can_change = |&at: &usize| {
            let variable = &schema.variables[at];
            !variable.is_size
                && matches!(variable.role, VariableRole::Number | VariableRole::Character(_))
        };
        for rule in &schema.rules {
            let variables = rule.variables.iter().copied().filter(can_change);
            for variable in variables.sorted_by_key(|&at| (at == edited, !at)) {
                if Reading::new(rule, self).first_breach(&Known::all(self)).is_none() {
                    break;
                }
                let dimension = schema.variables[variable].dimension;
                let checks = Vec::from_iter(schema.inequalities.iter().filter(|check| {
                    check.dimension == dimension && check.variables.contains(&variable)
                }));
                let leeway = Leeway {
                    ranges: vec![schema.ranges[variable]; self.rows(dimension)],
                    checks: &checks,
                    prefers_swaps: schema.properties(&[variable]).next().is_some()
                        && schema.trend(variable).is_none(),
                    choose: &|_, old, range| range.nearest(old),
                };
                let draws = &mut Draws::new(0, 0);
                Fitting { columns: self, variable, filled: &[], depth: usize::MAX, leeway, draws }
                    .fit();
            }
        }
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
        for trend in &self.schema.trends {
            self.follow_trend(trend.variable, 0..self.values[trend.variable].len());
        }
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
