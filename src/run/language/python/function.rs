//! Finds a solution among Python's methods or functions, and adds a line that calls it.

use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, group: |_| {}, is_script: super::syntax::is_program, wrap };

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_definition").then_some(())?;
    let mut around = std::iter::successors(node.parent(), Node::parent);
    let outer =
        around.find(|outer| ["class_definition", "function_definition"].contains(&outer.kind()));
    outer.is_none_or(|outer| outer.kind() == "class_definition").then_some(())?;
    let class = outer.map(|class| field(class, "name", text));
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
    let declaration = Declaration {
        class: class.map(str::to_owned),
        is_private: name.starts_with('_') && name != "__init__",
        parameters: parameters.into_iter().filter_map(parameter).collect(),
        returns: typed("", field(node, "return_type", text), ":rtype:".to_owned()),
        ..Declaration::named(node.child_by_field_name("name")?, node, text)
    };
    match class {
        Some(class) if name == "__init__" => Some(declaration.constructing(class)),
        // Nothing calls a Python `main` by itself, so it needs no new name.
        _ => (name != "main" && !name.starts_with("__")).then_some(declaration),
    }
}

fn wrap(source: &mut Source, entry: &EntryPoint) {
    let first = &entry.calls[0];
    let target = match entry.class {
        Some(class) => class.to_owned(),
        None if first.is_of_solution => format!("lambda: Solution().{}", first.name),
        None => format!("lambda: {}", first.name),
    };
    source.text += &format!("gridfuzz_call_all({target}, {})\n", entry.table());
}
