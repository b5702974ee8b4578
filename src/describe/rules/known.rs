//! Finds a rule's cells in an input that may be only partly built.

use crate::describe::columns::Columns;
use crate::describe::interval::Interval;
use crate::describe::rule::{Cell, Step};

/// An input's columns, and how much of them is settled.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub columns: &'a Columns<'a>,
    /// For each variable, how many of its rows have their values. Empty where all do.
    pub filled: &'a [usize],
    /// Deeper dimensions have no rows yet.
    pub depth: usize,
    /// The variable whose values may change. A reading notes which of its rows it depends on.
    pub target: Option<usize>,
    /// Every form that the target could choose is taken to be there.
    pub admits_any_form: bool,
}

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Found {
    Row(usize),
    /// To a row that will be there.
    Unbuilt,
    Missing,
    Unsure,
}

impl<'a> Known<'a> {
    pub fn all(columns: &'a Columns<'a>) -> Known<'a> {
        Known { columns, filled: &[], depth: usize::MAX, target: None, admits_any_form: false }
    }

    pub(super) fn value(&self, variable: usize, row: usize) -> Option<i128> {
        let is_filled = self.filled.get(variable).is_none_or(|&filled| row < filled);
        is_filled.then(|| self.columns.values[variable][row])
    }

    pub(super) fn is_built(&self, dimension: usize) -> bool {
        self.columns.schema.dimensions[dimension].depth <= self.depth
    }

    /// Adds to `reads` the rows of the target that decide it.
    pub(super) fn follow(
        &self,
        path: &[Step],
        slots: &[Interval],
        reads: &mut Vec<usize>,
    ) -> Found {
        let mut row = 0;
        for (at, Step { dimension, offset }) in path.iter().enumerate() {
            if !self.is_built(*dimension) {
                let form = self.columns.schema.dimensions[*dimension].form;
                let Some((choice, form)) = form.filter(|_| at + 1 == path.len()) else {
                    return Found::Unsure;
                };
                let is_open = self.target == Some(choice);
                reads.extend(is_open.then_some(row));
                return match self.value(choice, row) {
                    _ if is_open && self.admits_any_form => Found::Unbuilt,
                    Some(chosen) if chosen == form as i128 => Found::Unbuilt,
                    Some(_) => Found::Missing,
                    None => Found::Unsure,
                };
            }
            let Some(offset) = offset.range(slots).single() else { return Found::Unsure };
            let rows = self.columns.under(*dimension, row);
            if !(0..rows.len() as i128).contains(&offset) {
                return Found::Missing;
            }
            row = rows.start + offset as usize;
        }
        Found::Row(row)
    }

    pub(super) fn find(&self, cell: &Cell, slots: &[Interval], reads: &mut Vec<usize>) -> Found {
        let found = match (self.follow(&cell.path, slots, reads), cell.next_within) {
            (Found::Row(row), Some(group)) => {
                let dimension = self.columns.schema.variables[cell.variable].dimension;
                let group_row = self.columns.outer_row(dimension, row, group);
                let end = self.columns.within(group, group_row, dimension).end;
                if row + 1 < end { Found::Row(row + 1) } else { Found::Missing }
            }
            (Found::Unbuilt, Some(_)) => Found::Unsure,
            (found, _) => found,
        };
        if let (Found::Row(row), true) = (found, self.target == Some(cell.variable)) {
            reads.push(row);
        }
        found
    }
}
