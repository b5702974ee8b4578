//! Holds the values of one test against a signature alone, with no limits.

use serde_json::Value;

use super::error::IllegalInput;
use crate::run::{FunctionParameter, FunctionSignature};
use crate::support::text::excerpt;

/// A value, after the line that it starts on.
pub type Given = (usize, Value);

/// One call on an object.
pub struct MethodCall<'a> {
    /// The position in [`FunctionSignature::functions`], so the constructor's is 0.
    pub function: usize,
    pub arguments: &'a [Value],
}

pub fn unexpected(line: usize, expected: String, found: &Value) -> IllegalInput {
    IllegalInput::InputNotAsDescribed { line, expected, found: excerpt(&found.to_string(), 30) }
}

/// `values` has one for each parameter, or a class's two.
pub fn ensure_typed(signature: &FunctionSignature, values: &[Given]) -> Result<(), IllegalInput> {
    let check = |FunctionParameter { name, kind }: &FunctionParameter, line, value| {
        kind.holds(value)
            .then_some(())
            .ok_or_else(|| unexpected(line, format!("{kind} {name}"), value))
    };
    if !signature.is_class() {
        let mut pairs = signature.parameters.iter().zip(values);
        return pairs.try_for_each(|(parameter, (line, value))| check(parameter, *line, value));
    }
    let functions = Vec::from_iter(signature.functions());
    method_calls(signature, values)?.iter().try_for_each(|call| {
        let mut pairs = functions[call.function].parameters.iter().zip(call.arguments);
        pairs.try_for_each(|(parameter, value)| check(parameter, values[1].0, value))
    })
}

/// Reads the line of names and the line of arguments. Only the first call is the constructor's.
pub fn method_calls<'a>(
    class: &FunctionSignature,
    values: &'a [Given],
) -> Result<Vec<MethodCall<'a>>, IllegalInput> {
    let [(names_line, names), (line, arguments)] = values else {
        return Err(IllegalInput::InputLacksValue { line: 1, name: "names".to_owned() });
    };
    let starts = |names: &&Vec<Value>| names.first().is_some_and(|first| *first == *class.name);
    let expected = || format!("[\"{}\",…]", class.name);
    let names = names
        .as_array()
        .filter(starts)
        .ok_or_else(|| unexpected(*names_line, expected(), names))?;
    let found =
        arguments.as_array().ok_or_else(|| unexpected(*line, "[[…],…]".to_owned(), arguments))?;
    if found.len() != names.len() {
        let (name, expected) = ("arguments".to_owned(), names.len().to_string());
        let (line, found) = (*line, found.len());
        return Err(IllegalInput::ArgumentOfWrongLength { line, name, expected, found });
    }
    let call = |(at, (name, arguments)): (usize, (&Value, &'a Value))| {
        let mut callable = class.functions().enumerate().skip(at.min(1));
        let (function, own) = callable.find(|(_, own)| *name == *own.name).ok_or_else(|| {
            let names = Vec::from_iter(class.methods.iter().map(|method| method.name.as_str()));
            unexpected(*names_line, names.join(" | "), name)
        })?;
        let given = arguments.as_array().filter(|given| given.len() == own.parameters.len());
        let expected = || FunctionSignature { methods: Vec::new(), ..own.clone() }.to_string();
        let arguments = given.ok_or_else(|| unexpected(*line, expected(), arguments))?;
        Ok(MethodCall { function, arguments })
    };
    names.iter().zip(found).enumerate().map(call).collect()
}
