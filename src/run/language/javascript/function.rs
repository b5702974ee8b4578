//! Finds a solution among JavaScript's functions, and adds the code that calls it.

use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle = FunctionStyle { declared, is_script: super::reads_input, wrap };

const CALLER: &str = include_str!("call.cjs");
/// What LeetCode gives every solution: each name, the sign that shows its use, and its source.
const LIBRARIES: [(&str, &str, &str); 6] = [
    ("_", ".", "require('lodash')"),
    ("Queue", "(", "require('@datastructures-js/queue').Queue"),
    ("Deque", "(", "require('@datastructures-js/deque').Deque"),
    ("PriorityQueue", "(", "require('@datastructures-js/priority-queue').PriorityQueue"),
    ("MinPriorityQueue", "(", "require('@datastructures-js/priority-queue').MinPriorityQueue"),
    ("MaxPriorityQueue", "(", "require('@datastructures-js/priority-queue').MaxPriorityQueue"),
];

fn declared(node: Node, text: &str) -> Option<Declaration> {
    let (named, function) = match node.kind() {
        "function_declaration" => (node, node),
        "variable_declaration" | "lexical_declaration" => {
            let declarator = *children(node).first()?;
            (declarator, declarator.child_by_field_name("value")?)
        }
        _ => return None,
    };
    let is_function =
        function.kind().starts_with("function") || function.kind() == "arrow_function";
    (is_function && node.parent()?.kind() == "program").then_some(())?;
    // LeetCode's template gives the types in the comment above, as in `@param {number[]} nums`.
    let comment = node.prev_sibling().filter(|it| it.kind() == "comment");
    let typed = |name: &str, tag: &str| {
        let mut lines = comment.map_or("", |it| text_of(it, text)).split('@');
        let written = lines.find_map(|line| {
            let (written, rest) = line.strip_prefix(tag)?.split_once('{')?.1.split_once('}')?;
            (name.is_empty() || rest.split_whitespace().next() == Some(name)).then_some(written)
        });
        WrittenParameter::new(name, written.unwrap_or_default(), Scalar::Long)
    };
    let list = function.child_by_field_name("parameters").map(children);
    let names = list.or_else(|| Some(vec![function.child_by_field_name("parameter")?]))?;
    // One with a default, such as a memo, is not LeetCode's to give.
    let names = names.into_iter().filter(|it| it.kind() == "identifier");
    (field(named, "name", text) != "main").then_some(Declaration {
        parameters: names.map(|it| typed(text_of(it, text), "param")).collect(),
        returns: typed("", "return"),
        ..Declaration::named(named.child_by_field_name("name")?, text)
    })
}

fn wrap(source: &mut Source, EntryPoint { signature, .. }: &EntryPoint) {
    for (name, sign, value) in LIBRARIES {
        let keywords = ["class", "function", "const", "let", "var"];
        if source.has(&[name, sign]) && !keywords.iter().any(|it| source.has(&[it, name])) {
            source.text.insert_str(0, &format!("var {name} = {value}; "));
        }
    }
    let (name, count) = (&signature.name, signature.parameters.len());
    let returns = signature.returns.map(|it| it.scalar.to_string()).unwrap_or_default();
    source.text += &format!("{CALLER}gridfuzzCallAll({name}, {count}, '{returns}');\n");
}
