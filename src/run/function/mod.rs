//! Solutions that are one function or one class, as LeetCode's editor holds them.
//!
//! Such a file becomes a whole program, with its own lines where they were. The program reads a
//! test's JSON values, makes its calls, and prints what the judge looks at on a marked line. It
//! goes on until its input ends, so state can leak between tests as it does on LeetCode.

mod answer;
mod call;
mod class;
mod declaration;
mod entry;
mod known;
mod signature;
mod tree;
mod types;

use std::path::Path;

pub use answer::{Answer, has_cycle};
pub use call::{Call, EntryPoint, Slot};
pub use declaration::{Declaration, Purpose, WrittenParameter, children, field, text_of};
pub use known::{call_rule, merging_rule};
pub use signature::{FunctionParameter, FunctionSignature};
pub use tree::BinaryTree;
use tree_sitter::Node;
pub use types::{Scalar, ValueType};

use super::error::Error;
use super::source::Source;
use super::syntax::Grammar;
use class::Class;

/// How one language declares a solution, and how that is called.
pub struct FunctionStyle {
    /// The function that this node defines, if it could be part of a solution or is `main`.
    pub declared: fn(Node, &str) -> Option<Declaration>,
    /// Gives classes the functions that belong to them by their names alone.
    pub group: fn(&mut [Declaration]),
    /// Whether a file with no `main` is a whole program all the same.
    pub is_script: fn(&Source) -> bool,
    /// Turns the text into a program that calls the entry point.
    pub wrap: fn(&mut Source, &EntryPoint),
}

/// What a file's functions say of its problem.
pub struct FunctionFile {
    /// It has no code of its own that reads input.
    pub is_only_functions: bool,
    pub has_solution_class: bool,
    pub signature: Result<FunctionSignature, Error>,
    /// The methods in the signature that may be only the file's own helpers.
    pub doubtful_methods: Vec<String>,
}

/// `None` for a source with no function that could be a solution. `name` picks one of several.
pub fn survey(
    source: &Source,
    grammar: &Grammar,
    style: &FunctionStyle,
    name: Option<&str>,
) -> Option<FunctionFile> {
    let path = &source.path;
    let (all, mains) = declarations(grammar, style, source);
    all.first()?;
    let is_only_functions = mains.is_empty() && !(style.is_script)(source);
    let has_solution_class = all.iter().any(Declaration::is_of_solution);
    let found = match Class::find(&all, name, source) {
        Some(class) => class.and_then(|class| class.signature(source)),
        None => entry::find(&all, name, None, path)?
            .and_then(|function| function.signature(None, path))
            .map(|signature| (signature, Vec::new())),
    };
    let doubtful_methods = found.as_ref().map(|(_, names)| names.clone()).unwrap_or_default();
    let signature = found.and_then(|(signature, _)| {
        known::ensure_testable(&signature, &all, path)?;
        Ok(signature)
    });
    Some(FunctionFile { is_only_functions, has_solution_class, signature, doubtful_methods })
}

/// Makes `source` a program that calls its function or class, which must take what `wanted` does.
pub fn wrap(
    source: &mut Source,
    grammar: &Grammar,
    style: &FunctionStyle,
    wanted: &FunctionSignature,
    version: &str,
) -> Result<(), Error> {
    let path = &source.path.clone();
    let lacking = || lacks_function(path, wanted);
    let (all, mains) = declarations(grammar, style, source);
    let entry = if wanted.is_class() {
        let class = Class::find(&all, Some(&wanted.name), source).ok_or_else(lacking)??;
        let calls = class.calls(wanted, path)?;
        EntryPoint { class: Some(class.name), release: class.release(), calls, version }
    } else {
        let count = Some(wanted.parameters.len());
        let function = entry::find(&all, Some(&wanted.name), count, path).ok_or_else(lacking)?;
        let is_program = !mains.is_empty() || (style.is_script)(source);
        let is_meant = |own: &Declaration| own.is_of_solution() || own.is_named(&wanted.name);
        if is_program && !all.iter().any(is_meant) {
            return Err(lacking());
        }
        let function = function?;
        let own = function.signature(Some(wanted), path)?;
        known::ensure_testable(&own, &all, path)?;
        let call = Call::new("", function, &own, wanted, Answer::of(wanted).shown());
        EntryPoint { class: None, release: None, calls: vec![call], version }
    };
    // A `main` that was left in for trying the function out must give way to ours.
    mains.iter().rev().for_each(|main| source.text.insert(main.name_end, '_'));
    source.text.push('\n');
    (style.wrap)(source, &entry);
    source.code = grammar.read(&source.text).unwrap_or_default();
    Ok(())
}

pub fn lacks_function(path: &Path, wanted: &FunctionSignature) -> Error {
    Error::LacksFunction { path: path.display().to_string(), wanted: wanted.to_string() }
}

/// The functions that could be part of the solution, and those named `main`.
fn declarations(
    grammar: &Grammar,
    style: &FunctionStyle,
    source: &Source,
) -> (Vec<Declaration>, Vec<Declaration>) {
    let tree = grammar.tree(&source.text);
    let all = tree
        .iter()
        .flat_map(|tree| declaration::all(tree.root_node(), &source.text, style.declared));
    let (mains, mut functions): (Vec<_>, Vec<_>) =
        all.partition(|function| function.name == "main");
    (style.group)(&mut functions);
    // A file may define the nodes that LeetCode would give it.
    functions.retain(|function| {
        !matches!(function.class.as_deref().unwrap_or(&function.name), "ListNode" | "TreeNode")
    });
    (functions, mains)
}
