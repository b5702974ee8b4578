//! An array that is too small, and a limit on recursion that is too low.

use std::ops::Range;

use itertools::Itertools;
use tree_sitter::Node;

use super::constants::{is_constant, macro_value};
use super::{Editor, shifted};
use crate::repair::candidate::EditKind::Capacity;
use crate::repair::candidate::Splice;
use crate::repair::languages::RecursionLimit;
use crate::repair::syntax::*;

/// Factors by which a length grows, with their costs. Each comes with a margin.
const GROWTH: [(i128, f32); 6] = [(1, 3.6), (2, 3.8), (4, 4.1), (10, 4.0), (100, 4.6), (1000, 5.2)];
const MARGIN: i128 = 5;
/// Past this, no judge has the memory.
const LONGEST: i128 = 200_000_000;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    if is_length(source, node) {
        grow(editor, &[node], 0.0);
    } else if is_declaration(node) || node.kind() == "assignment" {
        let lengths = Vec::from_iter(source.within(node).filter(|part| is_length(source, *part)));
        if lengths.len() > 1 {
            grow(editor, &lengths, 0.1);
        }
    } else if let Some(limit) = &source.language.library.recursion_limit
        && source.called(node) == Some(limit.function)
    {
        for depth in call(node).into_iter().flat_map(|called| called.arguments) {
            editor.replace(Capacity, 3.0, depth, limit.depth);
        }
    }
}

pub(super) fn whole_source(editor: &mut Editor) {
    let source = editor.source;
    let lengths =
        Vec::from_iter(source.nodes.iter().copied().filter(|node| is_length(source, *node)));
    let written_alike = lengths.iter().copied().into_group_map_by(|length| source.of(*length));
    for (_, alike) in written_alike.into_iter().sorted_by_key(|(text, _)| *text) {
        grow(editor, &alike, 0.15);
    }
    let named = lengths
        .iter()
        .flat_map(|length| source.within(*length))
        .filter_map(|part| source.used(part));
    for value in named.unique_by(|variable| variable.node).filter_map(|variable| variable.value) {
        match macro_value(source, value) {
            Some(range) => grow_macro(editor, range),
            None if is_constant(source, value) => grow(editor, &[value], -0.3),
            None => {}
        }
    }
    if let Some(limit) = &source.language.library.recursion_limit
        && !source.text.contains(limit.function)
    {
        allow_recursion(editor, limit);
    }
}

/// Whether it says how many elements an array has.
pub(super) fn is_length(source: &ParsedSource, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let outer = parent.parent();
    let is_first = node.prev_named_sibling().is_none();
    match parent.kind() {
        "array_declarator" => field(parent, "size") == Some(node),
        "dimensions_expr" => true,
        "binary_operator" => binary(parent).is_some_and(|product| {
            product.left.kind() == "list" && product.right == node && product.operator.kind() == "*"
        }),
        "parameter_list" => is_first && is_misread_argument(node),
        "argument_list" if is_first && source.is_numeric(node) => outer.is_some_and(|outer| {
            let is_in_comprehension = outer.parent().is_some_and(|clause| {
                clause.kind() == "for_in_clause"
                    && field(clause, "left").is_some_and(|counter| source.of(counter) == "_")
            });
            outer.kind() == "init_declarator"
                || is_in_comprehension
                || matches!(
                    source.called(outer),
                    Some("vector" | "resize" | "assign" | "malloc" | "calloc")
                )
        }),
        _ => false,
    }
}

/// Grows all of these lengths alike.
fn grow(editor: &mut Editor, lengths: &[Node], extra: f32) {
    let source = editor.source;
    // Several lengths may be those of one table, whose size is their product.
    for (factor, cost) in
        GROWTH.into_iter().filter(|(factor, _)| *factor <= 10 || lengths.len() == 1)
    {
        let grown = |length: &Node| {
            let text = match integer_value(source.of(*length)) {
                Some(value) => grown(value, factor)?.to_string(),
                None if factor > 10 => return None,
                None => {
                    let is_fixed = is_constant(source, *length)
                        || source.used(*length).is_some_and(|variable| variable.is_constant);
                    let is_name = is_misread_argument(*length);
                    let text = match factor {
                        1 if is_name => format!("{} + 1", source.of(*length)),
                        1 => {
                            shifted(source, unbracketed(*length), if is_fixed { MARGIN } else { 1 })
                        }
                        _ if is_name => format!("{factor} * {}", source.of(*length)),
                        _ => format!("{factor} * {}", source.bracketed(*length)),
                    };
                    let is_factor =
                        length.parent().is_some_and(|parent| parent.kind() == "binary_operator");
                    if is_factor { format!("({text})") } else { text }
                }
            };
            Some(Splice::new(length.byte_range(), text))
        };
        if let Some(splices) = lengths.iter().map(grown).collect() {
            editor.add(Capacity, cost + extra, splices);
        }
    }
}

fn grow_macro(editor: &mut Editor, range: Range<usize>) {
    let text = &editor.source.text[range.clone()];
    for (factor, cost) in GROWTH {
        let new = match integer_value(text) {
            Some(value) => grown(value, factor).map(|length| length.to_string()),
            None if factor == 1 => Some(format!("({text} + {MARGIN})")),
            None => Some(format!("({factor} * ({text}))")),
        };
        editor.add(
            Capacity,
            cost - 0.3,
            Vec::from_iter(new.map(|text| Splice::new(range.clone(), text))),
        );
    }
}

fn grown(length: i128, factor: i128) -> Option<i128> {
    Some(length * factor + MARGIN).filter(|grown| *grown <= LONGEST)
}

fn allow_recursion(editor: &mut Editor, limit: &RecursionLimit) -> Option<()> {
    let source = editor.source;
    let calls_itself = |function: Node| {
        let name = field(function, "name").map(|name| source.of(name));
        source.within(function).any(|inner| source.called(inner) == name)
    };
    source.nodes.iter().find(|node| is_function(**node) && calls_itself(**node))?;
    let statements = parts(source.root);
    let first = *statements.iter().find(|statement| !statement.kind().contains("import"))?;
    let RecursionLimit { module, function, depth } = limit;
    let import = format!("import {module}");
    let imports = statements.iter().any(|statement| {
        statement.end_byte() < first.start_byte() && source.of(*statement) == import
    });
    let import = if imports { String::new() } else { import + "\n" };
    let text = format!("{import}{module}.{function}({depth})");
    editor.add(Capacity, 3.0, vec![source.before(first, &text)]);
    Some(())
}
