//! From text to an input. Spaces and blank lines are free, but values must be on their own lines:
//! a description with the wrong line breaks should be caught by the first sample.

use super::columns::Columns;
use super::error::IllegalInput::{self, *};
use super::formula::Formula;
use super::input::Input;
use super::schema::{Dimension, LayoutItem, Schema, VariableRole};
use super::{INTEGERS, MOST_INPUT_SIZE};
use crate::support::text::excerpt;

pub fn read(schema: &Schema, text: &str) -> Result<Input, IllegalInput> {
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let mut reader = Reader {
        columns: Columns::new(schema),
        line_of: vec![Vec::new(); schema.variables.len()],
        rest: lines.next().unwrap_or_default().trim(),
        lines,
        line: 1,
        last_line: 0,
        is_line_begun: false,
    };
    reader.items(&schema.layout, 0)?;
    reader.skip_blank_lines();
    reader.refuse_more()?;
    reader.finish()
}

struct Reader<'a> {
    columns: Columns<'a>,
    /// The line of each value.
    line_of: Vec<Vec<u32>>,
    lines: std::str::Lines<'a>,
    rest: &'a str,
    line: usize,
    /// The line of the last value read, or 0.
    last_line: usize,
    is_line_begun: bool,
}

impl<'a> Reader<'a> {
    fn items(&mut self, items: &[LayoutItem], row: usize) -> Result<(), IllegalInput> {
        for item in items {
            match *item {
                LayoutItem::Value(variable) => self.value(variable, row)?,
                LayoutItem::Word(variable) => self.word(variable, row)?,
                LayoutItem::Constant(ref expected) => {
                    let found = self.field(expected)?;
                    if found != expected {
                        return Err(self.unexpected(expected.clone(), found));
                    }
                }
                LayoutItem::LineEnd => {
                    // An empty line may have been left out.
                    if self.is_line_begun || self.rest.is_empty() {
                        self.refuse_more()?;
                        self.next_line();
                    }
                }
                LayoutItem::Repeat(dimension, ref body) => {
                    self.open(dimension, row)?.try_for_each(|row| self.items(body, row))?;
                    self.rows_to_ending(dimension, row, body)?;
                }
            }
        }
        Ok(())
    }

    /// The rows of an `any times`, whose count follows from them.
    fn rows_to_ending(
        &mut self,
        dimension: usize,
        parent_row: usize,
        body: &[LayoutItem],
    ) -> Result<(), IllegalInput> {
        let Dimension { count, ending, .. } = &self.columns.schema.dimensions[dimension];
        let (&Formula::Variable(count), Some(ending)) = (count, ending) else { return Ok(()) };
        loop {
            self.skip_blank_lines();
            if self.rest.is_empty() || self.rest.split_ascii_whitespace().eq(ending) {
                return Ok(());
            } else if self.columns.rows(dimension) == MOST_INPUT_SIZE {
                return Err(InputOverSizeLimit { line: self.line, most: MOST_INPUT_SIZE });
            }
            let (row, before) = (self.columns.add_row(dimension), self.last_line);
            self.columns.values[count][parent_row] += 1;
            self.line_of[count][parent_row] = self.line as u32;
            self.items(body, row)?;
            // A row that holds nothing would never use up the line.
            if self.last_line == before {
                return self.refuse_more();
            }
        }
    }

    fn open(
        &mut self,
        dimension: usize,
        row: usize,
    ) -> Result<std::ops::Range<usize>, IllegalInput> {
        let line = self.last_line;
        self.columns.open(dimension, row).ok_or_else(|| {
            let it = &self.columns.schema.dimensions[dimension];
            match self.columns.evaluate(&it.count, it.parent, row) {
                Some(0..) => InputOverSizeLimit { line, most: MOST_INPUT_SIZE },
                _ => InputNegativeLength { line },
            }
        })
    }

    fn next_line(&mut self) -> bool {
        let next = self.lines.next();
        (self.rest, self.is_line_begun) = (next.unwrap_or_default().trim(), false);
        self.line += usize::from(next.is_some());
        next.is_some()
    }

    fn skip_blank_lines(&mut self) {
        while !self.is_line_begun && self.rest.is_empty() && self.next_line() {}
    }

    fn refuse_more(&self) -> Result<(), IllegalInput> {
        match self.rest {
            "" => Ok(()),
            rest => Err(InputHasExtra { line: self.line, found: excerpt(rest, 20) }),
        }
    }

