//! A board as the arguments of a function: a table of 0 and 1, or just its size.

use itertools::Itertools;
use serde_json::Value;

use super::error::{InputError, InputPart, InputRule};
use super::{Case, Layout, Marks, Problem, Test};
use crate::run::{FunctionParameter, FunctionSignature, Scalar, ValueType};
use crate::support::json::{self, NotJson};
use crate::support::text::excerpt;
use crate::tasks::grid::Cell;

impl Problem {
    pub fn signature(&self) -> Option<FunctionSignature> {
        let parameter = |name: &str, depth| FunctionParameter {
            name: name.to_owned(),
            kind: ValueType { scalar: Scalar::Int, depth },
        };
        let parameters = match (self.layout(), self.file.square) {
            (Layout::Grid, _) => vec![parameter("obstacleGrid", 2)],
            (_, true) => vec![parameter("n", 0)],
            (_, false) => vec![parameter("m", 0), parameter("n", 0)],
        };
        let returns = Some(ValueType { scalar: Scalar::Long, depth: 0 });
        let name = self.file.function.clone()?;
        Some(FunctionSignature { name, parameters, returns, methods: Vec::new() })
    }

    pub(super) fn write_arguments(&self, test: &Test, input: &mut String) {
        if self.layout() != Layout::Grid {
            let sides = [test.rows, test.cols].into_iter().skip(self.file.square.into());
            return input.extend(sides.map(|side| format!("{side}\n")));
        }
        let line = format!("[{}],", vec!["0"; test.cols as usize].join(","));
        let mut table = line.repeat(test.rows as usize).into_bytes();
        for mark in &test.marks {
            table[mark.row as usize * line.len() + 2 * mark.col as usize + 1] = b'1';
        }
        table.pop();
        *input += &format!("[{}]\n", crate::support::text::decode(&table));
    }

    /// Each call's arguments, with no count before them.
    pub(super) fn read_arguments(&self, count: usize, text: &str) -> Result<Case, InputError> {
        let at_line = |line, rule| InputError { line, column: 1, rule };
        let values = json::arguments(text).map_err(|NotJson { line, column }| InputError {
            line,
            column,
            rule: InputRule::GridInputNotJson,
        })?;
        if let Some((line, value)) = values.get(count * self.rules.max_tests as usize) {
            return Err(at_line(*line, InputRule::GridInputGoesOn { word: brief(value) }));
        } else if values.is_empty() || values.len() % count != 0 {
            let part = if values.is_empty() {
                InputPart::NumberOfRows
            } else {
                InputPart::NumberOfColumns
            };
            let line = values.last().map_or(0, |it| it.0) + 1;
            return Err(at_line(line, InputRule::GridInputEnds { part }));
        }
        let test = |call: &[(usize, Value)]| {
            let test = self.test_of(&call[0].1, &call[count - 1].1);
            test.and_then(|it| self.breach(&it).map_or(Ok(it), Err))
                .map_err(|it| at_line(call[0].0, it))
        };
        Ok(Case { tests: values.chunks(count).map(test).try_collect()? })
    }

    fn test_of(&self, first: &Value, last: &Value) -> Result<Test, InputRule> {
        let size = |rows: &Value, cols: &Value| {
            let rows = super::read::in_range(
                InputPart::NumberOfRows,
                &rows.to_string(),
                &self.rules.rows,
            )?;
            let range = if self.file.square { &(rows..=rows) } else { &self.rules.cols };
            let cols = super::read::in_range(InputPart::NumberOfColumns, &cols.to_string(), range)?;
            Ok(Test { rows, cols, marks: Marks::new() })
        };
        if self.layout() != Layout::Grid {
            return size(first, last);
        }
        let lines = first
            .as_array()
            .and_then(|it| it.iter().map(Value::as_array).collect::<Option<Vec<_>>>());
        let lines = lines.ok_or_else(|| InputRule::GridInputNotATable { word: brief(first) })?;
        let mut test = size(&lines.len().into(), &lines.first().map_or(0, |it| it.len()).into())?;
        for (line, row) in lines.into_iter().zip(0..) {
            if line.len() != test.cols as usize {
                return Err(InputRule::WrongRowLength {
                    row: row + 1,
                    found: line.len(),
                    needed: test.cols,
                });
            }
            for (cell, col) in line.iter().zip(0..) {
                match cell.as_u64() {
                    Some(0) => {}
                    Some(1) => test.marks.push(Cell::new(row, col)),
                    _ => {
                        return Err(InputRule::UnknownCellSymbol {
                            free: '0',
                            blocked: '1',
                            symbol: brief(cell),
                        });
                    }
                }
            }
        }
        Ok(test)
    }

    fn breach(&self, test: &Test) -> Option<InputRule> {
        let broken = self.rules.broken_promise(test).map(|(promise, _)| {
            InputRule::GridPromiseBroken { problem: self.name().to_owned(), promise }
        });
        broken.or_else(|| self.answer_breach(test))
    }
}

fn brief(value: &Value) -> String {
    excerpt(&value.to_string(), 20)
}
