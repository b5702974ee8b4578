//! The one test of whether an input is legal. It uses no ranges and nothing that was implied.

use super::columns::Columns;
use super::error::IllegalInput;
use super::formula::Formula;
use super::input::Input;
use super::promises::PromisedRows;
use super::rule::Rule;
use super::rules::{Known, Places, Reading};
use super::schema::{Promise, VariableRole};
use super::{INTEGERS, MOST_INPUT_SIZE};

/// A condition that is not known to hold.
#[derive(Clone, Debug)]
pub struct Breach<'a> {
    pub condition: &'a str,
    /// The variable and the row of each value that shows it.
    pub places: Places,
    /// Checking it was given up.
    pub is_too_costly: bool,
}

impl Breach<'_> {
    pub fn at_line(&self, line: usize) -> IllegalInput {
        let condition = self.condition.to_owned();
        match self.is_too_costly {
            true => IllegalInput::InputTooCostly { condition },
            false => IllegalInput::InputBreaksCondition { line, condition },
        }
    }
}

impl<'a> Columns<'a> {
    /// As [`Self::described_input`], if the validator admits it too.
    pub fn legal_input(&mut self) -> Option<Input> {
        self.described_input().filter(|input| self.schema.admits(input))
    }

    /// The only way from columns to an input that leaves this module, apart from `read`.
    pub fn described_input(&mut self) -> Option<Input> {
        (self.is_well_formed() && self.validate().is_ok()).then(|| Input::pack(self))
    }

    /// What reading a text ensures by itself.
    fn is_well_formed(&self) -> bool {
        let schema = self.schema;
        let are_counts_right = (1..schema.dimensions.len()).all(|at| {
            let mut parents = 0..self.rows(schema.dimensions[at].parent);
            parents.all(|row| self.count(at, row) == Some(self.under(at, row).len()))
        });
        let are_values_right = schema.variables.iter().zip(&self.values).all(|(it, values)| {
            let (low, end) = match &it.role {
                VariableRole::Sum => return true,
                VariableRole::Character(letters) => (0, letters.len() as i128),
                VariableRole::Form(tags) => (0, tags.len() as i128),
                _ => (INTEGERS.low, INTEGERS.high + 1),
            };
            values.len() == self.rows(it.dimension)
                && values.iter().all(|it| (low..end).contains(it))
        });
        are_counts_right
            && are_values_right
            && self.size() <= MOST_INPUT_SIZE
            && self.has_settled_lengths()
    }

    /// A table with no rows is `[]` whatever its width, so only the least width stands for it.
    pub fn has_settled_lengths(&self) -> bool {
        let schema = self.schema;
        let is_shown = |length: usize| {
            let counted = schema.dimensions.iter().skip(1);
            counted
                .filter(|it| matches!(it.count, Formula::Variable(at) if at == length))
                .any(|it| self.rows(it.parent) > 0)
        };
        let mut lengths = schema.parameters.iter().flat_map(|it| &it.lengths);
        lengths.all(|length| match *length {
            Formula::Variable(at) if matches!(schema.variables[at].role, VariableRole::Length) => {
                is_shown(at) || self.values[at].iter().all(|&it| it == schema.ranges[at].low)
            }
            _ => true,
        })
    }

    pub fn validate(&mut self) -> Result<(), Breach<'a>> {
        self.validate_by(Reading::new)
    }

    /// For an input that was read, on which costly rules get more time.
    pub fn validate_given(&mut self) -> Result<(), Breach<'a>> {
        self.validate_by(|rule, columns| Reading::new(rule, columns).for_given_input())
    }

    fn validate_by(
        &mut self,
        reading: fn(&'a Rule, &Columns) -> Reading<'a>,
    ) -> Result<(), Breach<'a>> {
        let schema = self.schema;
        let breach = |condition, places| Breach { condition, places, is_too_costly: false };
        for sum in &schema.sums {
            self.add_up(sum).ok_or(breach(&schema.variables[sum.variable].name, Places::new()))?;
        }
        let places = |variables: &[usize], dimension, row| {
            variables.iter().map(|&at| (at, self.row_of(at, dimension, row))).collect()
        };
        for it in schema.inequalities.iter().filter(|it| !it.is_implied) {
            if let Some(row) = (0..self.rows(it.dimension)).find(|&row| !self.holds(it, row)) {
                return Err(breach(&it.written.text, places(&it.variables, it.dimension, row)));
            }
        }
        for rule in schema.rules.iter().filter(|rule| !rule.is_implied) {
            let mut reading = reading(rule, self);
            if let Some(places) = reading.first_breach(&Known::all(self)) {
                let is_too_costly = reading.is_spent();
                return Err(Breach { is_too_costly, ..breach(&rule.written.text, places) });
            }
        }
        for promise in &schema.promises {
            let Promise { property, dimension, group, .. } = *promise;
            for group_row in 0..self.rows(group) {
                let rows = PromisedRows {
                    values: &self.values,
                    variables: &promise.variables,
                    range: self.within(group, group_row, dimension),
                    vertices: self.vertices(promise, group_row),
                    terminals: self.terminals(promise, group_row),
                };
                if let Some(row) = property.first_breach(&rows) {
                    let variables =
                        if rows.range.is_empty() { &[][..] } else { &promise.variables };
                    let places = places(variables, dimension, rows.range.start + row);
                    return Err(breach(&promise.written.text, places));
                }
            }
        }
        Ok(())
    }

    pub fn terminals(&self, path: &Promise, group_row: usize) -> Option<[i128; 2]> {
        let [from, to] = &path.terminals[..] else { return None };
        let value = |end| self.evaluate(end, path.group, group_row);
        Some([value(from)?, value(to)?])
    }

    /// The first vertex, and how many there are.
    pub fn vertices(&self, graph: &Promise, group_row: usize) -> Option<(i128, i128)> {
        let [first, last] = graph.vertices.as_ref()?;
        let first = self.evaluate(first, graph.group, group_row)?;
        Some((first, (self.evaluate(last, graph.group, group_row)? - first + 1).max(0)))
    }
}
