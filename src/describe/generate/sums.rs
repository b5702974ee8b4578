//! Keeps a sum within its limits while its terms are chosen, so that no row is left without a value.

use crate::describe::columns::Columns;
use crate::describe::interval::{Interval, ceil_div};
use crate::describe::schema::{Inequality, Schema, Summation};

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

impl<'a> SumShare<'a> {
    /// One for each sum that `variable`'s rows add to.
    pub fn all(schema: &'a Schema, is_known: &[bool], variable: usize) -> Vec<SumShare<'a>> {
        let column = &schema.variables[variable];
        let mut shares = Vec::new();
        for sum in schema.sums.iter().filter(|sum| sum.dimension == column.dimension) {
            let terms = sum.term.variables();
            if !terms.contains(&variable)
                || schema.variables[sum.variable].dimension != column.group
            {
                continue;
            }
            let is_last = terms.iter().all(|&at| at == variable || is_known[at]);
            let checks = schema.inequalities.iter().filter(|check| {
                let is_ready = |&at: &usize| at == sum.variable || is_known[at];
                let is_due =
                    check.dimension == column.group && check.variables.iter().all(is_ready);
                is_last && is_due && check.variables.contains(&sum.variable)
            });
            shares.push(SumShare {
                sum,
                allowed: Interval::ANY,
                checks: checks.collect(),
                group_row: 0,
                terms: Vec::new(),
                before: Interval::point(0),
                after: Interval::point(0),
                rows_after: 0,
                greed: 1,
            });
        }
        shares
    }

    pub fn begin(&mut self, group_row: usize, terms: Vec<Interval>, greed: i128) {
        self.group_row = group_row;
        self.before = Interval::point(0);
        self.after = terms.iter().fold(self.before, |sum, term| sum.plus(*term));
        self.terms = terms;
        self.greed = greed;
    }

    /// Narrows the ranges in the group's row `index` to a fair share, or to whatever still fits.
    pub fn narrow(&mut self, index: usize, in_group: &[Interval], in_row: &mut [Interval]) {
        let own = self.terms[index];
        self.after = Interval::new(self.after.low - own.low, self.after.high - own.high);
        self.rows_after = (self.terms.len() - index - 1) as i128;
        let possible = in_group[self.sum.variable].minus(self.before).minus(self.after);
        let part = |slack: i128| {
            ceil_div(slack.max(0), self.rows_after + 1).saturating_mul(self.greed).min(slack)
        };
        let up = part(possible.high - own.low);
        let down = part(own.high - possible.low);
        let fair = Interval::new(own.high - down, own.low + up).meet(possible);
        let term = &self.sum.term;
        let fits = |share: &Interval| term.narrow(*share, in_row, &mut |_| false).is_some();
        self.allowed = fair.filter(fits).unwrap_or(possible);
        term.narrow(self.allowed, in_row, &mut |_| true);
    }

    /// False where this is the last row, and a condition such as `sum(a) % 2 == 0` is broken.
    pub fn accepts(&self, columns: &mut Columns, row: usize) -> bool {
        if self.rows_after != 0 || self.checks.is_empty() {
            return true;
        }
        let Some(term) = columns.evaluate(&self.sum.term, self.sum.dimension, row) else {
            return false;
        };
        columns.values[self.sum.variable][self.group_row] = self.before.low + term;
        self.checks.iter().all(|check| columns.holds(check, self.group_row))
    }

    pub fn spend(&mut self, in_row: &[Interval]) {
        self.before = self.before.plus(self.sum.term.range(in_row));
    }
}
