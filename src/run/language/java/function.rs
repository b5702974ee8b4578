//! Finds a solution among the methods of `Solution`, and adds a class that calls it.

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Call, Declaration, EntryPoint, FunctionStyle, Scalar, Slot, WrittenParameter, children, field,
    text_of,
};
use crate::run::source::Source;
use crate::run::syntax;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, group: |_| {}, is_script: |_| false, wrap };

/// javac reads only those that are used, and prefers a class of the solution's own.
const GIVEN: [(&str, &str); 7] = [
    ("GridfuzzCall.java", include_str!("GridfuzzCall.java")),
    ("GridfuzzNodes.java", include_str!("GridfuzzNodes.java")),
    ("GridfuzzLists.java", include_str!("GridfuzzLists.java")),
    ("GridfuzzTrees.java", include_str!("GridfuzzTrees.java")),
    ("ListNode.java", include_str!("ListNode.java")),
    ("TreeNode.java", include_str!("TreeNode.java")),
    ("javafx/util/Pair.java", include_str!("Pair.java")),
];
const PACKAGES: [&str; 5] = ["util", "util.function", "util.stream", "util.concurrent", "math"];

fn declared(node: Node, text: &str) -> Option<Declaration> {
    ["method_declaration", "constructor_declaration"].contains(&node.kind()).then_some(())?;
    let class = node.parent()?.parent()?;
    let is_outermost = class.kind() == "class_declaration" && class.parent()?.kind() == "program";
    let class = field(class, "name", text);
    (is_outermost || class == "Solution" || field(node, "name", text) == "main").then_some(())?;
    let typed = |named: Node| {
        let written = [field(named, "type", text), field(named, "dimensions", text)].concat();
        WrittenParameter::new(field(named, "name", text), &written, Scalar::Int)
    };
    let modifiers = node.named_child(0).filter(|first| first.kind() == "modifiers");
    let parameters = children(node.child_by_field_name("parameters")?);
    let declaration = Declaration {
        class: Some(class.to_owned()),
        is_private: !modifiers.is_some_and(|words| text_of(words, text).contains("public")),
        parameters: parameters.into_iter().map(typed).collect(),
        returns: typed(node),
        ..Declaration::named(node.child_by_field_name("name")?, node, text)
    };
    let is_constructor = node.kind() == "constructor_declaration";
    Some(if is_constructor { declaration.constructing(class) } else { declaration })
}

fn wrap(source: &mut Source, entry: &EntryPoint) {
    // Imports cannot come before a package, and our caller is in none.
    if syntax::starts_with(&source.code, &["package"]) {
        let before = source.text.split_inclusive('\n').take(source.code[0].line - 1);
        let line = before.map(str::len).sum::<usize>();
        let start = line + source.text[line..].find("package").unwrap_or_default();
        let length = source.text[start..].find([';', '\n']).unwrap_or_default();
        source.text.replace_range(start..start + length, "");
        source.text.replace_range(start..=start, " ");
    }
    let imports = PACKAGES.map(|package| format!("import java.{package}.*; "));
    source.text.insert_str(0, &imports.concat());
    if source.has(&["Pair"]) {
        source.text.insert_str(0, "import javafx.util.*; ");
    }
    let case = |call: &Call| {
        format!("case {:?}: {{\n{}return;\n}}\n", call.label, statements(call, entry.class))
    };
    let nodes =
        [(Scalar::ListNode, "new GridfuzzLists()"), (Scalar::TreeNode, "new GridfuzzTrees()")];
    let nodes = nodes.map(|(scalar, made)| if entry.uses(scalar) { made } else { "null" });
    source.text += &format!(
        "class GridfuzzMain extends GridfuzzCall {{\n{}\n\
         GridfuzzMain() throws Exception {{ super({}); }}\n\
         void call(String label) throws Exception {{ switch (label) {{\n{}}} }}\n\
         public static void main(String[] args) throws Exception {{\n\
         new GridfuzzMain().callAll({});\n}} }}\n",
        entry.class.map(|class| format!("{class} object;")).unwrap_or_default(),
        nodes.join(", "),
        entry.calls.iter().map(case).join(""),
        entry.class.is_some()
    );
    for (name, text) in GIVEN {
        if !source.companion_names().any(|own| own.ends_with(name)) {
            source.add_companion(name, text);
        }
    }
}

fn statements(call: &Call, class: Option<&str>) -> String {
    let shape = |Slot { written, kind, .. }: &Slot| {
        let arrays = written.type_text.matches('[').count();
        let lists = "<".repeat(kind.depth.saturating_sub(arrays));
        format!("\"{lists}{}{}\"", "[".repeat(arrays), kind.scalar)
    };
    let owner = match class {
        Some(_) if call.is_constructor => "object = new ",
        Some(_) => "object.",
        None => "new Solution().",
    };
    let result = call.result();
    let keep =
        if result.is_void() { String::new() } else { format!("Object {} = ", result.variable) };
    let arguments = call.arguments().iter().map(|slot| &slot.variable).join(", ");
    let read = |slot: &Slot| {
        let written = &slot.written.type_text;
        format!("{written} {} = ({written}) read({});", slot.variable, shape(slot))
    };
    call.statements(read, &format!("{keep}{owner}{}({arguments});", call.name), |slot| {
        format!("show({}, {});", if slot.is_void() { "null" } else { &slot.variable }, shape(slot))
    })
}
