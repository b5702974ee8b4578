//! The constructs that the four grammars share under different names.

use tree_sitter::Node;

/// Two operands and what stands between them.
#[derive(Clone, Copy)]
pub struct Infix<'t> {
    pub left: Node<'t>,
    pub operator: Node<'t>,
    pub right: Node<'t>,
}

/// A call of a function, or of a method of `object`.
pub struct CallParts<'t> {
    pub object: Option<Node<'t>>,
    pub name: Node<'t>,
    pub arguments: Vec<Node<'t>>,
}

pub fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    node.child_by_field_name(name)
}

pub fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

/// The named children, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk())
        .filter(|child| !child.kind().ends_with("comment"))
        .collect()
}

/// From the parent outwards.
pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

pub fn contains(outer: Node, inner: Node) -> bool {
    outer.start_byte() <= inner.start_byte() && inner.end_byte() <= outer.end_byte()
}

pub fn binary(node: Node) -> Option<Infix> {
    match node.kind() {
        "binary_expression" | "binary_operator" | "boolean_operator" => infix(node),
        "comparison_operator" if node.child_count() == 3 => {
            Some(Infix { left: node.child(0)?, operator: node.child(1)?, right: node.child(2)? })
        }
        _ => None,
    }
}

pub fn assignment(node: Node) -> Option<Infix> {
    match node.kind() {
        "assignment_expression" | "augmented_assignment" => infix(node),
        "assignment" => {
            let right = field(node, "right")?;
            Some(Infix { left: field(node, "left")?, operator: right.prev_sibling()?, right })
        }
        _ => None,
    }
}

fn infix(node: Node) -> Option<Infix> {
    let left = field(node, "left")?;
    let right = field(node, "right")?;
    Some(Infix { left, operator: field(node, "operator")?, right })
}

/// The operator's sign, and its operand.
pub fn unary(node: Node<'_>) -> Option<(&'static str, Node<'_>)> {
    let is_unary = matches!(node.kind(), "unary_expression" | "unary_operator" | "not_operator");
    is_unary.then(|| Some((node.child(0)?.kind(), *parts(node).last()?)))?
}

/// The array, and the index.
pub fn subscript(node: Node) -> Option<(Node, Node)> {
    if !matches!(node.kind(), "subscript_expression" | "array_access" | "subscript") {
        return None;
    }
    let [array, index] = parts(node)[..] else { return None };
    let is_listed = index.kind() == "subscript_argument_list";
    Some((array, if is_listed { index.named_child(0)? } else { index }))
}

/// The object, and the member's name.
pub fn member(node: Node) -> Option<(Node, Node)> {
    let is_member = matches!(node.kind(), "field_expression" | "field_access" | "attribute");
    is_member.then(|| Some((node.named_child(0)?, *parts(node).last()?)))?
}

pub fn call(node: Node) -> Option<CallParts> {
    if !matches!(node.kind(), "call_expression" | "method_invocation" | "call") {
        return None;
    }
    let list = field(node, "arguments")?;
    let arguments = if list.kind() == "argument_list" { parts(list) } else { vec![list] };
    let (object, mut name) = match field(node, "function") {
        Some(function) => {
            member(function).map_or((None, function), |(object, name)| (Some(object), name))
        }
        None => (field(node, "object"), field(node, "name")?),
    };
    while let Some(inner) = field(name, "name") {
        name = inner;
    }
    Some(CallParts { object, name, arguments })
}

/// The name at the start of `a[i].x`.
pub fn base_name(mut node: Node) -> Option<Node> {
    while let Some((base, _)) = subscript(node).or_else(|| member(node)) {
        node = base;
    }
    (node.kind() == "identifier").then_some(node)
}

pub fn unbracketed(mut node: Node) -> Node {
    while let ("parenthesized_expression", [inner]) = (node.kind(), &parts(node)[..]) {
        node = *inner;
    }
    node
}

/// What an `if`, a loop or a conditional expression tests, without its brackets.
pub fn condition(node: Node) -> Option<Node> {
    let tested = match node.kind() {
        "switch_statement" | "switch_expression" | "preproc_if" | "preproc_elif" => None,
        "if_clause" => node.named_child(0),
        _ => field(node, "condition"),
    }?;
    let tested = if tested.kind() == "condition_clause" { field(tested, "value")? } else { tested };
    (tested.kind() != "declaration").then(|| unbracketed(tested))
}

pub fn is_loop(node: Node) -> bool {
    let kind = node.kind();
    kind.ends_with("for_statement")
        || matches!(kind, "for_range_loop" | "while_statement" | "do_statement")
}

pub fn is_block(node: Node) -> bool {
    matches!(node.kind(), "compound_statement" | "block" | "module")
}

pub fn is_function(node: Node) -> bool {
    matches!(node.kind(), "function_definition" | "method_declaration" | "constructor_declaration")
}

pub fn is_declaration(node: Node) -> bool {
    matches!(node.kind(), "declaration" | "local_variable_declaration" | "field_declaration")
}

pub fn is_number(node: Node) -> bool {
    let kind = node.kind();
    matches!(kind, "number_literal" | "integer" | "float")
        || kind.ends_with("integer_literal")
        || kind.ends_with("floating_point_literal")
}

pub fn is_string(node: Node) -> bool {
    matches!(node.kind(), "string_literal" | "string")
}

pub fn is_character(node: Node) -> bool {
    matches!(node.kind(), "char_literal" | "character_literal")
}

/// Whether it needs no brackets beside any operator.
pub fn is_term(node: Node) -> bool {
    matches!(node.kind(), "identifier" | "parenthesized_expression")
        || is_number(node)
        || is_character(node)
        || subscript(node).or_else(|| member(node)).is_some()
        || call(node).is_some()
}

/// The operator's sign, if it is a binary operation.
pub fn sign_of(node: Node) -> Option<&'static str> {
    binary(node).map(|infix| infix.operator.kind())
}

pub fn is_comparison(sign: &str) -> bool {
    matches!(sign, "<" | "<=" | ">" | ">=" | "==" | "!=")
}

pub fn is_arithmetic(sign: &str) -> bool {
    matches!(sign, "+" | "-" | "*" | "/" | "//" | "%" | "**")
}

pub fn is_logical(sign: &str) -> bool {
    matches!(sign, "&&" | "||" | "and" | "or")
}

/// Whether `+ 1` after it adds to the whole of it.
pub fn binds_like_a_sum(node: Node) -> bool {
    is_term(node)
        || node.kind() == "cast_expression"
        || sign_of(node).is_some_and(is_arithmetic)
        || unary(node).is_some_and(|(sign, _)| sign == "-")
}

/// The `n` of a local `vector<int> a(n)`, which the grammar takes for a function's parameter.
pub fn is_misread_argument(node: Node) -> bool {
    node.kind() == "parameter_declaration"
        && matches!(parts(node)[..], [only] if only.kind() == "type_identifier")
        && ancestors(node).any(is_block)
}
