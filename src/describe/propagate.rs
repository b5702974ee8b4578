//! Narrows the variables' ranges by the conditions, and never loses a legal input.
//!
//! `scope` is the dimension of one row that is known to exist. The ranges of variables in and
//! around it describe that row. Every other range describes all the rows that there may be.

use super::interval::{Interval, ceil_div};
use super::schema::{Constraint, Inequality, Schema, Summation};

/// `a < b, b < a` narrows by one a round, so the rounds must be counted.
const ROUNDS: usize = 24;

impl Inequality {
    pub fn narrow(
        &self,
        ranges: &mut [Interval],
        may_narrow: &mut impl FnMut(usize) -> bool,
    ) -> Option<()> {
        let (left, right) = (self.left.range(ranges), self.right.range(ranges));
        if self.relation.gap().is_some_and(|gap| left.high + gap <= right.low) {
            return Some(());
        }
        let (for_left, for_right) = self.relation.sides(left, right);
        self.left.narrow(for_left, ranges, may_narrow)?;
        self.right.narrow(for_right, ranges, may_narrow)
    }
}

impl Schema {
    /// The error is a constraint that cannot hold.
    pub fn propagate(
        &self,
        constraints: &[Constraint],
        scope: usize,
        ranges: &mut [Interval],
    ) -> Result<(), Constraint> {
        for round in 0..ROUNDS {
            let mut changed = false;
            for turn in 0..constraints.len() {
                // A chain passes its bounds both ways, so the rounds alternate in direction.
                let at = if round % 2 == 0 { turn } else { constraints.len() - 1 - turn };
                match constraints[at] {
                    Constraint::Inequality(it) => {
                        self.by_inequality(&self.inequalities[it], scope, ranges, &mut changed)
                    }
                    Constraint::Sum(it) => self.by_sum(&self.sums[it], scope, ranges, &mut changed),
                }
                .ok_or(constraints[at])?;
            }
            if !changed {
                break;
            }
        }
        Ok(())
    }

    /// The innermost dimension from `dimension` outwards that may have no rows, or else 0.
    /// A condition inside it says nothing of the variables outside it.
    fn maybe_empty(&self, dimension: usize, scope: usize, ranges: &[Interval]) -> usize {
        let mut unsure = self.path(dimension).take_while(|&at| !self.encloses(at, scope));
        unsure.find(|&at| self.dimensions[at].count.range(ranges).low < 1).unwrap_or(0)
    }

    fn inside(&self, dimension: usize, changed: &mut bool) -> impl FnMut(usize) -> bool {
        move |variable| {
            let is_inside = self.depth_of(variable) >= self.dimensions[dimension].depth;
            *changed |= is_inside;
            is_inside
        }
    }

    fn by_inequality(
        &self,
        inequality: &Inequality,
        scope: usize,
        ranges: &mut [Interval],
        changed: &mut bool,
    ) -> Option<()> {
        let unsure = self.maybe_empty(inequality.dimension, scope, ranges);
        let narrowed = inequality.narrow(ranges, &mut self.inside(unsure, changed));
        if narrowed.is_some() || unsure == 0 {
            return narrowed;
        }
        // No row can satisfy it, so there must be none.
        let empty = &self.dimensions[unsure];
        match self.maybe_empty(empty.parent, scope, ranges) {
            0 => empty.count.narrow(Interval::point(0), ranges, &mut self.inside(0, changed)),
            _ => Some(()),
        }
    }

    fn by_sum(
        &self,
        sum: &Summation,
        scope: usize,
        ranges: &mut [Interval],
        changed: &mut bool,
    ) -> Option<()> {
        let group = self.variables[sum.variable].dimension;
        let is_within_one_row = group != scope && self.encloses(group, scope);
        if is_within_one_row || self.maybe_empty(group, scope, ranges) != 0 {
            return Some(());
        }
        let mut rows = Interval::point(1);
        for at in self.path(sum.dimension).take_while(|&at| at != group) {
            rows = rows.times(self.dimensions[at].count.range(ranges));
        }
        let (rows, term) = (rows.meet(Interval::at_least(0))?, sum.term.range(ranges));
        let total = ranges[sum.variable].meet(rows.times(term))?;
        *changed |= total != ranges[sum.variable];
        ranges[sum.variable] = total;

        let others = Interval::new((rows.low - 1).max(0), (rows.high - 1).max(0)).times(term);
        let unsure = self.maybe_empty(sum.dimension, scope, ranges);
        let narrowed =
            sum.term.narrow(total.minus(others), ranges, &mut self.inside(unsure, changed));
        if unsure == 0 {
            narrowed?;
        }
        let dimension = &self.dimensions[sum.dimension];
        if dimension.parent == group {
            let low = if term.high > 0 { ceil_div(total.low, term.high) } else { 0 };
            let high = if term.low > 0 { total.high / term.low } else { rows.high };
            dimension.count.narrow(Interval { low, high }, ranges, &mut self.inside(0, changed))?;
        }
        Some(())
    }

    /// The size of one row of `dimension` with every count at its lowest. `form` is `i128::min`
    /// for a true lower bound, or `i128::max` to leave room for any of a query's forms.
    pub fn least_size(
        &self,
        dimension: usize,
        ranges: &[Interval],
        form: fn(i128, i128) -> i128,
    ) -> i128 {
        let (mut size, mut forms) = (self.dimensions[dimension].width as i128, None);
        for child in self.children(dimension) {
            let rows = self.dimensions[child].count.range(ranges);
            let each = self.least_size(child, ranges, form);
            if self.dimensions[child].form.is_none() {
                size = size.saturating_add(each.saturating_mul(rows.low.max(0)));
            } else if rows.high > 0 {
                forms = Some(forms.map_or(each, |other| form(other, each)));
            }
        }
        size.saturating_add(forms.unwrap_or(0)).min(1 << 100)
    }
}
