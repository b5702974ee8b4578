//! A rough type for each expression: enough to make few edits that do not compile.

use tree_sitter::Node;

use super::*;

/// Aliases may refer to each other in a circle.
const MOST_ALIAS_DEPTH: u32 = 8;

/// What an expression holds. Arithmetic on two numbers gives the later one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RoughType {
    Bool,
    Char,
    Int,
    Long,
    Real,
    /// An array, or the container of that name, with its elements' type.
    Collection(String, Box<RoughType>),
    Other(String),
    Unknown,
}

impl RoughType {
    pub fn array(self) -> RoughType {
        RoughType::Collection(String::new(), self.into())
    }

    pub fn element(&self) -> RoughType {
        match self {
            RoughType::Collection(_, element) => (**element).clone(),
            _ => RoughType::Unknown,
        }
    }

    /// The type of `a[i][j]`, with as many indices as it takes.
    pub fn innermost(&self) -> &RoughType {
        match self {
            RoughType::Collection(_, element) => element.innermost(),
            _ => self,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, RoughType::Int | RoughType::Long)
    }

    pub fn is_numeric(&self) -> bool {
        (RoughType::Char..=RoughType::Real).contains(self)
    }
}

impl ParsedSource<'_> {
    pub fn type_named(&self, written: &str) -> RoughType {
        self.resolve(written, 0)
    }

    fn resolve(&self, written: &str, depth: u32) -> RoughType {
        let name = written.trim().trim_start_matches("std::").trim_start_matches("java.util.");
        if depth > MOST_ALIAS_DEPTH {
            return RoughType::Unknown;
        } else if let Some(element) = name.strip_suffix("[]") {
            return self.resolve(element, depth + 1).array();
        } else if let Some((container, rest)) = name.split_once('<') {
            let inside = rest.strip_suffix('>').unwrap_or(rest);
            let element = match inside.split_once(',').filter(|(first, _)| !first.contains('<')) {
                _ if ["pair", "tuple", "function"].contains(&container) => {
                    return RoughType::Other(name.replace(' ', ""));
                }
                Some((_, value)) if container.to_lowercase().ends_with("map") => value,
                Some((first, _)) => first,
                None => inside,
            };
            let element = self.resolve(element, depth + 1);
            return RoughType::Collection(container.trim().to_owned(), element.into());
        } else if let Some(meaning) = self.alias(name) {
            return self.resolve(meaning, depth + 1);
        }
        let has = |words: &[&str]| name.split_whitespace().any(|word| words.contains(&word));
        match name {
            "bool" | "boolean" | "_Bool" => RoughType::Bool,
            "string" | "String" => RoughType::Collection(name.into(), RoughType::Char.into()),
            _ if has(&["double", "float", "Double"]) => RoughType::Real,
            _ if has(&["long", "Long", "int64_t", "uint64_t", "size_t"]) => RoughType::Long,
            _ if has(&["char", "Character"]) => RoughType::Char,
            _ if has(&["int", "unsigned", "signed", "short", "byte", "Integer", "int32_t"]) => {
                RoughType::Int
            }
            _ => RoughType::Other(name.into()),
        }
    }

    /// What a `typedef`, a `using` or a `#define` makes a name stand for.
    fn alias(&self, name: &str) -> Option<&str> {
        let meaning = |node: Node| {
            let (own, meaning) = match node.kind() {
                "type_definition" => ("declarator", "type"),
                "alias_declaration" => ("name", "type"),
                "preproc_def" => ("name", "value"),
                _ => return None,
            };
            field(node, own).filter(|declared| self.of(*declared) == name)?;
            self.of(field(node, meaning)?).split("//").next()
        };
        parts(self.root).into_iter().find_map(meaning)
    }

    pub fn type_of(&self, node: Node) -> RoughType {
        let node = unbracketed(node);
        let unknown = RoughType::Unknown;
        let named = |name: Node| {
            self.lookup(self.of(name), node).map(|variable| variable.value_type.clone())
        };
        if is_number(node) {
            return literal_type(self.of(node));
        } else if let Some((array, _)) = subscript(node) {
            return self.type_of(array).element();
        } else if let Some((sign, operand)) = unary(node) {
            return if matches!(sign, "!" | "not") {
                RoughType::Bool
            } else {
                self.type_of(operand)
            };
        } else if let Some(Infix { left, operator, right }) = binary(node) {
            return match operator.kind() {
                sign if is_comparison(sign) || is_logical(sign) => RoughType::Bool,
                "in" | "not in" | "is" | "is not" => RoughType::Bool,
                "<<" | ">>" => self.type_of(left),
                _ => self.type_of(left).max(self.type_of(right)).max(RoughType::Int),
            };
        } else if let Some((object, name)) = member(node) {
            return self.member_type(object, self.of(name));
        } else if let Some(CallParts { object, name, arguments }) = call(node) {
            return match (self.of(name), object) {
                (name, _) if self.language.library.long_lengths.contains(&name) => RoughType::Long,
                ("size" | "length" | "len" | "nextInt" | "parseInt", _) => RoughType::Int,
                ("nextLong" | "parseLong", _) => RoughType::Long,
                ("empty" | "isEmpty" | "equals", _) => RoughType::Bool,
                ("max" | "min" | "abs" | "llabs", _) if self.language.types.are_static => arguments
                    .iter()
                    .map(|argument| self.type_of(*argument))
                    .max()
                    .unwrap_or(unknown),
                ("top" | "front" | "back" | "at" | "get" | "peek" | "charAt", Some(object)) => {
                    self.type_of(object).element()
                }
                (_, None) => named(name).unwrap_or(unknown),
                _ => unknown,
            };
        }
        let of_field =
            |name| field(node, name).map_or(RoughType::Unknown, |part| self.type_of(part));
        match node.kind() {
            "identifier" => named(node).unwrap_or(unknown),
            "true" | "false" => RoughType::Bool,
            _ if is_character(node) => RoughType::Char,
            _ if is_string(node) => RoughType::Other("text".into()),
            "cast_expression" => {
                field(node, "type").map_or(unknown, |written| self.type_named(self.of(written)))
            }
            "conditional_expression" | "ternary_expression" => {
                of_field("consequence").max(of_field("alternative"))
            }
            "update_expression" => {
                node.named_child(0).map_or(unknown, |operand| self.type_of(operand))
            }
            "list" | "tuple" | "list_comprehension" | "dictionary" | "set" => unknown.array(),
            _ => unknown,
        }
    }

    fn member_type(&self, object: Node, name: &str) -> RoughType {
        let declared =
            self.variables.iter().find(|variable| variable.is_field && variable.name == name);
        match (name, declared, self.type_of(object)) {
            (_, Some(declared), _) => declared.value_type.clone(),
            ("length", ..) => RoughType::Int,
            ("MAX_VALUE" | "MIN_VALUE", ..) => self.type_named(self.of(object)),
            ("first" | "second", _, RoughType::Other(pair)) => {
                let inside = pair.strip_prefix("pair<").and_then(|rest| rest.strip_suffix('>'));
                let halves = inside.and_then(|inside| inside.split_once(','));
                let half =
                    halves.map(|(first, second)| if name == "first" { first } else { second });
                half.map_or(RoughType::Unknown, |half| {
                    self.type_named(&half.replace("long", "long "))
                })
            }
            _ => RoughType::Unknown,
        }
    }

    /// Whether arithmetic on it is likely to compile. With no compiler, trying costs next to nothing.
    pub fn is_numeric(&self, node: Node) -> bool {
        let found = self.type_of(node);
        found.is_numeric() || (!self.language.types.are_static && found == RoughType::Unknown)
    }

    /// Whether one expression can take the place of another, as far as their types go.
    pub fn can_stand_for(&self, old: Node, new: Node) -> bool {
        !self.needs_exact_type(old) || self.type_of(old) == self.type_of(new)
    }

    /// Whether a value of another type would be refused here, as C++ does `max(int, long long)`.
    pub fn needs_exact_type(&self, node: Node) -> bool {
        let mut around = ancestors(node).take_while(|outer| subscript(*outer).is_none());
        let inner_call = around.find_map(|outer| self.called(outer));
        inner_call.is_some_and(|name| self.language.library.same_type_functions.contains(&name))
    }
}

fn literal_type(text: &str) -> RoughType {
    let is_hex = text.to_lowercase().contains("0x");
    if !is_hex && text.contains(['.', 'e', 'E']) {
        RoughType::Real
    } else if text.ends_with(['l', 'L']) || integer_value(text).is_none_or(|value| value >> 31 > 0)
    {
        RoughType::Long
    } else {
        RoughType::Int
    }
}

/// The value of a literal such as `1'000`, `0x3f`, `5LL` or `1e9`, if it is whole.
pub fn integer_value(text: &str) -> Option<i128> {
    let digits = text.trim().to_lowercase().replace(['_', '\''], "");
    let digits = digits.trim_end_matches(['l', 'u']);
    let value = match digits.strip_prefix("0x") {
        Some(hex) => i128::from_str_radix(hex, 16).ok(),
        None => digits.parse().ok().or_else(|| {
            let real: f64 = digits.parse().ok()?;
            (real.fract() == 0.0).then_some(real as i128)
        }),
    };
    value.filter(|value| value.unsigned_abs() <= u64::MAX.into())
}
