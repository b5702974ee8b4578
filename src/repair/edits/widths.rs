//! An integer type that is too narrow, with all that must widen along with it.

use itertools::Itertools;
use tree_sitter::Node;

use super::capacity::is_length;
use super::constants::is_constant;
use super::flows::{carried, flows, stays_wide};
use super::{Editor, formats};
use crate::repair::candidate::EditKind::Width;
use crate::repair::candidate::{Candidate, Splice};
use crate::repair::languages::WideInteger;
use crate::repair::syntax::*;

const NARROW: [&str; 9] =
    ["int", "unsigned", "unsigned int", "short", "char", "float", "double", "int32_t", "byte"];
/// Each takes a build of its own, after a new parse.
const MOST_DECLARATIONS: usize = 60;

/// Arithmetic that is done in 32 bits, wherever its result goes.
pub(super) fn at(editor: &mut Editor, node: Node) {
    let source = editor.source;
    let Some(wide) = &source.language.types.wide else { return };
    if let Some(splice) = promoted(source, wide, node).filter(|_| stays_wide(source, node)) {
        let cost = if sign_of(node) == Some("*") { 3.3 } else { 3.9 };
        add_with_formats(editor, cost, vec![splice]);
    } else if node.kind() == "cast_expression" {
        let written = field(node, "type").filter(|written| NARROW.contains(&source.of(*written)));
        written.into_iter().for_each(|written| editor.replace(Width, 3.6, written, wide.name));
    } else if let (Some("accumulate"), Some(called)) = (source.called(node), call(node))
        && let Some(start) = called.arguments.get(2).filter(|start| source.of(**start) == "0")
    {
        editor.replace(Width, 3.0, *start, "0LL");
    }
}

/// `1LL * a * b` for `a * b`.
fn promoted(source: &ParsedSource, wide: &WideInteger, node: Node) -> Option<Splice> {
    let Infix { left, operator, .. } = binary(node)?;
    let is_innermost = !matches!(sign_of(left), Some("*" | "+" | "-"));
    let can_overflow = matches!(operator.kind(), "*" | "+" | "-" | "<<") && is_innermost;
    let is_index =
        ancestors(node).any(|outer| subscript(outer).is_some() || is_length(source, outer));
    if !can_overflow || is_index || source.type_of(node) != RoughType::Int {
        return None;
    }
    let text = source.of(left);
    let suffix = wide.suffix;
    let new =
        if is_number(left) { format!("{text}{suffix}") } else { format!("1{suffix} * {text}") };
    Some(Splice::new(left.byte_range(), new))
}

/// The declarations that can be widened.
fn narrow_declarations<'t>(source: &ParsedSource<'t>) -> Vec<Node<'t>> {
    let main = source
        .variables
        .iter()
        .find(|variable| variable.name == "main")
        .map(|variable| variable.declaration);
    let body = main.and_then(|main| field(main, "body"));
    let is_fixed = |declaration: &Node| {
        main.is_some_and(|main| contains(main, *declaration))
            && !body.is_some_and(|body| contains(body, *declaration))
    };
    let declared = source
        .variables
        .iter()
        .map(|variable| variable.declaration)
        .filter(|declaration| !is_fixed(declaration));
    let aliases = parts(source.root)
        .into_iter()
        .filter(|part| matches!(part.kind(), "type_definition" | "alias_declaration"));
    let can_widen = |declaration: &Node| {
        !(source.language.types.wide.is_none()
            || narrow_types(source, *declaration).is_empty()
            || source.language.types.are_strict && is_index(source, *declaration))
    };
    declared.chain(aliases).unique().filter(can_widen).collect()
}

/// Each narrow declaration, with those that its values are stored in.
pub(super) fn declarations(editor: &mut Editor) {
    let source = editor.source;
    let narrow = narrow_declarations(source);
    let flows = flows(source);
    for &seed in narrow.iter().take(MOST_DECLARATIONS) {
        let mut together = vec![seed];
        while let Some(&(_, next)) = flows.iter().find(|(from, to)| {
            together.contains(from) && !together.contains(to) && narrow.contains(to)
        }) {
            together.push(next);
        }
        let is_counter = seed.parent().is_some_and(is_loop);
        let cost = 4.0 + 0.05 * together.len() as f32 + if is_counter { 0.6 } else { 0.0 };
        widen(editor, &together, cost);
        widen_one_array(editor, seed);
        for written in narrow_types(source, seed) {
            let other = match source.of(written) {
                "float" => "double",
                "int" | "double" => continue,
                _ => "int",
            };
            editor.replace(Width, 3.9, written, other);
        }
    }
}

/// In `int n, m, f[25][25];` only the table may overflow. It gets a declaration of its own.
fn widen_one_array(editor: &mut Editor, declaration: Node) -> Option<()> {
    let source = editor.source;
    let wide = source.language.types.wide.as_ref()?;
    let written = field(declaration, "type").filter(|written| source.of(*written) == "int")?;
    let declarators = fields(declaration, "declarator");
    let is_plain = written.start_byte() == declaration.start_byte()
        && declarators.len() > 1
        && !is_loop(declaration.parent()?);
    for (at, own) in declarators.iter().enumerate().filter(|_| is_plain) {
        if field(*own, "declarator")
            .filter(|_| own.kind() == "init_declarator")
            .unwrap_or(*own)
            .kind()
            != "array_declarator"
        {
            continue;
        }
        let with_comma = match at.checked_sub(1) {
            Some(before) => declarators[before].end_byte()..own.end_byte(),
            None => own.start_byte()..declarators[1].start_byte(),
        };
        let moved = source.after(declaration, &format!("{} {};", wide.name, source.of(*own)));
        add_with_formats(editor, 3.6, vec![Splice::new(with_comma, ""), moved]);
    }
    Some(())
}

