//! Solutions that are one function, as LeetCode's editor holds them.
//!
//! Such a file becomes a whole program, with its own lines where they were. The program reads one
//! JSON value for each parameter, calls the function, and prints the result on a marked line. It
//! goes on until its input ends, so state can leak between calls as it does on LeetCode.

mod declaration;
mod signature;

use std::path::Path;

pub use declaration::{Declaration, WrittenParameter, children, field, text_of};
pub use signature::{FunctionParameter, FunctionSignature, Scalar, ValueType};
use tree_sitter::Node;

use super::error::Error;
use super::source::Source;
use super::syntax::Grammar;

/// Starts a line that holds a result. Each language's caller writes it.
const RESULT_MARK: &[u8] = b"\x01=";

/// How one language declares a solution, and how that is called.
pub struct FunctionStyle {
    /// The function that this node defines, if it could be a solution or is `main`.
    pub declared: fn(Node, &str) -> Option<Declaration>,
    /// Whether a file with no `main` is a whole program all the same.
    pub is_script: fn(&Source) -> bool,
    /// Turns the text into a program that calls the entry point.
    pub wrap: fn(&mut Source, &EntryPoint),
}

/// The function to call.
pub struct EntryPoint<'a> {
    pub declaration: &'a Declaration,
    pub signature: FunctionSignature,
    /// The compiler's own words.
    pub version: &'a str,
}

/// What a file's functions say of its problem.
pub struct FunctionFile {
    /// It has no code of its own that reads input.
    pub is_only_functions: bool,
    pub has_solution_class: bool,
    pub signature: Result<FunctionSignature, Error>,
}

/// `None` for a source with no function that could be a solution. `name` picks one of several.
pub fn survey(
    source: &Source,
    grammar: &Grammar,
    style: &FunctionStyle,
    name: Option<&str>,
) -> Option<FunctionFile> {
    let path = &source.path;
    let (functions, mains) = declarations(grammar, style, source);
    let entry = declaration::entry_point(&functions, name, None, path);
    Some(FunctionFile {
        is_only_functions: mains.is_empty() && !(style.is_script)(source),
        has_solution_class: functions.first()?.is_method,
        signature: entry.and_then(|it| it.signature(None, path)),
    })
}

/// Makes `source` a program that calls its function, which must take what `wanted` does.
pub fn wrap(
    source: &mut Source,
    grammar: &Grammar,
    style: &FunctionStyle,
    wanted: &FunctionSignature,
    version: &str,
) -> Result<(), Error> {
    let path = &source.path.clone();
    let (functions, mains) = declarations(grammar, style, source);
    let is_program = !mains.is_empty() || (style.is_script)(source);
    let is_meant = |it: &Declaration| it.is_method || it.is_named(&wanted.name) || !is_program;
    if !functions.iter().any(is_meant) {
        return Err(lacks_function(path, wanted));
    }
    let count = Some(wanted.parameters.len());
    let declaration = declaration::entry_point(&functions, Some(&wanted.name), count, path)?;
    let signature = declaration.signature(Some(wanted), path)?;
    // A `main` that was left in for trying the function out must give way to ours.
    mains.iter().rev().for_each(|main| source.text.insert(main.name_end, '_'));
    source.text.push('\n');
    (style.wrap)(source, &EntryPoint { declaration, signature, version });
    source.code = grammar.read(&source.text).unwrap_or_default();
    Ok(())
}

pub fn lacks_function(path: &Path, wanted: &FunctionSignature) -> Error {
    Error::LacksFunction { path: path.display().to_string(), wanted: wanted.to_string() }
}

/// The results in a wrapped program's output, without what the function printed itself.
pub fn results(output: &[u8]) -> Vec<u8> {
    let lines = output.split_inclusive(|&byte| byte == b'\n');
    lines.filter_map(|line| line.strip_prefix(RESULT_MARK)).flatten().copied().collect()
}

/// The functions that could be the solution, and those named `main`.
fn declarations(
    grammar: &Grammar,
    style: &FunctionStyle,
    source: &Source,
) -> (Vec<Declaration>, Vec<Declaration>) {
    let tree = grammar.tree(&source.text);
    let all = tree.iter().flat_map(|it| declaration::all(it.root_node(), &source.text, style));
    let (mains, mut functions): (Vec<_>, Vec<_>) = all.partition(|it| it.name == "main");
    if functions.iter().any(|it| it.is_method) {
        functions.retain(|it| it.is_method);
    }
    (functions, mains)
}
