//! Every small edit that might mend a source. None of this compiles or runs anything.
//!
//! No edit adds a test for one value of the input, so none can make a special case of it.

mod bounds;
mod capacity;
mod constants;
mod flows;
mod formats;
mod guards;
mod names;
mod operators;
mod printing;
mod remainders;
mod resets;
mod statements;
#[cfg(test)]
mod tests;
mod widths;
mod zeros;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use tree_sitter::Node;

use super::candidate::{Candidate, EditKind, Splice};
use super::order::Suspicion;
use super::syntax::*;
use crate::run::sys::interrupted;
use crate::support::clock::Deadline;

/// More than a long search gets through.
const MOST_CANDIDATES: usize = 20_000;
/// A test for equality with one of these values picks out particular inputs.
const PARTICULAR: std::ops::Range<i128> = 4..1_000_000;

/// Collects the candidates for one source.
struct Editor<'s, 't> {
    source: &'s ParsedSource<'t>,
    suspicion: &'s Suspicion,
    found: Vec<Candidate>,
}

/// All the candidates, each once, the likeliest first.
pub fn candidates(
    source: &ParsedSource,
    suspicion: &Suspicion,
    deadline: &Deadline,
) -> Vec<Candidate> {
    let mut editor = Editor { source, suspicion, found: Vec::new() };
    let families = [
        operators::at,
        bounds::at,
        constants::at,
        names::at,
        remainders::at,
        capacity::at,
        widths::at,
        statements::at,
        resets::at,
        guards::at,
        zeros::at,
    ];
    for &node in source.nodes.iter().take_while(|_| !interrupted() && !deadline.has_passed()) {
        for family in families {
            family(&mut editor, node);
        }
    }
    widths::declarations(&mut editor);
    widths::everything(&mut editor);
    formats::mismatched(&mut editor);
    printing::several(&mut editor);
    capacity::whole_source(&mut editor);

    let mut found = editor.found;
    let special =
        Vec::from_iter(source.nodes.iter().filter_map(|node| special_case(source, *node)));
    found.retain(|candidate| {
        let touches = |test: &Node| {
            candidate.splices.iter().any(|splice| splice.is_within(&test.byte_range()))
        };
        !special.iter().any(touches)
    });
    suspicion.sort(&mut found, source);
    let mut seen = HashSet::new();
    let hasher = RandomState::new();
    let is_new = |candidate: &Candidate| seen.insert(hasher.hash_one(candidate.apply(source.text)));
    found.into_iter().filter(is_new).take(MOST_CANDIDATES).collect()
}

/// The edit that widens every `int` that can be.
pub fn widest(source: &ParsedSource) -> Option<Candidate> {
    let mut editor = Editor { source, suspicion: &Suspicion::default(), found: Vec::new() };
    widths::everything(&mut editor);
    editor.found.into_iter().next()
}

/// A condition such as `n == 17 && m == 5`. An edit there could move the special case to inputs
/// that no check meets.
fn special_case<'t>(source: &ParsedSource<'t>, node: Node<'t>) -> Option<Node<'t>> {
    let Infix { left, operator, right } = binary(node)?;
    let is_particular = |operand: Node| {
        integer_value(source.of(operand)).is_some_and(|value| PARTICULAR.contains(&value))
    };
    if !matches!(operator.kind(), "==" | "!=") || !(is_particular(left) || is_particular(right)) {
        return None;
    }
    let joins = |outer: &Node| {
        sign_of(unbracketed(*outer)).is_some_and(is_logical) || unbracketed(*outer) == node
    };
    Some(ancestors(node).take_while(joins).last().unwrap_or(node))
}

impl Editor<'_, '_> {
    fn add(&mut self, kind: EditKind, cost: f32, splices: Vec<Splice>) {
        self.found.extend(Candidate::new(kind, cost, splices, self.source.text));
    }

    fn replace(&mut self, kind: EditKind, cost: f32, node: Node, text: impl Into<String>) {
        self.add(kind, cost, vec![Splice::new(node.byte_range(), text)]);
    }

    fn swap(&mut self, kind: EditKind, cost: f32, one: Node, other: Node) {
        let put = |at: Node, from: Node| Splice::new(at.byte_range(), self.source.of(from));
        self.add(kind, cost, vec![put(one, other), put(other, one)]);
    }

    /// A C or C++ header, unless the source has it. A source with no header at all is given them.
    fn include(&self, header: &str) -> Option<Splice> {
        let includes =
            parts(self.source.root).into_iter().filter(|part| part.kind() == "preproc_include");
        let includes = Vec::from_iter(includes);
        let same = [format!("<{header}>"), format!("<c{}>", header.trim_end_matches(".h"))];
        let has = |include: &Node| {
            let line = self.source.of(*include);
            line.contains("bits/stdc++") || same.iter().any(|name| line.contains(name))
        };
        let first = includes.first().filter(|_| !includes.iter().any(has))?;
        Some(Splice::insert(first.start_byte(), format!("#include <{header}>\n")))
    }

    /// What this source must write before a name from the C++ library.
    fn namespace(&self) -> &'static str {
        let text = self.source.text;
        let is_qualified = text.contains("#include") && !text.contains("namespace std");
        if is_qualified { "std::" } else { "" }
    }
}

/// `node + step`, with a literal at its end folded in: `n - 1` and 1 give `n`.
fn shifted(source: &ParsedSource, node: Node, step: i128) -> String {
    if let Some(value) = integer_value(source.of(node)) {
        return (value + step).to_string();
    }
    let ending = binary(node).and_then(|infix| {
        let sign = [("+", 1), ("-", -1)].iter().find(|sign| sign.0 == infix.operator.kind())?.1;
        Some((source.of(infix.left).to_owned(), sign * integer_value(source.of(infix.right))?))
    });
    let whole =
        || if binds_like_a_sum(node) { source.of(node).into() } else { source.bracketed(node) };
    let (rest, offset) = ending.unwrap_or_else(|| (whole(), 0));
    match offset + step {
        0 => rest,
        total @ 1.. => format!("{rest} + {total}"),
        total => format!("{rest} - {}", -total),
    }
}
