//! A wrong operator, one too many, or brackets in the wrong place.

use tree_sitter::Node;

use super::Editor;
use super::flows::stays_wide;
use crate::repair::candidate::EditKind::{Bound, Operator};
use crate::repair::candidate::Splice;
use crate::repair::syntax::*;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    if node.kind() == "comparison_operator" {
        for sign in fields(node, "operators") {
            other_signs(editor, sign, true);
        }
    } else if let Some(infix) = binary(node) {
        let are_numbers = source.is_numeric(infix.left) && source.is_numeric(infix.right);
        other_signs(editor, infix.operator, are_numbers || source.is_python());
        if are_numbers || is_logical(infix.operator.kind()) {
            operands(editor, node, infix);
        }
        regroup(editor, infix);
    } else if let Some(infix) = assignment(node) {
        assigned(editor, node, infix);
    } else if let Some(("!" | "not" | "-" | "~", operand)) = unary(node) {
        editor.replace(Operator, 2.0, node, source.of(operand));
    } else if node.kind() == "update_expression" {
        stepped(editor, node);
    }
    let is_tested =
        |parent: Node| condition(parent) == Some(node) || sign_of(parent).is_some_and(is_logical);
    let is_tested = ancestors(node).find(|it| !is_bracket(*it)).is_some_and(is_tested);
    if is_tested && is_term(node) && !is_bracket(node) {
        let negated = format!("{}{}", editor.spelled("!", "!", "not "), source.of(node));
        editor.replace(Operator, 2.5, node, negated);
    }
}

fn is_bracket(node: Node) -> bool {
    matches!(node.kind(), "parenthesized_expression" | "condition_clause")
}

/// Each replacement for a sign, the likeliest first.
fn other_signs(editor: &mut Editor, operator: Node, are_numbers: bool) {
    let is_python = editor.source.is_python();
    let others: &[&str] = match (operator.kind(), are_numbers) {
        ("<", _) => &["<=", ">", ">=", "==", "!="],
        ("<=", _) => &["<", ">=", ">", "==", "!="],
        (">", _) => &[">=", "<", "<=", "==", "!="],
        (">=", _) => &[">", "<=", "<", "==", "!="],
        ("==", true) => &["!=", "<=", ">=", "<", ">"],
        ("!=", true) => &["==", "<", ">", "<=", ">="],
        ("==", _) => &["!="],
        ("!=" | "is", _) => &["=="],
        ("&&", _) => &["||"],
        ("||", _) => &["&&"],
        ("and", _) => &["or"],
        ("or", _) => &["and"],
        ("in", _) => &["not in"],
        ("not in", _) => &["in"],
        ("+", true) => &["-", "*"],
        ("-", true) => &["+", "%", "*"],
        ("*", true) => &["+", "/", "-"],
        ("/", true) if is_python => &["//", "%", "*"],
        ("/", true) => &["%", "*"],
        ("//", true) => &["/", "%", "*"],
        ("%", true) if is_python => &["//"],
        ("%", true) => &["/"],
        ("**", true) => &["*"],
        ("&", true) => &["|", "^"],
        ("|", true) => &["&", "^"],
        ("^", true) if is_python => &["**", "|", "&"],
        ("^", true) => &["|", "&"],
        ("<<", true) => &[">>"],
        (">>", true) => &["<<"],
        _ => &[],
    };
    let is_order = matches!(operator.kind(), "<" | "<=" | ">" | ">=");
    for (rank, other) in others.iter().enumerate() {
        let (kind, cost) = match rank {
            0 if is_order => (Bound, 1.0),
            _ => (Operator, 1.6 + 0.4 * rank as f32),
        };
        editor.replace(kind, cost, operator, *other);
    }
}

fn operands(editor: &mut Editor, node: Node, Infix { left, operator, right }: Infix) {
    let (source, sign) = (editor.source, operator.kind());
    if is_comparison(sign) {
        return;
    }
    let is_offset = matches!(sign, "+" | "-") && source.of(right) == "1";
    let (kind, cost) = if is_offset { (Bound, 1.5) } else { (Operator, 3.2) };
    if source.can_stand_for(node, left) {
        editor.replace(kind, cost, node, source.of(left));
    }
    if !(is_number(left) && is_number(right)) && source.can_stand_for(node, right) {
        editor.replace(Operator, 3.4, node, source.of(right));
    }
    let (a, b) = (source.of(left), source.of(right));
    if matches!(sign, "-" | "/" | "//" | "%") || is_logical(sign) {
        editor.swap(Operator, 3.0, left, right);
    }
    if sign == "-" && !is_number(right) {
        let abs = if source.language == EditedLanguage::C { "llabs" } else { "abs" };
        let abs = editor.spelled(abs, "Math.abs", abs);
        let whole = node.parent().filter(|it| is_bracket(*it)).unwrap_or(node);
        let mut splices = vec![Splice::new(whole.byte_range(), format!("{abs}({a} - {b})"))];
        splices.extend(editor.include("stdlib.h").filter(|_| !source.is_cpp()));
        editor.add(Operator, 3.3, splices);
    }
    if matches!(sign, "/" | "//") {
        let rest = integer_value(b).map_or(format!("{b} - 1"), |it| (it - 1).to_string());
        editor.replace(Operator, 3.0, left, format!("({a} + {rest})"));
        if !source.is_python()
            && stays_wide(source, node)
            && (!source.is_java() || source.text.contains("double"))
            && !source.needs_exact_type(node)
            && !ancestors(node).any(|it| sign_of(it) == Some("%") || subscript(it).is_some())
        {
            editor.replace(Operator, 3.2, left, format!("1.0 * {a}"));
        }
    }
    // A division before a product loses its remainder, and one after it may overflow.
    if let Some(inner) = binary(left)
        && matches!((inner.operator.kind(), sign), ("/" | "//", "*") | ("*", "/" | "//"))
    {
        let [first, second] = [inner.left, inner.right].map(|it| source.of(it));
        let text = format!("{first} {sign} {b} {} {second}", inner.operator.kind());
        editor.replace(Operator, 3.0, node, text);
    }
}

