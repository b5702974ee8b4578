//! The functions of a file, as it declares them.

use std::collections::BTreeSet;
use std::path::Path;

use tree_sitter::Node;

use super::signature::{FunctionParameter, FunctionSignature, is_same_name};
use super::types::{Scalar, ValueType};
use crate::run::error::Error;
use crate::support::text::excerpt;

/// A function as its source declares it.
#[derive(Clone, Default)]
pub struct Declaration {
    pub name: String,
    /// The offset just after its name.
    pub name_end: usize,
    pub class: Option<String>,
    /// In C, how many bytes of its name are the class's.
    pub prefix: usize,
    pub purpose: Purpose,
    pub is_private: bool,
    pub parameters: Vec<WrittenParameter>,
    /// Its name is empty.
    pub returns: WrittenParameter,
    /// No statement in it returns a value, which tells what a missing type would.
    pub returns_nothing: bool,
    /// The words in it, which include the functions that it calls.
    pub words: BTreeSet<String>,
}

/// What a function does for its class.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Compute,
    Construct,
    Release,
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
    /// `function` is the node that has its body.
    pub fn named(name: Node, function: Node, text: &str) -> Declaration {
        Declaration {
            name: text_of(name, text).to_owned(),
            name_end: name.end_byte(),
            returns_nothing: !function.child_by_field_name("body").is_none_or(returns_a_value),
            ..Declaration::default()
        }
    }

    /// The same function, as the constructor of `class`.
    pub fn constructing(self, class: &str) -> Declaration {
        let returns = WrittenParameter { kind: Some(ValueType::VOID), ..self.returns };
        Declaration { class: Some(class.to_owned()), purpose: Purpose::Construct, returns, ..self }
    }

    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    pub fn is_of_solution(&self) -> bool {
        self.class.as_deref() == Some("Solution")
    }

    /// A method's name as LeetCode's tests spell it, whatever the language does.
    pub(super) fn label(&self) -> String {
        let mut label = String::new();
        for word in self.name[self.prefix..].split('_') {
            let mut letters = word.chars();
            label.extend(letters.next().map(|first| match label.is_empty() {
                true => first.to_ascii_lowercase(),
                false => first.to_ascii_uppercase(),
            }));
            label.extend(letters);
        }
        label
    }

    pub(super) fn takes(&self, class: &str) -> bool {
        self.parameters.iter().any(|parameter| parameter.type_text.contains(class))
    }

    pub(super) fn overloads(&self, functions: &[&Declaration]) -> bool {
        functions.iter().any(|other| other.name == self.name && other.name_end != self.name_end)
    }

    pub(super) fn refused_type(&self) -> Option<&str> {
        let mut all = self.parameters.iter().chain([&self.returns]);
        all.find(|written| written.is_refused()).map(|written| written.type_text.as_str())
    }

    /// Types that the source leaves out come from `wanted`, and the others must agree with it.
    pub(super) fn signature(
        &self,
        wanted: Option<&FunctionSignature>,
        path: &Path,
    ) -> Result<FunctionSignature, Error> {
        let (path, function) = (path.display().to_string(), self.name.clone());
        if let Some(name) = self.refused_type().map(|name| excerpt(name, 80)) {
            return Err(Error::TypeNotTestable { path, function, name });
        }
        let differs = |wanted: &FunctionSignature| Error::ParametersDiffer {
            path: path.clone(),
            function: function.clone(),
            wanted: wanted.to_string(),
        };
        if let Some(wanted) = wanted.filter(|other| other.parameters.len() != self.parameters.len())
        {
            return Err(differs(wanted));
        }
        let mut parameters = Vec::new();
        for (at, own) in self.parameters.iter().enumerate() {
            let name = own.name.clone();
            let kind = match (own.kind, wanted.map(|other| (other, other.parameters[at].kind))) {
                (None | Some(ValueType::VOID), None) => {
                    return Err(Error::ParameterUntyped { path, name });
                }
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
        let wanted = wanted.and_then(|other| other.returns);
        if let Some(kind) = wanted.filter(|&kind| kind != ValueType::VOID)
            && self.returns.kind == Some(ValueType::VOID)
        {
            return Err(Error::ResultMissing { path, function, wanted: kind.to_string() });
        }
        let may_change = (self.class.is_some() && !self.is_of_solution())
            || parameters.iter().any(|parameter| parameter.kind.is_changeable());
        let implied = (self.returns_nothing && may_change).then_some(ValueType::VOID);
        let returns = self.returns.kind.or(wanted).or(implied);
        Ok(FunctionSignature { name: function, parameters, returns, methods: Vec::new() })
    }
}

/// The functions that are not inside another.
pub(super) fn all(
    root: Node,
    text: &str,
    declared: fn(Node, &str) -> Option<Declaration>,
) -> Vec<Declaration> {
    // A method lies a few levels down, and looking at its parents costs a walk from the root.
    const MOST_DEPTH: usize = 5;
    let (mut found, mut pending) = (Vec::new(), vec![(root, 0)]);
    while let Some((node, depth)) = pending.pop() {
        match declared(node, text) {
            Some(function) => found.push(Declaration { words: words_in(node, text), ..function }),
            None if depth < MOST_DEPTH => {
                pending.extend(children(node).into_iter().rev().map(|child| (child, depth + 1)));
            }
            None => {}
        }
    }
    found
}

fn returns_a_value(body: Node) -> bool {
    // An arrow function's body may be the value itself.
    let is_block = ["block", "statement_block", "compound_statement"].contains(&body.kind());
    let mut pending = vec![body];
    while let Some(node) = pending.pop() {
        match node.kind() {
            "return_statement" if children(node).iter().any(|value| value.kind() != "none") => {
                return true;
            }
            "yield" => return true,
            kind if kind.contains("function") || kind.starts_with("lambda") => {}
            _ => pending.extend(children(node)),
        }
    }
    !is_block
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
    node.named_children(&mut node.walk())
        .filter(|child| !child.is_extra() || child.is_error())
        .collect()
}

pub fn text_of<'a>(node: Node, text: &'a str) -> &'a str {
    text.get(node.byte_range()).unwrap_or_default()
}

/// The text of a field, which is empty if the node lacks it.
pub fn field<'a>(node: Node, name: &str, text: &'a str) -> &'a str {
    node.child_by_field_name(name).map_or("", |child| text_of(child, text))
}
