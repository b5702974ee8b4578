//! An input as a function's arguments: one JSON value a line.

use serde_json::Value;

use super::MOST_INPUT_SIZE;
use super::columns::Columns;
use super::error::IllegalInput::{
    self, ArgumentOfWrongLength, InputBreaksCondition, InputNotAsDescribed, InputOverSizeLimit,
};
use super::formula::Formula;
use super::input::Input;
use super::read::abbreviate;
use super::schema::{ParameterLayout, Schema, VariableRole};
use crate::run::Scalar;
use crate::support::text::excerpt;

pub fn write(schema: &Schema, input: &Input, text: &mut String) {
    let columns = input.unpack(schema);
    for parameter in &schema.parameters {
        write_value(&columns, parameter, &parameter.dimensions, 0, text);
        text.push('\n');
    }
}

fn write_value(
    columns: &Columns,
    of: &ParameterLayout,
    inner: &[usize],
    row: usize,
    text: &mut String,
) {
    let value = |variable: usize, row: usize| columns.values[variable][row];
    let first = of.variables[0];
    match (inner, &columns.schema.variables[first].role) {
        ([], VariableRole::Character(letters)) => write_string(letters, &[value(first, row)], text),
        (&[last], VariableRole::Character(letters)) if of.scalar == Scalar::String => {
            write_string(letters, &columns.values[first][columns.under(last, row)], text);
        }
        ([], _) if of.has_columns => {
            write_array(of.variables.iter(), text, |&at, text| write_number(value(at, row), text));
        }
        ([], _) if of.scalar == Scalar::Bool => {
            *text += ["false", "true"][value(first, row) as usize]
        }
        ([], _) => write_number(value(first, row), text),
        ([dimension, inner @ ..], _) => {
            write_array(columns.under(*dimension, row), text, |row, text| {
                write_value(columns, of, inner, row, text);
            })
        }
    }
}

fn write_array<T>(
    items: impl Iterator<Item = T>,
    text: &mut String,
    write: impl Fn(T, &mut String),
) {
    text.push('[');
    for (index, item) in items.enumerate() {
        text.extend((index > 0).then_some(','));
        write(item, text);
    }
    text.push(']');
}

fn write_number(value: i128, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(value));
}

fn write_string(letters: &[u8], values: &[i128], text: &mut String) {
    let string = String::from_iter(values.iter().map(|&it| char::from(letters[it as usize])));
    *text += &Value::String(string).to_string();
}

/// `values` has one for each parameter, with its line.
pub fn read(schema: &Schema, values: &[(usize, Value)]) -> Result<Input, IllegalInput> {
    let mut columns = Columns::new(schema);
    // In the order of the layout, where whatever gives a length comes before its use.
    let mut given = Vec::from_iter(schema.parameters.iter().zip(values));
    given.sort_by_key(|(parameter, _)| parameter.variables[0]);
    for &(parameter, (line, value)) in &given {
        let mut reader = ArgumentReader { columns: &mut columns, parameter, line: *line };
        reader.value(value, &parameter.dimensions, 0)?;
        reader.settle_unseen_lengths();
    }
    let line_of = |variable: usize| {
        let owner = given.iter().find(|it| it.0.variables.iter().any(|&own| own >= variable));
        owner.or(given.last()).map_or(1, |it| it.1.0)
    };
    if columns.size() > MOST_INPUT_SIZE {
        return Err(InputOverSizeLimit { line: line_of(usize::MAX), most: MOST_INPUT_SIZE });
    }
    match columns.validate_given() {
        Ok(()) => Ok(Input::pack(&columns)),
        Err(breach) => {
            let lines = breach.places.iter().map(|&(variable, _)| line_of(variable));
            Err(breach.at_line(lines.max().unwrap_or(1)))
        }
    }
}

struct ArgumentReader<'a, 'b> {
    columns: &'b mut Columns<'a>,
    parameter: &'a ParameterLayout,
    line: usize,
}

impl ArgumentReader<'_, '_> {
    fn value(&mut self, value: &Value, inner: &[usize], row: usize) -> Result<(), IllegalInput> {
        let ParameterLayout { scalar, variables, has_columns, .. } = self.parameter;
        let is_string = *scalar == Scalar::String && inner.len() == 1;
        match (inner, value) {
            (&[last], Value::String(text)) if is_string => {
                self.open(last, row, text.len())?;
                self.letters(text)
            }
            ([dimension, inner @ ..], Value::Array(items)) if !is_string => {
                let rows = self.open(*dimension, row, items.len())?;
                rows.zip(items).try_for_each(|(row, item)| self.value(item, inner, row))
            }
            ([], Value::Array(items)) if *has_columns && items.len() == variables.len() => {
                variables.iter().zip(items).try_for_each(|(&at, item)| self.number(at, item))
            }
            ([], Value::String(text)) if *scalar == Scalar::Char && text.len() == 1 => {
                self.letters(text)
            }
            ([], &Value::Bool(flag)) if *scalar == Scalar::Bool => {
                self.number(variables[0], &u8::from(flag).into())
            }
            ([], _) if *scalar == Scalar::Int && !has_columns => self.number(variables[0], value),
            _ => Err(self.unexpected(value)),
        }
    }

    fn unexpected(&self, value: &Value) -> IllegalInput {
        let expected = format!("{} {}", self.parameter.kind(), self.parameter.name);
        let found = excerpt(&value.to_string(), 30);
        InputNotAsDescribed { line: self.line, expected, found }
    }

    fn number(&mut self, variable: usize, value: &Value) -> Result<(), IllegalInput> {
        let number = value.as_number().and_then(|it| it.as_i128());
        let number = number.ok_or_else(|| self.unexpected(value))?;
        self.columns.values[variable].push(number);
        Ok(())
    }

    fn letters(&mut self, text: &str) -> Result<(), IllegalInput> {
        let at = self.parameter.variables[0];
        let variable = &self.columns.schema.variables[at];
        let VariableRole::Character(letters) = &variable.role else { return Ok(()) };
        for byte in text.bytes() {
            let index = letters.iter().position(|&letter| letter == byte).ok_or_else(|| {
                let condition = format!("{} in \"{}\"", variable.name, abbreviate(letters));
                InputBreaksCondition { line: self.line, condition }
            })?;
            self.columns.values[at].push(index as i128);
        }
        Ok(())
    }

    /// The rows of an array of `found` items. The first array to use a length gives its value.
    fn open(
        &mut self,
        dimension: usize,
        row: usize,
        found: usize,
    ) -> Result<std::ops::Range<usize>, IllegalInput> {
        let it = &self.columns.schema.dimensions[dimension];
        if let Formula::Variable(length) = it.count
            && self.columns.row_of(length, it.parent, row) == self.columns.values[length].len()
        {
            self.columns.values[length].push(found as i128);
        }
        let (line, name) = (self.line, self.parameter.name.clone());
        match self.columns.evaluate(&it.count, it.parent, row) {
            Some(expected) if expected == found as i128 => self
                .columns
                .open(dimension, row)
                .ok_or(InputOverSizeLimit { line, most: MOST_INPUT_SIZE }),
            expected => {
                let expected = expected.unwrap_or_default().to_string();
                Err(ArgumentOfWrongLength { line, name, expected, found })
            }
        }
    }

    /// A table with no rows does not show how long they are.
    fn settle_unseen_lengths(&mut self) {
        let schema = self.columns.schema;
        for length in self.parameter.lengths.iter().flat_map(Formula::variables) {
            if schema.variables[length].dimension == 0 && self.columns.values[length].is_empty() {
                self.columns.values[length].push(schema.ranges[length].low);
            }
        }
    }
}
