//! Visits every way to fill the columns within given ranges.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::describe::columns::Columns;
use crate::describe::interval::Interval;
use crate::describe::promises::PromisedRows;
use crate::describe::rule::Rule;
use crate::describe::rules::{Instances, Known, Reading};
use crate::describe::schema::{BuildStep, Inequality, Promise, Schema, VariableRole};

/// The walk recurses once a value, so an input with more rows than this is not small.
pub const MOST_CELLS: usize = 256;
/// Trying so few costs less than working out which to try.
const FEW_VALUES: i128 = 16;
/// So many of a rule's steps take about as long as one of the walk's.
const RULE_STEPS: usize = 4;

/// A depth-first walk. `Break` means that it did not finish.
pub struct ColumnWalk<'a> {
    columns: Columns<'a>,
    ranges: &'a [Interval],
    strides: Vec<(i128, i128)>,
    /// For each step, the inequalities that it decides.
    checks: Vec<Vec<&'a Inequality>>,
    /// For each step, the promises that can be seen broken part of the way through it.
    promises: Vec<Vec<&'a Promise>>,
    /// For each step, the rules that read its variable: those that each row can be held against,
    /// with their instances at present, and the others.
    local_rules: Vec<Vec<&'a Rule>>,
    instances: Vec<Vec<Instances<'a>>>,
    other_rules: Vec<Vec<&'a Rule>>,
    /// For each variable, how many rows have their values.
    filled: Vec<usize>,
    /// Only sizes and forms are varied, and inputs larger than this are left out.
    outline_up_to: Option<usize>,
    pub steps_left: u64,
}

