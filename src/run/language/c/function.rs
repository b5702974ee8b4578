//! Finds a solution among C's functions or C++'s methods.

use std::iter::successors;

use tree_sitter::Node;

use super::caller::{wrap_c, wrap_cpp};
use crate::run::function::{
    Declaration, FunctionStyle, Purpose, Scalar, ValueType, WrittenParameter, children, field,
    text_of,
};

pub const C_STYLE: FunctionStyle =
    FunctionStyle { declared, group: group_c, is_script: |_| false, wrap: wrap_c };

pub const CPP_STYLE: FunctionStyle = FunctionStyle { group: |_| {}, wrap: wrap_cpp, ..C_STYLE };

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_definition").then_some(())?;
    let class = node.parent().filter(|parent| parent.kind() == "field_declaration_list");
    let class = class.and_then(|body| body.parent());
    let class_name = class.map(|class| field(class, "name", text));
    let function = declarators(node).find(|inner| inner.kind() == "function_declarator")?;
    let name = function.child_by_field_name("declarator")?;
    let is_constructor = class_name == Some(text_of(name, text));
    let is_plain = !text_of(name, text).contains("::") && name.kind() != "operator_name";
    (is_constructor || (node.child_by_field_name("type").is_some() && is_plain)).then_some(())?;
    let written = children(function.child_by_field_name("parameters")?).into_iter();
    let written = written.filter(|parameter| {
        parameter.kind() == "parameter_declaration" && text_of(*parameter, text) != "void"
    });
    let access = successors(node.prev_named_sibling(), Node::prev_named_sibling)
        .find(|earlier| earlier.kind() == "access_specifier");
    let declaration = Declaration {
        class: class_name.map(str::to_owned),
        is_private: match (class, access) {
            (Some(_), Some(access)) => text_of(access, text) != "public",
            (Some(class), None) => class.kind() == "class_specifier",
            (None, _) => text_of(node, text).starts_with("static"),
        },
        parameters: written.map(|parameter| typed(parameter, text)).collect(),
        returns: result(node, function, text),
        ..Declaration::named(name, node, text)
    };
    Some(match class_name.filter(|_| is_constructor) {
        Some(class) => declaration.constructing(class),
        None => declaration,
    })
}

/// `auto` says nothing, unless a type follows the parameters.
fn result(node: Node, function: Node, text: &str) -> WrittenParameter {
    let trailing =
        children(function).into_iter().find(|part| part.kind() == "trailing_return_type");
    match trailing.and_then(|part| part.named_child(0)) {
        Some(written) => WrittenParameter::new("", text_of(written, text), Scalar::Int),
        None if field(node, "type", text) == "auto" => WrittenParameter::default(),
        None => typed(node, text),
    }
}

/// From the outermost declarator to the name.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    successors(node.child_by_field_name("declarator"), |outer| match outer.kind() {
        "reference_declarator" => outer.named_child(0),
        _ => outer.child_by_field_name("declarator"),
    })
}

fn typed(node: Node, text: &str) -> WrittenParameter {
    let is_pointer = |part: &Node| {
        ["pointer_declarator", "array_declarator"].iter().any(|kind| part.kind().ends_with(kind))
    };
    let stars = "*".repeat(declarators(node).filter(is_pointer).count());
    let name = declarators(node).last().map_or("", |name| text_of(name, text));
    WrittenParameter::new(name, &format!("{}{stars}", field(node, "type", text)), Scalar::Int)
}

/// In C the class `Trie` is `trieCreate`, `trieFree`, and such as `trieInsert(Trie* obj, …)`.
fn group_c(functions: &mut [Declaration]) {
    let pointee = |written: &WrittenParameter| {
        Some(written.type_text.trim_start_matches("struct ").strip_suffix('*')?.to_owned())
    };
    let made = |function: &Declaration| {
        pointee(&function.returns).filter(|class| function.is_named(&format!("{class}Create")))
    };
    let classes = Vec::from_iter(functions.iter().filter_map(made));
    for function in functions {
        let starts_name = |class: &String| {
            let start = function.name.get(..class.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(class)) && classes.contains(class)
        };
        if let Some(class) = function.parameters.first().and_then(pointee).filter(starts_name) {
            function.parameters.remove(0);
            function.prefix = class.len();
            if function.is_named(&format!("{class}Free")) {
                function.purpose = Purpose::Release;
            }
            function.class = Some(class);
        }
        take_lengths(function);
        if let Some(class) = made(function) {
            *function = std::mem::take(function).constructing(&class);
        }
    }
}

/// In C an array is a pointer, and the parameters after it give its lengths.
fn take_lengths(function: &mut Declaration) {
    let mut rest = std::mem::take(&mut function.parameters).into_iter().peekable();
    // Those of the result come last. A string's `char*` takes none.
    let mut count = rest.len();
    function.returns.kind = pointed(&function.returns, false);
    let returned = function.returns.kind.map_or(0, |kind| kind.depth);
    count = count.saturating_sub(returned);
    while count > 0
        && let Some(mut parameter) = rest.next()
    {
        let after = rest.clone().take(count - 1).map(|later| later.name.to_lowercase());
        let after = Vec::from_iter(after);
        let holds_characters = match parameter.type_text.matches('*').count() {
            1 => after.first() == Some(&format!("{}size", parameter.name.to_lowercase())),
            _ => after.get(1).is_some_and(|name| name.contains("col")),
        };
        parameter.kind = pointed(&parameter, holds_characters);
        let depth = parameter.kind.map_or(0, |kind| kind.depth);
        parameter.lengths =
            rest.by_ref().take(depth.min(count - 1)).map(|length| length.type_text).collect();
        let is_length = |written: &String| written.trim_end_matches('*') == "int";
        let has_lengths =
            parameter.lengths.len() == depth && parameter.lengths.iter().all(is_length);
        parameter.kind = parameter.kind.filter(|_| has_lengths);
        count -= 1 + parameter.lengths.len();
        function.parameters.push(parameter);
    }
}

fn pointed(written: &WrittenParameter, holds_characters: bool) -> Option<ValueType> {
    let scalar = ValueType::parse(written.type_text.trim_end_matches('*'), Scalar::Int)?.scalar;
    let kind = match written.type_text.matches('*').count() {
        stars @ 1.. if scalar == Scalar::Char && !holds_characters => {
            ValueType { scalar: Scalar::String, depth: stars - 1 }
        }
        1.. if scalar == Scalar::Void => return None,
        stars if scalar.is_node() => ValueType { scalar, depth: stars.checked_sub(1)? },
        depth => ValueType { scalar, depth },
    };
    (kind.depth <= 2).then_some(kind)
}
