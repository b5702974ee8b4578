//! What must follow a value's type in C and C++: its `printf` or `scanf` format, and `max` or `min`.

use tree_sitter::Node;

use super::Editor;
use crate::repair::candidate::EditKind::Width;
use crate::repair::candidate::{Candidate, Splice};
use crate::repair::syntax::*;

/// Formats that do not suit their arguments as the source stands: each alone, and all together.
pub(super) fn mismatched(editor: &mut Editor) {
    let source = editor.source;
    let all =
        Vec::from_iter(typed_calls(source).filter_map(|node| suited(source, node, source, node)));
    for splice in &all {
        editor.add(Width, 1.0, vec![splice.clone()]);
    }
    editor.add(Width, 0.9, all);
}

/// What else must change, once `widened` has changed some types.
pub(super) fn after(source: &ParsedSource, widened: &Candidate) -> Vec<Splice> {
    if typed_calls(source).next().is_none() {
        return Vec::new();
    }
    let text = widened.apply(source.text);
    let tree = source.parser.tree(&text);
    let Some(new) = tree.as_ref().and_then(|tree| ParsedSource::new(source.parser, &text, tree))
    else {
        return Vec::new();
    };
    let calls = typed_calls(source).zip(typed_calls(&new));
    calls.filter_map(|(before, after)| suited(source, before, &new, after)).collect()
}

fn typed_calls<'t>(source: &ParsedSource<'t>) -> impl Iterator<Item = Node<'t>> {
    let is_typed = |node: &Node| {
        let name = source.called(*node).unwrap_or_default();
        name.ends_with("printf") || name.ends_with("scanf") || ["max", "min"].contains(&name)
    };
    source
        .nodes
        .iter()
        .copied()
        .filter(move |node| source.language.library.has_typed_formats && is_typed(node))
}

/// A splice for the call `before`, which suits it to the types that it has as `after`.
fn suited(old: &ParsedSource, before: Node, new: &ParsedSource, after: Node) -> Option<Splice> {
    let own = call(before)?;
    let CallParts { name, arguments, .. } = call(after)?;
    let type_of = |argument: &Node| {
        let is_address =
            argument.kind() == "pointer_expression" && new.of(*argument).starts_with('&');
        new.type_of(field(*argument, "argument").filter(|_| is_address).unwrap_or(*argument))
    };
    if let name @ ("max" | "min") = new.of(name) {
        let types = Vec::from_iter(arguments.iter().map(type_of));
        let differ = types.contains(&RoughType::Long) && types.contains(&RoughType::Int);
        let is_library = new.language.library.same_type_functions.contains(&name)
            && !new.text.contains(&format!("#define {name}"))
            && new.lookup(name, after).is_none()
            && !new.of(field(after, "function")?).contains('<');
        return (differ && is_library)
            .then(|| Splice::new(own.name.byte_range(), format!("{name}<long long>")));
    }
    let at = arguments.iter().position(|argument| is_string(*argument))?;
    let is_reading = new.of(name).ends_with("scanf");
    let format =
        suited_format(new.of(arguments[at]), arguments[at + 1..].iter().map(type_of), is_reading);
    let place = *own.arguments.get(at)?;
    (old.of(place) != format).then(|| Splice::new(place.byte_range(), format))
}

fn suited_format(
    format: &str,
    mut types: impl Iterator<Item = RoughType>,
    is_reading: bool,
) -> String {
    let mut result = String::new();
    let mut rest = format;
    while let Some(at) = rest.find('%') {
        let flags = rest[at + 1..]
            .trim_start_matches(|flag: char| flag.is_ascii_digit() || "-+ #.*".contains(flag));
        let head = &rest[..rest.len() - flags.len()];
        let is_skipped = is_reading && rest[at + 1..].starts_with('*');
        let letter = flags.trim_start_matches("I64").trim_start_matches(['l', 'h', 'z', 'L']);
        let end = flags.len() - letter.len() + letter.chars().next().map_or(0, char::len_utf8);
        let written = &flags[..end];
        let argument = if written == "%" || is_skipped { None } else { types.next() };
        result += head;
        result += match (argument, written) {
            (Some(RoughType::Long), "d" | "i" | "u" | "hd" | "I64d" | "f" | "lf") => "lld",
            (Some(RoughType::Int), "lld" | "ld" | "f" | "lf") => "d",
            (Some(RoughType::Real), "f") if is_reading => "lf",
            _ => written,
        };
        rest = &flags[end..];
    }
    result + rest
}