type Visit<'v, 'a> = dyn FnMut(&mut Columns<'a>) -> ControlFlow<()> + 'v;

/// Whether the variable decides the rows of an input.
pub fn is_of_outline(schema: &Schema, variable: usize) -> bool {
    let it = &schema.variables[variable];
    it.is_size || matches!(it.role, VariableRole::Form(_))
}

impl<'a> ColumnWalk<'a> {
    pub fn new(
        schema: &'a Schema,
        ranges: &'a [Interval],
        outline_up_to: Option<usize>,
        steps_left: u64,
    ) -> ColumnWalk<'a> {
        let step_of = |variable: usize| {
            schema.steps.iter().position(|step| match *step {
                BuildStep::Values(at) => at == variable,
                BuildStep::Sum(at) => schema.sums[at].variable == variable,
                BuildStep::Rows(_) => false,
            })
        };
        let is_varied = |at: &usize| outline_up_to.is_none() || is_of_outline(schema, *at);
        let mut checks = vec![Vec::new(); schema.steps.len()];
        for it in schema.inequalities.iter().filter(|it| it.variables.iter().all(is_varied)) {
            let rows = schema.steps.iter().position(|&step| step == BuildStep::Rows(it.dimension));
            let last = it.variables.iter().map(|&at| step_of(at)).chain([rows]).max().flatten();
            last.into_iter().for_each(|step| checks[step].push(it));
        }
        let mut promises = vec![Vec::new(); schema.steps.len()];
        for promise in schema.promises.iter().filter(|_| outline_up_to.is_none()) {
            let last = promise.variables.iter().map(|&at| step_of(at)).max().flatten();
            if let Some(step) = last.filter(|_| promise.variables.len() <= 2) {
                promises[step].push(promise);
            }
        }
        let rules = |step: &BuildStep| {
            let reads = |rule: &&Rule| match step {
                BuildStep::Values(variable) => rule.variables.contains(variable),
                _ => false,
            };
            let rules = schema.rules.iter().filter(|_| outline_up_to.is_none());
            rules.filter(reads).partition(|rule| rule.is_local())
        };
        let (local_rules, other_rules) = schema.steps.iter().map(rules).unzip();
        ColumnWalk {
            local_rules,
            instances: schema.steps.iter().map(|_| Vec::new()).collect(),
            other_rules,
            filled: vec![0; ranges.len()],
            columns: Columns::new(schema),
            ranges,
            strides: (0..ranges.len()).map(|at| schema.stride(at)).collect(),
            checks,
            promises,
            outline_up_to,
            steps_left,
        }
    }

    pub fn run(&mut self, visit: &mut Visit<'_, 'a>) -> ControlFlow<()> {
        self.step(0, visit)
    }

    fn step(&mut self, step: usize, visit: &mut Visit<'_, 'a>) -> ControlFlow<()> {
        let schema = self.columns.schema;
        match schema.steps.get(step) {
            None => return visit(&mut self.columns),
            Some(&BuildStep::Values(variable)) => {
                let rows = self.columns.rows(schema.variables[variable].dimension);
                self.columns.values[variable].resize(rows, 0);
                let known = known(&self.columns, &self.filled, variable);
                let instances =
                    self.local_rules[step].iter().map(|rule| Instances::of(rule, &known));
                self.instances[step] = instances.collect();
                self.spend(self.instances[step].len() * (4 + rows))?;
                return self.value(step, variable, 0, visit);
            }
            Some(&BuildStep::Rows(dimension)) => {
                // Rows left from an earlier turn of the walk must not count towards the size.
                for later in &schema.steps[step..] {
                    if let BuildStep::Rows(later) = later {
                        self.columns.close(*later);
                    }
                }
                let it = &schema.dimensions[dimension];
                let mut rows = 0i128;
                for parent in 0..self.columns.rows(it.parent) {
                    match self.columns.evaluate(&it.count, it.parent, parent) {
                        Some(count @ 0..) => rows = rows.saturating_add(count),
                        _ => return Continue(()),
                    }
                }
                let size = rows
                    .saturating_mul(it.width as i128)
                    .saturating_add(self.columns.size() as i128);
                if self.outline_up_to.is_some_and(|most| size > most as i128) {
                    return Continue(());
                } else if size.max(rows) > MOST_CELLS as i128 {
                    return Break(());
                }
                self.columns.open_all(dimension);
            }
            Some(&BuildStep::Sum(at)) => {
                if self.columns.add_up(&schema.sums[at]).is_none() && self.outline_up_to.is_none() {
                    return Continue(());
                }
            }
        }
        let holds = |it: &&Inequality| {
            (0..self.columns.rows(it.dimension)).all(|row| self.columns.holds(it, row))
        };
        if self.checks[step].iter().all(holds) { self.step(step + 1, visit) } else { Continue(()) }
    }

    fn value(
        &mut self,
        step: usize,
        variable: usize,
        row: usize,
        visit: &mut Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        if row == self.columns.values[variable].len() {
            return self.step(step + 1, visit);
        }
        let (mut range, mut stride) = (self.ranges[variable], self.strides[variable]);
        if self.outline_up_to.is_some() && !is_of_outline(self.columns.schema, variable) {
            (range, stride) = (Interval::point(range.simplest()), (1, 0));
        }
        if range.count() > FEW_VALUES {
            let Some(narrowed) = self.narrowed(step, variable, row) else { return Continue(()) };
            range = narrowed;
        }
        for value in in_order(range, stride) {
            self.spend(1)?;
            self.columns.values[variable][row] = value;
            self.filled[variable] = row + 1;
            if self.may_be_legal(step, variable, row) && self.may_keep_rules(step, variable, row)? {
                self.value(step, variable, row + 1, visit)?;
            }
        }
        self.filled[variable] = row;
        Continue(())
    }

    fn spend(&mut self, steps: usize) -> ControlFlow<()> {
        let Some(left) = self.steps_left.checked_sub(steps as u64) else { return Break(()) };
        self.steps_left = left;
        Continue(())
    }

    /// Only saves time, as [`Self::may_be_legal`] does.
    fn may_keep_rules(
        &mut self,
        step: usize,
        variable: usize,
        row: usize,
    ) -> ControlFlow<(), bool> {
        let (known, mut steps) = (known(&self.columns, &self.filled, variable), 0);
        let may_hold = self.instances[step].iter_mut().all(|rule| rule.admit(&known, row))
            && self.other_rules[step].iter().all(|rule| {
                let mut reading = Reading::new(rule, &self.columns);
                let may_hold = reading.first_breach(&known).is_none();
                steps += reading.steps;
                may_hold
            });
        self.spend(steps / RULE_STEPS)?;
        Continue(may_hold)
    }

    /// The values that the row's earlier ones leave, as a large `n` leaves few `m` under `n*m <= 1000`.
    fn narrowed(&self, step: usize, variable: usize, row: usize) -> Option<Interval> {
        let dimension = self.columns.schema.variables[variable].dimension;
        let mut ranges = self.ranges.to_vec();
        for check in self.checks[step].iter().filter(|check| check.dimension == dimension) {
            let others =
                Vec::from_iter(check.variables.iter().copied().filter(|&at| at != variable));
            self.columns.pin(&others, dimension, row, &mut ranges);
            check.narrow(&mut ranges, &mut |at| at == variable)?;
        }
        Some(ranges[variable])
    }

    /// Only saves time. What it lets through is still validated.
    fn may_be_legal(&self, step: usize, variable: usize, row: usize) -> bool {
        let (columns, it) = (&self.columns, &self.columns.schema.variables[variable]);
        let mut checks = self.checks[step].iter().filter(|check| check.dimension == it.dimension);
        checks.all(|check| columns.holds(check, row))
            && self.promises[step].iter().all(|promise| {
                let group_row = columns.outer_row(promise.dimension, row, promise.group);
                let first = columns.within(promise.group, group_row, promise.dimension).start;
                promise.property.admits_last(&PromisedRows {
                    values: &columns.values,
                    variables: &promise.variables,
                    range: first..row + 1,
                    vertices: None,
                    terminals: None,
                })
            })
    }
}

fn known<'a>(columns: &'a Columns, filled: &'a [usize], variable: usize) -> Known<'a> {
    let depth = columns.schema.depth_of(variable);
    Known { columns, filled, depth, target: Some(variable), admits_any_form: false }
}

/// A range's values in the order of inputs, which leaves little for the sort to do.
fn in_order(range: Interval, (stride, rest): (i128, i128)) -> impl Iterator<Item = i128> {
    let (mut up, mut down) = (range.low.max(0), range.high.min(-1));
    if stride > 1 {
        (up, down) = (up + (rest - up).rem_euclid(stride), down - (down - rest).rem_euclid(stride));
    }
    std::iter::from_fn(move || {
        if up <= range.high && (up <= -down || down < range.low) {
            up += stride;
            Some(up - stride)
        } else {
            down -= stride;
            Some(down + stride).filter(|&value| value >= range.low)
        }
    })
}
