//! An input as the text that a program reads.

use super::MOST_NAMES;
use super::input::{Input, InputValues};
use super::schema::{LayoutItem, Schema, VariableRole};

pub fn write(schema: &Schema, input: &Input, text: &mut String) {
    let (values, latest) = (input.values(), [0; MOST_NAMES]);
    Writer { schema, values, latest, text, is_line_begun: false }.items(&schema.layout);
}

struct Writer<'a> {
    schema: &'a Schema,
    values: InputValues<'a>,
    /// Each variable's last value, which is the one that a count means.
    latest: [i128; MOST_NAMES],
    text: &'a mut String,
    is_line_begun: bool,
}

impl Writer<'_> {
    fn items(&mut self, items: &[LayoutItem]) {
        let variables = &self.schema.variables;
        for item in items {
            match *item {
                LayoutItem::Value(at) => {
                    let value = self.values.next(&variables[at].role);
                    self.latest[at] = value;
                    match &variables[at].role {
                        VariableRole::Form(tags) => self.field(&tags[value as usize]),
                        VariableRole::Number if variables[at].decimals.places > 0 => {
                            self.field(&variables[at].decimals.write(value));
                        }
                        VariableRole::Number => self.number(value),
                        _ => {}
                    }
                }
                LayoutItem::Word(at) => {
                    let role = &variables[at].role;
                    let VariableRole::Character(letters) = role else { continue };
                    for index in 0..self.count(variables[at].dimension) {
                        if index == 0 {
                            self.field("");
                        }
                        self.text.push(letters[self.values.next(role) as usize].into());
                    }
                }
                LayoutItem::Constant(ref field) => self.field(field),
                LayoutItem::LineEnd => {
                    self.text.push('\n');
                    self.is_line_begun = false;
                }
                LayoutItem::Repeat(dimension, ref body) => {
                    (0..self.count(dimension)).for_each(|_| self.items(body));
                }
            }
        }
    }

    fn count(&self, dimension: usize) -> usize {
        self.schema.dimensions[dimension].count.value(&|at| self.latest[at]).unwrap_or(0) as usize
    }

    fn number(&mut self, value: i128) {
        let mut digits = itoa::Buffer::new();
        // Digits of a 128-bit number are much slower to find.
        self.field(match i64::try_from(value) {
            Ok(value) => digits.format(value),
            Err(_) => digits.format(value),
        });
    }

    fn field(&mut self, field: &str) {
        if std::mem::replace(&mut self.is_line_begun, true) {
            self.text.push(' ');
        }
        self.text.push_str(field);
    }
}
