//! The inequalities on single rows that follow from a rule, as `p <= n - 1` does from `p[i] < i`.
//!
//! They bound the names, and let sizes be chosen to suit the rule.

use super::trends::is_each;
use crate::describe::formula::Formula::{self, Constant, Variable};
use crate::describe::formula::Operator::{Add, Compare, Max, Multiply, Subtract};
use crate::describe::formula::Relation;
use crate::describe::linear::Linear;
use crate::describe::rule::{Aggregate, Cell, Rule, Slot, Step, Total};
use crate::describe::schema::Schema;

/// Two sides of which the first is at most the second, in each row of a dimension.
pub type Implied = ([Formula; 2], usize);

/// A rule whose instances are the rows of one cell.
struct Relaxing<'a> {
    schema: &'a Schema,
    rule: &'a Rule,
    path: &'a [Step],
    dimension: usize,
}

pub fn implied(schema: &Schema, rule: &Rule) -> Vec<Implied> {
    let Formula::Binary(Compare(relation), left, right) = &rule.test else { return Vec::new() };
    let (left, right) = ((**left).clone(), (**right).clone());
    let tests = match relation {
        Relation::Equal => vec![
            left.clone().compare(Relation::AtMost, right.clone()),
            right.compare(Relation::AtMost, left),
        ],
        _ => vec![rule.test.clone()],
    };
    // A rule with no cell of its own holds once for each test that its counts are in.
    let loops = rule.loops(&rule.order).filter_map(|at| {
        if let Slot::Position(path) = &rule.slots[at] { Some(&path[..]) } else { None }
    });
    let paths = rule.cells(&rule.order).map(|(_, cell)| &cell.path[..]).chain(loops);
    let path = paths.min_by_key(|path| std::cmp::Reverse(path.len())).unwrap_or_default();
    let dimension = path.last().map_or(0, |step| step.dimension);
    let relaxing = Relaxing { schema, rule, path, dimension };
    tests
        .iter()
        .filter_map(|test| Some((relaxing.sides(&Linear::excess(test)?)?, dimension)))
        .collect()
}

