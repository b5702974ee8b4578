//! A wrong number, letter or word, and a wrong or missing initial value.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use crate::repair::candidate::EditKind::{Constant, Format, InitialValue};
use crate::repair::candidate::Splice;
use crate::repair::syntax::*;
use crate::task::relations::USUAL_MODULI;

/// The cost of a modulus that is a digit or two from what is written.
const MISTYPED: f32 = 1.2;
const LEAST_MISTYPED_DIGITS: usize = 9;
/// How many of the source's other literals are tried in the place of one.
const MOST_BORROWED: usize = 6;
const LIMIT_NAMES: [&str; 6] =
    ["INT_MAX", "INT_MIN", "LLONG_MAX", "LLONG_MIN", "MAX_VALUE", "MIN_VALUE"];

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let text = editor.source.of(node);
    let is_negated = node.parent().and_then(unary).is_some_and(|(sign, _)| sign == "-");
    if (is_number(node) && !is_negated)
        || unary(node).is_some_and(|(sign, operand)| sign == "-" && is_number(operand))
    {
        number(editor, node);
    } else if node.kind() == "preproc_arg" {
        macro_body(editor, node);
    } else if node.kind() == "true" {
        editor.replace(Constant, 1.8, node, source.language.spelling.falsehood);
    } else if node.kind() == "false" {
        editor.replace(Constant, 1.8, node, source.language.spelling.truth);
    } else if is_string(node) || is_character(node) {
        quoted(editor, node, text);
    } else if is_declaration(node)
        && source.language.syntax.locals_start_undefined
        && ancestors(node).any(is_function)
    {
        missing_initialiser(editor, node);
    }
    if is_constant(source, node) && !node.parent().is_some_and(|parent| is_constant(source, parent))
    {
        if let Some(target) = initialised(source, node) {
            initial_value(editor, node, &target);
        }
        other_moduli(editor, node);
    }
}

/// A mistyped modulus is known by its digits, even where only a library divides by it.
fn other_moduli(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let text = source.of(node);
    let is_copy = |other: &&Node| source.of(**other) == text && other.kind() == node.kind();
    let copies = source.nodes.iter().filter(is_copy).collect_vec();
    let known = editor.suspicion.modulus.as_ref().and_then(|modulus| modulus.parse().ok());
    for modulus in known.into_iter().chain(USUAL_MODULI) {
        let cost = modulus_cost(text, modulus);
        if is_modulus(source, node) || (cost == MISTYPED && text.len() >= LEAST_MISTYPED_DIGITS) {
            editor.replace(Constant, cost, node, modulus.to_string());
            let all = copies.iter().map(|copy| Splice::new(copy.byte_range(), modulus.to_string()));
            editor.add(Constant, cost, all.collect());
        }
    }
}

/// Whether it is made of literals alone, as `1e9 + 7` is.
pub(super) fn is_constant(source: &ParsedSource, node: Node) -> bool {
    let is_operation = binary(node).is_some() || unary(node).is_some() || unbracketed(node) != node;
    let name = member(node).map_or(node, |(_, name)| name);
    is_number(node)
        || LIMIT_NAMES.contains(&source.of(name))
        || (is_operation && parts(node).into_iter().all(|part| is_constant(source, part)))
}

fn is_modulus(source: &ParsedSource, node: Node) -> bool {
    let is_divisor = |operand: Node| {
        let infix =
            operand.parent().and_then(|parent| binary(parent).or_else(|| assignment(parent)));
        infix.is_some_and(|infix| infix.right == operand && infix.operator.kind().starts_with('%'))
    };
    let named = source.variables.iter().find(|variable| variable.value == Some(node));
    let is_named =
        |name| source.nodes.iter().any(|usage| source.of(*usage) == name && is_divisor(*usage));
    source.of(node).len() > 3
        && (is_divisor(node) || named.is_some_and(|variable| is_named(variable.name)))
}

fn modulus_cost(written: &str, modulus: i128) -> f32 {
    if strsim::levenshtein(written, &modulus.to_string()) <= 2 { MISTYPED } else { 2.4 }
}

