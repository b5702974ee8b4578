//! Tells the function that is the solution from its helpers.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;

use super::declaration::{Declaration, Purpose};
use crate::run::error::Error;
use crate::support::text::excerpt;

/// Each test in turn drops the candidates that fail it, unless all do.
pub fn sift<T>(mut left: Vec<T>, tests: &[&dyn Fn(&T) -> bool]) -> Vec<T> {
    for test in tests {
        if left.iter().any(test) {
            left.retain(test);
        }
    }
    left
}

/// The names that these functions use, but for their own.
pub fn called<'a>(callers: impl IntoIterator<Item = &'a Declaration>) -> BTreeSet<&'a str> {
    let callees =
        |caller: &'a Declaration| caller.words.iter().filter(|word| **word != caller.name);
    callers.into_iter().flat_map(callees).map(String::as_str).collect()
}

pub fn several<'a>(names: impl Iterator<Item = &'a str>, path: &Path) -> Error {
    let names = names.map(|name| format!("`{name}`")).join(", ");
    Error::SeveralEntryPoints { path: path.display().to_string(), names: excerpt(&names, 200) }
}

/// `None` where there is neither a method of `Solution` nor a function outside a class.
pub fn find<'a>(
    all: &'a [Declaration],
    name: Option<&str>,
    parameters: Option<usize>,
    path: &Path,
) -> Option<Result<&'a Declaration, Error>> {
    let functions = all.iter().filter(|function| {
        function.purpose == Purpose::Compute
            && (function.class.is_none() || function.is_of_solution())
    });
    let functions = sift(functions.collect(), &[&|function| function.is_of_solution()]);
    let called = called(functions.iter().copied());
    let left = sift(
        functions,
        &[
            &|function| name.is_some_and(|name| function.is_named(name)),
            &|function| !function.is_private,
            &|function| !called.contains(&*function.name),
            &|function| parameters == Some(function.parameters.len()),
            &|function| function.refused_type().is_none(),
        ],
    );
    // A helper that overloads the solution's name takes more.
    let shortest = left.iter().min_by_key(|function| function.parameters.len())?;
    let mut names = left.iter().map(|function| function.name.as_str());
    Some(if names.clone().all_equal() { Ok(shortest) } else { Err(several(&mut names, path)) })
}
