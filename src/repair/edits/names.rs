//! One name in the place of another: a variable, a field or a function of the library.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use super::flows::stays_wide;
use crate::repair::candidate::EditKind::Name;
use crate::repair::candidate::Splice;
use crate::repair::syntax::*;

/// Names that are easily mistaken for each other, and that take the same arguments.
const ALIKE: [&[&str]; 17] = [
    &["min", "max"],
    &["min_element", "max_element"],
    &["lower_bound", "upper_bound"],
    &["bisect_left", "bisect_right"],
    &["first", "second"],
    &["front", "back"],
    &["less", "greater"],
    &["floor", "ceil", "round"],
    &["any", "all"],
    &["pop", "popleft"],
    &["append", "appendleft"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
    &["pollFirst", "pollLast"],
    &["peekFirst", "peekLast"],
    &["addFirst", "addLast"],
    &["MAX_VALUE", "MIN_VALUE"],
];
/// The same, where only the first can be a slip for the second.
const SLIPS: [(&str, &str); 12] = [
    ("float", "int"),
    ("set", "list"),
    ("list", "sorted"),
    ("bisect", "bisect_left"),
    ("print", "println"),
    ("nextInt", "nextLong"),
    ("push_front", "push_back"),
    ("pop_front", "pop_back"),
    ("abs", "llabs"),
    ("sort", "stable_sort"),
    ("INT_MAX", "INT_MIN"),
    ("INT_MIN", "INT_MAX"),
];
const LISTS: [&str; 5] =
    ["argument_list", "initializer_list", "expression_list", "pattern_list", "tuple"];
/// Of the variables that fit, only those that are used nearest are tried.
const MOST_REPLACEMENTS: usize = 12;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    if node.kind().ends_with("identifier") && node.child_count() == 0 {
        match source.used(node) {
            Some(variable) => other_variables(editor, node, variable),
            None => other_members(editor, node),
        }
    } else if let Some((array, index)) = subscript(node) {
        if let Some((_, outer)) = subscript(array) {
            editor.swap(Name, 2.2, outer, index);
        } else if !source.language.types.are_static
            || (source.type_of(node).is_integer()
                && source.can_stand_for(node, index)
                && !is_written(source, node))
        {
            editor.replace(Name, 3.6, node, source.bracketed(index));
        }
    } else if LISTS.contains(&node.kind()) {
        for (one, other) in parts(node).into_iter().tuple_windows() {
            let own = source.type_of(one);
            let fits = !source.language.types.are_static
                || (own == source.type_of(other) && own != RoughType::Unknown);
            if fits
                && !is_number(one)
                && !(is_number(other) && source.language.library.takes_fill_values)
            {
                editor.swap(Name, 2.6, one, other);
            }
        }
    } else if let Some(CallParts { object: None, name, arguments }) = call(node)
        && let ([only], "abs" | "sorted" | "set" | "reversed") = (&arguments[..], source.of(name))
    {
        editor.replace(Name, 3.4, node, source.bracketed(*only));
    }
    if let Some(tested) = condition(node) {
        exchange(editor, tested);
    } else if node.kind() == "expression_statement" || node.kind() == "return_statement" {
        exchange(editor, node);
    }
}

fn other_variables(editor: &mut Editor, node: Node, variable: &Declared) {
    let source = editor.source;
    let row = node.start_position().row;
    let distance = |name: &str| {
        let uses = source
            .nodes
            .iter()
            .filter(|usage| usage.kind() == "identifier" && source.of(**usage) == name);
        uses.map(|usage| usage.start_position().row.abs_diff(row)).min().unwrap_or(usize::MAX)
    };
    // Where a type is only a guess, another sort of variable is tried too, but late.
    let unlikeness = |other: &Declared| if fits(source, node, variable, other) { 0 } else { 6 };
    let is_written = is_written(source, node);
    let others = source.visible(node).into_iter().filter(|other| {
        other.name != variable.name
            && !(is_written && other.is_constant)
            && (is_written || !source.may_be_unset(other, node))
            && (!source.language.types.are_static || fits(source, node, variable, other))
    });
    let others = others
        .map(|other| (distance(other.name).saturating_add(unlikeness(other)), other.name))
        .sorted()
        .take(MOST_REPLACEMENTS);
    for (distance, name) in others {
        editor.replace(Name, 2.3 + 0.25 * distance.min(6) as f32, node, name);
    }
    if variable.value_type.is_integer() && !is_written && !source.needs_exact_type(node) {
        for constant in ["0", "1"] {
            editor.replace(Name, 4.0, node, constant);
        }
        // An index where its element was meant.
        for array in source.visible(node) {
            let indexed = format!("{}[{}]", array.name, variable.name);
            let element = array.value_type.element();
            if (element == RoughType::Int || !source.language.types.are_static)
                && source.text.contains(&indexed)
            {
                editor.replace(Name, 3.7, node, indexed);
            }
        }
    }
}

