//! A statement that is too many, in the wrong place, or missing beside its mirror image.

use tree_sitter::Node;

use super::Editor;
use super::names::exchanges;
use crate::repair::candidate::EditKind::Statement;
use crate::repair::candidate::{Splice, spliced};
use crate::repair::syntax::*;

/// Longer statements are neither moved nor removed: that is no small edit.
const MOST_LINES: usize = 4;

pub(super) fn at(editor: &mut Editor, node: Node) {
    keywords(editor, node);
    if is_block(node) {
        let statements = parts(node);
        for (at, &statement) in statements.iter().enumerate() {
            let next = statements.get(at + 1).copied();
            remove(editor, statement, statements.len() == 1);
            next.into_iter().for_each(|next| exchange(editor, statement, next));
            move_within(editor, &statements, at);
            move_across_end(editor, statement, next);
            mirror(editor, statement);
            sort_before(editor, statement);
        }
        leave_early(editor, node);
    }
}

fn keywords(editor: &mut Editor, node: Node) -> Option<()> {
    let source = editor.source;
    let keyword = node.child(0)?;
    let spelling = &source.language.spelling;
    let is_plain = field(node, "alternative").is_none();
    let is_in_loop = ancestors(node).any(is_loop);
    match node.kind() {
        "break_statement" if is_in_loop => editor.replace(Statement, 2.2, keyword, "continue"),
        "continue_statement" => editor.replace(Statement, 2.2, keyword, "break"),
        "while_statement"
            if is_plain
                && !["break", "continue"].iter().any(|jump| source.of(node).contains(jump)) =>
        {
            editor.replace(Statement, 3.2, keyword, "if");
        }
        "elif_clause" => editor.replace(Statement, 3.0, keyword, "if"),
        "return_statement" if is_in_loop && source.of(node).trim_end_matches(';').len() <= 8 => {
            editor.replace(Statement, 3.4, node, format!("continue{}", spelling.terminator));
        }
        "if_statement" => {
            if is_plain {
                editor.replace(Statement, 2.6, keyword, "while");
            }
            let before = node.prev_named_sibling().filter(|before| before.kind() == "if_statement");
            if let Some(else_if) = spelling.else_if {
                let can_join = |before: Node| {
                    field(before, "alternative").is_none() && !contains(before, node)
                };
                if before.is_some_and(can_join) && node.parent().is_some_and(is_block) {
                    editor.replace(Statement, 3.0, keyword, else_if);
                }
            } else if let Some(before) = before {
                // The splice takes in the end of the statement before, which the `else` joins.
                let range = before.end_byte() - 1..keyword.end_byte();
                let text =
                    format!("{}else if", source.text.get(range.start..keyword.start_byte())?);
                editor.add(Statement, 3.4, vec![Splice::new(range, text)]);
            }
            let other = node.prev_sibling().filter(|before| before.kind() == "else")?;
            editor.add(
                Statement,
                3.0,
                vec![Splice::new(other.start_byte()..node.start_byte(), "")],
            );
        }
        // `if (x);` and `for (...);`
        "expression_statement" if source.of(node) == ";" && !is_block(node.parent()?) => {
            let next = node.parent()?.next_named_sibling()?;
            let rest = &source.text[node.end_byte()..next.end_byte()];
            editor.add(Statement, 1.5, vec![Splice::new(node.start_byte()..next.end_byte(), rest)]);
        }
        _ => {}
    }
    Some(())
}

fn is_movable(source: &ParsedSource, statement: Node) -> bool {
    let is_action =
        statement.kind().ends_with("_statement") && !statement.kind().contains("import");
    let is_label = matches!(statement.kind(), "case_statement" | "labeled_statement");
    is_action
        && !is_label
        && !statement.has_error()
        && source.of(statement).lines().count() <= MOST_LINES
}

/// Java refuses code that cannot be reached, and a method that can end without a result.
fn is_jump(statement: Node) -> bool {
    matches!(statement.kind(), "return_statement" | "break_statement" | "continue_statement")
}

/// Java also refuses to read a local that may not have been set.
fn sets_bare_local(source: &ParsedSource, statement: Node) -> bool {
    let targets =
        source.within(statement).filter_map(assignment).filter_map(|infix| source.used(infix.left));
    let mut bare = targets.filter(|variable| {
        variable.value.is_none() && variable.declaration.kind().starts_with("local")
    });
    bare.next().is_some()
}

/// The statement, with its line if it has that to itself.
pub(super) fn removal(source: &ParsedSource, statement: Node) -> Splice {
    let separator = source.separator(statement);
    let ends_line = source.text[statement.end_byte()..]
        .split('\n')
        .next()
        .is_some_and(|rest| rest.trim().is_empty());
    let start = statement.start_byte().checked_sub(separator.len());
    let start = start.filter(|_| ends_line && separator.starts_with('\n'));
    Splice::new(start.unwrap_or(statement.start_byte())..statement.end_byte(), "")
}

fn remove(editor: &mut Editor, statement: Node, is_alone: bool) {
    let source = editor.source;
    let ends_function =
        statement.parent().and_then(|block| block.parent()).is_some_and(is_function)
            && statement.next_named_sibling().is_none();
    let is_needed = (ends_function && source.of(statement).contains("return"))
        || sets_bare_local(source, statement);
    if is_movable(source, statement)
        && !is_needed
        && !(is_alone && source.language.syntax.indents_blocks)
    {
        editor.add(Statement, 3.5, vec![removal(source, statement)]);
    }
}

