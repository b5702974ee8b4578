//! An input taken apart: one column of values for each variable.

use std::ops::Range;

use super::MOST_INPUT_SIZE;
use super::formula::Formula;
use super::interval::Interval;
use super::schema::{Inequality, Schema};

/// In [`Columns::rearrange`], a row that did not exist.
pub const NEW_ROW: usize = usize::MAX;

/// The working form of an input. It need not be legal, or complete.
#[derive(Clone, Debug)]
pub struct Columns<'a> {
    pub schema: &'a Schema,
    pub values: Vec<Vec<i128>>,
    /// For each dimension, its first row under each row of its parent, and then its end.
    starts: Vec<Vec<usize>>,
    /// For each dimension, each row's row in the parent.
    parents: Vec<Vec<u32>>,
}

impl<'a> Columns<'a> {
    pub fn new(schema: &'a Schema) -> Columns<'a> {
        let mut parents = vec![Vec::new(); schema.dimensions.len()];
        parents[0].push(0);
        let starts = vec![vec![0]; schema.dimensions.len()];
        Columns { schema, values: vec![Vec::new(); schema.variables.len()], starts, parents }
    }

    pub fn rows(&self, dimension: usize) -> usize {
        self.parents[dimension].len()
    }

    /// Numbers and characters.
    pub fn size(&self) -> usize {
        self.schema
            .dimensions
            .iter()
            .zip(&self.parents)
            .map(|(it, rows)| it.width * rows.len())
            .sum()
    }

    /// The rows of `dimension` under one row of its parent.
    pub fn under(&self, dimension: usize, parent_row: usize) -> Range<usize> {
        self.starts[dimension][parent_row]..self.starts[dimension][parent_row + 1]
    }

    /// The rows of `inner` under one row of `outer`, however far out that is.
    pub fn within(&self, outer: usize, row: usize, inner: usize) -> Range<usize> {
        if inner == outer {
            return row..row + 1;
        }
        let parents = self.within(outer, row, self.schema.dimensions[inner].parent);
        self.starts[inner][parents.start]..self.starts[inner][parents.end]
    }

    /// The row that holds `variable`'s value, as seen from a row of `dimension`.
    #[inline]
    pub fn row_of(&self, variable: usize, dimension: usize, row: usize) -> usize {
        self.outer_row(dimension, row, self.schema.variables[variable].dimension)
    }

    /// The row of `outer` that a row of `dimension` is in.
    #[inline]
    pub fn outer_row(&self, mut dimension: usize, mut row: usize, outer: usize) -> usize {
        while dimension != outer {
            row = self.parents[dimension][row] as usize;
            dimension = self.schema.dimensions[dimension].parent;
        }
        row
    }

    #[inline]
    pub fn get(&self, variable: usize, dimension: usize, row: usize) -> i128 {
        self.values[variable][self.row_of(variable, dimension, row)]
    }

    #[inline]
    pub fn evaluate(&self, formula: &Formula, dimension: usize, row: usize) -> Option<i128> {
        formula.value(&|variable| self.get(variable, dimension, row))
    }

    #[inline]
    pub fn holds(&self, inequality: &Inequality, row: usize) -> bool {
        let side = |formula| self.evaluate(formula, inequality.dimension, row);
        let sides = side(&inequality.left).zip(side(&inequality.right));
        sides.is_some_and(|(left, right)| inequality.relation.holds(left, right))
    }

    /// Sets the ranges of `variables` to their values as seen from a row.
    pub fn pin(&self, variables: &[usize], dimension: usize, row: usize, ranges: &mut [Interval]) {
        for &variable in variables {
            ranges[variable] = Interval::point(self.get(variable, dimension, row));
        }
    }

    /// How many rows the description asks for, if that is a possible number.
    pub fn count(&self, dimension: usize, parent_row: usize) -> Option<usize> {
        let it = &self.schema.dimensions[dimension];
        let count = self.evaluate(&it.count, it.parent, parent_row)?;
        usize::try_from(count).ok().filter(|&count| count <= MOST_INPUT_SIZE)
    }

    /// The rows under `parent_row`, which are made on the first call. Parents come in order.
    pub fn open(&mut self, dimension: usize, parent_row: usize) -> Option<Range<usize>> {
        if self.starts[dimension].len() == parent_row + 1 {
            let end = self.rows(dimension) + self.count(dimension, parent_row)?;
            let others: usize = self.parents.iter().map(Vec::len).sum();
            // Rows that print nothing still take memory.
            if end > MOST_INPUT_SIZE || others > 4 * MOST_INPUT_SIZE {
                return None;
            }
            self.parents[dimension].resize(end, parent_row as u32);
            self.starts[dimension].push(end);
        }
        Some(self.under(dimension, parent_row))
    }

    /// One more row under the last parent that was opened.
    pub fn add_row(&mut self, dimension: usize) -> usize {
        let parent_row = self.starts[dimension].len() - 2;
        self.starts[dimension][parent_row + 1] += 1;
        self.parents[dimension].push(parent_row as u32);
        self.rows(dimension) - 1
    }

    /// Makes all the rows of a dimension.
    pub fn open_all(&mut self, dimension: usize) -> Option<()> {
        let parents = self.rows(self.schema.dimensions[dimension].parent);
        (0..parents).try_for_each(|row| self.open(dimension, row).map(drop))
    }

    pub fn close(&mut self, dimension: usize) {
        self.parents[dimension].clear();
        self.starts[dimension].truncate(1);
    }

    /// A copy with one row of a dimension, which must be the only one under dimension 0.
    pub fn only(&self, dimension: usize, row: usize) -> Columns<'a> {
        let mut copy = Columns::new(self.schema);
        let rows = |at| if at == 0 { 0..1 } else { self.within(dimension, row, at) };
        for (at, variable) in self.schema.variables.iter().enumerate() {
            copy.values[at] = self.values[at][rows(variable.dimension)].to_vec();
        }
        for (at, it) in self.schema.dimensions.iter().enumerate().skip(1) {
            for (new, old) in rows(it.parent).enumerate() {
                let end =
                    copy.rows(at) + if at == dimension { 1 } else { self.under(at, old).len() };
                copy.parents[at].resize(end, new as u32);
                copy.starts[at].push(end);
            }
        }
        copy
    }

