//! Finds a solution among Go's functions, and adds its package, its imports and a `main`.

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Call, Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field,
    text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, group: |_| {}, is_script: |_| false, wrap };

const CALLER: [(&str, &str); 2] = [
    ("gridfuzz_call.go", include_str!("call.go")),
    ("gridfuzz_nodes.go", include_str!("nodes.go")),
];
const NODES: [(&str, &str); 2] =
    [("ListNode", include_str!("list_node.go")), ("TreeNode", include_str!("tree_node.go"))];
/// LeetCode imports whatever a solution uses. Go refuses an unused import, and a variable may
/// have a package's name, so each comes with a use.
const PACKAGES: [(&str, &str); 16] = [
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("fmt", "Print"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("regexp", "Compile"),
    ("slices", "Max[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Index"),
    ("unicode", "IsUpper"),
];
/// Go has had them built in since this minor version.
const FIRST_WITH_MIN_AND_MAX: u32 = 21;
const MIN_AND_MAX: [(&str, &str); 2] =
    [("min", include_str!("min.go")), ("max", include_str!("max.go"))];

fn declared(node: Node, text: &str) -> Option<Declaration> {
    ["function_declaration", "method_declaration"].contains(&node.kind()).then_some(())?;
    let typed = |name, written| WrittenParameter::new(name, written, Scalar::Long);
    let mut parameters = Vec::new();
    for group in children(node.child_by_field_name("parameters")?) {
        let names = Vec::from_iter(group.children_by_field_name("name", &mut group.walk()));
        parameters
            .extend(names.iter().map(|it| typed(text_of(*it, text), field(group, "type", text))));
    }
    let returns = match node.child_by_field_name("result") {
        None => "void",
        Some(result) => match children(result)[..] {
            [named] if named.kind() == "parameter_declaration" => field(named, "type", text),
            _ => text_of(result, text),
        },
    };
    let name = field(node, "name", text);
    let receiver = node.child_by_field_name("receiver").and_then(|list| list.named_child(0));
    let class = receiver.map(|receiver| field(receiver, "type", text).trim_start_matches('*'));
    let declaration = Declaration {
        class: class.map(str::to_owned),
        is_private: class.is_some() && !name.starts_with(char::is_uppercase),
        parameters,
        returns: typed("", returns),
        ..Declaration::named(node.child_by_field_name("name")?, node, text)
    };
    match name {
        "Constructor" => Some(declaration.constructing(returns.trim_start_matches('*'))),
        _ => (name != "init").then_some(declaration),
    }
}

fn wrap(source: &mut Source, entry: &EntryPoint) {
    let (mut start, mut end) = ("package main; ".to_owned(), String::new());
    for (path, member) in PACKAGES {
        let name = path.rsplit('/').next().unwrap_or(path);
        let is_exported = |it: &[crate::run::syntax::Leaf]| {
            it[0].text == name && it[1].text == "." && it[2].text.starts_with(char::is_uppercase)
        };
        let is_own = source.has(&[&format!("\"{path}\"")]) || is_declared(source, name);
        if source.code.windows(3).any(is_exported) && !is_own {
            start += &format!("import \"{path}\"; ");
            end += &format!("var _ = {name}.{member}\n");
        }
    }
    let minor =
        entry.version.split_once("go1.").and_then(|it| it.1.split(['.', ' ']).next()?.parse().ok());
    for (name, text) in MIN_AND_MAX {
        if minor.is_some_and(|it: u32| it < FIRST_WITH_MIN_AND_MAX) && !is_declared(source, name) {
            source.add_companion(&format!("gridfuzz_{name}.go"), text);
        }
    }
    for (name, text) in NODES {
        if !is_declared(source, name) {
            source.add_companion(&format!("gridfuzz_{name}.go"), text);
        }
    }
    // The file's own package clause, if it has one, becomes a comment.
    if let [keyword, name, ..] = &source.code[..]
        && keyword.text == "package"
    {
        let clause = format!("package {}", name.text);
        source.text = source.text.replacen(&format!("\n{clause}"), "\n//", 1);
        source.text = source.text.strip_prefix(&clause).unwrap_or(&source.text).to_owned();
    }
    let function = |call: &Call| match entry.class {
        Some(class) if !call.is_constructor => {
            format!("{:?}: (*{class}).{}", call.label, call.name)
        }
        _ => format!("{:?}: {}", call.label, call.name),
    };
    let (functions, table) = (entry.calls.iter().map(function).join(", "), entry.table());
    let call = format!(
        "func main() {{ gridfuzzCallAll(map[string]interface{{}}{{{functions}}}, `{table}`) }}\n"
    );
    source.text = [start, std::mem::take(&mut source.text), end, call].concat();
    CALLER.iter().for_each(|(name, text)| source.add_companion(name, text));
}

/// Outside any function, where a second declaration would clash.
fn is_declared(source: &Source, name: &str) -> bool {
    let mut depth = 0;
    source.code.windows(2).any(|pair| {
        depth += i32::from(pair[0].text == "{") - i32::from(pair[0].text == "}");
        let follows_keyword = ["func", "var", "const", "type"].contains(&pair[0].text.as_str());
        depth == 0 && pair[1].text == name && (follows_keyword || pair[0].line < pair[1].line)
    })
}
