//! A wrong operator, one too many, or brackets in the wrong place.

use tree_sitter::Node;

use super::Editor;
use super::flows::stays_wide;
use crate::repair::candidate::EditKind::{Bound, Operator};
use crate::repair::candidate::Splice;
use crate::repair::languages::{Availability, Library, Words};
use crate::repair::syntax::*;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    if node.kind() == "comparison_operator" {
        for sign in fields(node, "operators") {
            other_signs(editor, sign, true);
        }
    } else if let Some(infix) = binary(node) {
        let are_numbers = source.is_numeric(infix.left) && source.is_numeric(infix.right);
        other_signs(editor, infix.operator, are_numbers || !source.language.types.are_static);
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
    let is_tested = ancestors(node).find(|outer| !is_bracket(*outer)).is_some_and(is_tested);
    if is_tested && is_term(node) && !is_bracket(node) {
        let negated = format!("{}{}", source.language.spelling.not, source.of(node));
        editor.replace(Operator, 2.5, node, negated);
    }
}

fn is_bracket(node: Node) -> bool {
    matches!(node.kind(), "parenthesized_expression" | "condition_clause")
}

/// Each replacement for a sign, the likeliest first.
fn other_signs(editor: &mut Editor, operator: Node, are_numbers: bool) {
    let usual: Words = match (operator.kind(), are_numbers) {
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
        ("/", true) => &["%", "*"],
        ("//", true) => &["/", "%", "*"],
        ("%", true) => &["/"],
        ("**", true) => &["*"],
        ("&", true) => &["|", "^"],
        ("|", true) => &["&", "^"],
        ("^", true) => &["|", "&"],
        ("<<", true) => &[">>"],
        (">>", true) => &["<<"],
        _ => &[],
    };
    let others = own_slips(editor.source, operator.kind()).unwrap_or(usual);
    let is_order = matches!(operator.kind(), "<" | "<=" | ">" | ">=");
    for (rank, other) in others.iter().enumerate() {
        let (kind, cost) = match rank {
            0 if is_order => (Bound, 1.0),
            _ => (Operator, 1.6 + 0.4 * rank as f32),
        };
        editor.replace(kind, cost, operator, *other);
    }
}

/// The replacements for a sign, where its language has others than the usual ones.
fn own_slips(source: &ParsedSource, sign: &str) -> Option<Words> {
    let mut slips = source.language.spelling.operator_slips.iter();
    slips.find(|(written, _)| *written == sign).map(|(_, others)| *others)
}

fn operands(editor: &mut Editor, node: Node, Infix { left, operator, right }: Infix) {
    let source = editor.source;
    let sign = operator.kind();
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
    let a = source.of(left);
    let b = source.of(right);
    if matches!(sign, "-" | "/" | "//" | "%") || is_logical(sign) {
        editor.swap(Operator, 3.0, left, right);
    }
    if sign == "-" && !is_number(right) {
        let Library { abs, abs_header, .. } = source.language.library;
        let whole = node.parent().filter(|parent| is_bracket(*parent)).unwrap_or(node);
        let mut splices = vec![Splice::new(whole.byte_range(), format!("{abs}({a} - {b})"))];
        splices.extend(abs_header.and_then(|header| editor.include(header)));
        editor.add(Operator, 3.3, splices);
    }
    if matches!(sign, "/" | "//") {
        let rest = integer_value(b).map_or(format!("{b} - 1"), |divisor| (divisor - 1).to_string());
        editor.replace(Operator, 3.0, left, format!("({a} + {rest})"));
        if source.language.types.division_truncates
            && stays_wide(source, node)
            && (!source.language.types.are_strict || source.text.contains("double"))
            && !source.needs_exact_type(node)
            && !ancestors(node)
                .any(|outer| sign_of(outer) == Some("%") || subscript(outer).is_some())
        {
            editor.replace(Operator, 3.2, left, format!("1.0 * {a}"));
        }
    }
    // A division before a product loses its remainder, and one after it may overflow.
    if let Some(inner) = binary(left)
        && matches!((inner.operator.kind(), sign), ("/" | "//", "*") | ("*", "/" | "//"))
    {
        let [first, second] = [inner.left, inner.right].map(|operand| source.of(operand));
        let text = format!("{first} {sign} {b} {} {second}", inner.operator.kind());
        editor.replace(Operator, 3.0, node, text);
    }
}

/// `a + b % m` becomes `(a + b) % m`, and `a && b || c` becomes `a && (b || c)`.
fn regroup(editor: &mut Editor, Infix { left, operator, right }: Infix) {
    let source = editor.source;
    let sign = operator.kind();
    let can_regroup = |inner: &Infix| {
        let other = inner.operator.kind();
        let is_bitwise = matches!(sign, "&" | "|" | "^") && is_comparison(other);
        let are_numbers = || [left, right].iter().all(|operand| source.is_numeric(*operand));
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
    let source = editor.source;
    let sign = operator.kind();
    let is_statement = node.parent().is_some_and(|parent| parent.kind() == "expression_statement");
    if sign == "=" && !is_statement && source.language.syntax.assignment_is_expression {
        let is_tested = ancestors(node).filter_map(condition).any(|tested| contains(tested, node));
        if is_tested {
            editor.replace(Operator, 1.2, operator, "==");
        }
    }
    if !source.is_numeric(left)
        || (source.language.types.are_strict && !source.is_numeric(right))
        || left.kind().contains("pattern")
    {
        return;
    }
    let usual: Words = match sign {
        "=" if is_statement => &["+=", "-="],
        "+=" => &["=", "-=", "*="],
        "-=" => &["+=", "="],
        "*=" => &["+=", "="],
        "/=" | "//=" => &["%=", "*="],
        "%=" => &["/="],
        "|=" | "&=" | "^=" => &["|=", "&=", "^=", "="],
        "<<=" => &[">>="],
        ">>=" => &["<<="],
        _ => &[],
    };
    for (rank, other) in own_slips(source, sign).unwrap_or(usual).iter().enumerate() {
        editor.replace(Operator, 2.0 + 0.4 * rank as f32, operator, *other);
    }
    if sign == "=" && is_statement && !is_number(right) {
        keep_extreme(editor, left, right);
    }
}

/// `best = max(best, value)` for `best = value`.
fn keep_extreme(editor: &mut Editor, target: Node, value: Node) {
    let source = editor.source;
    let library = &source.language.library;
    let is_available = match library.max_and_min {
        Availability::Never => false,
        Availability::Always => true,
        Availability::WithHeader(headers) => {
            headers.iter().any(|header| source.text.contains(header))
                || !source.text.contains("#include")
        }
    };
    if !is_available || (source.language.types.are_static && !source.is_numeric(value)) {
        return;
    }
    for name in ["max", "min"] {
        if !library.same_type_functions.contains(&name)
            || source.type_of(target) == source.type_of(value)
        {
            let function = [library.math_prefix, editor.namespace(), name].concat();
            let text = format!("{function}({}, {})", source.of(target), source.of(value));
            editor.replace(Operator, 3.2, value, text);
        }
    }
}

fn stepped(editor: &mut Editor, node: Node) {
    let mut signs = (0..2).filter_map(|at| node.child(at)).filter(|child| !child.is_named());
    let (Some(sign), Some(operand)) = (signs.next(), node.named_child(0)) else { return };
    editor.replace(Operator, 2.0, sign, if sign.kind() == "++" { "--" } else { "++" });
    if node.parent().is_some_and(|parent| {
        !parent.kind().ends_with("_statement") || parent.kind() == "return_statement"
    }) {
        editor.swap(Operator, 2.2, sign, operand);
    }
}
