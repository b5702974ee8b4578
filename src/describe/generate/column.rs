//! Chooses one variable's values, given those of the earlier steps.

use std::collections::HashSet;
use std::ops::Range;

use super::Builder;
use super::sums::SumShare;
use super::values::{ValuePattern, ValueScale};
use crate::describe::interval::{Interval, ceil_div};
use crate::describe::promises::Structure;
use crate::describe::schema::{Constraint, Inequality, VariableRole};

/// How many values are tried in one row before the attempt is given up.
const TRIES: usize = 64;

/// What bears on a column, and the ranges in the group and the row at hand.
pub struct ColumnView<'a> {
    pub variable: usize,
    pub dimension: usize,
    pub group: usize,
    pub constraints: &'a [Constraint],
    /// The known variables that hold for a whole group, and those that differ by row.
    group_pins: Vec<usize>,
    pub row_pins: Vec<usize>,
    /// The inequalities that this column's values decide.
    pub checks: Vec<&'a Inequality>,
    pub in_group: Vec<Interval>,
    pub in_row: Vec<Interval>,
    pinned: Option<Vec<i128>>,
    pub shares: Vec<SumShare<'a>>,
    /// That of the last values that were drawn.
    pub scale: ValueScale,
    /// Where the values must be distinct, those in use.
    used: Option<HashSet<i128>>,
}

impl ColumnView<'_> {
    /// `index` counts the rows of the group.
    pub fn narrow_by_shares(&mut self, index: usize) {
        for share in &mut self.shares {
            share.narrow(index, &self.in_group, &mut self.in_row);
        }
    }

    pub fn spend_shares(&mut self, value: i128) {
        self.in_row[self.variable] = Interval::point(value);
        self.shares.iter_mut().for_each(|share| share.spend(&self.in_row));
    }
}

