//! The one test of whether an input is legal. It uses no ranges and nothing that was implied.

use std::ops::Range;

use super::columns::Columns;
use super::formula::Formula;
use super::input::Input;
use super::schema::{DescribedPromise, Property, VariableRole};
use super::{INTEGERS, MOST_INPUT_SIZE};

/// A condition that does not hold, and a row that shows it.
#[derive(Clone, Copy, Debug)]
pub struct Breach<'a> {
    pub condition: &'a str,
    pub variables: &'a [usize],
    pub dimension: usize,
    pub row: usize,
}

/// Which vertices are joined so far.
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: usize) -> Components {
        Components((0..vertices as u32).collect())
    }

    pub fn root(&mut self, mut vertex: usize) -> usize {
        while self.0[vertex] as usize != vertex {
            self.0[vertex] = self.0[self.0[vertex] as usize];
            vertex = self.0[vertex] as usize;
        }
        vertex
    }

    /// Puts `from` under `to`'s root. False where they were joined already.
    pub fn join(&mut self, from: usize, to: usize) -> bool {
        let (from, to) = (self.root(from), self.root(to));
        self.0[from] = to as u32;
        from != to
    }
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
        for it in &schema.promises {
            for group_row in 0..self.rows(it.group) {
                let rows = self.within(it.group, group_row, it.dimension);
                if let Err(row) = self.keeps(it, group_row, rows.clone()) {
                    let variables = if rows.is_empty() { &[][..] } else { &it.variables };
                    let condition = &it.written.text;
                    return Err(Breach { condition, variables, dimension: it.dimension, row });
                }
            }
        }
        Ok(())
    }

    /// The first vertex, and how many there are.
    pub fn vertices(&self, graph: &DescribedPromise, group_row: usize) -> Option<(i128, i128)> {
        let [first, last] = graph.vertices.as_ref()?;
        let first = self.evaluate(first, graph.group, group_row)?;
        Some((first, (self.evaluate(last, graph.group, group_row)? - first + 1).max(0)))
    }

    /// The error is the row where the promise breaks, or else the last row.
    fn keeps(
        &self,
        promise: &DescribedPromise,
        group_row: usize,
        rows: Range<usize>,
    ) -> Result<(), usize> {
        let column = |at: usize| &self.values[promise.variables[at]];
        let (u, v) = (column(0), column(promise.variables.len() - 1));
        let broken = match promise.property {
            Property::Sorted => rows.skip(1).find(|&row| u[row - 1] > u[row]),
            Property::Permutation => {
                let (count, mut seen) = (rows.len() as i128, vec![false; rows.len()]);
                rows.into_iter().find(|&row| {
                    !(1..=count).contains(&u[row])
                        || std::mem::replace(&mut seen[u[row] as usize - 1], true)
                })
            }
            Property::Distinct if promise.variables.len() <= 2 => {
                first_repeat(rows, |row| (u[row], v[row]))
            }
            Property::Distinct => first_repeat(rows, |row| {
                promise.variables.iter().map(|&at| self.values[at][row]).collect::<Vec<_>>()
            }),
            Property::Simple => (rows.clone().find(|&row| u[row] == v[row]))
                .or_else(|| first_repeat(rows, |row| (u[row].min(v[row]), u[row].max(v[row])))),
            Property::Tree | Property::Connected => {
                let last = rows.end.saturating_sub(1);
                let (first, count) = self.vertices(promise, group_row).ok_or(last)?;
                let is_tree = promise.property == Property::Tree;
                if count > rows.len() as i128 + 1 || is_tree && count == 0 {
                    return Err(last);
                }
                let (mut components, mut apart) = (Components::new(count as usize), count);
                for row in rows {
                    let ends = [u[row] - first, v[row] - first];
                    if ends.iter().any(|end| !(0..count).contains(end)) {
                        return Err(row);
                    } else if components.join(ends[0] as usize, ends[1] as usize) {
                        apart -= 1;
                    } else if is_tree {
                        return Err(row);
                    }
                }
                (apart > 1).then_some(last)
            }
        };
        broken.map_or(Ok(()), Err)
    }
}

fn first_repeat<K: Ord>(rows: Range<usize>, key: impl Fn(usize) -> K) -> Option<usize> {
    let mut keyed: Vec<_> = rows.map(|row| (key(row), row)).collect();
    keyed.sort_unstable();
    keyed.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}
