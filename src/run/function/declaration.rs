//! The functions of a file, and which of them is the solution.

use std::collections::BTreeSet;
use std::path::Path;

use itertools::Itertools;
use tree_sitter::Node;

use super::FunctionStyle;
use super::signature::{FunctionParameter, FunctionSignature, Scalar, ValueType, is_same_name};
use crate::run::error::Error;
use crate::support::text::excerpt;

/// A function as its source declares it.
#[derive(Default)]
pub struct Declaration {
    pub name: String,
    /// The offset just after its name.
    pub name_end: usize,
    /// It belongs to `Solution`.
    pub is_method: bool,
    pub is_private: bool,
    pub parameters: Vec<WrittenParameter>,
    /// Its name is empty.
    pub returns: WrittenParameter,
    /// The words in it, which include the functions that it calls.
    pub words: BTreeSet<String>,
}

/// A parameter as its source declares it.
#[derive(Clone, Default)]
pub struct WrittenParameter {
    pub name: String,
    /// Empty where the source gives no type.
    pub type_text: String,
    /// `None` also for a type that cannot be tested.
    pub kind: Option<ValueType>,
    /// In C, the types of the parameters after it that give its lengths.
    pub lengths: Vec<String>,
}

impl WrittenParameter {
    /// `int` is what a plain `int` holds in this language.
    pub fn new(name: &str, type_text: &str, int: Scalar) -> WrittenParameter {
        let (name, kind) = (name.to_owned(), ValueType::parse(type_text, int));
        WrittenParameter { name, type_text: type_text.trim().to_owned(), kind, lengths: Vec::new() }
    }

    fn is_refused(&self) -> bool {
        self.kind.is_none() && !self.type_text.is_empty()
    }
}

impl Declaration {
    pub fn named(name: Node, text: &str) -> Declaration {
        let (name_end, name) = (name.end_byte(), text_of(name, text).to_owned());
        Declaration { name, name_end, ..Declaration::default() }
    }

    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    fn refused_type(&self) -> Option<&str> {
        let mut all = self.parameters.iter().chain([&self.returns]);
        all.find(|it| it.is_refused()).map(|it| it.type_text.as_str())
    }

    /// Types that the source leaves out come from `wanted`, and the others must agree with it.
    pub(super) fn signature(
        &self,
        wanted: Option<&FunctionSignature>,
        path: &Path,
    ) -> Result<FunctionSignature, Error> {
        let (path, function) = (path.display().to_string(), self.name.clone());
        if let Some(name) = self.refused_type().map(|it| excerpt(it, 80)) {
            return Err(Error::TypeNotTestable { path, function, name });
        }
        let differs = |wanted: &FunctionSignature| Error::ParametersDiffer {
            path: path.clone(),
            function: function.clone(),
            wanted: wanted.to_string(),
        };
        match wanted {
            Some(it) if it.parameters.len() != self.parameters.len() => return Err(differs(it)),
            None if self.parameters.is_empty() => {
                return Err(Error::NoParameters { path, function });
            }
            _ => {}
        }
        let mut parameters = Vec::new();
        for (at, own) in self.parameters.iter().enumerate() {
            let name = own.name.clone();
            let kind = match (own.kind, wanted.map(|it| (it, it.parameters[at].kind))) {
                (None, None) => return Err(Error::ParameterUntyped { path, name }),
                (Some(own), Some((wanted, given))) if !own.takes(given) => {
                    return Err(differs(wanted));
                }
                (Some(own), Some((_, given)))
                    if (own.scalar, given.scalar) == (Scalar::Int, Scalar::Long) =>
                {
                    return Err(Error::ParameterTooNarrow { path, name });
                }
                (Some(kind), _) | (None, Some((_, kind))) => kind,
            };
            parameters.push(FunctionParameter { name, kind });
        }
        let returns = self.returns.kind.or(wanted.and_then(|it| it.returns));
        Ok(FunctionSignature { name: function, parameters, returns })
    }
}

/// Tells the solution from its helpers. Each test in turn drops the functions that fail it,
/// unless all do.
pub(super) fn entry_point<'a>(
    functions: &'a [Declaration],
    name: Option<&str>,
    parameters: Option<usize>,
    path: &Path,
) -> Result<&'a Declaration, Error> {
    let callees =
        |caller: &'a Declaration| caller.words.iter().filter(|word| **word != caller.name);
    let called = BTreeSet::from_iter(functions.iter().flat_map(callees));
    let tests: [&dyn Fn(&Declaration) -> bool; 5] = [
        &|it| name.is_some_and(|name| it.is_named(name)),
        &|it| !it.is_private,
        &|it| !called.contains(&it.name),
        &|it| parameters == Some(it.parameters.len()),
        &|it| it.refused_type().is_none(),
    ];
    let mut left = Vec::from_iter(functions);
    for test in tests {
        if left.iter().any(|it| test(it)) {
            left.retain(|it| test(it));
        }
    }
    // A helper that overloads the solution's name takes more.
    let shortest = left.iter().min_by_key(|it| it.parameters.len());
    shortest.copied().filter(|_| left.iter().map(|it| &it.name).all_equal()).ok_or_else(|| {
        let names = left.iter().map(|it| format!("`{}`", it.name)).join(", ");
        Error::SeveralEntryPoints { path: path.display().to_string(), names: excerpt(&names, 200) }
    })
}

/// The functions that are not inside another.
pub(super) fn all(root: Node, text: &str, style: &FunctionStyle) -> Vec<Declaration> {
    // A method lies a few levels down, and looking at its parents costs a walk from the root.
    const MOST_DEPTH: usize = 5;
    let (mut found, mut pending) = (Vec::new(), vec![(root, 0)]);
    while let Some((node, depth)) = pending.pop() {
        match (style.declared)(node, text) {
            Some(it) => found.push(Declaration { words: words_in(node, text), ..it }),
            None if depth < MOST_DEPTH => {
                pending.extend(children(node).into_iter().rev().map(|it| (it, depth + 1)));
            }
            None => {}
        }
    }
    found
}

fn words_in(function: Node, text: &str) -> BTreeSet<String> {
    let (mut words, mut pending) = (BTreeSet::new(), vec![function]);
    while let Some(node) = pending.pop() {
        words.extend(node.kind().ends_with("identifier").then(|| text_of(node, text).to_owned()));
        pending.extend(children(node));
    }
    words
}

/// The named children, without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|it| !it.is_extra() || it.is_error()).collect()
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// The text of a field, which is empty if the node lacks it.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(name).map_or("", |it| text_of(it, text))
}
