//! Where values go, and so which declarations must widen together.

use tree_sitter::Node;

use super::capacity::is_length;
use crate::repair::syntax::*;

const STORING: [&str; 7] =
    ["push_back", "emplace_back", "push", "emplace", "insert", "add", "assign"];

/// Pairs of declarations where a value of the first is stored in the second.
pub(super) fn flows<'t>(source: &ParsedSource<'t>) -> Vec<(Node<'t>, Node<'t>)> {
    let declaration_of = |node| Some(source.used(base_name(node)?)?.declaration);
    let mut stores = Vec::from_iter(
        source
            .variables
            .iter()
            .filter_map(|variable| Some((variable.value?, variable.declaration))),
    );
    let mut flows = Vec::new();
    for &node in &source.nodes {
        if let Some(Infix { left, right, .. }) = assignment(node) {
            stores.extend(declaration_of(left).map(|to| (right, to)));
        } else if let Some((table, key)) = subscript(node) {
            let is_map = matches!(source.type_of(table), RoughType::Collection(name, _) if name.ends_with("map"));
            stores.extend(declaration_of(table).filter(|_| is_map).map(|to| (key, to)));
        } else if node.kind() == "return_statement" {
            stores.extend(
                ancestors(node).find(|outer| is_function(*outer)).map(|function| (node, function)),
            );
        } else if matches!(node.kind(), "for_range_loop" | "enhanced_for_statement") {
            stores.extend(
                field(node, "right").or_else(|| field(node, "value")).map(|range| (range, node)),
            );
        } else if let Some(CallParts { object, name, arguments }) = call(node) {
            let container =
                object.filter(|_| STORING.contains(&source.of(name))).and_then(declaration_of);
            stores.extend(
                container
                    .into_iter()
                    .flat_map(|to| arguments.iter().map(move |argument| (*argument, to))),
            );
            let callee = source.lookup(source.of(name), name).filter(|found| found.is_function);
            let is_parameter = |variable: &&Declared<'t>| {
                variable.declaration.kind().contains("parameter")
                    && callee.is_some_and(|own| contains(own.declaration, variable.node))
            };
            for (parameter, &argument) in
                source.variables.iter().filter(is_parameter).zip(&arguments)
            {
                stores.push((argument, parameter.declaration));
                // An array or a reference must have the same type on both sides.
                let is_shared = !parameter.value_type.is_numeric()
                    || source.of(parameter.declaration).contains('&');
                flows.extend(
                    declaration_of(argument)
                        .filter(|_| is_shared)
                        .map(|shared| (parameter.declaration, shared)),
                );
            }
        }
    }
    let sources = |(value, to)| carried(source, value).into_iter().map(move |from| (from, to));
    flows.into_iter().chain(stores.into_iter().flat_map(sources)).collect()
}

/// The declarations whose width an expression's value can have.
pub(super) fn carried<'t>(source: &ParsedSource<'t>, value: Node<'t>) -> Vec<Node<'t>> {
    let mut found = Vec::new();
    let mut pending = vec![value];
    while let Some(node) = pending.pop() {
        let callee = call(node).and_then(|called| source.lookup(source.of(called.name), node));
        if let Some(variable) = source.used(node).or(callee.filter(|found| found.is_function)) {
            found.push(variable.declaration);
        } else if let Some((array, _)) = subscript(node) {
            pending.push(array);
        } else if !sign_of(node).is_some_and(is_comparison)
            && !is_length(source, node)
            && !matches!(source.called(node), Some("size" | "length"))
            && member(node).is_none_or(|(_, name)| source.of(name) != "length")
        {
            pending.extend(parts(node));
        }
    }
    found
}

/// Whether a wide result would be used whole. One that is cut to fit would only hide an overflow.
pub(super) fn stays_wide(source: &ParsedSource, node: Node) -> bool {
    let is_wide = |found: &RoughType| matches!(found, RoughType::Long | RoughType::Real);
    for outer in ancestors(node) {
        let is_mean = sign_of(node) == Some("+")
            && ["/ 2", "/2", ">> 1", ">>1"]
                .iter()
                .any(|halving| source.of(outer).ends_with(halving));
        match (sign_of(outer), assignment(outer), outer.kind()) {
            (Some(sign), ..)
                if sign == "%"
                    || is_comparison(sign)
                    || (is_mean && !source.language.types.are_strict) =>
            {
                return true;
            }
            (Some("<<"), ..) if source.of(outer).contains("cout") => return true,
            (Some(_), ..) => {}
            (_, Some(assigned), _) => return is_wide(&source.type_of(assigned.left)),
            (.., "init_declarator" | "variable_declarator") => {
                return source.variables.iter().any(|variable| {
                    contains(outer, variable.node) && is_wide(variable.value_type.innermost())
                });
            }
            (.., "return_statement") => {
                let function = ancestors(outer).find(|around| is_function(*around));
                return source.variables.iter().any(|variable| {
                    Some(variable.declaration) == function && is_wide(&variable.value_type)
                });
            }
            (
                ..,
                "parenthesized_expression"
                | "conditional_expression"
                | "ternary_expression"
                | "argument_list",
            ) => {}
            _ => match source.called(outer) {
                Some("max" | "min" | "abs") => {}
                name => return name.is_some_and(|name| name.starts_with("print")),
            },
        }
    }
    false
}
