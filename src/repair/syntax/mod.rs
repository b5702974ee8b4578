//! A source's syntax tree, with one way to ask about it in every language.

mod shapes;
mod types;
mod variables;

use std::path::Path;

use tree_sitter::{Node, Parser, Tree};

use super::candidate::Splice;
use super::languages::Language;
use crate::run::grammar_of;
pub use shapes::*;
pub use types::{RoughType, integer_value};
pub use variables::Declared;

/// Questions about an expression recurse into it.
const MOST_DEPTH: u32 = 400;

/// A language with its parser.
#[derive(Clone)]
pub struct SourceParser {
    pub language: &'static Language,
    grammar: tree_sitter::Language,
}

/// A text, its tree, and the variables that it declares.
pub struct ParsedSource<'t> {
    pub text: &'t str,
    pub language: &'static Language,
    pub parser: &'t SourceParser,
    pub root: Node<'t>,
    /// The named nodes, parents first.
    pub nodes: Vec<Node<'t>>,
    pub variables: Vec<Declared<'t>>,
}

impl SourceParser {
    pub fn for_file(path: &Path) -> Option<SourceParser> {
        let (name, grammar) = grammar_of(path)?;
        Some(SourceParser { language: Language::named(name)?, grammar })
    }

    pub fn tree(&self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&self.grammar).ok()?;
        parser.parse(text, None)
    }
}

impl<'t> ParsedSource<'t> {
    /// `None` where the tree is too deep.
    pub fn new(parser: &'t SourceParser, text: &'t str, tree: &'t Tree) -> Option<Self> {
        let root = tree.root_node();
        let language = parser.language;
        let mut nodes = Vec::new();
        let mut pending = vec![(root, 0)];
        while let Some((node, depth)) = pending.pop() {
            if depth > MOST_DEPTH {
                return None;
            }
            nodes.push(node);
            pending.extend(parts(node).into_iter().rev().map(|part| (part, depth + 1)));
        }
        let mut source = ParsedSource { text, language, parser, root, nodes, variables: vec![] };
        source.find_variables();
        Some(source)
    }

    pub fn of(&self, node: Node) -> &'t str {
        &self.text[node.byte_range()]
    }

    /// The named nodes in a range, parents first.
    pub fn within(&self, outer: Node) -> impl Iterator<Item = Node<'t>> + use<'_, 't> {
        let range = outer.byte_range();
        let first = self.nodes.partition_point(|node| node.start_byte() < range.start);
        let rest = self.nodes[first..].iter().copied();
        let end = range.end;
        rest.take_while(move |node| node.start_byte() < end)
            .filter(move |node| node.end_byte() <= end)
    }

    /// The last part of a call's name: `max` of `std::max(a, b)`, and `pop` of `stack.pop()`.
    pub fn called(&self, node: Node) -> Option<&'t str> {
        call(node).map(|called| self.of(called.name))
    }

    /// Its text, in brackets unless it is a single term.
    pub fn bracketed(&self, node: Node) -> String {
        match is_term(node) {
            true => self.of(node).to_owned(),
            false => format!("({})", self.of(node)),
        }
    }

    /// What goes between this statement and a new one beside it.
    pub fn separator(&self, statement: Node) -> String {
        let before = self.text[..statement.start_byte()].rsplit('\n').next().unwrap_or_default();
        match before.trim().is_empty() {
            true => format!("\n{before}"),
            false => self.language.spelling.separator.to_owned(),
        }
    }

    pub fn before(&self, statement: Node, new: &str) -> Splice {
        Splice::insert(statement.start_byte(), new.to_owned() + &self.separator(statement))
    }

    /// A comment at the end of the statement's line stays there.
    pub fn after(&self, statement: Node, new: &str) -> Splice {
        let separator = self.separator(statement);
        let end = statement.end_byte();
        let rest = self.text[end..].split('\n').next().unwrap_or_default();
        let has_comment = rest.trim_start().starts_with(self.language.spelling.line_comment);
        let at = if has_comment && separator.starts_with('\n') { end + rest.len() } else { end };
        Splice::insert(at, separator + new)
    }

    /// Whether there is a statement or a call in it that reads the input.
    pub fn reads_input(&self, node: Node) -> bool {
        let prefixes = self.language.library.reading_prefixes;
        let reads = |name: &str| {
            ["cin", "scanf", "input", "stdin", "getchar", "gets", "fgets"].contains(&name)
                || prefixes.iter().any(|prefix| name.starts_with(prefix))
        };
        self.within(node).any(|part| part.kind().ends_with("identifier") && reads(self.of(part)))
    }
}
