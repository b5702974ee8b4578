//! One variable whose values are being changed to suit the rules.

use super::instances::Instances;
use super::known::Known;
use crate::describe::columns::Columns;
use crate::describe::draws::Draws;
use crate::describe::interval::Interval;
use crate::describe::rule::{Aggregate, Rule, Total};
use crate::describe::schema::{Inequality, Schema};

/// What else the values must respect, and how a new one is chosen.
pub struct Leeway<'a, 'b> {
    /// For each row.
    pub ranges: Vec<Interval>,
    /// The inequalities on single rows that the values decide.
    pub checks: &'b [&'a Inequality],
    /// The values must differ or add up, so changing places comes before changing a value.
    pub prefers_swaps: bool,
    /// Gives a value in the range, in place of one that may not stay.
    pub choose: &'b dyn Fn(&mut Draws, i128, Interval) -> i128,
}

/// The columns, and which of their values are settled, as in [`Known`].
pub struct Fitting<'a, 'b> {
    pub columns: &'b mut Columns<'a>,
    pub variable: usize,
    pub filled: &'b [usize],
    pub depth: usize,
    pub leeway: Leeway<'a, 'b>,
    pub draws: &'b mut Draws,
}

/// How a rule is met by changing one variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Row by row, as each instance depends on no row after its own.
    Sweep,
    Totals,
    Extremes,
}

impl Rule {
    pub(super) fn is_over(&self, schema: &Schema, aggregate: &Aggregate, variable: usize) -> bool {
        self.cells(&aggregate.order).any(|(_, cell)| {
            let mut forms =
                cell.path.iter().filter_map(|step| schema.dimensions[step.dimension].form);
            cell.variable == variable || forms.any(|(choice, _)| choice == variable)
        })
    }

    fn method(&self, schema: &Schema, variable: usize) -> Method {
        let over = self.aggregates().filter(|(_, own)| self.is_over(schema, own, variable));
        let mut methods = over.filter_map(|(_, aggregate)| match aggregate.total {
            Total::Count => aggregate.tally.limit.is_none().then_some(Method::Totals),
            Total::Least | Total::Greatest => Some(Method::Extremes),
        });
        methods.next().unwrap_or(Method::Sweep)
    }
}

impl<'a> Fitting<'a, '_> {
    pub(super) fn known(&self) -> Known<'_> {
        let (columns, filled, depth) = (&*self.columns, self.filled, self.depth);
        Known { columns, filled, depth, target: Some(self.variable), admits_any_form: false }
    }

    pub(super) fn rules(&self, method: Method) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let (schema, variable) = (self.columns.schema, self.variable);
        schema.rules.iter().filter(move |rule| {
            rule.variables.contains(&variable) && rule.method(schema, variable) == method
        })
    }

    pub(super) fn instances(&self, rules: impl Iterator<Item = &'a Rule>) -> Vec<Instances<'a>> {
        let all = rules.map(|rule| Instances::of(rule, &self.known()));
        all.filter(|instances| !instances.reading.is_spent()).collect()
    }

    pub(super) fn values(&mut self) -> &mut Vec<i128> {
        &mut self.columns.values[self.variable]
    }

    /// Whether the row's value suits all but the rules.
    pub(super) fn suits_row(&self, row: usize) -> bool {
        self.leeway.ranges[row].contains(self.columns.values[self.variable][row])
            && self.leeway.checks.iter().all(|check| self.columns.holds(check, row))
    }
}
