//! Chooses the variables that decide how large an input is.

use std::ops::Range;

use super::Builder;
use super::column::ColumnView;
use super::recipe::{SizeChoice, Values};
use crate::describe::interval::Interval;
use crate::describe::schema::Schema;

/// Raises the lower end of `size`'s range as far as an input of `most_size` allows.
pub fn favour(schema: &Schema, size: usize, most_size: i128, ranges: &mut Vec<Interval>) {
    let raised = |low| {
        let mut ranges = ranges.clone();
        ranges[size].low = low;
        // A size in a repeat needs a row to be in.
        for at in schema.path(schema.variables[size].dimension) {
            let it = &schema.dimensions[at];
            if it.form.is_none() {
                it.count.narrow(Interval::at_least(1), &mut ranges, &mut |_| true)?;
            }
        }
        schema.propagate(&schema.constraints, 0, &mut ranges).ok()?;
        (schema.least_size(0, &ranges, i128::max) <= most_size).then_some(ranges)
    };
    if let Some(raised) = raised(ranges[size].last_where(|low| raised(low).is_some())) {
        *ranges = raised;
    }
}

impl Builder<'_, '_> {
    pub(super) fn fill_sizes(&mut self, view: &mut ColumnView, rows: Range<usize>) -> Option<()> {
        use SizeChoice::*;
        let (schema, variable, dimension) = (self.schema, view.variable, view.dimension);
        let few = Least(self.draws.below(4) as i128);
        let by_chance =
            self.draws.pick(&[few, Greatest, Balanced, Uniform, Uniform, Uniform, Logarithmic]);
        let mut choice = self.recipe.sizes.unwrap_or(by_chance);
        // Several tests find stale state, but one long test finds more.
        let is_tests = schema.likely_tests().is_some_and(|tests| tests.1 == variable);
        if is_tests && self.recipe.sizes.is_none() && !self.draws.one_in(8) {
            choice = Least(self.draws.pick(&[0, 0, 1, 2]));
        }
        let is_balanced =
            choice == Balanced || self.recipe.sizes.is_none() && !self.draws.one_in(4);
        let is_later = |&at: &usize| {
            let is_inside = schema.encloses(dimension, schema.variables[at].dimension);
            at == variable || is_balanced && !self.is_known[at] && is_inside
        };
        let rising: Vec<usize> = schema.sizes().filter(is_later).collect();
        let greed = if self.recipe.sizes.is_some() { 1 } else { self.draws.pick(&[1, 2]) };
        let mut trial = Vec::new();
        for row in rows.clone() {
            self.enter_row(view, row);
            view.narrow_by_shares(row - rows.start);
            self.propagate(view.constraints, dimension, &mut view.in_row)?;
            let least = schema.least_size(dimension, &view.in_row, i128::max);
            let rows_left = (self.columns.rows(dimension) - row) as i128;
            let room = (self.spare.max(0) * greed / rows_left).min(self.spare.max(0));
            let mut whole = view.in_row[variable];
            // Ranges alone do not see that `m <= n*(n-1)/2` needs a large `n` for a large `m`.
            let mut is_too_low = |high| {
                trial.clone_from(&view.in_row);
                trial[variable].high = high;
                self.size_with(view, &mut trial).is_none()
            };
            if whole.single().is_none() && is_too_low(whole.low) {
                whole.low = whole.nearest(whole.last_where(is_too_low) + 1);
            }
            let mut range = whole;
            if let Least(extra) = choice {
                range.high = range.high.min(range.low + extra);
            } else if self.recipe.sizes.is_none() {
                // A number of vertices adds nothing to the size, but it does to the work.
                range.high = range.high.min(range.low + room);
            }
            range.high = range.last_where(|level| {
                trial.clone_from(&view.in_row);
                rising.iter().for_each(|&at| trial[at].low = trial[at].nearest(level));
                self.size_with(view, &mut trial).is_some_and(|size| size <= least + room)
            });
            let wanted = self.wanted_size(variable, choice, range);
            let value = (self.settle(view, row, wanted, range))
                .or_else(|| self.settle(view, row, wanted, whole))?;
            if whole.single().is_none() {
                view.in_row[variable] = Interval::point(value);
                trial.clone_from(&view.in_row);
                self.spare -= self.size_with(view, &mut trial)? - least;
            }
            view.spend_shares(value);
        }
        Some(())
    }

    fn wanted_size(&mut self, variable: usize, choice: SizeChoice, range: Interval) -> i128 {
        let special = match (
            self.recipe.own_style(variable).and_then(|style| style.scale),
            self.recipe.values,
        ) {
            (Some(scale), _) => Some(scale.draw(self.draws, range)),
            (_, Values::Holding(value)) => range.contains(value).then_some(value),
            (_, Values::Chosen) if self.draws.one_in(4) => self.chosen_value(variable, 0..0, range),
            _ => None,
        };
        special.unwrap_or_else(|| match choice {
            SizeChoice::Uniform => self.draws.within(range),
            SizeChoice::Logarithmic => range.low + self.draws.spread_to(range.count() - 1),
            _ => range.high,
        })
    }

    /// The least size of the row within these ranges, if it can be legal.
    fn size_with(&mut self, view: &ColumnView, ranges: &mut [Interval]) -> Option<i128> {
        for share in &view.shares {
            share.sum.term.narrow(share.allowed, ranges, &mut |_| true)?;
        }
        self.propagate(view.constraints, view.dimension, ranges)?;
        Some(self.schema.least_size(view.dimension, ranges, i128::max))
    }
}