impl Relaxing<'_> {
    fn sides(&self, excess: &Linear) -> Option<[Formula; 2]> {
        let mut sides = [Constant(0), Constant(-excess.constant)];
        let (each_count, mut counter) =
            (self.counter_length(excess), self.counter().map(|(at, _)| at));
        self.is_each_row(excess).then_some(())?;
        for (&slot, &factor) in &excess.factors {
            let least = self.bound(slot, factor < 0)?;
            let term = if factor.abs() == 1 {
                least
            } else {
                least.join(Multiply, Constant(factor.abs()))
            };
            let side = &mut sides[usize::from(factor < 0)];
            *side = if *side == Constant(0) { term } else { term.join(Add, side.clone()) };
        }
        // Each value of the counter needs rows of its own.
        if let Some((length, rows)) = each_count {
            let [needed, available] = sides;
            let needed = needed.join(Subtract, available).join(Add, rows.clone());
            (sides, counter) = ([needed.join(Multiply, length), rows], None);
        }
        counter.is_none().then_some(sides)
    }

    /// Whether there is an instance for each row, or for an end of an array that bounds all its rows.
    fn is_each_row(&self, excess: &Linear) -> bool {
        let (schema, rule) = (self.schema, self.rule);
        let each = |path: &[Step]| {
            is_each(schema, rule, &Cell { variable: 0, path: path.to_vec(), next_within: None })
        };
        let at_end = |slot: usize, cell: &Cell| {
            let (trend, (last, outer)) = (schema.trend(cell.variable)?, cell.path.split_last()?);
            let offset = self.over_variables(&last.offset)?;
            let is_greatest = *excess.factors.get(&slot)? > 0;
            let end = if is_greatest == trend.is_rising {
                schema.dimensions[last.dimension].count.clone().plus(-1)
            } else {
                Constant(0)
            };
            let is_whole = trend.group == schema.dimensions[last.dimension].parent
                && last.dimension == self.dimension;
            (offset.lead_over(&end)? == 0 && is_whole && each(outer)).then_some(())
        };
        let is_whole = each(self.path);
        let mut cells = rule.cells(&rule.order);
        let has_end = rule.cells(&rule.order).any(|(slot, cell)| at_end(slot, cell).is_some());
        (is_whole || has_end)
            && cells.all(|(slot, cell)| {
                let is_outer = self.path.starts_with(&cell.path)
                    && (is_whole || cell.path.len() < self.path.len());
                cell.next_within.is_none()
                    && (is_outer || !is_whole && at_end(slot, cell).is_some())
            })
    }

    fn over_variables(&self, formula: &Formula) -> Option<Formula> {
        let variable = |at: usize| match &self.rule.slots[at] {
            Slot::Cell(cell) if self.path.starts_with(&cell.path) => Ok(Variable(cell.variable)),
            _ => Err(()),
        };
        formula.replaced(&mut { variable }).ok()
    }

    /// The least or the greatest that a slot can be in a row.
    fn bound(&self, slot: usize, is_greatest: bool) -> Option<Formula> {
        match &self.rule.slots[slot] {
            Slot::Cell(cell) => Some(Variable(cell.variable)),
            Slot::Position(_) => {
                let shift = |step: &Step| {
                    Linear::of(&step.offset)
                        .filter(|offset| offset.shifted_variable() == Some(slot))
                };
                let (step, shift) =
                    self.path.iter().find_map(|step| Some((step, shift(step)?.constant)))?;
                let last = self.schema.dimensions[step.dimension].count.clone().plus(-1 - shift);
                Some(if is_greatest { last } else { Constant(-shift) })
            }
            Slot::Aggregate(count @ Aggregate { total: Total::Count, .. }) => {
                if is_greatest {
                    self.rows(count)
                } else {
                    Some(Constant(0))
                }
            }
            Slot::Aggregate(Aggregate { body: Variable(body), .. }) => {
                let Slot::Cell(cell) = &self.rule.slots[*body] else { return None };
                let range = self.schema.ranges[cell.variable];
                let has_rows = |step: &Step| {
                    self.schema.dimensions[step.dimension].count.range(&self.schema.ranges).low > 0
                };
                cell.path.iter().all(has_rows).then_some(Constant(if is_greatest {
                    range.high
                } else {
                    range.low
                }))
            }
            Slot::Aggregate(_) | Slot::Counter(_) => None,
        }
    }

    /// How many positions a count has at most.
    fn rows(&self, count: &Aggregate) -> Option<Formula> {
        let schema = self.schema;
        let rows = |at: usize| {
            let Slot::Position(path) = &self.rule.slots[at] else { return None };
            let last = path.last().filter(|last| Linear::of(&last.offset).is_some())?;
            let rows = &schema.dimensions[last.dimension].count;
            let is_in_view = rows.variables().iter().all(|&at| {
                let dimension = schema.variables[at].dimension;
                let within = schema.dimensions[dimension].depth;
                schema.encloses(dimension, self.dimension) && path[..within] == self.path[..within]
            });
            Some(if is_in_view { rows.clone() } else { Constant(rows.range(&schema.ranges).high) })
        };
        let all = self.rule.loops(&count.order).map(rows).collect::<Option<Vec<_>>>()?;
        all.into_iter().reduce(|all, rows| all.join(Multiply, rows))
    }

    fn counter(&self) -> Option<(usize, &[Formula; 2])> {
        self.rule.order.iter().find_map(|&at| {
            if let Slot::Counter(ends) = &self.rule.slots[at] { Some((at, ends)) } else { None }
        })
    }

    /// For `count(a == x) >= k for x in 1..m`: how many values `x` takes, and how many rows they share.
    fn counter_length(&self, excess: &Linear) -> Option<(Formula, Formula)> {
        let (counter, [first, last]) = self.counter()?;
        let [(slot, count)] = Vec::from_iter(self.rule.aggregates())[..] else { return None };
        let counters = self.rule.slots.iter().filter(|slot| matches!(slot, Slot::Counter(_)));
        let is_keyed =
            count.tally.key[1] == Variable(counter) && !count.tally.context.contains(&counter);
        (is_keyed && counters.count() == 1 && excess.factors.get(&slot) == Some(&-1))
            .then_some(())?;
        let length = self.over_variables(last)?.join(Subtract, self.over_variables(first)?).plus(1);
        Some((length.join(Max, Constant(0)), self.rows(count)?))
    }
}
