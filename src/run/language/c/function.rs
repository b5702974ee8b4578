//! Finds a solution among C's functions or C++'s methods, and adds a `main` that calls it.

use std::iter::successors;

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, ValueType, WrittenParameter, children, field,
    text_of,
};
use crate::run::source::Source;

/// Included ahead of the source, as LeetCode's own headers are.
pub const CALL_HEADER: &str = "gridfuzz_call.h";
const TEXT_HEADER: (&str, &str) = ("gridfuzz_call_text.h", include_str!("gridfuzz_call_text.h"));

pub const C_STYLE: FunctionStyle = FunctionStyle {
    declared: |node, text| Some(with_lengths(declared(node, text)?)),
    is_script: |_| false,
    wrap: wrap_c,
};

pub const CPP_STYLE: FunctionStyle = FunctionStyle { declared, wrap: wrap_cpp, ..C_STYLE };

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_definition").then_some(())?;
    let class = node.parent().filter(|it| it.kind() == "field_declaration_list");
    let class = class.and_then(|body| body.parent());
    class.is_none_or(|it| field(it, "name", text) == "Solution").then_some(())?;
    let function = declarators(node).find(|it| it.kind() == "function_declarator")?;
    let name = function.child_by_field_name("declarator")?;
    // A constructor has no type.
    node.child_by_field_name("type").filter(|_| !text_of(name, text).contains("::"))?;
    let written = children(function.child_by_field_name("parameters")?).into_iter();
    let written = written.filter(|it| it.kind() == "parameter_declaration");
    let access = successors(node.prev_named_sibling(), Node::prev_named_sibling)
        .find(|it| it.kind() == "access_specifier");
    Some(Declaration {
        is_method: class.is_some(),
        is_private: match (class, access) {
            (Some(_), Some(access)) => text_of(access, text) != "public",
            (Some(class), None) => class.kind() == "class_specifier",
            (None, _) => text_of(node, text).starts_with("static"),
        },
        parameters: (written.filter(|it| text_of(*it, text) != "void"))
            .map(|it| typed(it, text))
            .collect(),
        returns: typed(node, text),
        ..Declaration::named(name, text)
    })
}

/// From the outermost declarator to the name.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    successors(node.child_by_field_name("declarator"), |it| match it.kind() {
        "reference_declarator" => it.named_child(0),
        _ => it.child_by_field_name("declarator"),
    })
}

fn typed(node: Node, text: &str) -> WrittenParameter {
    let is_pointer = |it: &Node| {
        ["pointer_declarator", "array_declarator"].iter().any(|kind| it.kind().ends_with(kind))
    };
    let stars = "*".repeat(declarators(node).filter(is_pointer).count());
    let name = declarators(node).last().map_or("", |it| text_of(it, text));
    WrittenParameter::new(name, &format!("{}{stars}", field(node, "type", text)), Scalar::Int)
}

/// In C an array is a pointer, and the parameters after it give its lengths.
fn with_lengths(mut function: Declaration) -> Declaration {
    let mut rest = std::mem::take(&mut function.parameters).into_iter().peekable();
    // Those of the result come last. A string's `char*` takes none.
    let mut count = rest.len();
    function.returns.kind = pointed(&function.returns, false);
    let returned = function.returns.kind.map_or(0, |it| it.depth);
    count = count.saturating_sub(returned);
    while count > 0
        && let Some(mut parameter) = rest.next()
    {
        let after = Vec::from_iter(rest.clone().take(count - 1).map(|it| it.name.to_lowercase()));
        let holds_characters = match parameter.type_text.matches('*').count() {
            1 => after.first() == Some(&format!("{}size", parameter.name.to_lowercase())),
            _ => after.get(1).is_some_and(|name| name.contains("col")),
        };
        parameter.kind = pointed(&parameter, holds_characters);
        let depth = parameter.kind.map_or(0, |it| it.depth);
        parameter.lengths =
            rest.by_ref().take(depth.min(count - 1)).map(|it| it.type_text).collect();
        let is_length = |it: &String| it.trim_end_matches('*') == "int";
        let has_lengths =
            parameter.lengths.len() == depth && parameter.lengths.iter().all(is_length);
        parameter.kind = parameter.kind.filter(|_| has_lengths);
        count -= 1 + parameter.lengths.len();
        function.parameters.push(parameter);
    }
    function
}

