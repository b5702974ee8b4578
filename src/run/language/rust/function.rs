//! Finds a solution in `impl Solution`, and adds a `main` that calls it.

use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle = FunctionStyle { declared, is_script: |_| false, wrap };

const CALLER: (&str, &str) = ("gridfuzz_call.rs", include_str!("shim/gridfuzz_call.rs"));

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_item").then_some(())?;
    let outer = node.parent()?.parent();
    let is_solution =
        |it: Node| field(it, "type", text) == "Solution" && field(it, "trait", text).is_empty();
    outer.is_none_or(is_solution).then_some(())?;
    let typed = |name, written| WrittenParameter::new(name, written, Scalar::Int);
    let parameter = |it: Node| typed(field(it, "pattern", text), field(it, "type", text));
    let returns = Some(field(node, "return_type", text)).filter(|it| !it.is_empty());
    Some(Declaration {
        is_method: outer.is_some(),
        is_private: !text_of(node, text).starts_with("pub"),
        parameters: children(node.child_by_field_name("parameters")?)
            .into_iter()
            .map(parameter)
            .collect(),
        returns: typed("", returns.unwrap_or("()")),
        ..Declaration::named(node.child_by_field_name("name")?, text)
    })
}

fn wrap(source: &mut Source, EntryPoint { declaration, .. }: &EntryPoint) {
    if !source.has(&["struct", "Solution"]) {
        source.text += "struct Solution;\n";
    }
    let argument = |it: &WrittenParameter| match it.type_text.strip_prefix('&') {
        Some(owned) => format!("&input.read::<{owned}>()"),
        None => "input.read()".to_owned(),
    };
    source.text += &format!(
        "use std::collections::*;\nmod gridfuzz_call;\n\
         fn main() {{ gridfuzz_call::call_all(|input| {}{}({})) }}\n",
        if declaration.is_method { "Solution::" } else { "" },
        declaration.name,
        Vec::from_iter(declaration.parameters.iter().map(argument)).join(", ")
    );
    source.add_companion(CALLER.0, CALLER.1);
}
