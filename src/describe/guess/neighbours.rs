//! The legal inputs that differ from one in a single value, or by a single element.

use itertools::Itertools;

use crate::describe::columns::Columns;
use crate::describe::schema::VariableRole;
use crate::describe::{Description, Input};

/// Of a longer array, only so many places are changed.
const MOST_PLACES: usize = 12;
/// Each change copies the input, so a large one gets few.
const MOST_VALUES_COPIED: usize = 40_000;

/// One change to an input.
#[derive(Clone, Copy)]
enum Change {
    Value {
        variable: usize,
        row: usize,
        to: i128,
    },
    /// The row comes so many times: not at all, or twice.
    Row {
        dimension: usize,
        row: usize,
        times: usize,
    },
}

impl Description {
    /// The nearest first.
    pub fn neighbours(&self, input: &Input) -> Vec<Input> {
        let columns = input.unpack(&self.schema);
        let changes = changes(&columns).into_iter().sorted_by_key(|(distance, _)| *distance);
        let changes = changes.take(MOST_VALUES_COPIED / input.size().max(1));
        let changed = changes.filter_map(|(_, change)| change.apply(columns.clone()));
        changed.filter(|changed| changed != input).unique().collect()
    }
}

fn places(rows: usize) -> impl Iterator<Item = usize> {
    (0..rows).rev().step_by(rows.div_ceil(MOST_PLACES).max(1))
}

/// Each with how far it goes.
fn changes(columns: &Columns) -> Vec<(u128, Change)> {
    let schema = columns.schema;
    let mut all = Vec::new();
    for (variable, values) in columns.values.iter().enumerate() {
        if !matches!(
            schema.variables[variable].role,
            VariableRole::Number | VariableRole::Character(_)
        ) {
            continue;
        }
        let range = schema.ranges[variable];
        let (stride, _) = schema.stride(variable);
        for row in places(values.len()) {
            let from = values[row];
            let steps = [-1, 1, -2, 2, -3, 3].map(|step| from + step * stride);
            let jumps = [0, 1, -from, from / 2, 2 * from, 10 * from, range.low, range.high];
            let others = places(values.len()).take(2).map(|row| values[row]);
            let targets = steps.into_iter().chain(jumps).chain(others).unique();
            let targets = targets.filter(|to| *to != from && (range.low..=range.high).contains(to));
            all.extend(
                targets.map(|to| (2 * to.abs_diff(from), Change::Value { variable, row, to })),
            );
        }
    }
    let tests = schema.likely_tests().map(|(tests, _)| tests);
    for dimension in (1..schema.dimensions.len()).filter(|&dimension| Some(dimension) != tests) {
        for row in places(columns.rows(dimension)) {
            all.push((3, Change::Row { dimension, row, times: 0 }));
            all.push((5, Change::Row { dimension, row, times: 2 }));
        }
    }
    all
}

impl Change {
    fn apply(self, mut columns: Columns) -> Option<Input> {
        match self {
            Change::Value { variable, row, to } => columns.values[variable][row] = to,
            Change::Row { dimension, row, times } => {
                let [length] = columns.schema.dimensions[dimension].count.variables()[..] else {
                    return None;
                };
                let length_row = columns.row_of(length, dimension, row);
                columns.values[length][length_row] += times as i128 - 1;
                columns.rearrange(dimension, |_, old, new| {
                    let copies = |at| std::iter::repeat_n(at, if at == row { times } else { 1 });
                    new.extend(old.flat_map(copies));
                });
            }
        }
        columns.legal_input()
    }
}