fn fits(source: &ParsedSource, place: Node, old: &Declared, new: &Declared) -> bool {
    let old_type = &old.value_type;
    let new_type = &new.value_type;
    if ancestors(place).any(|outer| outer.kind() == "array_declarator") && !new.is_constant {
        return false;
    }
    let may_differ = !source.needs_exact_type(place)
        && (!source.language.types.are_strict || new_type < old_type);
    (old_type == new_type && (!source.language.types.are_static || *old_type != RoughType::Unknown))
        || (old_type.is_integer() && new_type.is_integer() && may_differ)
}

pub(super) fn is_written(source: &ParsedSource, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    assignment(parent).is_some_and(|infix| infix.left == node)
        || matches!(parent.kind(), "update_expression" | "pointer_expression" | "pattern_list")
        || (parent.kind().starts_with("for_") && field(parent, "left") == Some(node))
        || (sign_of(parent) == Some(">>") && source.reads_input(parent))
        || parent.parent().and_then(|outer| source.called(outer)) == Some("swap")
}

fn other_members(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let name = editor.source.of(node);
    if source.variables.iter().any(|variable| variable.node == node) {
        return;
    }
    let alike = ALIKE.iter().filter(|names| names.contains(&name)).flat_map(|names| names.iter());
    let slips = SLIPS.iter().filter(|(slip, _)| *slip == name).map(|(_, meant)| meant);
    let exists = |other: &&&str| match **other {
        "nextLong" => node.parent().is_some_and(|parent| stays_wide(source, parent)),
        other => source.language.may_have(other),
    };
    for other in alike.chain(slips).filter(exists) {
        editor.replace(Name, 1.9, node, *other);
    }
    let is_member = node.parent().and_then(member).is_some_and(|(_, name)| name == node);
    let fields = || source.variables.iter().filter(|variable| variable.is_field && is_member);
    if let Some(own) = fields().find(|variable| variable.name == name) {
        for other in
            fields().filter(|other| other.scope == own.scope && other.value_type == own.value_type)
        {
            editor.replace(Name, 2.2, node, other.name);
        }
    }
}

/// Two variables of one type that a statement has the wrong way round, wherever it names them.
fn exchange(editor: &mut Editor, node: Node) {
    for (cost, splices) in exchanges(editor.source, node).into_iter().map(|splices| (3.1, splices))
    {
        editor.add(Name, cost, splices);
    }
}

/// For each pair of variables of one type in `node`, the splices that exchange them.
pub(super) fn exchanges(source: &ParsedSource, node: Node) -> Vec<Vec<Splice>> {
    let uses =
        Vec::from_iter(source.within(node).filter_map(|part| Some((part, source.used(part)?))));
    let variables = uses
        .iter()
        .map(|(_, variable)| *variable)
        .filter(|variable| !variable.is_constant)
        .unique_by(|variable| variable.name);
    let variables = Vec::from_iter(variables.take(8));
    let pairs = variables
        .iter()
        .enumerate()
        .flat_map(|(at, one)| variables[..at].iter().map(move |other| (one, other)));
    let alike = pairs.filter(|(one, other)| one.value_type == other.value_type);
    let exchange = |(one, other): (&&Declared, &&Declared)| {
        let renamed = uses.iter().filter_map(|(node, variable)| {
            let (_, new) = [(one, other), (other, one)]
                .into_iter()
                .find(|(old, _)| old.name == variable.name)?;
            Some(Splice::new(node.byte_range(), new.name))
        });
        renamed.collect()
    };
    alike.map(exchange).collect()
}
