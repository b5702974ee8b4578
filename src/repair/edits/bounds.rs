//! A value that is off by one, and a loop that runs the wrong way.

use tree_sitter::Node;

use super::{Editor, shifted};
use crate::repair::candidate::EditKind::Bound;
use crate::repair::candidate::Splice;
use crate::repair::syntax::*;

pub(super) fn at(editor: &mut Editor, node: Node) {
    off_by_one(editor, node);
    if editor.source.called(node) == Some("range") {
        reverse_range(editor, node);
        shift_range(editor, node);
    } else if node.kind() == "for_statement" {
        reverse_loop(editor, node);
        shift_loop(editor, node);
        swap_loops(editor, node);
    }
}

fn off_by_one(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let parent = node.parent()?;
    if is_number(node) || !binds_like_a_sum(node) {
        return None;
    }
    let around = parent.parent().filter(|_| parent.kind().ends_with("argument_list"));
    let called = around.and_then(|outer| source.called(outer));
    let library = &source.language.library;
    let is_iterator =
        source.called(node).is_some_and(|name| library.iterator_functions.contains(&name));
    let is_pointer = source.language.types.arrays_are_pointers
        && called.is_some()
        && matches!(source.type_of(node), RoughType::Collection(name, _) if name.is_empty());
    let is_written = called.is_some_and(|name| library.writing_functions.contains(&name));
    if is_written || !(source.is_numeric(node) || is_iterator || is_pointer) {
        return None;
    }
    let is_value = field(parent, "value") == Some(node) && subscript(parent).is_none();
    let is_assigned = assignment(parent).is_some_and(|infix| infix.right == node);
    // `i <= n + 1` reads better than `i - 1 <= n`.
    let compared = if node.next_named_sibling().is_some() { 2.6 } else { 2.3 };
    let is_joined_to_text = sign_of(parent) == Some("+") && source.within(parent).any(is_string);
    let cost = match (parent.kind(), sign_of(parent)) {
        _ if called == Some("range") => 1.4,
        ("comparison_operator", _) => compared,
        (_, Some(sign)) if is_comparison(sign) => compared,
        _ if subscript(around.unwrap_or(parent)).is_some_and(|(_, index)| index == node) => 2.0,
        ("slice", _) => 1.8,
        _ if is_value || is_assigned => {
            let in_header = ancestors(parent).take(2).any(|outer| outer.kind() == "for_statement");
            if in_header && source.language.syntax.has_counting_for { 1.8 } else { 2.6 }
        }
        ("argument_list" | "return_statement" | "expression_list" | "tuple", _) => 2.6,
        ("interpolation" | "list" | "list_comprehension" | "generator_expression", _) => 2.9,
        ("conditional_expression" | "ternary_expression" | "initializer_list", _) => 3.0,
        (_, Some("<<")) if field(parent, "right") == Some(node) => 2.8,
        (_, Some(sign)) if is_joined_to_text || matches!(sign, "*" | "/" | "//" | "%" | "**") => {
            for step in [1, -1] {
                let text = format!("({})", shifted(source, unbracketed(node), step));
                editor.replace(Bound, 3.0, node, text);
            }
            return None;
        }
        _ => return None,
    };
    for step in [1, -1] {
        editor.replace(Bound, cost, node, shifted(source, node, step));
    }
    Some(())
}

fn reverse_range(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let moved = |bound: Node, step| shifted(source, bound, step);
    let arguments = match call(node)?.arguments[..] {
        [end] => format!("{}, -1, -1", moved(end, -1)),
        [start, end] => format!("{}, {}, -1", moved(end, -1), moved(start, -1)),
        [start, end, step] if source.of(step) == "-1" => {
            format!("{}, {}", moved(end, 1), moved(start, 1))
        }
        _ => return None,
    };
    editor.replace(Bound, 2.6, node, format!("range({arguments})"));
    Some(())
}

/// `range(1, n + 1)` for `range(n)`, and back.
fn shift_range(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    for step in [1, -1] {
        let (start, end) = match call(node)?.arguments[..] {
            [end] if step == 1 => ("1".to_owned(), end),
            [start, end] => (shifted(source, start, step), end),
            _ => continue,
        };
        editor.replace(Bound, 2.0, node, format!("range({start}, {})", shifted(source, end, step)));
    }
    Some(())
}

fn first_value(counting_loop: Node) -> Option<Node> {
    let start = field(counting_loop, "initializer").or_else(|| field(counting_loop, "init"))?;
    match assignment(start) {
        Some(assigned) => Some(assigned.right),
        None => field(field(start, "declarator")?, "value"),
    }
}

/// `i = 1; i <= n` for `i = 0; i < n`, and back.
fn shift_loop(editor: &mut Editor, node: Node) -> Option<()> {
    let (first, operator) = (first_value(node)?, binary(condition(node)?)?.operator);
    let (step, sign) = match operator.kind() {
        "<" => (1, "<="),
        "<=" => (-1, "<"),
        ">" => (-1, ">="),
        ">=" => (1, ">"),
        _ => return None,
    };
    let start = Splice::new(first.byte_range(), shifted(editor.source, first, step));
    editor.add(Bound, 2.0, vec![start, Splice::new(operator.byte_range(), sign)]);
    Some(())
}

/// The same values of the counter, in the other order.
fn reverse_loop(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let first = first_value(node)?;
    let Infix { operator, right: limit, .. } = binary(condition(node)?)?;
    let (step, sign) = match operator.kind() {
        "<" => (-1, ">="),
        "<=" => (0, ">="),
        ">" => (1, "<="),
        ">=" => (0, "<="),
        _ => return None,
    };
    let update = field(node, "update").filter(|update| update.kind() == "update_expression")?;
    let (old, new) = if sign == ">=" { ("++", "--") } else { ("--", "++") };
    let splices = vec![
        Splice::new(first.byte_range(), shifted(source, limit, step)),
        Splice::new(
            operator.start_byte()..limit.end_byte(),
            format!("{sign} {}", source.of(first)),
        ),
        Splice::new(update.byte_range(), source.of(update).replace(old, new)),
    ];
    editor.add(Bound, 2.6, splices);
    Some(())
}

/// Exchanges the header of a loop with that of each loop nested directly in it.
fn swap_loops(editor: &mut Editor, outer: Node) -> Option<()> {
    let source = editor.source;
    let header = |node: Node| {
        let text = &source.text[node.start_byte()..field(node, "body")?.start_byte()];
        Some(node.start_byte()..node.start_byte() + text.trim_end().len())
    };
    let mut inner = outer;
    let own = header(outer)?;
    let mut headers = vec![own];
    loop {
        let body = field(inner, "body")?;
        let [only] = (if is_block(body) { parts(body) } else { vec![body] })[..] else { break };
        inner = Some(only).filter(|only| only.kind() == "for_statement")?;
        headers.push(header(inner)?);
        let uses_outer = |name| {
            source.used(name).is_some_and(|variable| {
                contains(outer, variable.node) && !contains(inner, variable.node)
            })
        };
        let end = field(inner, "body")?.start_byte();
        if source.within(inner).take_while(|part| part.start_byte() < end).any(uses_outer) {
            break;
        }
        // The innermost header moves to the top, and the others down by one.
        let texts =
            headers.iter().cycle().skip(headers.len() - 1).map(|range| &source.text[range.clone()]);
        let splices = headers.iter().zip(texts).map(|(at, text)| Splice::new(at.clone(), text));
        editor.add(Bound, 3.2, splices.collect());
    }
    Some(())
}