fn pointed(written: &WrittenParameter, holds_characters: bool) -> Option<ValueType> {
    let scalar = ValueType::parse(written.type_text.trim_end_matches('*'), Scalar::Int)?.scalar;
    let kind = match written.type_text.matches('*').count() {
        stars @ 1.. if scalar == Scalar::Char && !holds_characters => {
            ValueType { scalar: Scalar::String, depth: stars - 1 }
        }
        depth => ValueType { scalar, depth },
    };
    (kind.depth <= 2).then_some(kind)
}

fn wrap_c(source: &mut Source, EntryPoint { declaration, signature, .. }: &EntryPoint) {
    let shape =
        |it: ValueType| format!("GRIDFUZZ_{}, {}", it.scalar.to_string().to_uppercase(), it.depth);
    let (mut reads, mut arguments) = (String::new(), Vec::new());
    for (at, (written, it)) in declaration.parameters.iter().zip(&signature.parameters).enumerate()
    {
        let name = format!("gridfuzz_{at}");
        reads += &format!("struct gridfuzz_value {name} = gridfuzz_read({});\n", shape(it.kind));
        arguments.push(format!("*({} *){name}.place", written.type_text));
        arguments.extend(written.lengths.iter().enumerate().map(
            |(level, type_text)| match level {
                0 => format!("{name}.length"),
                _ if type_text.ends_with('*') => format!("{name}.lengths"),
                _ => format!("{name}.length ? {name}.lengths[0] : 0"),
            },
        ));
    }
    let returns = signature.returns.unwrap_or(ValueType { scalar: Scalar::Int, depth: 0 });
    let lengths = ["&gridfuzz_result.length", "&gridfuzz_result.lengths"];
    arguments.extend(lengths.into_iter().take(returns.depth).map(String::from));
    let (result, name) = (&declaration.returns.type_text, &declaration.name);
    let body = format!(
        "{reads}struct gridfuzz_value gridfuzz_result = {{0}};\n\
         {result} gridfuzz_returned = {name}({});\n\
         gridfuzz_result.place = &gridfuzz_returned;\n\
         gridfuzz_show(gridfuzz_result, {});\n",
        arguments.join(", "),
        shape(returns)
    );
    add_main(source, &body, include_str!("call.h"));
}

fn wrap_cpp(source: &mut Source, EntryPoint { declaration, .. }: &EntryPoint) {
    let (mut reads, parameters) = (String::new(), &declaration.parameters);
    for (at, it) in parameters.iter().enumerate() {
        reads += &format!("{} gridfuzz_{at}{{}}; gridfuzz::read(gridfuzz_{at});\n", it.type_text);
    }
    let arguments = (0..parameters.len()).map(|at| format!("gridfuzz_{at}")).join(", ");
    // On the heap, since some solutions keep large tables as members.
    let object =
        if declaration.is_method { "std::unique_ptr<Solution>(new Solution())->" } else { "" };
    let body = format!("{reads}gridfuzz::show({object}{}({arguments}));\n", declaration.name);
    add_main(source, &body, include_str!("call.hpp"));
}

/// `signed`, because `int` may be a macro by now.
fn add_main(source: &mut Source, body: &str, header: &str) {
    source.text +=
        &format!("signed main(void) {{\nwhile (gridfuzz_peek()) {{\n{body}}}\nreturn 0;\n}}\n");
    source.add_companion(CALL_HEADER, header);
    source.add_companion(TEXT_HEADER.0, TEXT_HEADER.1);
}
