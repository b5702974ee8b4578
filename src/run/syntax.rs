//! Reads a source with tree-sitter, for every question that gridfuzz asks of one.
//!
//! Questions are put to the tree's leaves. Contest code is full of macros that no grammar follows,
//! and a query would miss whatever lies in the error nodes that they cause.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::sys;

/// The parser reports every hundred steps. This allows millions of leaves, and bounds memory.
const MOST_PROGRESS_REPORTS: usize = 100_000;
/// A `#` in a macro's body looks like the start of another directive.
const MOST_MACRO_DEPTH: usize = 8;

/// A language's parser, and the role of a node with the given text.
pub struct Grammar {
    pub language: fn() -> tree_sitter::Language,
    pub role: fn(Node, &str) -> NodeRole,
    /// What is parsed in place of a text. It has the same code at the same offsets.
    pub simplify: Option<fn(&str) -> String>,
}

/// What becomes of one node of the tree.
#[derive(PartialEq)]
pub enum NodeRole {
    Code,
    /// Code whose leaves remember that they lie in it.
    Scope,
    Comment,
    /// One leaf with its quotes, which therefore equals no word.
    Literal,
    /// The start of a literal that the parser has lost in an error.
    Quote,
    /// Code that the grammar leaves as plain text. It is parsed by itself, as a scope.
    MacroBody,
}

/// A word, a sign or a literal.
pub struct Leaf {
    pub text: String,
    pub line: usize,
    /// The kind of the innermost scope around it.
    pub scope: Option<&'static str>,
}

impl Grammar {
    /// The leaves of `text`. `None` if that is too much work, or the user interrupts.
    pub fn read(&self, text: &str) -> Option<Vec<Leaf>> {
        self.read_nested(text, 0, &mut 0)
    }

    pub fn tree(&self, text: &str) -> Option<Tree> {
        self.parse(text, &mut 0)
    }

    fn read_nested(&self, text: &str, depth: usize, work: &mut usize) -> Option<Vec<Leaf>> {
        let tree = self.parse(text, work)?;
        let (mut cursor, mut read_to) = (tree.walk(), 0);
        let (mut code, mut scopes) = (Vec::new(), Vec::<Node>::new());
        loop {
            let node = cursor.node();
            let (start, row) = (node.start_byte(), node.start_position().row);
            let own = text.get(node.byte_range()).unwrap_or_default();
            let role = (self.role)(node, own);
            scopes.retain(|scope| scope.end_byte() > start);
            scopes.extend((role == NodeRole::Scope).then_some(node));
            match role {
                NodeRole::Code | NodeRole::Scope if cursor.goto_first_child() => continue,
                _ if role == NodeRole::Comment || start < read_to || own.trim().is_empty() => {}
                NodeRole::MacroBody if depth < MOST_MACRO_DEPTH => {
                    let body = self.read_nested(own, depth + 1, work)?.into_iter();
                    let scope = Some(node.kind());
                    code.extend(body.map(|it| Leaf { line: row + it.line, scope, ..it }));
                }
                _ => {
                    let own = if role == NodeRole::Quote { quoted(&text[start..]) } else { own };
                    read_to = start + own.len();
                    let scope = scopes.last().map(Node::kind);
                    code.push(Leaf { text: own.trim().into(), line: row + 1, scope });
                }
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return Some(code);
                }
            }
        }
    }

    fn parse(&self, text: &str, work: &mut usize) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(&(self.language)()).ok()?;
        let mut progress = |_: &ParseState| {
            *work += 1;
            let stops = *work > MOST_PROGRESS_REPORTS || sys::interrupted();
            if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let simplified = self.simplify.map(|simplify| simplify(text));
        let text = simplified.as_deref().unwrap_or(text);
        let mut rest = |at, _| text.as_bytes().get(at..).unwrap_or_default();
        let options = ParseOptions::new().progress_callback(&mut progress);
        parser.parse_with_options(&mut rest, None, Some(options))
    }
}

/// Whether `code` begins with these words and signs.
pub fn starts_with(code: &[Leaf], pattern: &[&str]) -> bool {
    code.iter().map(|it| &it.text).take(pattern.len()).eq(pattern)
}

/// Each leaf's text that directly follows one of `keywords`.
pub fn after<'a>(code: &'a [Leaf], keywords: &'a [&str]) -> impl Iterator<Item = &'a str> {
    code.windows(2).filter(|pair| keywords.contains(&&*pair[0].text)).map(|pair| &*pair[1].text)
}

/// The literal at the start of `text`, which ends with its line at the latest.
fn quoted(text: &str) -> &str {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let closes = !is_escaped && (byte == text.as_bytes()[0] || byte == b'\n');
        is_escaped = !is_escaped && byte == b'\\';
        closes
    });
    end.map_or(text, |end| &text[..=end])
}
