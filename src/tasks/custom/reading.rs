//! Reads an input that a user, a sample or a generator gave.

use anyhow::Result;
use itertools::Itertools;

use super::case::CustomCase;
use super::file::CustomDefinition;
use crate::describe::{Description, IllegalInput};
use crate::run::FunctionSignature;
use crate::support::json::{self, NotJson};
use crate::support::text;

pub(super) fn read(
    definition: &CustomDefinition,
    description: Option<&Description>,
    bytes: &[u8],
) -> Result<CustomCase> {
    let text = text::read(bytes);
    if let Some(signature) = &definition.signature {
        return Ok(read_calls(signature, description, &text::plain_spaces_and_digits(text))?);
    }
    Ok(match description {
        Some(description) => {
            description.case(description.read(&text::plain_spaces_and_digits(text))?)
        }
        None if text.ends_with('\n') => CustomCase::of_text(text),
        None => CustomCase::of_text(text + "\n"),
    })
}

/// One call's arguments, or those of several calls after one another.
fn read_calls(
    signature: &FunctionSignature,
    description: Option<&Description>,
    text: &str,
) -> Result<CustomCase, IllegalInput> {
    let values = json::arguments(text)
        .map_err(|NotJson { line, column }| IllegalInput::InputNotJson { line, column })?;
    let count = signature.parameters.len();
    if values.is_empty() || values.len() % count != 0 {
        let name = signature.parameters[values.len() % count].name.clone();
        return Err(IllegalInput::InputLacksValue {
            line: values.last().map_or(0, |it| it.0) + 1,
            name,
        });
    }
    let read = |values: &[(usize, serde_json::Value)]| match description {
        Some(description) => Ok(description.case(description.read_arguments(values)?)),
        None => {
            let mut pairs = signature.parameters.iter().zip(values);
            match pairs.find(|(parameter, (_, value))| !parameter.kind.holds(value)) {
                None => {
                    Ok(CustomCase::of_text(values.iter().map(|it| format!("{}\n", it.1)).collect()))
                }
                Some((parameter, (line, value))) => Err(IllegalInput::InputNotAsDescribed {
                    line: *line,
                    expected: format!("{} {}", parameter.kind, parameter.name),
                    found: crate::support::text::excerpt(&value.to_string(), 30),
                }),
            }
        }
    };
    Ok(CustomCase::of_calls(values.chunks(count).map(read).try_collect()?))
}