fn exchange(editor: &mut Editor, first: Node, second: Node) {
    let source = editor.source;
    let is_action = |statement: &Node| {
        statement.kind().ends_with("_statement")
            && statement.kind() != "case_statement"
            && !statement.has_error()
            && !is_jump(*statement)
    };
    if [first, second].iter().all(is_action)
        && [first, second].iter().any(|statement| is_movable(source, *statement))
    {
        editor.swap(Statement, 3.4, first, second);
    }
}

/// Moves a simple statement two or three places up or down.
fn move_within(editor: &mut Editor, statements: &[Node], at: usize) {
    let source = editor.source;
    let own = statements[at];
    if own.kind() != "expression_statement"
        || source.of(own).contains('\n')
        || source.reads_input(own)
        || sets_bare_local(source, own)
    {
        return;
    }
    let is_passable = |statement: &&Node| {
        !is_declaration(**statement) && !is_jump(**statement) && !statement.has_error()
    };
    for later in statements[at + 1..].iter().take_while(is_passable).take(3).skip(1) {
        editor.add(
            Statement,
            4.2,
            vec![removal(source, own), source.after(*later, source.of(own))],
        );
    }
    for earlier in statements[..at].iter().rev().take_while(is_passable).take(3).skip(1) {
        editor.add(
            Statement,
            4.2,
            vec![source.before(*earlier, source.of(own)), removal(source, own)],
        );
    }
}

/// Moves the last statement of a body out of it, or the statement after it in.
fn move_across_end(editor: &mut Editor, outer: Node, next: Option<Node>) -> Option<()> {
    let source = editor.source;
    let is_plain_if = outer.kind() == "if_statement" && field(outer, "alternative").is_none();
    let body = field(outer, "body").filter(|_| is_loop(outer));
    let body = body
        .or(field(outer, "consequence").filter(|_| is_plain_if))
        .filter(|body| is_block(*body))?;
    let inside = parts(body);
    let last = *inside.last()?;
    let moved = |statement: Node, beside: Node| {
        let text =
            source.of(statement).replace(&source.separator(statement), &source.separator(beside));
        if source.of(statement).contains('\n') { text } else { source.of(statement).to_owned() }
    };
    let can_move = |statement: Node| {
        is_movable(source, statement) && !is_jump(statement) && !sets_bare_local(source, statement)
    };
    let is_local = |name| {
        source.used(name).is_some_and(|variable| {
            contains(outer, variable.node) && !source.language.syntax.binds_by_assignment
        })
    };
    if inside.len() > 1 && can_move(last) && !source.within(last).any(is_local) {
        editor.add(
            Statement,
            3.6,
            vec![removal(source, last), source.after(outer, &moved(last, outer))],
        );
    }
    if let Some(next) = next.filter(|next| can_move(*next) && !is_jump(last)) {
        editor.add(
            Statement,
            3.6,
            vec![source.after(last, &moved(next, last)), removal(source, next)],
        );
    }
    Some(())
}

/// `next[v].push_back(u)` after `next[u].push_back(v)`.
fn mirror(editor: &mut Editor, statement: Node) {
    let source = editor.source;
    let has_index =
        source.within(statement).any(|part| subscript(part).is_some() || call(part).is_some());
    if statement.kind() == "expression_statement" && has_index && !source.reads_input(statement) {
        for splices in exchanges(source, statement) {
            let mirrored = spliced(source.text, statement.byte_range(), &splices);
            editor.add(Statement, 3.9, vec![source.after(statement, &mirrored)]);
        }
    }
}

/// Sorts a list before a loop that goes through it.
fn sort_before(editor: &mut Editor, statement: Node) {
    let source = editor.source;
    let Some(sorting) = &source.language.library.sorting else { return };
    if !is_loop(statement) || source.reads_input(statement) {
        return;
    }
    if sorting.header.is_some_and(|header| editor.include(header).is_some()) {
        return;
    }
    for list in source.visible(statement) {
        let RoughType::Collection(container, element) = &list.value_type else { continue };
        let can_sort = sorting.container.is_none_or(|sorted| sorted == container)
            && (element.is_numeric() || !source.language.types.are_static);
        let is_used = source.within(statement).any(|node| source.of(node) == list.name);
        if can_sort && is_used && list.node.end_byte() < statement.start_byte() {
            let sort = (sorting.statement)(list.name, editor.namespace());
            editor.add(Statement, 4.0, vec![source.before(statement, &sort)]);
        }
    }
}

/// A `break` or a `continue` at the end of an `if` in a loop.
fn leave_early(editor: &mut Editor, block: Node) -> Option<()> {
    let owner = block.parent().filter(|parent| parent.kind() == "if_statement")?;
    ancestors(owner).take_while(|outer| !is_function(*outer)).find(|outer| is_loop(*outer))?;
    let last = parts(block).pop().filter(|last| last.kind() == "expression_statement")?;
    for word in ["break", "continue"] {
        let statement = format!("{word}{}", editor.source.language.spelling.terminator);
        editor.add(Statement, 4.0, vec![editor.source.after(last, &statement)]);
    }
    Some(())
}