fn number(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let text = editor.source.of(node);
    if source.type_of(node) == RoughType::Real && !text.contains(['e', 'E']) {
        return None;
    }
    let value = integer_value(text)?;
    let suffix = &text[text.trim_end_matches(['l', 'L', 'u', 'U']).len()..];
    if let Some((digits, power)) = text.split_once('e').filter(|_| !text.contains('x')) {
        let power = power.parse::<i8>().ok().map(i32::from)?;
        for other in [power + 1, power - 1] {
            editor.replace(Constant, 2.6, node, format!("{digits}e{other}"));
        }
        return None;
    }
    let mut others = vec![(value + 1, 1.7), (value - 1, 1.7), (0, 2.4), (1, 2.5)];
    match value.abs() {
        0 => others.push((2, 3.2)),
        1..10 => others.extend([(-value, 2.4), (value + 2, 3.2), (value - 2, 3.2)]),
        _ => others.extend([(value * 10, 2.6), (value / 10, 2.8), (value * 2, 3.0)]),
    }
    let literals = source.nodes.iter().filter(|literal| is_number(**literal));
    let literals = literals
        .filter_map(|literal| integer_value(source.of(*literal)))
        .filter(|literal| *literal > 2);
    others.extend(
        literals.unique().take(MOST_BORROWED).filter(|_| value > 2).map(|literal| (literal, 3.4)),
    );
    // A number from the sample, where the input's was meant.
    if value > 1 && node.parent().and_then(binary).is_some() && !source.needs_exact_type(node) {
        let is_read = |variable: &&Declared| {
            variable.value_type.is_integer()
                && !variable.is_constant
                && variable.node.end_byte() < node.start_byte()
                && !source.may_be_unset(variable, node)
        };
        let is_in_length = ancestors(node).any(|outer| outer.kind() == "array_declarator");
        let visible = source.visible(node).into_iter().filter(|_| !is_in_length);
        for variable in visible.filter(is_read).take(MOST_BORROWED) {
            editor.replace(Constant, 4.2, node, variable.name);
        }
    }
    let follows_sign = source.text[..node.start_byte()].ends_with(['-', '+']);
    let is_length = node.parent().is_some_and(|parent| parent.kind() == "array_declarator");
    for (other, cost) in others {
        let is_too_long = suffix.is_empty() && value.abs() >> 31 == 0 && other.abs() >> 31 > 0;
        // An array that is too small has edits of its own.
        if !(is_length
            || (other < 0 && follows_sign)
            || (is_too_long && source.language.types.wide.is_some()))
        {
            editor.replace(Constant, cost, node, format!("{other}{suffix}"));
        }
    }
    Some(())
}

/// The grammar leaves the body of a `#define` as plain text.
fn macro_body(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let range = macro_value(source, node)?;
    let text = &source.text[range.clone()];
    let mut put =
        |cost, new: String| editor.add(Constant, cost, vec![Splice::new(range.clone(), new)]);
    match integer_value(text) {
        Some(value) => [value + 1, value - 1].iter().for_each(|other| put(2.6, other.to_string())),
        None if !text.starts_with('(') => put(1.5, format!("({text})")),
        None => {}
    }
    let name = source.of(field(node.parent()?, "name")?);
    if source.text.replace([' ', '='], "").contains(&format!("%{name}")) {
        USUAL_MODULI
            .iter()
            .for_each(|modulus| put(modulus_cost(text, *modulus), modulus.to_string()));
    } else if text.len() > 2 {
        ["1000000000000000000LL", "2000000000"]
            .iter()
            .for_each(|larger| put(3.0, larger.to_string()));
    }
    Some(())
}

/// Where the number is in the body of `#define N 100 // rows`.
pub(super) fn macro_value(source: &ParsedSource, body: Node) -> Option<std::ops::Range<usize>> {
    source.variables.iter().find(|variable| variable.value == Some(body))?;
    let text = source.of(body).split("//").next()?.trim_end();
    let start = body.start_byte();
    Some(start + text.len() - text.trim_start().len()..start + text.len())
}

/// The type of what a constant is stored in, if it is stored or returned.
fn initialised(source: &ParsedSource, node: Node) -> Option<RoughType> {
    let parent = node.parent().filter(|_| !source.needs_exact_type(node))?;
    if let Some(infix) = assignment(parent) {
        return (infix.operator.kind() == "=").then(|| source.type_of(infix.left));
    }
    let declaration = ancestors(node)
        .find(|outer| matches!(outer.kind(), "init_declarator" | "variable_declarator"));
    let declared = declaration
        .and_then(|declarator| source.variables.iter().find(|own| contains(declarator, own.node)));
    let is_last = node.next_named_sibling().is_none() && node.prev_named_sibling().is_some();
    match parent.kind() {
        _ if ancestors(node).take(3).any(|outer| outer.kind() == "for_statement")
            && source.language.syntax.has_counting_for =>
        {
            None
        }
        "init_declarator" | "variable_declarator" => Some(declared?.value_type.clone()),
        "list" | "expression_list" => Some(RoughType::Long),
        "return_statement" if !source.language.types.are_static => Some(RoughType::Long),
        "argument_list" if is_last => match parent.parent().and_then(call) {
            Some(called) if source.of(called.name) == "fill" => Some(
                source
                    .type_of(base_name(called.arguments[0]).unwrap_or(called.arguments[0]))
                    .innermost()
                    .clone(),
            ),
            Some(called) if source.of(called.name) == "assign" => {
                Some(source.type_of(called.object?).element())
            }
            Some(called) if source.of(called.name) != "vector" => None,
            _ => Some(declared?.value_type.innermost().clone()),
        },
        _ => None,
    }
}

