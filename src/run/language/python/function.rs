//! Finds a solution among Python's methods or functions, and adds a line that calls it.

use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, is_script: super::syntax::is_program, wrap };

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_definition").then_some(())?;
    let mut around = std::iter::successors(node.parent(), Node::parent);
    let outer = around.find(|it| ["class_definition", "function_definition"].contains(&it.kind()));
    outer.is_none_or(|it| field(it, "name", text) == "Solution").then_some(())?;
    // LeetCode's older template gives the types in the docstring.
    let documented = |label: String| {
        let mut lines = field(node, "body", text).lines();
        lines.find_map(|line| line.trim().strip_prefix(&label)).unwrap_or_default()
    };
    let typed = |name: &str, annotation: &str, label| {
        let written = if annotation.is_empty() { documented(label) } else { annotation };
        WrittenParameter::new(name, written, Scalar::Long)
    };
    // One with a default, such as a memo, is not LeetCode's to give.
    let parameter = |it: Node| {
        let name = match it.kind() {
            "identifier" => text_of(it, text),
            "typed_parameter" => text_of(it.named_child(0)?, text),
            _ => return None,
        };
        (name != "self" && name != "cls")
            .then(|| typed(name, field(it, "type", text), format!(":type {name}:")))
    };
    let parameters = children(node.child_by_field_name("parameters")?);
    let name = field(node, "name", text);
    // Nothing calls a Python `main` by itself, so it needs no new name.
    (name != "main" && !name.starts_with("__")).then_some(Declaration {
        is_method: outer.is_some(),
        is_private: name.starts_with('_'),
        parameters: parameters.into_iter().filter_map(parameter).collect(),
        returns: typed("", field(node, "return_type", text), ":rtype:".to_owned()),
        ..Declaration::named(node.child_by_field_name("name")?, text)
    })
}

fn wrap(source: &mut Source, EntryPoint { declaration, signature, .. }: &EntryPoint) {
    let object = if declaration.is_method { "Solution()." } else { "" };
    let (name, count) = (&signature.name, signature.parameters.len());
    let returns = signature.returns.map(|it| it.scalar.to_string()).unwrap_or_default();
    source.text += &format!("gridfuzz_call_all(lambda: {object}{name}, {count}, '{returns}')\n");
}
