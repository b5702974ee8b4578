//! Finds a solution among the methods of `Solution`, and adds a class that calls it.

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Declaration, EntryPoint, FunctionStyle, Scalar, WrittenParameter, children, field, text_of,
};
use crate::run::source::Source;
use crate::run::syntax;

pub const STYLE: FunctionStyle = FunctionStyle { declared, is_script: |_| false, wrap };

const CALLER: (&str, &str) = ("GridfuzzCall.java", include_str!("GridfuzzCall.java"));
const PACKAGES: [&str; 5] = ["util", "util.function", "util.stream", "util.concurrent", "math"];

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "method_declaration").then_some(())?;
    let is_method = field(node.parent()?.parent()?, "name", text) == "Solution";
    (is_method || field(node, "name", text) == "main").then_some(())?;
    let typed = |it: Node| {
        let written = [field(it, "type", text), field(it, "dimensions", text)].concat();
        WrittenParameter::new(field(it, "name", text), &written, Scalar::Int)
    };
    let modifiers = node.named_child(0).filter(|it| it.kind() == "modifiers");
    Some(Declaration {
        is_method,
        is_private: !modifiers.is_some_and(|it| text_of(it, text).contains("public")),
        parameters: children(node.child_by_field_name("parameters")?)
            .into_iter()
            .map(typed)
            .collect(),
        returns: typed(node),
        ..Declaration::named(node.child_by_field_name("name")?, text)
    })
}

fn wrap(source: &mut Source, EntryPoint { declaration, signature, .. }: &EntryPoint) {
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
    let arguments =
        declaration.parameters.iter().zip(&signature.parameters).map(|(written, it)| {
            let arrays = written.type_text.matches('[').count();
            let levels = "<".repeat(it.kind.depth.saturating_sub(arrays)) + &"[".repeat(arrays);
            format!("({}) call.read(\"{levels}{}\")", written.type_text, it.kind.scalar)
        });
    source.text += &format!(
        "class GridfuzzMain {{ public static void main(String[] args) throws Exception {{\n\
         for (GridfuzzCall call = new GridfuzzCall(); call.hasNext();)\n\
         call.show(new Solution().{}({}));\n}} }}\n",
        signature.name,
        arguments.format(", ")
    );
    source.add_companion(CALLER.0, CALLER.1);
}
