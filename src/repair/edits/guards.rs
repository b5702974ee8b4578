//! A missing test that a container has an element, or that an index is in range.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use crate::repair::candidate::EditKind::Guard;
use crate::repair::languages::Spelling;
use crate::repair::syntax::*;

const TAKING: [&str; 10] =
    ["top", "front", "back", "pop", "pop_back", "peek", "poll", "popleft", "peekLast", "pollLast"];
const MOST_LIMITS: usize = 4;

/// A test, and its opposite.
type Test = (String, String);

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let Spelling { and, or, .. } = source.language.spelling;
    if let Some(tested) = condition(node) {
        let text = source.of(tested);
        let is_loose = matches!(sign_of(tested), Some("||" | "or")) || assignment(tested).is_some();
        let operand = if is_loose { format!("({text})") } else { text.to_owned() };
        // What the body takes is guarded by the same condition.
        let body = field(node, "consequence").or(field(node, "body"));
        let first =
            body.and_then(|body| if is_block(body) { body.named_child(0) } else { Some(body) });
        let tests =
            [Some(tested), first].into_iter().flatten().flat_map(|part| tests_for(source, part));
        for (holds, fails) in Vec::from_iter(tests.unique()) {
            editor.replace(Guard, 3.6, tested, format!("{holds} {and} {operand}"));
            editor.replace(Guard, 3.8, tested, format!("{fails} {or} {text}"));
        }
    } else if node.kind() == "expression_statement" && node.parent().is_some_and(is_block) {
        let text = source.of(node);
        let separator = source.separator(node);
        for (holds, _) in tests_for(source, node) {
            let guarded = match source.language.syntax.indents_blocks {
                true if separator.starts_with('\n') => format!("if {holds}:{separator}    {text}"),
                true => continue,
                false => format!("if ({holds}) {text}"),
            };
            editor.replace(Guard, 4.0, node, guarded);
        }
    }
}

fn tests_for(source: &ParsedSource, node: Node) -> Vec<Test> {
    let library = &source.language.library;
    let mut tests = Vec::new();
    let is_own = |part: &Node| {
        source
            .within(*part)
            .all(|inner| source.used(inner).is_none_or(|variable| !contains(node, variable.node)))
    };
    for inner in
        source.within(node).filter(|part| subscript(*part).is_some() || call(*part).is_some())
    {
        let taken = call(inner)
            .filter(|called| TAKING.contains(&source.of(called.name)))
            .and_then(|called| called.object);
        let last =
            subscript(inner).filter(|(_, index)| library.end_indices.contains(&source.of(*index)));
        if let Some(container) = taken.or(last.map(|(container, _)| container)).filter(is_own) {
            let name = source.of(container);
            tests.push(((library.is_not_empty)(name), (library.is_empty)(name)));
        } else if let Some((_, index)) = subscript(inner)
            .filter(|(_, index)| is_own(index) && source.is_numeric(*index) && !is_number(*index))
        {
            tests.extend(range_tests(source, index));
        }
    }
    tests.into_iter().unique().collect()
}

fn range_tests(source: &ParsedSource, index: Node) -> Vec<Test> {
    let text = source.of(index);
    let is_computed = source
        .used(index)
        .is_some_and(|variable| variable.value.is_some_and(|value| binary(value).is_some()));
    let mut tests = Vec::new();
    match binary(index) {
        Some(Infix { left, operator, right }) if operator.kind() == "-" => {
            let left = source.of(left);
            let right = source.of(right);
            return vec![(format!("{left} >= {right}"), format!("{left} < {right}"))];
        }
        Some(sum) if sum.operator.kind() == "+" && is_number(sum.right) => {}
        Some(sum) if sum.operator.kind() == "+" => {
            tests.push((format!("{text} >= 0"), format!("{text} < 0")))
        }
        None if is_computed => tests.push((format!("{text} >= 0"), format!("{text} < 0"))),
        None if index.kind() == "identifier"
            && ancestors(index).any(|outer| {
                outer.kind() == "while_statement"
                    && condition(outer).is_some_and(|tested| contains(tested, index))
            }) =>
        {
            tests.push((format!("{text} >= 0"), format!("{text} < 0")));
        }
        _ => return tests,
    }
    for limit in limits(source, index) {
        tests.push((format!("{text} < {limit}"), format!("{text} >= {limit}")));
        tests.push((format!("{text} <= {limit}"), format!("{text} > {limit}")));
    }
    tests
}

/// The variables that loops and comparisons elsewhere use as an upper limit.
fn limits<'t>(source: &ParsedSource<'t>, place: Node) -> Vec<&'t str> {
    let limit = |&node: &Node<'t>| match (binary(node), call(node)) {
        (Some(infix), _) if matches!(infix.operator.kind(), "<" | "<=") => Some(infix.right),
        (_, Some(called)) if source.of(called.name) == "range" => {
            called.arguments.get(1).or(called.arguments.first()).copied()
        }
        _ => None,
    };
    let names = source
        .nodes
        .iter()
        .filter_map(limit)
        .map(|bound| source.of(binary(bound).map_or(bound, |infix| infix.left)));
    let is_usable = |name: &&str| {
        source.lookup(name, place).is_some_and(|variable| variable.value_type.is_integer())
    };
    names.filter(is_usable).unique().take(MOST_LIMITS).collect()
}
