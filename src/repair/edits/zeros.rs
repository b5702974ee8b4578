//! A zero that was not thought of: a result that must not go below it, or a test that it must fail.

use itertools::Itertools;
use tree_sitter::Node;

use super::Editor;
use super::printing::is_printed;
use crate::repair::candidate::EditKind::Guard;
use crate::repair::syntax::*;

const MOST_TESTED: usize = 3;

pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    if let Some(tested) = condition(node).filter(|_| !is_loop(node)) {
        let text = source.of(tested);
        let is_loose = matches!(sign_of(tested), Some("||" | "or")) || assignment(tested).is_some();
        let operand = if is_loose { format!("({text})") } else { text.to_owned() };
        let is_whole_number = |part: &Node| {
            source.used(*part).is_some()
                && (source.type_of(*part).is_integer()
                    || (!source.language.types.are_static && source.is_numeric(*part)))
        };
        let names = source.within(tested).filter(is_whole_number).map(|name| source.of(name));
        for name in names.unique().take(MOST_TESTED).collect_vec() {
            let and = source.language.spelling.and;
            editor.replace(Guard, 4.2, tested, format!("{name} != 0 {and} {operand}"));
        }
    }
    // The value is written twice, so working it out must change nothing.
    let is_pure = || {
        let mut parts = source.within(node);
        parts.all(|part| assignment(part).is_none() && part.kind() != "update_expression")
            && !source.reads_input(node)
    };
    if is_printed(source, node) && source.is_numeric(node) && !is_number(node) && is_pure() {
        let value = source.bracketed(node);
        let text = match source.language.syntax.indents_blocks {
            true => format!("max(0, {})", source.of(node)),
            false => format!("({value} < 0 ? 0 : {value})"),
        };
        editor.replace(Guard, 4.0, node, text);
    }
}
