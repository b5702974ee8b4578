//! Finds a solution in an `impl`, and adds a `main` that calls it.

use itertools::Itertools;
use tree_sitter::Node;

use crate::run::function::{
    Call, Declaration, EntryPoint, FunctionStyle, Scalar, Slot, WrittenParameter, children, field,
    text_of,
};
use crate::run::source::Source;

pub const STYLE: FunctionStyle =
    FunctionStyle { declared, group: |_| {}, is_script: |_| false, wrap };

const CALLER: [(&str, &str); 2] = [
    ("gridfuzz_call.rs", include_str!("shim/gridfuzz_call.rs")),
    ("gridfuzz_nodes/mod.rs", include_str!("shim/gridfuzz_nodes/mod.rs")),
];
/// These go beside the solution, where a name means its own type if it has one.
const NODES: [(Scalar, &str); 2] = [
    (
        Scalar::ListNode,
        "impl gridfuzz_call::nodes::List for ListNode {
            fn of(val: i32, next: Option<Box<Self>>) -> Self { Self { val, next } }
            fn parts(&self) -> (i32, Option<&Self>) { (self.val, self.next.as_deref()) }
        }\n",
    ),
    (
        Scalar::TreeNode,
        "impl gridfuzz_call::nodes::Tree for TreeNode {
            fn of(val: i32) -> Self { Self { val, left: None, right: None } }
            fn parts(&mut self) -> (i32, [&mut gridfuzz_call::nodes::Subtree<Self>; 2]) {
                (self.val, [&mut self.left, &mut self.right])
            }
        }\n",
    ),
];

fn declared(node: Node, text: &str) -> Option<Declaration> {
    (node.kind() == "function_item").then_some(())?;
    let outer = node.parent()?.parent();
    let is_own_impl =
        |outer: Node| outer.kind() == "impl_item" && field(outer, "trait", text).is_empty();
    outer.is_none_or(is_own_impl).then_some(())?;
    let class = outer.map(|outer| field(outer, "type", text));
    let typed = |name, written| WrittenParameter::new(name, written, Scalar::Int);
    let parameter = |own: Node| typed(field(own, "pattern", text), field(own, "type", text));
    let returns = Some(field(node, "return_type", text)).filter(|written| !written.is_empty());
    let (receivers, parameters): (Vec<_>, Vec<_>) =
        (children(node.child_by_field_name("parameters")?).into_iter())
            .partition(|own| own.kind() == "self_parameter");
    let declaration = Declaration {
        class: class.map(str::to_owned),
        // The template of a class to design has no `pub`.
        is_private: match class {
            None | Some("Solution") => !text_of(node, text).starts_with("pub"),
            Some(_) => receivers.is_empty(),
        },
        parameters: parameters.into_iter().map(parameter).collect(),
        returns: typed("", returns.unwrap_or("()")),
        ..Declaration::named(node.child_by_field_name("name")?, node, text)
    };
    Some(match class.filter(|_| declaration.name == "new") {
        Some(class) => declaration.constructing(class),
        None => declaration,
    })
}

fn wrap(source: &mut Source, entry: &EntryPoint) {
    if !source.has(&["struct", "Solution"]) {
        source.text += "struct Solution;\n";
    }
    source.text.extend(NODES.iter().filter(|node| entry.uses(node.0)).map(|node| node.1));
    let arm =
        |call: &Call| format!("{:?} => {{\n{}}}\n", call.label, statements(call, entry.class));
    source.text += &format!(
        "use std::collections::*;\nmod gridfuzz_call;\nuse gridfuzz_call::nodes::given::*;\n\
         fn main() {{\nlet mut object: Option<{}> = None;\n\
         gridfuzz_call::call_all({}, |label, input, shown| match label {{\n\
         {}_ => object = None,\n}})\n}}\n",
        entry.class.unwrap_or("()"),
        entry.class.is_some(),
        entry.calls.iter().map(arm).join("")
    );
    CALLER.iter().for_each(|(name, text)| source.add_companion(name, text));
}

fn statements(call: &Call, class: Option<&str>) -> String {
    let argument = |Slot { variable, written, is_shown, .. }: &Slot| match borrow(written) {
        "" if *is_shown => format!("{variable}.clone()"),
        borrow => format!("{borrow}{variable}"),
    };
    let (name, arguments) = (&call.name, call.arguments().iter().map(argument).join(", "));
    let result = &call.result().variable;
    let statement = match class {
        Some(class) if call.is_constructor => {
            format!("object = Some({class}::{name}({arguments}));")
        }
        Some(class) => {
            format!("let {result} = {class}::{name}(object.as_mut().unwrap(), {arguments});")
        }
        None if call.is_of_solution => format!("let {result} = Solution::{name}({arguments});"),
        None => format!("let {result} = {name}({arguments});"),
    };
    let read = |Slot { variable, written, .. }: &Slot| {
        let owned = &written.type_text[borrow(written).len()..];
        format!("let mut {variable}: {owned} = input.read();")
    };
    call.statements(read, &statement, |slot| match slot.is_void() {
        true => "shown.push(\"null\".to_owned());".to_owned(),
        false => format!("shown.push(gridfuzz_call::JsonValue::write(&{}));", slot.variable),
    })
}

/// How a parameter's type starts, if it is a reference.
fn borrow(written: &WrittenParameter) -> &'static str {
    ["&mut ", "&"].into_iter().find(|sign| written.type_text.starts_with(sign)).unwrap_or_default()
}