fn initial_value(editor: &mut Editor, node: Node, target: &RoughType) {
    let source = editor.source;
    let types = &source.language.types;
    let extremes = match target {
        RoughType::Int => types.extremes.int,
        RoughType::Long => types.extremes.long,
        RoughType::Real => types.extremes.real,
        RoughType::Unknown => types.extremes.unknown,
        _ => types.extremes.other,
    };
    for (rank, extreme) in extremes.iter().enumerate() {
        for sign in ["", "-"] {
            editor.replace(InitialValue, 2.0 + 0.1 * rank as f32, node, format!("{sign}{extreme}"));
        }
    }
    if extremes.is_empty() {
        return;
    }
    for small in ["0", "1", "-1"] {
        editor.replace(InitialValue, 2.2, node, small);
    }
    let fits = |found: &RoughType| found.is_numeric() && (found <= target || !types.are_static);
    for variable in source
        .visible(node)
        .into_iter()
        .filter(|variable| variable.node.end_byte() < node.start_byte())
    {
        let name = variable.name;
        let element = variable.value_type.element();
        if fits(&variable.value_type) {
            editor.replace(InitialValue, 3.3, node, name);
        } else if fits(&element) || (!types.are_static && element == RoughType::Unknown) {
            let is_indexed = source.text.contains(&format!("{name}[")) || !types.are_static;
            for index in (0..2).filter(|_| is_indexed) {
                editor.replace(InitialValue, 3.0, node, format!("{name}[{index}]"));
            }
        }
    }
}

fn missing_initialiser(editor: &mut Editor, declaration: Node) {
    let source = editor.source;
    let mut all = Vec::new();
    for declarator in fields(declaration, "declarator") {
        let is_number = source.type_of(declarator) <= RoughType::Real;
        let values: &[&str] = match declarator.kind() {
            "identifier" if is_number => &["0", "1"],
            "array_declarator" => &["{0}"],
            _ => &[],
        };
        let set = |value| {
            Splice::new(declarator.byte_range(), format!("{} = {value}", source.of(declarator)))
        };
        all.extend(values.first().map(set));
        for (rank, value) in values.iter().enumerate() {
            editor.add(InitialValue, 3.6 + 0.4 * rank as f32, vec![set(value)]);
        }
    }
    editor.add(InitialValue, 4.2, all);
}

fn quoted(editor: &mut Editor, node: Node, text: &str) -> Option<()> {
    let source = editor.source;
    let quote = text.chars().next().filter(|first| "'\"".contains(*first))?;
    let inside = text[1..].strip_suffix(quote).filter(|inside| inside.len() < 40)?;
    if matches!(node.parent()?.kind(), "preproc_include" | "expression_statement") {
        return None;
    }
    let mut put =
        |kind, cost, new: &str| editor.replace(kind, cost, node, format!("{quote}{new}{quote}"));
    let (word, ending) = inside.strip_suffix("\\n").map_or((inside, ""), |word| (word, "\\n"));
    if let Some(at) = inside.find('%').filter(|_| inside.len() > 1) {
        for new in [format!("{inside}\\n"), format!("{inside} "), format!(" {inside}")] {
            put(Format, 3.6, &new);
        }
        put(Format, 3.4, &inside[at..]);
        return None;
    }
    let is_alike = |other: &&Node| {
        other.kind() == node.kind()
            && other.parent().is_some_and(|parent| parent.kind() != "preproc_include")
    };
    let others = source.nodes.iter().filter(is_alike).map(|other| source.of(*other));
    let others = others.filter_map(|other| other.strip_prefix(quote)?.strip_suffix(quote));
    for other in others.filter(|other| !other.contains('%')).unique().take(2 * MOST_BORROWED) {
        put(Constant, 2.4, other);
    }
    if let [letter] = word.as_bytes() {
        // What the failing input is made of, for a test against the wrong letter.
        let neighbours = [letter + 1, letter.saturating_sub(1)].map(char::from);
        let letters = editor.suspicion.input_letters.iter().copied().chain(neighbours);
        for other in
            letters.filter(|letter| letter.is_ascii_graphic() && !"'\"\\".contains(*letter))
        {
            editor.replace(Constant, 2.7, node, format!("{quote}{other}{quote}"));
        }
    }
    if is_string(node) {
        let answers = editor.suspicion.answer_words.iter().cloned();
        let cases =
            [word.to_uppercase(), word.to_lowercase()].into_iter().filter(|_| !word.contains('\\'));
        for other in answers.chain(cases).chain([String::new(), " ".to_owned()]) {
            editor.replace(Constant, 2.5, node, format!("{quote}{other}{ending}{quote}"));
        }
    }
    Some(())
}
