//! What a source declares, and which declaration a name refers to.

use std::ops::Range;

use tree_sitter::Node;

use super::*;

/// A variable, a constant, a field or a function.
pub struct Declared<'t> {
    pub name: &'t str,
    pub node: Node<'t>,
    /// The statement or parameter that declares it.
    pub declaration: Node<'t>,
    pub scope: Range<usize>,
    /// For a function, that of its result.
    pub value_type: RoughType,
    pub value: Option<Node<'t>>,
    pub is_constant: bool,
    pub is_function: bool,
    /// A member of a C++ class, or a Java field.
    pub is_field: bool,
}

impl<'t> ParsedSource<'t> {
    pub(super) fn find_variables(&mut self) {
        for node in self.nodes.clone() {
            let found = match self.language.syntax.binds_by_assignment {
                true => self.bound_by(node),
                false => self.declared_by(node),
            };
            self.variables.extend(found);
        }
    }

    /// The innermost declaration of a name that is used at `place`.
    pub fn lookup(&self, name: &str, place: Node) -> Option<&Declared<'t>> {
        let named = self.variables.iter().filter(|variable| variable.name == name);
        named
            .filter(|variable| variable.scope.contains(&place.start_byte()))
            .min_by_key(|variable| variable.scope.len())
    }

    /// The variable that an identifier reads or writes. A declaration's own name is no use of it.
    pub fn used(&self, node: Node) -> Option<&Declared<'t>> {
        let parent = node.parent().filter(|_| node.kind() == "identifier")?;
        let is_label = member(parent).is_some_and(|(_, name)| name == node)
            || field(parent, "name") == Some(node)
            || parent.kind() == "qualified_identifier";
        let variable = self.lookup(self.of(node), node).filter(|_| !is_label)?;
        (variable.node != node && !variable.is_function).then_some(variable)
    }

    /// A local that nothing before `place` names. Checks miss a read of it where any garbage would do.
    pub fn may_be_unset(&self, variable: &Declared, place: Node) -> bool {
        let between = variable.node.end_byte()..place.start_byte();
        let is_named = |usage: &Node| {
            between.contains(&usage.start_byte()) && self.of(*usage) == variable.name
        };
        self.language.syntax.locals_start_undefined
            && variable.value.is_none()
            && is_declaration(variable.declaration)
            && ancestors(variable.declaration).any(is_function)
            && variable.declaration.parent().is_none_or(|parent| parent.kind() != "parameter_list")
            && !self.nodes.iter().any(is_named)
    }

    /// The variables that can be named at `place`.
    pub fn visible(&self, place: Node) -> Vec<&Declared<'t>> {
        let syntax = &self.language.syntax;
        let is_closed = |outer: &Node| {
            outer.kind() == "lambda_expression"
                && (syntax.lambdas_need_final_locals || self.of(*outer).starts_with("[]"))
        };
        let closed = ancestors(place).find(is_closed);
        let is_static = |declaration: Node| {
            self.of(declaration)
                .split(['(', '='])
                .next()
                .is_some_and(|head| head.contains("static "))
        };
        let has_no_object = syntax.static_hides_fields
            && ancestors(place).find(|outer| is_function(*outer)).is_some_and(is_static);
        let is_visible = |variable: &&Declared| {
            let is_outside = |lambda| {
                !contains(lambda, variable.node) && ancestors(variable.node).any(is_function)
            };
            if closed.is_some_and(is_outside)
                || (has_no_object && variable.is_field && !is_static(variable.declaration))
            {
                return false;
            }
            let is_unfinished = variable.value.is_some_and(|value| contains(value, place));
            !variable.is_function
                && !is_unfinished
                && variable.scope.contains(&place.start_byte())
                && self
                    .lookup(variable.name, place)
                    .is_some_and(|found| found.node == variable.node)
        };
        self.variables.iter().filter(is_visible).collect()
    }

    fn declared_by(&self, node: Node<'t>) -> Vec<Declared<'t>> {
        let declarators = match node.kind() {
            "preproc_def" => return Vec::from_iter(self.macro_constant(node)),
            "call_expression" => return Vec::from_iter(self.macro_counter(node)),
            "formal_parameter" | "enhanced_for_statement" | "method_declaration" => vec![node],
            "parameter_declaration" | "for_range_loop" | "function_definition" => {
                fields(node, "declarator")
            }
            _ if is_declaration(node) => fields(node, "declarator"),
            _ => return Vec::new(),
        };
        declarators.into_iter().flat_map(|declarator| self.declarator(node, declarator)).collect()
    }

    fn declarator(&self, declaration: Node<'t>, mut node: Node<'t>) -> Vec<Declared<'t>> {
        let Some(written) = field(declaration, "type") else { return Vec::new() };
        let mut value_type = self.type_named(self.of(written));
        let value = field(node, "value").or_else(|| field(declaration, "default_value"));
        let is_local = ancestors(declaration).any(is_function);
        let mut is_callable = is_function(declaration);
        while !matches!(node.kind(), "identifier" | "field_identifier") {
            match node.kind() {
                "array_declarator" | "pointer_declarator" => value_type = value_type.array(),
                // The grammar takes `vector<int> a(n)` for a function.
                "function_declarator" => is_callable |= !is_local,
                "structured_binding_declarator" => break,
                _ => {}
            }
            for _ in field(node, "dimensions")
                .iter()
                .flat_map(|dimensions| self.of(*dimensions).matches('['))
            {
                value_type = value_type.array();
            }
            let inner = field(node, "declarator").or_else(|| field(node, "name"));
            let Some(inner) = inner.or_else(|| node.named_child(0)) else { return Vec::new() };
            node = inner;
        }
        let mut names = vec![node];
        if node.kind() == "structured_binding_declarator" {
            (names, value_type) = (parts(node), RoughType::Int);
        } else if ["auto", "var"].contains(&self.of(written)) {
            let range = field(declaration, "right").or(value);
            let found = range.map_or(RoughType::Unknown, |value| self.type_of(value));
            value_type = if is_loop(declaration) { found.element() } else { found };
        }
        let is_field = declaration.kind() == "field_declaration";
        let mut around = std::iter::once(declaration).chain(ancestors(declaration));
        let owner = match is_function(declaration) {
            true => Some(self.root),
            false => around.find(|outer| is_scope(*outer)),
        };
        let owner = owner.unwrap_or(self.root);
        let from = if is_field || is_callable { owner.start_byte() } else { node.start_byte() };
        let modifiers = &self.text[declaration.start_byte()..written.start_byte()];
        let declared = |node| Declared {
            name: self.of(node),
            node,
            declaration,
            scope: from..owner.end_byte(),
            value_type: value_type.clone(),
            value: value.filter(|_| !is_loop(declaration)),
            is_constant: modifiers.contains("const") || modifiers.contains("final"),
            is_function: is_callable,
            is_field,
        };
        names.into_iter().map(declared).collect()
    }

    /// `#define N 100`.
    fn macro_constant(&self, definition: Node<'t>) -> Option<Declared<'t>> {
        let name = field(definition, "name")?;
        let value = field(definition, "value")?;
        self.of(value).trim_start_matches([' ', '(', '-']).chars().next()?.to_digit(10)?;
        let scope = definition.end_byte()..self.text.len();
        Some(Declared {
            value: Some(value),
            is_constant: true,
            ..self.int(name, definition, scope)
        })
    }

    /// The `i` of `rep(i, n)`, where the source defines that macro.
    fn macro_counter(&self, node: Node<'t>) -> Option<Declared<'t>> {
        let CallParts { name, arguments, .. } = call(node)?;
        let counter = *arguments.first().filter(|first| first.kind() == "identifier")?;
        let defines_loop = |definition: &Node| {
            definition.kind() == "preproc_function_def"
                && field(*definition, "name").is_some_and(|own| self.of(own) == self.of(name))
                && field(*definition, "value").is_some_and(|body| self.of(body).contains("for"))
        };
        parts(self.root).iter().find(|part| defines_loop(part))?;
        // The grammar ends the statement at the macro, so its body is the next one.
        let own = node.parent()?;
        let body = own.next_named_sibling().filter(|_| own.end_byte() == node.end_byte());
        let end = body.unwrap_or(own).end_byte();
        Some(self.int(counter, node, counter.start_byte()..end))
    }

    fn int(&self, node: Node<'t>, declaration: Node<'t>, scope: Range<usize>) -> Declared<'t> {
        Declared {
            name: self.of(node),
            node,
            declaration,
            scope,
            value_type: RoughType::Int,
            value: None,
            is_constant: false,
            is_function: false,
            is_field: false,
        }
    }

    /// The names that a statement is the first to bind in its function, where nothing is declared.
    fn bound_by(&self, node: Node<'t>) -> Vec<Declared<'t>> {
        let target = match node.kind() {
            "assignment" | "for_statement" | "for_in_clause" => field(node, "left"),
            "parameters" | "lambda_parameters" => Some(node),
            _ => None,
        };
        let is_own_scope = node.kind() == "for_in_clause" || node.kind().ends_with("parameters");
        let owner = ancestors(node).find(|outer| is_own_scope || is_function(*outer));
        let owner = owner.unwrap_or(self.root);
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(target);
        while let Some(part) = pending.pop() {
            match part.kind() {
                "identifier" => found.push(part),
                "typed_parameter" | "default_parameter" | "typed_default_parameter" => {
                    pending.extend(part.named_child(0));
                }
                "subscript" | "attribute" => {}
                _ => pending.extend(parts(part)),
            }
        }
        let is_new = |name: &Node| {
            let known = self.lookup(self.of(*name), *name);
            !["_", "self"].contains(&self.of(*name))
                && known.is_none_or(|known| known.scope != owner.byte_range())
        };
        let declared = |name: Node<'t>| {
            let value = field(node, "right").filter(|_| node.kind() == "assignment");
            let value = value.filter(|_| target == Some(name));
            let is_collection = self.within(owner).any(|part| {
                let whole = subscript(part).or_else(|| member(part)).map(|(object, _)| object);
                let iterated = field(part, "right").filter(|_| part.kind().starts_with("for_"));
                let measured = call(part).filter(|called| self.of(called.name) == "len");
                let whole = whole
                    .or(iterated)
                    .or(measured.and_then(|called| called.arguments.first().copied()));
                whole.is_some_and(|whole| self.of(whole) == self.of(name))
            });
            let value_type =
                if is_collection { RoughType::Unknown.array() } else { RoughType::Int };
            Declared { value, value_type, ..self.int(name, node, owner.byte_range()) }
        };
        found.into_iter().filter(is_new).map(declared).collect()
    }
}

fn is_scope(node: Node) -> bool {
    is_block(node)
        || is_loop(node)
        || is_function(node)
        || matches!(node.kind(), "lambda_expression" | "field_declaration_list" | "class_body")
        // A prototype's parameters are seen nowhere else.
        || (node.kind() == "parameter_list" && !ancestors(node).take(3).any(has_body))
}

fn has_body(node: Node) -> bool {
    is_function(node) || node.kind() == "lambda_expression"
}
