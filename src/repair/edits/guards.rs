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
        let first = body.and_then(|it| if is_block(it) { it.named_child(0) } else { Some(it) });
        let tests =
            [Some(tested), first].into_iter().flatten().flat_map(|it| tests_for(source, it));
        for (holds, fails) in Vec::from_iter(tests.unique()) {
            editor.replace(Guard, 3.6, tested, format!("{holds} {and} {operand}"));
            editor.replace(Guard, 3.8, tested, format!("{fails} {or} {text}"));
        }
    } else if node.kind() == "expression_statement" && node.parent().is_some_and(is_block) {
        let (text, separator) = (source.of(node), source.separator(node));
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
    let is_own = |it: &Node| {
        source.within(*it).all(|it| source.used(it).is_none_or(|it| !contains(node, it.node)))
    };
    for inner in source.within(node).filter(|it| subscript(*it).is_some() || call(*it).is_some()) {
        let taken =
            call(inner).filter(|it| TAKING.contains(&source.of(it.name))).and_then(|it| it.object);
        let last =
            subscript(inner).filter(|(_, index)| library.end_indices.contains(&source.of(*index)));
        if let Some(container) = taken.or(last.map(|it| it.0)).filter(is_own) {
            let name = source.of(container);
            tests.push(((library.is_not_empty)(name), (library.is_empty)(name)));
        } else if let Some((_, index)) = subscript(inner)
            .filter(|it| is_own(&it.1) && source.is_numeric(it.1) && !is_number(it.1))
        {
            tests.extend(range_tests(source, index));
        }
    }
    tests.into_iter().unique().collect()
}

fn range_tests(source: &ParsedSource, index: Node) -> Vec<Test> {
    let text = source.of(index);
    let is_computed =
        source.used(index).is_some_and(|it| it.value.is_some_and(|it| binary(it).is_some()));
    let mut tests = Vec::new();
    match binary(index) {
        Some(Infix { left, operator, right }) if operator.kind() == "-" => {
            let (left, right) = (source.of(left), source.of(right));
            return vec![(format!("{left} >= {right}"), format!("{left} < {right}"))];
        }
        Some(it) if it.operator.kind() == "+" && is_number(it.right) => {}
        Some(it) if it.operator.kind() == "+" => {
            tests.push((format!("{text} >= 0"), format!("{text} < 0")))
        }
        None if is_computed => tests.push((format!("{text} >= 0"), format!("{text} < 0"))),
        None if index.kind() == "identifier"
            && ancestors(index).any(|it| {
                it.kind() == "while_statement"
                    && condition(it).is_some_and(|it| contains(it, index))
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
        (Some(it), _) if matches!(it.operator.kind(), "<" | "<=") => Some(it.right),
        (_, Some(it)) if source.of(it.name) == "range" => {
            it.arguments.get(1).or(it.arguments.first()).copied()
        }
        _ => None,
    };
    let names = source
        .nodes
        .iter()
        .filter_map(limit)
        .map(|it| source.of(binary(it).map_or(it, |it| it.left)));
    let is_usable =
        |name: &&str| source.lookup(name, place).is_some_and(|it| it.value_type.is_integer());
    names.filter(is_usable).unique().take(MOST_LIMITS).collect()
}
