//! Reads an input that a user, a sample or a generator gave.

use anyhow::Result;
use itertools::Itertools;

use super::case::CustomCase;
use super::file::CustomDefinition;
use crate::describe::{Description, IllegalInput, ensure_typed};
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
    let names = match signature.is_class() {
        true => vec!["names", "arguments"],
        false => signature.parameters.iter().map(|parameter| parameter.name.as_str()).collect(),
    };
    if values.is_empty() || values.len() % names.len() != 0 {
        return Err(IllegalInput::InputLacksValue {
            line: values.last().map_or(0, |(line, _)| *line) + 1,
            name: names[values.len() % names.len()].to_owned(),
        });
    }
    let read = |values: &[(usize, serde_json::Value)]| match description {
        Some(description) => Ok(description.case(description.read_arguments(values)?)),
        None => {
            ensure_typed(signature, values)?;
            Ok(CustomCase::of_text(values.iter().map(|(_, value)| format!("{value}\n")).collect()))
        }
    };
    Ok(CustomCase::of_calls(values.chunks(names.len()).map(read).try_collect()?))
}