impl<'a> Builder<'a, '_> {
    /// `together` are chosen in the same step, and have the same rows.
    pub(super) fn view(&mut self, together: &[usize]) -> ColumnView<'a> {
        let (schema, variable) = (self.schema, together[0]);
        let it = &schema.variables[variable];
        let constraints = &schema.bearing[variable];
        let is_read = |at: usize| it.is_size || schema.watched[variable].contains(&at);
        let pins = (0..schema.variables.len()).filter(|&at| {
            let is_visible = schema.encloses(schema.variables[at].dimension, it.dimension);
            self.is_known[at] && is_visible && is_read(at)
        });
        let (group_pins, row_pins) =
            pins.partition(|&at| schema.encloses(schema.variables[at].dimension, it.group));
        let checks = constraints.iter().filter_map(|constraint| {
            let Constraint::Inequality(at) = constraint else { return None };
            let check = &schema.inequalities[*at];
            let mut unknown = check.variables.iter().filter(|&&at| !self.is_known[at]).peekable();
            let is_decided = unknown.peek().is_some() && unknown.all(|at| together.contains(at));
            (is_decided && check.dimension == it.dimension).then_some(check)
        });
        let rows = self.columns.rows(it.dimension);
        together.iter().for_each(|&at| self.columns.values[at].resize(rows, 0));
        ColumnView {
            variable,
            dimension: it.dimension,
            group: it.group,
            constraints,
            group_pins,
            row_pins,
            checks: checks.collect(),
            in_group: Vec::new(),
            in_row: Vec::new(),
            pinned: None,
            shares: Vec::new(),
            scale: ValueScale::Uniform,
            used: None,
        }
    }

    pub(super) fn enter_group(&mut self, view: &mut ColumnView, row: usize) -> Option<()> {
        let values = view.group_pins.iter().map(|&at| self.columns.get(at, view.group, row));
        if !view.pinned.as_ref().is_some_and(|before| values.clone().eq(before.iter().copied())) {
            view.pinned = Some(values.collect());
            view.in_group.clone_from(&self.ranges);
            self.columns.pin(&view.group_pins, view.group, row, &mut view.in_group);
            self.propagate(view.constraints, view.group, &mut view.in_group)?;
        }
        Some(())
    }

    pub(super) fn enter_row(&self, view: &mut ColumnView, row: usize) {
        view.in_row.clone_from(&view.in_group);
        self.columns.pin(&view.row_pins, view.dimension, row, &mut view.in_row);
    }

    pub(super) fn propagate(
        &mut self,
        constraints: &[Constraint],
        scope: usize,
        ranges: &mut [Interval],
    ) -> Option<()> {
        *self.work += constraints.len();
        self.schema.propagate(constraints, scope, ranges).ok()
    }

    pub(super) fn fill_column(&mut self, variable: usize) -> Option<()> {
        let mut view = self.view(&[variable]);
        view.shares = SumShare::all(self.schema, &self.is_known, variable);
        for share in &view.shares {
            self.columns.values[share.sum.variable] = vec![0; self.columns.rows(view.group)];
        }
        for group_row in 0..self.columns.rows(view.group) {
            let rows = self.columns.within(view.group, group_row, view.dimension);
            if rows.is_empty() {
                continue;
            }
            self.enter_group(&mut view, group_row)?;
            self.begin_shares(&mut view, group_row, rows.clone());
            if self.schema.variables[variable].is_size {
                self.fill_sizes(&mut view, rows)?;
            } else {
                self.fill_values(&mut view, rows)?;
            }
        }
        self.is_known[variable] = true;
        self.fit_rules(&mut view)
    }

    fn begin_shares(&mut self, view: &mut ColumnView, group_row: usize, rows: Range<usize>) {
        let is_even = self.recipe.sizes.is_some() && self.recipe.usual.scale.is_some();
        for at in 0..view.shares.len() {
            let term = &view.shares[at].sum.term;
            let range = |row| {
                self.enter_row(view, row);
                term.range(&view.in_row)
            };
            let terms = rows.clone().map(range).collect();
            let greed = self.draws.pick(&[1, 2, 2, 4, rows.len() as i128]);
            view.shares[at].begin(group_row, terms, if is_even { 1 } else { greed });
        }
    }

    fn fill_values(&mut self, view: &mut ColumnView, rows: Range<usize>) -> Option<()> {
        let variable = view.variable;
        let promises = |structure| self.schema.promises(structure, &[variable]);
        let is_distinct = promises(Structure::Distinct) || promises(Structure::Ranked);
        let is_sorted = self.schema.trend(variable).is_some();
        let scale = self.propose(view, rows.clone(), is_distinct)?;
        view.scale = scale;
        self.columns.follow_trend(variable, rows.clone());
        let is_by_row = !view.row_pins.is_empty() || !view.shares.is_empty();
        let is_done = |row| view.checks.iter().all(|check| self.columns.holds(check, row));
        if !is_by_row && rows.clone().all(is_done) {
            return Some(());
        }
        view.used = is_distinct.then(HashSet::new);
        for row in rows.clone() {
            self.enter_row(view, row);
            view.narrow_by_shares(row - rows.start);
            if is_by_row {
                self.propagate(view.constraints, view.dimension, &mut view.in_row)?;
            }
            let range = view.in_row[variable];
            // A distinct value that does not suit this row may suit a later one.
            for _ in 0..if is_distinct && !is_sorted { TRIES } else { 0 } {
                let value = self.columns.values[variable][row];
                if range.contains(value) && self.accepts(view, row, value) {
                    break;
                }
                self.columns.values[variable].swap(row, row + self.draws.below(rows.end - row));
            }
            let mut value = self.columns.values[variable][row];
            if !range.contains(value) {
                value =
                    if is_sorted { range.nearest(value) } else { scale.draw(self.draws, range) };
            }
            let value = self.settle(view, row, value, range)?;
            if let Some(used) = &mut view.used {
                used.insert(value);
            }
            view.spend_shares(value);
        }
        if view.row_pins.is_empty() {
            self.columns.follow_trend(variable, rows);
        }
        Some(())
    }

    /// Fills the rows with values in the group's range, which most often are final.
    fn propose(
        &mut self,
        view: &mut ColumnView,
        rows: Range<usize>,
        is_distinct: bool,
    ) -> Option<ValueScale> {
        let (variable, mut scale) = (view.variable, self.scale(view.variable));
        let pattern =
            if rows.len() == 1 { ValuePattern::Unrelated } else { self.pattern(variable) };
        let mut range = view.in_group[variable];
        if let VariableRole::Form(_) = self.schema.variables[variable].role {
            let mut forms: Vec<i128> = (range.low..=range.high).collect();
            forms.retain(|&form| self.is_open(view, form));
            let choices = Interval { low: 0, high: forms.len().checked_sub(1)? as i128 };
            let own = self.recipe.own_style(variable).and_then(|style| style.scale);
            let values = &mut self.columns.values[variable][rows];
            pattern.fill(self.draws, own.unwrap_or(ValueScale::Uniform), choices, values);
            values.iter_mut().for_each(|value| *value = forms[*value as usize]);
            return Some(ValueScale::Uniform);
        }
        if self.fill_shaped(variable, rows.clone(), range, is_distinct) {
            return Some(ValueScale::Uniform);
        }
        // Under `a % 10 == 0`, the values are drawn from every tenth.
        let mut stride = self.schema.stride(variable).0;
        // Fractions with few digits tie, and are read more easily.
        let places = self.schema.variables[variable].decimals.places as usize;
        if places > 0 && stride == 1 && !is_distinct && self.wanted_scale(variable).is_none() {
            let unit = 10i128.pow(self.draws.below(places + 2).min(places) as u32);
            let low = ceil_div(range.low, unit) * unit;
            if low + unit <= range.high {
                (stride, range.low) = (unit, low);
            }
        }
        if !view.row_pins.is_empty()
            && self.wanted_scale(variable).is_none()
            && self.draws.one_in(2)
        {
            scale = ValueScale::Uniform;
        }
        let offset = range.low.rem_euclid(stride);
        range =
            Interval::new((range.low - offset) / stride, (range.high - offset).div_euclid(stride));

        let values = &mut self.columns.values[variable][rows.clone()];
        if is_distinct {
            (range.count() >= values.len() as i128).then_some(())?;
            pattern.fill_distinct(self.draws, scale, range, values);
        } else {
            pattern.fill(self.draws, scale, range, values);
        }
        values.iter_mut().for_each(|value| *value = *value * stride + offset);
        if !is_distinct {
            self.choose_some(variable, rows, view.in_group[variable]);
        }
        Some(scale)
    }

    /// Whether a row of this group may take the form.
    fn is_open(&mut self, view: &mut ColumnView, form: i128) -> bool {
        view.in_row.clone_from(&view.in_group);
        view.in_row[view.variable] = Interval::point(form);
        self.propagate(view.constraints, view.dimension, &mut view.in_row).is_some()
    }

    /// `range`, with its ends moved in to where the checks may hold.
    fn narrowed(&mut self, view: &mut ColumnView, range: Interval) -> Option<Interval> {
        *self.work += view.checks.len();
        let (variable, ranges) = (view.variable, &mut view.in_row);
        let before = std::mem::replace(&mut ranges[variable], range.meet(range)?);
        let mut checks = view.checks.iter().chain(&view.checks);
        let is_possible = checks.all(|it| it.narrow(ranges, &mut |at| at == variable).is_some());
        Some(std::mem::replace(&mut ranges[variable], before)).filter(|_| is_possible)
    }

    /// Puts the value in the row, and says whether it may stay.
    fn accepts(&mut self, view: &mut ColumnView, row: usize, value: i128) -> bool {
        self.columns.values[view.variable][row] = value;
        view.checks.iter().all(|check| self.columns.holds(check, row))
            && !view.used.as_ref().is_some_and(|used| used.contains(&value))
            && view.shares.iter().all(|share| share.accepts(&mut self.columns, row))
    }

    /// Gives the row `wanted`, or else a value in `range` that is close to it, or else any.
    pub(super) fn settle(
        &mut self,
        view: &mut ColumnView,
        row: usize,
        wanted: i128,
        range: Interval,
    ) -> Option<i128> {
        if self.accepts(view, row, wanted) {
            return Some(wanted);
        }
        (0..TRIES as i128).find_map(|turn| {
            let from = match turn {
                0..16 if turn % 2 == 0 => wanted - 1 - turn / 2,
                0..16 => wanted + 1 + turn / 2,
                30 => range.high,
                31 => range.low,
                _ => self.draws.within(range),
            };
            let value = match turn % 2 {
                0 => self.narrowed(view, range.meet(Interval::at_most(from))?)?.high,
                _ => self.narrowed(view, range.meet(Interval::at_least(from))?)?.low,
            };
            self.accepts(view, row, value).then_some(value)
        })
    }
}
