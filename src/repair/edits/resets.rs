//! State that one round of a loop, such as one test, leaves to the next.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use super::constants::is_constant;
use crate::repair::candidate::EditKind::Reset;
use crate::repair::candidate::Splice;
use crate::repair::languages::Resetting;
use crate::repair::syntax::*;

const FILLING: [&str; 9] =
    ["push_back", "emplace_back", "push", "insert", "add", "put", "append", "offer", "emplace"];

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let is_round = is_loop(node) || is_function(node);
    let Some(body) = field(node, "body").filter(|body| is_round && is_block(*body)) else { return };
    let Some(&first) = parts(body).first() else { return };
    let is_called = |function: Node| {
        field(function, "declarator")
            .or(field(function, "name"))
            .is_some_and(|name| !source.of(name).starts_with("main"))
    };
    let has_inner_work = source.within(body).any(|part| is_loop(part) || call(part).is_some());
    let is_test = source.reads_input(node) && !ancestors(node).any(is_loop);
    if !(has_inner_work || is_test)
        || (is_function(node) && (!is_called(node) || source.language.syntax.binds_by_assignment))
    {
        return;
    }
    // What a test calls may leave state anywhere.
    let changed = changed_in(source, if is_test { source.root } else { body });
    let is_stale = |variable: &&Declared| {
        !contains(node, variable.node)
            && !variable.is_constant
            && changed.contains(&variable.node)
            && (variable.is_field || variable.node.end_byte() < node.start_byte())
    };
    let stale = source.visible(first).into_iter().filter(is_stale);
    let resets = Vec::from_iter(stale.filter_map(|variable| reset(source, variable)));
    let cost = if is_test { 3.0 } else { 4.0 };
    let mut insert = |cost, statements: &[String]| {
        let text = statements.join(&source.separator(first));
        let header = editor.include("string.h").filter(|_| text.contains("memset"));
        let splices: Vec<Splice> =
            header.into_iter().chain([source.before(first, &text)]).collect();
        editor.add(Reset, cost, splices);
    };
    for one in resets.chunks(1) {
        insert(cost, one);
    }
    if is_test && resets.len() > 1 {
        for pair in resets.iter().take(8).cloned().combinations(2) {
            insert(cost + 1.4, &pair);
        }
        insert(cost + 1.6, &resets);
    }
}

/// The names, where they are declared, of the variables that `node` assigns or adds to.
fn changed_in<'t>(source: &ParsedSource<'t>, node: Node<'t>) -> Vec<Node<'t>> {
    let target = |part: Node<'t>| match (assignment(part), call(part)) {
        (Some(assigned), _) => Some(assigned.left),
        (_, Some(called)) => called.object.filter(|_| FILLING.contains(&source.of(called.name))),
        _ => part.named_child(0).filter(|_| part.kind() == "update_expression"),
    };
    source
        .within(node)
        .filter_map(|part| Some(source.used(base_name(target(part)?)?)?.node))
        .collect()
}

/// A statement that gives a variable the value that it started with.
fn reset(source: &ParsedSource, variable: &Declared) -> Option<String> {
    let name = variable.name;
    let resetting = source.language.library.resetting;
    if resetting == Resetting::AssignAgain {
        let value = variable.value.filter(|value| !source.reads_input(*value))?;
        return Some(format!("{name} = {}", source.of(value)));
    }
    let RoughType::Collection(container, element) = &variable.value_type else {
        let value = match variable.value {
            Some(value)
                if is_constant(source, value) || matches!(value.kind(), "true" | "false") =>
            {
                source.of(value)
            }
            None if variable.value_type == RoughType::Bool => source.language.spelling.cleared_flag,
            None if variable.value_type.is_numeric() => "0",
            _ => return None,
        };
        return Some(format!("{name} = {value};"));
    };
    let is_plain = |found: &RoughType| *found <= RoughType::Real;
    let mut cell = &variable.value_type;
    while let RoughType::Collection(container, inner) = cell
        && container.is_empty()
    {
        cell = inner;
    }
    Some(match (container.as_str(), resetting) {
        ("", Resetting::NewArray) => format!(
            "{name} = {};",
            source.of(variable.value.filter(|value| value.kind() == "array_creation_expression")?)
        ),
        ("", Resetting::Memset) if is_plain(cell) => format!("memset({name}, 0, sizeof {name});"),
        ("", Resetting::Memset) if matches!(&**element, RoughType::Collection(inner, _) if inner == "vector") =>
        {
            format!("for (auto &row : {name}) row.clear();")
        }
        ("" | "String" | "array" | "bitset", _) => return None,
        ("queue" | "stack" | "priority_queue", _) => {
            format!("while (!{name}.empty()) {name}.pop();")
        }
        ("vector", _) if variable.value.is_some() && is_plain(element) => {
            format!("{name}.assign({name}.size(), 0);")
        }
        _ => format!("{name}.clear();"),
    })
}