/// `a + b % m` becomes `(a + b) % m`, and `a && b || c` becomes `a && (b || c)`.
fn regroup(editor: &mut Editor, Infix { left, operator, right }: Infix) {
    let (source, sign) = (editor.source, operator.kind());
    let can_regroup = |inner: &Infix| {
        let other = inner.operator.kind();
        let is_bitwise = matches!(sign, "&" | "|" | "^") && is_comparison(other);
        let are_numbers = || [left, right].iter().all(|it| source.is_numeric(*it));
        match is_logical(sign) || is_logical(other) {
            true => is_logical(sign) && is_logical(other) && sign != other,
            false => {
                is_bitwise || (!is_comparison(sign) && are_numbers() && (sign, other) != ("+", "+"))
            }
        }
    };
    let mut bracket = |from: Node, to: Node| {
        let range = from.start_byte()..to.end_byte();
        let text = format!("({})", &source.text[range.clone()]);
        editor.add(Operator, 2.8, vec![Splice::new(range, text)]);
    };
    if let Some(inner) = binary(right).filter(can_regroup) {
        bracket(left, inner.left);
    }
    if let Some(inner) = binary(left).filter(can_regroup) {
        bracket(inner.right, right);
    }
}

fn assigned(editor: &mut Editor, node: Node, Infix { left, operator, right }: Infix) {
    let (source, sign) = (editor.source, operator.kind());
    let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
    if sign == "=" && !is_statement && !source.is_python() {
        let is_tested = ancestors(node).filter_map(condition).any(|it| contains(it, node));
        if is_tested {
            editor.replace(Operator, 1.2, operator, "==");
        }
    }
    if !source.is_numeric(left)
        || (source.is_java() && !source.is_numeric(right))
        || left.kind().contains("pattern")
    {
        return;
    }
    let others: &[&str] = match sign {
        "=" if is_statement => &["+=", "-="],
        "+=" => &["=", "-=", "*="],
        "-=" => &["+=", "="],
        "*=" => &["+=", "="],
        "/=" if source.is_python() => &["//=", "%="],
        "/=" | "//=" => &["%=", "*="],
        "%=" => &[editor.spelled("/=", "/=", "//=")],
        "|=" | "&=" | "^=" => &["|=", "&=", "^=", "="],
        "<<=" => &[">>="],
        ">>=" => &["<<="],
        _ => &[],
    };
    for (rank, other) in others.iter().enumerate() {
        editor.replace(Operator, 2.0 + 0.4 * rank as f32, operator, *other);
    }
    let has_header = ["bits/stdc++", "<algorithm>", "<iostream>", "<vector>"]
        .iter()
        .any(|it| source.text.contains(it));
    let has_library = !source.is_c_or_cpp()
        || (source.is_cpp() && (has_header || !source.text.contains("#include")));
    let is_same_type = !source.is_cpp() || source.type_of(left) == source.type_of(right);
    let has_library = has_library && (source.is_python() || source.is_numeric(right));
    if sign == "=" && is_statement && has_library && is_same_type && !is_number(right) {
        for name in ["max", "min"] {
            let name = format!("{}{}", editor.spelled("", "Math.", ""), editor.standard(name));
            let text = format!("{name}({}, {})", source.of(left), source.of(right));
            editor.replace(Operator, 3.2, right, text);
        }
    }
}

fn stepped(editor: &mut Editor, node: Node) {
    let mut signs = (0..2).filter_map(|at| node.child(at)).filter(|it| !it.is_named());
    let (Some(sign), Some(operand)) = (signs.next(), node.named_child(0)) else { return };
    editor.replace(Operator, 2.0, sign, if sign.kind() == "++" { "--" } else { "++" });
    if node
        .parent()
        .is_some_and(|it| !it.kind().ends_with("_statement") || it.kind() == "return_statement")
    {
        editor.swap(Operator, 2.2, sign, operand);
    }
}
