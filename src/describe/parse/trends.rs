//! Finds the arrays that rules make rise or fall, and what follows from that.

use crate::describe::formula::{Formula, Relation};
use crate::describe::linear::Linear;
use crate::describe::promises::{DISTINCT, Structure};
use crate::describe::rule::{Cell, Rule, Slot, Trend};
use crate::describe::schema::{Promise, Schema};

/// That `lower` plus `gap` is at most `upper`, where one of the two is in the row after the other.
struct Neighbours {
    lower: usize,
    upper: usize,
    group: usize,
    is_rising: bool,
    gap: i128,
}

pub fn derive(schema: &mut Schema) {
    for rule in schema.rules.clone() {
        let Some(Neighbours { lower, upper, group, is_rising, gap }) = neighbours(schema, &rule)
        else {
            continue;
        };
        // With `l <= r`, `r[i] < l[i+1]` makes both rise.
        let within_row = schema.inequalities.iter().filter_map(|bound| {
            let is_back =
                bound.left == Formula::Variable(upper) && bound.right == Formula::Variable(lower);
            bound.relation.gap().filter(|_| is_back)
        });
        let Some(more) = within_row.max().or((lower == upper).then_some(0)) else { continue };
        for variable in [lower, upper].into_iter().take(if lower == upper { 1 } else { 2 }) {
            let differs = schema.promises(Structure::Distinct, &[variable]);
            let trend = Trend { variable, group, is_rising, gap: (gap + more).max(differs.into()) };
            schema.trends.push(trend);
            if lower != upper || trend.gap > gap {
                schema.rules.push(implied_rule(&rule, trend));
            }
            let dimension = schema.variables[variable].dimension;
            if trend.gap > 0 && !differs && group == schema.variables[variable].group {
                let (variables, written) = (vec![variable], rule.written.clone());
                let (property, vertices, terminals) = (DISTINCT, None, Vec::new());
                schema.promises.push(Promise {
                    property,
                    variables,
                    dimension,
                    group,
                    vertices,
                    terminals,
                    written,
                });
            }
        }
    }
}

fn neighbours(schema: &Schema, rule: &Rule) -> Option<Neighbours> {
    let excess = Linear::excess(&rule.test)
        .filter(|excess| excess.factors.len() == 2 && excess.constant >= 0)?;
    let cell =
        |factor| match &rule.slots[*excess.factors.iter().find(|(_, own)| **own == factor)?.0] {
            Slot::Cell(cell) => Some(cell),
            _ => None,
        };
    let (lower, upper) = (cell(1)?, cell(-1)?);
    let follows = |later: &Cell, earlier: &Cell| {
        let ((last, outer), (before, same)) =
            (later.path.split_last()?, earlier.path.split_last()?);
        let is_alike =
            outer == same && last.dimension == before.dimension && earlier.next_within.is_none();
        match (later.next_within, last.offset.lead_over(&before.offset).filter(|_| is_alike)?) {
            (Some(group), 0) => Some(group),
            (None, 1) => Some(schema.dimensions[last.dimension].parent),
            _ => None,
        }
    };
    let rising = follows(upper, lower);
    let group = rising.or_else(|| follows(lower, upper))?;
    let is_everywhere = rule.cells(&rule.order).count() == 2 && is_each(schema, rule, lower);
    is_everywhere.then_some(Neighbours {
        lower: lower.variable,
        upper: upper.variable,
        group,
        is_rising: rising.is_some(),
        gap: excess.constant,
    })
}

/// Whether the rule's positions take the cell to each value of its variable, and do nothing else.
pub fn is_each(schema: &Schema, rule: &Rule, cell: &Cell) -> bool {
    let counted = cell.path.iter().filter(|step| schema.dimensions[step.dimension].form.is_none());
    let positions = counted.map(|step| Linear::of(&step.offset)?.shifted_variable());
    positions.collect::<Option<Vec<_>>>().is_some_and(|mut positions| {
        let mut loops = Vec::from_iter(
            rule.loops(&rule.order).filter(|&at| matches!(rule.slots[at], Slot::Position(_))),
        );
        positions.sort_unstable();
        loops.sort_unstable();
        positions == loops
    })
}

/// The same two cells, both of the trend's variable.
fn implied_rule(rule: &Rule, trend: Trend) -> Rule {
    let mut slots = rule.slots.clone();
    for slot in &mut slots {
        if let Slot::Cell(cell) = slot {
            cell.variable = trend.variable;
        }
    }
    let excess = Linear::excess(&rule.test).unwrap_or_default();
    let [lower, upper] = [1, -1].map(|factor| {
        let slot = excess.factors.iter().find(|(_, own)| **own == factor);
        Formula::Variable(slot.map_or(0, |(&slot, _)| slot))
    });
    let test = lower.plus(trend.gap).compare(Relation::AtMost, upper);
    Rule { test, slots, variables: vec![trend.variable], is_implied: true, ..rule.clone() }
}
