//! An input as text, which is also what a validator is asked about.

use super::input::Input;
use super::schema::Schema;
use super::{arguments, write};

impl Schema {
    /// Adds the input to the end of `text`.
    pub fn write(&self, input: &Input, text: &mut String) {
        match self.parameters.is_empty() {
            true => write::write(self, input, text),
            false => arguments::write(self, input, text),
        }
    }

    pub fn text(&self, input: &Input) -> String {
        let mut text = String::new();
        self.write(input, &mut text);
        text
    }

    /// What the validator says of each. With none, all are legal.
    pub fn verdicts<'i>(&self, inputs: impl Iterator<Item = &'i Input>) -> Vec<bool> {
        match &self.validator {
            Some(validator) => validator.0(&Vec::from_iter(inputs.map(|input| self.text(input)))),
            None => inputs.map(|_| true).collect(),
        }
    }

    pub fn admits(&self, input: &Input) -> bool {
        self.validator.is_none() || self.verdicts([input].into_iter()) == [true]
    }
}