    fn peek(&self) -> &'a str {
        self.rest.split_ascii_whitespace().next().unwrap_or_default()
    }

    fn field(&mut self, name: &str) -> Result<&'a str, IllegalInput> {
        self.skip_blank_lines();
        let field = self.peek();
        if field.is_empty() {
            let line = if self.is_line_begun { self.line } else { self.last_line + 1 };
            return Err(InputLacksValue { line, name: name.to_owned() });
        }
        self.rest = self.rest[field.len()..].trim_start();
        (self.is_line_begun, self.last_line) = (true, self.line);
        Ok(field)
    }

    fn unexpected(&self, expected: String, found: &str) -> IllegalInput {
        InputNotAsDescribed { line: self.line, expected, found: excerpt(found, 20) }
    }

    fn value(&mut self, at: usize, row: usize) -> Result<(), IllegalInput> {
        let schema = self.columns.schema;
        let (name, dimension) = (&schema.variables[at].name, schema.variables[at].dimension);
        let value = match &schema.variables[at].role {
            VariableRole::Length if schema.is_open_count(at) => 0,
            VariableRole::Length => {
                if schema.ranges[at].low > 0 {
                    self.skip_blank_lines();
                }
                self.peek().chars().count() as i128
            }
            VariableRole::Form(tags) => {
                let found = self.field(name)?;
                let index = tags.iter().position(|tag| tag == found);
                index.ok_or_else(|| self.unexpected(name.clone(), found))? as i128
            }
            _ => {
                let found = self.field(name)?;
                let (decimals, line) = (schema.variables[at].decimals, self.line);
                decimals.read(found).filter(|&value| INTEGERS.contains(value)).ok_or_else(|| {
                    match decimals.places {
                        0 => InputNotAnInteger {
                            line,
                            name: name.clone(),
                            found: excerpt(found, 30),
                        },
                        _ => InputBreaksCondition { line, condition: decimals.condition(name) },
                    }
                })?
            }
        };
        self.columns.values[at].push(value);
        self.line_of[at].push(self.line as u32);
        // A bad length is named now, before it makes nonsense of the lines after it.
        let is_read = |&other: &usize| {
            self.columns.row_of(other, dimension, row) < self.columns.values[other].len()
                && !schema.is_open_count(other)
        };
        let broken = schema.inequalities.iter().find(|it| {
            let is_due = it.dimension == dimension && !it.is_implied && it.variables.contains(&at);
            is_due && it.variables.iter().all(is_read) && !self.columns.holds(it, row)
        });
        broken.map_or(Ok(()), |it| {
            Err(InputBreaksCondition { line: self.line, condition: it.written.text.clone() })
        })
    }

    fn word(&mut self, at: usize, row: usize) -> Result<(), IllegalInput> {
        let variable = &self.columns.schema.variables[at];
        let VariableRole::Character(letters) = &variable.role else { return Ok(()) };
        let expected = self.open(variable.dimension, row)?.len();
        let word = if expected == 0 { "" } else { self.field(&variable.name)? };
        let (line, found) = (self.line, word.chars().count());
        if found != expected {
            return Err(WordOfWrongLength { line, name: variable.name.clone(), expected, found });
        }
        for byte in word.bytes() {
            let Some(index) = letters.iter().position(|&letter| letter == byte) else {
                let condition = format!("{} in \"{}\"", variable.name, abbreviate(letters));
                return Err(InputBreaksCondition { line, condition });
            };
            self.columns.values[at].push(index as i128);
            self.line_of[at].push(line as u32);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Input, IllegalInput> {
        let schema = self.columns.schema;
        if self.columns.size() > MOST_INPUT_SIZE {
            return Err(InputOverSizeLimit { line: self.last_line, most: MOST_INPUT_SIZE });
        }
        let Err(breach) = self.columns.validate_given() else {
            return Ok(Input::pack(&self.columns));
        };
        let line_of = |&(variable, row): &(usize, usize)| {
            let Some(sum) = schema.sum_of(variable) else {
                return self.line_of[variable].get(row).copied();
            };
            let group = schema.variables[variable].dimension;
            let last = self.columns.within(group, row, sum.dimension).last()?;
            let lines = sum.term.variables().into_iter();
            lines.map(|at| self.line_of[at][self.columns.row_of(at, sum.dimension, last)]).max()
        };
        let line = breach.places.iter().filter_map(line_of).max();
        Err(breach.at_line(line.map_or(self.last_line, |line| line as usize)))
    }
}

/// An alphabet with its runs as ranges: `a-z01`.
pub fn abbreviate(letters: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, _, _, .., last] => format!("{}-{}", *first as char, *last as char),
        _ => String::from_utf8_lossy(run).into_owned(),
    };
    letters.chunk_by(|a, b| a + 1 == *b).map(run).collect()
}
