//! Lines that were printed for debugging, and left in.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use super::statements::removal;
use crate::repair::candidate::EditKind::Statement;
use crate::repair::syntax::*;

const PRINTING: [&str; 4] = ["print", "println", "printf", "write"];
const MOST_STATEMENTS: usize = 8;

/// Whether it is handed to something that prints it.
pub(super) fn is_printed(source: &ParsedSource, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    match parent.kind() {
        "argument_list" => {
            let called = parent.parent().and_then(|outer| source.called(outer));
            called.is_some_and(|name| PRINTING.contains(&name))
        }
        _ => {
            binary(parent).is_some_and(|infix| infix.operator.kind() == "<<" && infix.right == node)
        }
    }
}

/// Removes two printing statements, or all but one. One alone is like any other statement.
pub(super) fn several(editor: &mut Editor) {
    let source = editor.source;
    let is_removable = |statement: &&Node| {
        let block = statement.parent().filter(|parent| is_block(*parent));
        let is_printing = || {
            source.of(**statement).contains("cout")
                || statement
                    .named_child(0)
                    .and_then(|first| source.called(first))
                    .is_some_and(|name| PRINTING.contains(&name))
        };
        statement.kind() == "expression_statement"
            && block.is_some_and(|block| {
                !source.language.syntax.indents_blocks || parts(block).len() > 1
            })
            && is_printing()
    };
    let statements = source.nodes.iter().filter(is_removable).take(MOST_STATEMENTS).collect_vec();
    let sizes = [2, statements.len().saturating_sub(1)].into_iter().filter(|&size| size >= 2);
    for removed in sizes.flat_map(|size| statements.iter().combinations(size)) {
        let splices = removed.into_iter().map(|statement| removal(source, **statement));
        editor.add(Statement, 4.6, splices.collect());
    }
}
