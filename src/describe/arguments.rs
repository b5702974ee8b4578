//! An input as JSON: a function's arguments, one a line, or the two lines of the calls on an object.

use serde_json::Value;

use super::MOST_INPUT_SIZE;
use super::columns::Columns;
use super::decimals::Decimals;
use super::error::IllegalInput::{
    self, ArgumentOfWrongLength, InputBreaksCondition, InputOverSizeLimit,
};
use super::formula::Formula;
use super::input::Input;
use super::read::abbreviate;
use super::schema::{ClassLayout, ParameterLayout, Schema, VariableRole};
use super::typed::{Given, method_calls, unexpected};
use crate::run::{BinaryTree, Scalar};

pub fn write(schema: &Schema, input: &Input, text: &mut String) {
    let columns = input.unpack(schema);
    if let Some(class) = &schema.class {
        return write_calls(&columns, class, text);
    }
    for parameter in &schema.parameters {
        write_value(&columns, parameter, &parameter.dimensions, 0, text);
        text.push('\n');
    }
}

fn parameters_of(schema: &Schema, home: usize) -> impl Iterator<Item = &ParameterLayout> {
    schema.parameters.iter().filter(move |parameter| parameter.home == home)
}

fn write_calls(columns: &Columns, class: &ClassLayout, text: &mut String) {
    let methods = columns.values[class.choice].iter().map(|&method| method as usize);
    let names = methods.clone().map(|method| &class.signature.methods[method].name);
    write_array([&class.signature.name].into_iter().chain(names), text, |name, text| {
        text.extend(["\"", name, "\""]);
    });
    text.push('\n');
    let homes = methods.map(|method| class.forms[method]).enumerate();
    let rows = homes.map(|(call, home)| (home, columns.under(home, call).start));
    write_array([(0, 0)].into_iter().chain(rows), text, |(home, row), text| {
        write_array(parameters_of(columns.schema, home), text, |parameter, text| {
            write_value(columns, parameter, &parameter.dimensions, row, text);
        });
    });
    text.push('\n');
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
    let number = |variable: usize, row: usize, text: &mut String| {
        write_number(value(variable, row), columns.schema.variables[variable].decimals, text);
    };
    match (inner, &columns.schema.variables[first].role, of.depths) {
        ([], VariableRole::Character(letters), _) => {
            write_string(letters, &[value(first, row)], text)
        }
        (&[last], VariableRole::Character(letters), _) if of.scalar == Scalar::String => {
            write_string(letters, &columns.values[first][columns.under(last, row)], text);
        }
        (&[last], _, Some(depths)) => {
            let nodes = columns.under(last, row);
            let tree = BinaryTree::of_ranks(Vec::new(), &columns.values[depths][nodes.clone()]);
            write_array(tree.level_order().into_iter(), text, |node, text| match node {
                Some(node) => number(first, nodes.start + node, text),
                None => *text += "null",
            });
        }
        ([], ..) if of.has_columns => {
            write_array(of.variables.iter(), text, |&at, text| number(at, row, text));
        }
        ([], ..) if of.scalar == Scalar::Bool => {
            *text += ["false", "true"][value(first, row) as usize]
        }
        ([], ..) => number(first, row, text),
        ([dimension, inner @ ..], ..) => {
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

fn write_number(value: i128, decimals: Decimals, text: &mut String) {
    match decimals.places {
        0 => text.push_str(itoa::Buffer::new().format(value)),
        _ => *text += &decimals.write(value),
    }
}

fn write_string(letters: &[u8], values: &[i128], text: &mut String) {
    let string = String::from_iter(values.iter().map(|&it| char::from(letters[it as usize])));
    *text += &Value::String(string).to_string();
}

/// `values` has one for each parameter, or a class's two, with its line.
pub fn read(schema: &Schema, values: &[Given]) -> Result<Input, IllegalInput> {
    let mut columns = Columns::new(schema);
    match &schema.class {
        Some(class) => read_calls(&mut columns, class, values)?,
        None => read_call(&mut columns, (0, 0), values.iter().map(|(line, value)| (*line, value)))?,
    }
    let line_of = |variable: usize| {
        let given = schema.parameters.iter().zip(values).filter(|_| schema.class.is_none());
        let later = given.filter(|(own, _)| own.variables.iter().any(|&at| at >= variable));
        let owner = later.min_by_key(|(own, _)| own.variables[0]).map(|(_, value)| value);
        owner.or(values.last()).map_or(1, |(line, _)| *line)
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

fn read_calls(
    columns: &mut Columns,
    class: &ClassLayout,
    values: &[Given],
) -> Result<(), IllegalInput> {
    let calls = method_calls(&class.signature, values)?;
    let line = values[1].0;
    let too_long = || InputOverSizeLimit { line, most: MOST_INPUT_SIZE };
    columns.values[class.count] = vec![calls.len() as i128 - 1];
    columns.open_all(class.dimension).ok_or_else(too_long)?;
    columns.values[class.choice] =
        calls[1..].iter().map(|call| call.function as i128 - 1).collect();
    class.forms.iter().try_for_each(|&form| columns.open_all(form)).ok_or_else(too_long)?;
    for (at, call) in calls.iter().enumerate() {
        let place = call.function.checked_sub(1).map_or((0, 0), |method| {
            (class.forms[method], columns.under(class.forms[method], at - 1).start)
        });
        read_call(columns, place, call.arguments.iter().map(|value| (line, value)))?;
    }
    Ok(())
}

/// Reads the arguments that one row of `home` has.
fn read_call<'v>(
    columns: &mut Columns,
    (home, row): (usize, usize),
    values: impl Iterator<Item = (usize, &'v Value)>,
) -> Result<(), IllegalInput> {
    // In the order of the layout, where whatever gives a length comes before its use.
    let mut given = Vec::from_iter(parameters_of(columns.schema, home).zip(values));
    given.sort_by_key(|(parameter, _)| parameter.variables[0]);
    for (parameter, (line, value)) in given {
        let mut reader = ArgumentReader { columns, parameter, line };
        reader.value(value, &parameter.dimensions, row)?;
        reader.settle_unseen_lengths(row);
    }
    Ok(())
}

struct ArgumentReader<'a, 'b> {
    columns: &'b mut Columns<'a>,
    parameter: &'a ParameterLayout,
    line: usize,
}

impl ArgumentReader<'_, '_> {
    fn value(&mut self, value: &Value, inner: &[usize], row: usize) -> Result<(), IllegalInput> {
        let ParameterLayout { scalar, variables, has_columns, depths, .. } = self.parameter;
        let is_string = *scalar == Scalar::String && inner.len() == 1;
        let is_number = matches!(scalar, Scalar::Int | Scalar::Double | Scalar::ListNode);
        match (inner, value) {
            (&[last], Value::String(text)) if is_string => {
                self.open(last, row, text.len())?;
                self.letters(text)
            }
            (&[last], _) if depths.is_some() => {
                let tree = BinaryTree::read(value).ok_or_else(|| self.unexpected(value))?;
                self.open(last, row, tree.values.len())?;
                depths.iter().for_each(|&at| self.columns.values[at].extend(tree.depths()));
                self.columns.values[variables[0]].extend(tree.values);
                Ok(())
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
            ([], _) if is_number && !has_columns => self.number(variables[0], value),
            _ => Err(self.unexpected(value)),
        }
    }

    fn unexpected(&self, value: &Value) -> IllegalInput {
        let expected = format!("{} {}", self.parameter.kind(), self.parameter.name);
        unexpected(self.line, expected, value)
    }

    fn number(&mut self, variable: usize, value: &Value) -> Result<(), IllegalInput> {
        let variables = &self.columns.schema.variables;
        let (name, decimals) = (&variables[variable].name, variables[variable].decimals);
        let number = match value.as_f64().filter(|_| decimals.places > 0) {
            // JSON does not keep the zeros at the end.
            Some(fraction) => (Decimals { is_exact: false, ..decimals })
                .read(&fraction.to_string())
                .ok_or_else(|| InputBreaksCondition {
                    line: self.line,
                    condition: decimals.condition(name),
                })?,
            None => (value.as_number().and_then(serde_json::Number::as_i128))
                .ok_or_else(|| self.unexpected(value))?,
        };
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
    fn settle_unseen_lengths(&mut self, row: usize) {
        let schema = self.columns.schema;
        for length in self.parameter.lengths.iter().flat_map(Formula::variables) {
            if schema.variables[length].dimension == self.parameter.home
                && self.columns.values[length].len() == row
            {
                self.columns.values[length].push(schema.ranges[length].low);
            }
        }
    }
}
