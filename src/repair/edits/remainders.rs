//! A remainder that is missing, or that can come out negative.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use super::printing::is_printed;
use crate::repair::candidate::EditKind::Remainder;
use crate::repair::candidate::Splice;
use crate::repair::syntax::*;

/// For a source that names no modulus at all.
const USUAL_MODULI: [&str; 3] = ["1000000007", "998244353", "100003"];
const LEAST_MODULUS: i128 = 1000;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let (source, suspicion) = (editor.source, editor.suspicion);
    if let Some(Infix { left, operator, right }) =
        binary(node).filter(|infix| infix.operator.kind() == "%")
    {
        if source.language.types.remainder_can_be_negative {
            let value = source.of(left);
            let modulus = source.of(right);
            let has_minus = value.contains('-') || is_term(left);
            let text = format!("({value} {} {modulus} + {modulus}) % {modulus}", operator.kind());
            editor.replace(Remainder, if has_minus { 2.2 } else { 3.8 }, node, text);
        }
        return;
    }
    let Some(parent) =
        node.parent().filter(|_| is_whole_number(source, node) && !source.needs_exact_type(node))
    else {
        return;
    };
    let assigned = assignment(parent).filter(|infix| infix.right == node);
    let is_sum = sign_of(unbracketed(node)).is_some_and(is_arithmetic);
    let is_stored =
        assigned.is_some() || (field(parent, "value") == Some(node) && subscript(parent).is_none());
    let is_compound = assigned.filter(|infix| matches!(infix.operator.kind(), "+=" | "-=" | "*="));
    let cost = match () {
        () if is_compound.is_some() || (is_stored && is_sum) => 2.2,
        () if is_printed(source, node) || parent.kind() == "return_statement" => 2.5,
        () if sign_of(node) == Some("*") || (is_sum && parent.kind().contains("condition")) => 2.8,
        () if is_sum && parent.kind() == "ternary_expression" => 2.8,
        () if is_stored
            || (is_sum && subscript(parent).is_some())
            || is_sum && parent.kind().ends_with("argument_list") =>
        {
            3.6
        }
        () => return,
    };
    // A wide modulus makes the value wide, which a strict language would not store or index by.
    let is_narrow = source.language.types.are_strict && source.type_of(node) == RoughType::Int;
    for (modulus, extra) in moduli(source, node, suspicion.modulus.as_deref()) {
        if is_narrow
            && source
                .lookup(modulus, node)
                .is_some_and(|variable| variable.value_type == RoughType::Long)
        {
            continue;
        }
        let splice = match is_compound {
            Some(Infix { left, operator, right }) => {
                let target = source.of(left);
                let sign = &operator.kind()[..1];
                let operand = if sign == "+" && binds_like_a_sum(right) {
                    source.of(right).into()
                } else {
                    source.bracketed(right)
                };
                let lift = if sign == "-" { format!(" + {modulus}") } else { String::new() };
                let text = format!("{target} = ({target} {sign} {operand}{lift}) % {modulus}");
                Splice::new(parent.byte_range(), text)
            }
            None if sign_of(node) == Some("*") => {
                Splice::new(node.byte_range(), format!("{} % {modulus}", source.of(node)))
            }
            None => {
                Splice::new(node.byte_range(), format!("{} % {modulus}", source.bracketed(node)))
            }
        };
        editor.add(Remainder, cost + extra, vec![splice]);
    }
}

fn is_whole_number(source: &ParsedSource, node: Node) -> bool {
    let is_expression = binds_like_a_sum(node) && !super::constants::is_constant(source, node);
    is_expression
        && (source.type_of(node).is_integer()
            || (!source.language.types.are_static && source.is_numeric(node)))
}

/// What could be the modulus at `place`, with what each adds to the cost.
fn moduli<'t>(
    source: &ParsedSource<'t>,
    place: Node,
    known: Option<&'t str>,
) -> Vec<(&'t str, f32)> {
    let divisors =
        source.nodes.iter().filter_map(|node| binary(*node).or_else(|| assignment(*node)));
    let divisors = divisors
        .filter(|infix| infix.operator.kind().starts_with('%'))
        .map(|infix| source.of(infix.right));
    let divisors = Vec::from_iter(divisors);
    let is_modulus = |variable: &&Declared| {
        let value = variable.value.map_or("", |value| source.of(value));
        let is_usual =
            USUAL_MODULI.contains(&value) || (value.contains('+') && value.ends_with('7'));
        variable.value_type.is_integer()
            && (divisors.contains(&variable.name)
                || variable.name.to_lowercase().contains("mod")
                || is_usual)
    };
    let named = source.visible(place).into_iter().filter(is_modulus).map(|variable| variable.name);
    let written =
        divisors.iter().copied().filter(|divisor| integer_value(divisor) >= Some(LEAST_MODULUS));
    let own = Vec::from_iter(named.chain(written).unique().take(3).map(|modulus| (modulus, 0.0)));
    match known {
        Some(known) if own.is_empty() => vec![(known, 0.0)],
        None if own.is_empty() => USUAL_MODULI.map(|modulus| (modulus, 2.5)).into(),
        _ => own,
    }
}