    /// Replaces the rows under each parent by those that `choose` lists, with all that they hold.
    /// It is given the parent's row and the present rows. Counts are left as they are.
    pub fn rearrange(
        &mut self,
        dimension: usize,
        mut choose: impl FnMut(usize, Range<usize>, &mut Vec<usize>),
    ) {
        let (mut rows, mut starts) = (Vec::new(), vec![0]);
        for parent in 0..self.starts[dimension].len() - 1 {
            choose(parent, self.under(dimension, parent), &mut rows);
            starts.push(rows.len());
        }
        self.take_rows(dimension, &rows, starts);
    }

    fn take_rows(&mut self, dimension: usize, rows: &[usize], starts: Vec<usize>) {
        let schema = self.schema;
        for (at, variable) in schema.variables.iter().enumerate() {
            if variable.dimension == dimension {
                let (old, new) = (&self.values[at], schema.ranges[at].simplest());
                self.values[at] = rows.iter().map(|&row| *old.get(row).unwrap_or(&new)).collect();
            }
        }
        for child in schema.children(dimension) {
            let (mut inner, mut starts) = (Vec::new(), vec![0]);
            for &row in rows {
                inner.extend(if row == NEW_ROW { 0..0 } else { self.under(child, row) });
                starts.push(inner.len());
            }
            self.take_rows(child, &inner, starts);
        }
        self.parents[dimension].clear();
        for (parent, &end) in starts[1..].iter().enumerate() {
            self.parents[dimension].resize(end, parent as u32);
        }
        self.starts[dimension] = starts;
    }
}
