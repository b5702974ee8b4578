//! Keeps a sum within its limits while its terms are chosen, so that no row is left without a value.

use std::ops::Range;

use super::InputBuilder;
use super::column::ColumnView;
use crate::describe::interval::{Interval, ceil_div};
use crate::describe::schema::{Inequality, Summation};

/// A sum, part of the way through its rows.
pub struct SumShare<'a> {
    pub sum: &'a Summation,
    /// What this row's term may be.
    pub allowed: Interval,
    /// The conditions on the sum, where this column is the last of its term.
    checks: Vec<&'a Inequality>,
    group_row: usize,
    /// The range of the term in each row.
    terms: Vec<Interval>,
    before: Interval,
    after: Interval,
    rows_after: i128,
    /// How many even shares of what is left one row may take.
    greed: i128,
}

impl<'a> InputBuilder<'a, '_> {
    pub(super) fn shares(&mut self, variable: usize) -> Vec<SumShare<'a>> {
        let (schema, mut shares) = (self.schema, Vec::new());
        let it = &schema.variables[variable];
        for sum in schema.sums.iter().filter(|sum| sum.dimension == it.dimension) {
            let terms = sum.term.variables();
            if !terms.contains(&variable) || schema.variables[sum.variable].dimension != it.group {
                continue;
            }
            let is_last = terms.iter().all(|&at| at == variable || self.is_known[at]);
            let checks = schema.inequalities.iter().filter(|check| {
                let is_known = |&at: &usize| at == sum.variable || self.is_known[at];
                let is_due = check.dimension == it.group && check.variables.iter().all(is_known);
                is_last && is_due && check.variables.contains(&sum.variable)
            });
            let (checks, zero) = (checks.collect(), Interval::point(0));
            self.columns.values[sum.variable] = vec![0; self.columns.rows(it.group)];
            shares.push(SumShare {
                sum,
                allowed: Interval::ANY,
                checks,
                group_row: 0,
                terms: Vec::new(),
                before: zero,
                after: zero,
                rows_after: 0,
                greed: 1,
            });
        }
        shares
    }

    pub(super) fn begin_shares(
        &mut self,
        view: &mut ColumnView,
        group_row: usize,
        rows: Range<usize>,
    ) {
        for at in 0..view.shares.len() {
            let term = &view.shares[at].sum.term;
            let range = |row| {
                self.enter_row(view, row);
                term.range(&view.in_row)
            };
            let terms: Vec<Interval> = rows.clone().map(range).collect();
            let share = &mut view.shares[at];
            (share.before, share.group_row) = (Interval::point(0), group_row);
            share.after = terms.iter().fold(share.before, |sum, term| sum.plus(*term));
            share.terms = terms;
            let greed = self.draws.pick(&[1, 2, 2, 4, rows.len() as i128]);
            share.greed =
                if self.recipe.sizes.is_some() && self.recipe.scale.is_some() { 1 } else { greed };
        }
    }

    /// Narrows the row's ranges to a fair share of each sum, or to whatever still fits.
    pub(super) fn narrow_by_shares(&mut self, view: &mut ColumnView, index: usize) {
        for share in &mut view.shares {
            let own = share.terms[index];
            share.after = Interval::new(share.after.low - own.low, share.after.high - own.high);
            share.rows_after = (share.terms.len() - index - 1) as i128;
            let possible = view.in_group[share.sum.variable].minus(share.before).minus(share.after);
            let part = |slack: i128| {
                ceil_div(slack.max(0), share.rows_after + 1).saturating_mul(share.greed).min(slack)
            };
            let (up, down) = (part(possible.high - own.low), part(own.high - possible.low));
            let fair = Interval::new(own.high - down, own.low + up).meet(possible);
            let term = &share.sum.term;
            let fits = |it: &Interval| term.narrow(*it, &mut view.in_row, &mut |_| false).is_some();
            share.allowed = fair.filter(fits).unwrap_or(possible);
            term.narrow(share.allowed, &mut view.in_row, &mut |_| true);
        }
    }

    /// In a sum's last row: whether the conditions on it hold, such as `sum(a) % 2 == 0`.
    pub(super) fn completes_shares(&mut self, view: &ColumnView, row: usize) -> bool {
        view.shares.iter().filter(|it| it.rows_after == 0 && !it.checks.is_empty()).all(|share| {
            let Some(term) = self.columns.evaluate(&share.sum.term, view.dimension, row) else {
                return false;
            };
            self.columns.values[share.sum.variable][share.group_row] = share.before.low + term;
            share.checks.iter().all(|check| self.columns.holds(check, share.group_row))
        })
    }

    pub(super) fn spend_shares(&self, view: &mut ColumnView, value: i128) {
        view.in_row[view.variable] = Interval::point(value);
        for share in &mut view.shares {
            share.before = share.before.plus(share.sum.term.range(&view.in_row));
        }
    }
}