pub(super) fn everything(editor: &mut Editor) {
    let source = editor.source;
    let is_int = |declaration: &Node| {
        narrow_types(source, *declaration).iter().all(|written| source.of(*written) == "int")
    };
    let all = Vec::from_iter(narrow_declarations(source).into_iter().filter(is_int));
    if !all.is_empty() {
        widen(editor, &all, 4.5);
    }
}

/// The declarations as they are, then with the products and the "infinity" that they store.
fn widen(editor: &mut Editor, declarations: &[Node], cost: f32) {
    let source = editor.source;
    let Some(wide) = &source.language.types.wide else { return };
    let types = declarations.iter().flat_map(|declaration| narrow_types(source, *declaration));
    let mut splices =
        Vec::from_iter(types.map(|written| Splice::new(written.byte_range(), wide.name)));
    let is_widened = |name: Node| {
        source.used(name).is_some_and(|variable| declarations.contains(&variable.declaration))
    };
    let mut stored = Vec::from_iter(
        source
            .variables
            .iter()
            .filter(|variable| declarations.contains(&variable.declaration))
            .filter_map(|variable| variable.value),
    );
    let assigned = source.nodes.iter().filter_map(|node| assignment(*node));
    stored.extend(
        assigned
            .filter(|infix| base_name(infix.left).is_some_and(is_widened))
            .map(|infix| infix.right),
    );
    let inside = || stored.iter().flat_map(|value| source.within(*value));
    splices.extend(inside().filter_map(|node| renamed(source, wide, node)));
    let products = inside()
        .filter(|node| sign_of(*node) == Some("*"))
        .filter_map(|node| promoted(source, wide, node));
    let products = Vec::from_iter(products);
    let extremes =
        Vec::from_iter(stored.iter().filter_map(|value| wider_extreme(source, wide, *value)));
    for (more, extra) in [(Vec::new(), 0.0), (products, 0.3), (extremes, 0.3)] {
        if extra == 0.0 || !more.is_empty() {
            add_with_formats(editor, cost + extra, [splices.clone(), more].concat());
        }
    }
}

/// The wide form of a piece of a stored value. The type in a cast stays.
fn renamed(source: &ParsedSource, wide: &WideInteger, node: Node) -> Option<Splice> {
    let mut renames = wide.renames.iter();
    let rename =
        renames.find(|rename| rename.kind == node.kind() && rename.narrow == source.of(node))?;
    let is_cast = node.kind().ends_with("type") && node.parent()?.kind() == "cast_expression";
    let exists = rename.needs.is_none_or(|word| source.text.contains(word));
    (exists && !is_cast).then(|| Splice::new(node.byte_range(), rename.wide))
}

fn add_with_formats(editor: &mut Editor, cost: f32, splices: Vec<Splice>) {
    if let Some(mut widened) = Candidate::new(Width, cost, splices, editor.source.text) {
        widened.splices.extend(formats::after(editor.source, &widened));
        editor.add(Width, cost, widened.splices);
    }
}

/// A larger stand-in for infinity than 32 bits hold.
fn wider_extreme(source: &ParsedSource, wide: &WideInteger, value: Node) -> Option<Splice> {
    let text = source.of(value);
    let digits = text.trim_start_matches('-');
    let is_round =
        integer_value(digits).is_some_and(|number| number >= 100_000_000 && number % 10 == 0);
    let is_extreme = is_round || ["0x3f3f3f3f", "INT_MAX", "INT_MIN", "1 << 30"].contains(&digits);
    let sign = if text.starts_with('-') || text == "INT_MIN" { "-" } else { "" };
    let new = format!("{sign}1000000000000000000{}", wide.suffix);
    (is_extreme && is_constant(source, value)).then(|| Splice::new(value.byte_range(), new))
}

/// The narrow types that a declaration names: in its own type, and again in a constructor's call.
fn narrow_types<'t>(source: &ParsedSource<'t>, declaration: Node<'t>) -> Vec<Node<'t>> {
    let Some(written) = field(declaration, "type") else { return Vec::new() };
    let is_whole_type = |node: &Node| {
        let is_part = node.parent().is_some_and(|parent| {
            source.of(parent) == source.of(*node) && parent.kind() != "type_descriptor"
                || parent.kind() == "sized_type_specifier"
        });
        node.kind().contains("type")
            && node.kind() != "type_descriptor"
            && !is_part
            && NARROW.contains(&source.of(*node))
    };
    let is_text = source.of(written).starts_with("char")
        && source.text.contains(['\''])
        && source.of(declaration).contains('[');
    let is_template = is_declaration(declaration)
        && source.language.types.has_templates
        && source.of(written).contains('<');
    let types = source.within(if is_template { declaration } else { written });
    types.filter(|node| !is_text && is_whole_type(node)).collect()
}

/// Whether it is used as an index or a length, which a strict language takes only as an `int`.
fn is_index(source: &ParsedSource, declaration: Node) -> bool {
    source.nodes.iter().any(|&node| {
        let index = subscript(node)
            .map(|(_, index)| index)
            .or((node.kind() == "dimensions_expr").then_some(node));
        index.is_some_and(|index| carried(source, index).contains(&declaration))
    })
}
