//! Finds a solution among JavaScript's functions, and adds the code that calls it.

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, group, is_script: super::reads_input, wrap };

const CALLER: &str = include_str!("call.cjs");
const NODES: [(Scalar, &str); 2] = [
    (Scalar::ListNode, include_str!("list_node.cjs")),
    (Scalar::TreeNode, include_str!("tree_node.cjs")),
];
/// What LeetCode gives every solution: each name, the sign that shows its use, and its source.
const LIBRARIES: [(&str, &str, &str); 6] = [
    ("_", ".", "require('lodash')"),
    ("Queue", "(", "require('@datastructures-js/queue').Queue"),
    ("Deque", "(", "require('@datastructures-js/deque').Deque"),
    ("PriorityQueue", "(", "require('@datastructures-js/priority-queue').PriorityQueue"),
    ("MinPriorityQueue", "(", "require('@datastructures-js/priority-queue').MinPriorityQueue"),
    ("MaxPriorityQueue", "(", "require('@datastructures-js/priority-queue').MaxPriorityQueue"),
];

/// The node of a function's name, the one with its parameters, and its class.
fn parts<'a, 'b>(node: Node<'a>, text: &'b str) -> Option<(Node<'a>, Node<'a>, Option<&'b str>)> {
    let name = |named: Node<'a>| named.child_by_field_name("name");
    if node.kind() == "method_definition" {
        let class = node.parent()?.parent().filter(|class| class.kind() == "class_declaration")?;
        return Some((name(node)?, node, Some(field(class, "name", text))));
    }
    let inner = || children(node).first().copied();
    let (name, function, class) = match node.kind() {
        "function_declaration" => (name(node)?, node, None),
        "variable_declaration" | "lexical_declaration" => {
            (name(inner()?)?, inner()?.child_by_field_name("value")?, None)
        }
        "expression_statement" => {
            let member = inner()?.child_by_field_name("left")?;
            let class = field(member, "object", text).strip_suffix(".prototype")?;
            let function = inner()?.child_by_field_name("right")?;
            (member.child_by_field_name("property")?, function, Some(class))
        }
        _ => return None,
    };
    let is_function =
        function.kind().starts_with("function") || function.kind() == "arrow_function";
    (is_function && node.parent()?.kind() == "program").then_some((name, function, class))
}

fn declared(node: Node, text: &str) -> Option<Declaration> {
    let (name, function, class) = parts(node, text)?;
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
    let declaration = Declaration {
        class: class.map(str::to_owned),
        is_private: class.is_some() && text_of(name, text).starts_with(['_', '#']),
        parameters: names.map(|name| typed(text_of(name, text), "param")).collect(),
        returns: typed("", "return"),
        ..Declaration::named(name, function, text)
    };
    match class {
        Some(class) if declaration.name == "constructor" => Some(declaration.constructing(class)),
        _ => (declaration.name != "main").then_some(declaration),
    }
}

/// A function whose prototype has methods is their constructor.
fn group(functions: &mut [Declaration]) {
    let classes = Vec::from_iter(functions.iter().filter_map(|method| method.class.clone()));
    for function in functions.iter_mut().filter(|function| function.class.is_none()) {
        if let Some(class) = classes.iter().find(|class| **class == function.name) {
            *function = std::mem::take(function).constructing(class);
        }
    }
}

fn wrap(source: &mut Source, entry: &EntryPoint) {
    let lacks = |source: &Source, name: &str| {
        let keywords = ["class", "function", "const", "let", "var"];
        !keywords.iter().any(|keyword| source.has(&[keyword, name]))
    };
    for (name, sign, value) in LIBRARIES {
        if source.has(&[name, sign]) && lacks(source, name) {
            source.text.insert_str(0, &format!("var {name} = {value}; "));
        }
    }
    for (scalar, definition) in NODES {
        let name = scalar.to_string();
        if (entry.uses(scalar) || source.has(&[&name])) && lacks(source, &name) {
            source.text += definition;
        }
    }
    let name = &entry.calls[0].name;
    let target = match entry.class {
        Some(class) => class.to_owned(),
        None if entry.calls[0].is_of_solution => {
            format!("() => Solution.prototype.{name}.bind(new Solution())")
        }
        None => format!("() => {name}"),
    };
    let mut classes = NODES.iter().map(|node| node.0).filter(|&scalar| entry.uses(scalar));
    let (table, classes) = (entry.table(), classes.join(", "));
    source.text += &format!("{CALLER}gridfuzzCallAll({target}, {table}, {{ {classes} }});\n");
}
