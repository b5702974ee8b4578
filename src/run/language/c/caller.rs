//! Adds to a solution in C or C++ what LeetCode gives it, and a `main` that calls it.

use itertools::Itertools;

use crate::run::function::{Call, EntryPoint, Scalar, Slot};
use crate::run::source::Source;

/// Included ahead of the source, as LeetCode's own headers are.
pub const CALL_HEADER: &str = "gridfuzz_call.h";
const SHARED_HEADERS: [(&str, &str); 2] = [
    ("gridfuzz_call_text.h", include_str!("gridfuzz_call_text.h")),
    ("gridfuzz_call_nodes.h", include_str!("gridfuzz_call_nodes.h")),
];
/// Each type of node, and its members that lead to others.
const NODES: [(Scalar, &[&str]); 2] =
    [(Scalar::ListNode, &["next"]), (Scalar::TreeNode, &["left", "right"])];
const SHOW_NOTHING: &str = "gridfuzz_show_nothing();";

pub fn wrap_c(source: &mut Source, entry: &EntryPoint) {
    let object = entry.class.map(|_| "void *");
    let release = entry.release.map(|name| format!("{name}(gridfuzz_object);"));
    let hashes = source.mentions("UT_hash_handle").then_some("#include \"uthash.h\"\n");
    let header = [include_str!("call.h"), hashes.unwrap_or_default()].concat();
    let statements = |call: &Call| c_statements(call, entry.class.is_some());
    add_main(source, entry, object, &release.unwrap_or_default(), &statements, &header);
}

fn c_statements(call: &Call, is_of_class: bool) -> String {
    let shape = |slot: &Slot| {
        format!("GRIDFUZZ_{}, {}", slot.kind.scalar.to_string().to_uppercase(), slot.kind.depth)
    };
    let object = (is_of_class && !call.is_constructor).then(|| "gridfuzz_object".to_owned());
    let mut arguments = Vec::from_iter(object);
    for Slot { variable, written, .. } in call.arguments() {
        arguments.push(format!("*({} *){variable}.place", written.type_text));
        let length = |(level, type_text): (usize, &String)| match level {
            0 => format!("{variable}.length"),
            _ if type_text.ends_with('*') => format!("{variable}.lengths"),
            _ => format!("{variable}.length ? {variable}.lengths[0] : 0"),
        };
        arguments.extend(written.lengths.iter().enumerate().map(length));
    }
    let Slot { variable: result, written, .. } = call.result();
    let lengths = ["length", "lengths"].map(|member| format!("&{result}.{member}"));
    arguments.extend(lengths.into_iter().take(written.kind.map_or(0, |kind| kind.depth)));
    let called = format!("{}({})", call.name, arguments.join(", "));
    let statement = match call.result().is_void() {
        _ if call.is_constructor => format!("gridfuzz_object = {called};"),
        true => format!("{called};"),
        false => format!(
            "{} gridfuzz_returned = {called};\n{result}.place = &gridfuzz_returned;",
            written.type_text
        ),
    };
    call.statements(
        |slot| format!("struct gridfuzz_value {} = gridfuzz_read({});", slot.variable, shape(slot)),
        &format!("struct gridfuzz_value {result} = {{0}};\n{statement}"),
        |slot| match slot.is_void() {
            true => SHOW_NOTHING.to_owned(),
            false => format!("gridfuzz_show({}, {});", slot.variable, shape(slot)),
        },
    )
}

pub fn wrap_cpp(source: &mut Source, entry: &EntryPoint) {
    let object = entry.class.map(|class| format!("{class} *"));
    let statements = |call: &Call| cpp_statements(call, entry.class);
    let header = include_str!("call.hpp");
    add_main(source, entry, object.as_deref(), "delete gridfuzz_object;", &statements, header);
}

fn cpp_statements(call: &Call, class: Option<&str>) -> String {
    let arguments = call.arguments().iter().map(|slot| &slot.variable).join(", ");
    let called = format!("{}({arguments})", call.name);
    // On the heap, since some solutions keep large tables as members.
    let (start, owner) = match class {
        Some(_) if call.is_constructor => ("", "gridfuzz_object = new "),
        Some(_) => ("", "gridfuzz_object->"),
        None if call.is_of_solution => (
            "std::unique_ptr<Solution> gridfuzz_solution(new Solution());\n",
            "gridfuzz_solution->",
        ),
        None => ("", ""),
    };
    let result = call.result();
    let keep =
        if result.is_void() { String::new() } else { format!("const auto {} = ", result.variable) };
    let read = |Slot { variable, written, .. }: &Slot| {
        // An object may keep a reference to what it was made from.
        let storage = if call.is_constructor { "static " } else { "" };
        format!("{storage}{} {variable}{{}}; gridfuzz::read({variable});", written.type_text)
    };
    call.statements(read, &format!("{start}{keep}{owner}{called};"), |slot| match slot.is_void() {
        true => SHOW_NOTHING.to_owned(),
        false => format!("gridfuzz::show({});", slot.variable),
    })
}

/// `object` is the type of the pointer to a class's object, and `release` frees that.
fn add_main(
    source: &mut Source,
    entry: &EntryPoint,
    object: Option<&str>,
    release: &str,
    statements: &dyn Fn(&Call) -> String,
    header: &str,
) {
    let (mut switches, mut text) = (String::new(), String::new());
    for (scalar, links) in NODES {
        let name = scalar.to_string();
        let is_own = source.has(&["}", &name, ";"])
            || ["struct", "class"].iter().any(|keyword| source.has(&[keyword, &name, "{"]));
        if is_own {
            switches += &format!("#define GRIDFUZZ_HAS_{}\n", name.to_uppercase());
        }
        if is_own && entry.uses(scalar) {
            text += &format!("GRIDFUZZ_REQUIRE_VALUE(struct {name}, {});\n", links.len());
            for (side, link) in links.iter().enumerate() {
                text += &format!("GRIDFUZZ_REQUIRE_LINK(struct {name}, {link}, {side});\n");
            }
        }
    }
    text.extend(object.map(|pointer| format!("static {pointer}gridfuzz_object;\n")));
    text += "static void gridfuzz_call(const char *gridfuzz_label) {\n";
    for call in &entry.calls {
        let (label, body) = (&call.label, statements(call));
        text += &format!("if (!strcmp(gridfuzz_label, \"{label}\")) {{\n{body}return;\n}}\n");
    }
    // `signed`, because `int` may be a macro by now.
    source.text += &format!(
        "{text}{}\n}}\nsigned main(void) {{ gridfuzz_call_all({}, gridfuzz_call); return 0; }}\n",
        object.map_or("", |_| release),
        object.is_some()
    );
    source.add_companion(CALL_HEADER, &(switches + header));
    SHARED_HEADERS.iter().for_each(|(name, text)| source.add_companion(name, text));
}
