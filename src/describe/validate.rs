//! The one test of whether an input is legal. It uses no ranges and nothing that was implied.

use super::columns::Columns;
use super::formula::Formula;
use super::input::Input;
use super::promises::PromisedRows;
use super::schema::{Promise, VariableRole};
use super::{INTEGERS, MOST_INPUT_SIZE};

/// A condition that does not hold, and a row that shows it.
#[derive(Clone, Copy, Debug)]
pub struct Breach<'a> {
    pub condition: &'a str,
    pub variables: &'a [usize],
    pub dimension: usize,
    pub row: usize,
}

impl<'a> Columns<'a> {
    /// The only way from columns to an input that leaves this module, apart from `read`.
    pub fn legal_input(&mut self) -> Option<Input> {
        self.is_legal().then(|| Input::pack(self))
    }

    pub fn is_legal(&mut self) -> bool {
        self.is_well_formed() && self.validate().is_ok()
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
        let schema = self.schema;
        for sum in &schema.sums {
            let condition = &schema.variables[sum.variable].name;
            self.add_up(sum).ok_or(Breach { condition, variables: &[], dimension: 0, row: 0 })?;
        }
        for it in schema.inequalities.iter().filter(|it| !it.is_implied) {
            if let Some(row) = (0..self.rows(it.dimension)).find(|&row| !self.holds(it, row)) {
                let (condition, variables) = (&it.written.text, &it.variables);
                return Err(Breach { condition, variables, dimension: it.dimension, row });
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
                };
                if let Some(breach) = property.first_breach(&rows) {
                    let variables =
                        if rows.range.is_empty() { &[][..] } else { &promise.variables };
                    let row = rows.range.start + breach;
                    return Err(Breach {
                        condition: &promise.written.text,
                        variables,
                        dimension,
                        row,
                    });
                }
            }
        }
        Ok(())
    }

    /// The first vertex, and how many there are.
    pub fn vertices(&self, graph: &Promise, group_row: usize) -> Option<(i128, i128)> {
        let [first, last] = graph.vertices.as_ref()?;
        let first = self.evaluate(first, graph.group, group_row)?;
        Some((first, (self.evaluate(last, graph.group, group_row)? - first + 1).max(0)))
    }
}
