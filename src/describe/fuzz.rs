//! What must hold for any text given as a description.

use itertools::Itertools;

use super::{Description, Input};
use crate::run::{FunctionParameter, FunctionSignature, Scalar, ValueType};
use crate::support::json;
use crate::wording::Lang;

/// A function whose parameters are such as `int[] nums, int k`, or a class: `int size } get(int key) pop()`.
pub(super) fn function_of(text: &str) -> Option<FunctionSignature> {
    let (parameters, methods) = text.split_once('}').unwrap_or((text, ""));
    let method = |text: &str| {
        let (name, parameters) = text.trim().split_once('(')?;
        name.chars().all(char::is_alphabetic).then(|| named(name, parameters))?
    };
    let methods = methods.trim().split_terminator(')').map(method).collect::<Option<Vec<_>>>()?;
    let function = FunctionSignature { methods, ..named("f", parameters)? };
    let has_input = function.is_class() || !function.parameters.is_empty();
    (has_input && function.functions().map(|own| &own.name).all_unique()).then_some(function)
}

fn named(name: &str, parameters: &str) -> Option<FunctionSignature> {
    let parameter = |text: &str| {
        let (kind, name) = text.trim().rsplit_once(' ')?;
        let kind =
            ValueType::parse(kind, Scalar::Int).filter(|kind| kind.scalar != Scalar::Void)?;
        name.chars().all(char::is_alphabetic).then(|| FunctionParameter { name: name.into(), kind })
    };
    let parameters =
        parameters.trim().split_terminator(',').map(parameter).collect::<Option<_>>()?;
    Some(FunctionSignature { name: name.to_owned(), parameters, ..FunctionSignature::default() })
}

/// For a fuzz target. The bytes are `reads` or a function's parameters, then `@`, then `where`.
/// The error is a broken rule.
pub fn check_description(bytes: &[u8]) -> Result<(), String> {
    let text = String::from_utf8_lossy(bytes);
    let (reads, conditions) = text.split_once('@').unwrap_or((&text, ""));
    let function = function_of(reads);
    let parsed = match &function {
        Some(signature) => Description::of_function(signature, conditions),
        None => Description::parse(reads, conditions),
    };
    if let Some(error) = parsed.as_ref().map_or_else(Some, Description::ambiguity)
        && !Lang::Zh.word(error).contains(&error.snippet)
    {
        return Err(format!("the place is not shown in: {error}"));
    }
    let Ok(description) = parsed else { return Ok(()) };
    let check = |input: &Input| {
        let text = description.text(input);
        let again = match function {
            Some(_) => description.read_arguments(&json::arguments(&text).map_err(|_| &text)?),
            None => description.read(&text),
        };
        match again {
            Ok(again) if again == *input => Ok(()),
            other => Err(format!("{text:?} was read back as {other:?}")),
        }
    };
    let start = description.random(0, 0, 40);
    if start.size() > 1000 {
        return check(&start);
    }
    let small = description.small_inputs(100);
    let mut inputs: Vec<Input> = (0..small.len()).filter_map(|at| small.get(at).cloned()).collect();
    if !inputs.is_sorted_by(|a, b| a < b) {
        return Err("the small inputs are out of order".to_owned());
    }
    inputs.extend((1..8).map(|index| description.random(0, index, 40)));
    inputs.extend((0..3).filter_map(|nth| description.largest_within(nth, 200)));
    inputs.extend(description.tests_of(&start));
    let mut offers = 0;
    description.shrink(start.clone(), &mut |input| {
        inputs.push(input.clone());
        offers += 1;
        (offers < 60).then_some(offers % 7 == 0)
    });
    description.picture(&start);
    let least_outside = inputs.iter().filter(|it| small.rank(it).is_none()).min();
    if let Some(outside) = least_outside
        && let Some(above) = inputs.iter().filter(|it| *it > outside).min()
        && small.has_all_below(above)
    {
        return Err(format!("the small inputs lack {:?}", description.text(outside)));
    }
    inputs.iter().try_for_each(check)
}
