//! The types that a solution may take and return, whatever its language calls them.

use std::fmt;

use itertools::Itertools;
use serde_json::Value;

const LIST_WORDS: [&str; 6] = ["vector", "List", "list", "ArrayList", "Sequence", "Vec"];
const IDLE_WORDS: [&str; 5] = ["const", "std", "typing", "java", "util"];
const MOST_DEPTH: usize = 3;

/// What an array is made of, at its innermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Scalar {
    /// An integer of 32 bits.
    Int,
    /// A wider one.
    Long,
    Bool,
    Char,
    String,
    /// Python's `str`, which may stand for either.
    Str,
}

/// A scalar, or arrays of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub scalar: Scalar,
    /// How many arrays are around it.
    pub depth: usize,
}

/// One parameter of a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionParameter {
    pub name: String,
    pub kind: ValueType,
}

/// What a solution is called, takes and gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FunctionSignature {
    pub name: String,
    pub parameters: Vec<FunctionParameter>,
    /// `None` where the source does not say.
    pub returns: Option<ValueType>,
}

/// Rust's `unique_paths` is the others' `uniquePaths`.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.replace('_', "").eq_ignore_ascii_case(&other.replace('_', ""))
}

impl FunctionSignature {
    pub fn is_named(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }
}

impl ValueType {
    /// Reads a type as any of the languages writes it. `int` is what a plain `int` holds there.
    pub fn parse(text: &str, int: Scalar) -> Option<ValueType> {
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
        let words = words.filter(|it| !it.is_empty() && !IDLE_WORDS.contains(it));
        let (lists, rest): (Vec<&str>, Vec<&str>) = words.partition(|it| LIST_WORDS.contains(it));
        let scalar = match rest[..] {
            ["int"] => int,
            ["Integer" | "i32" | "int32" | "int32_t"] => Scalar::Int,
            [
                "long" | "Long" | "i64" | "int64" | "int64_t" | "ll" | "LL" | "number" | "integer",
            ]
            | ["long", "long"]
            | ["long", "long", "int"] => Scalar::Long,
            ["bool" | "boolean" | "Boolean"] => Scalar::Bool,
            ["char" | "Character" | "character" | "byte"] => Scalar::Char,
            ["string" | "String"] => Scalar::String,
            ["str"] => Scalar::Str,
            _ => return None,
        };
        let depth = lists.len() + text.replace(' ', "").matches("[]").count();
        (depth <= MOST_DEPTH && !text.contains('*')).then_some(ValueType { scalar, depth })
    }

    /// Whether every language's caller can read this as a value of the type.
    pub fn holds(self, value: &Value) -> bool {
        let is_plain = |it: char| !it.is_control() || "\n\r\t".contains(it);
        match (self.depth, self.scalar, value) {
            (1.., _, Value::Array(items)) => {
                items.iter().all(|it| ValueType { depth: self.depth - 1, ..self }.holds(it))
            }
            (0, Scalar::Int, _) => value.as_i64().is_some_and(|it| i32::try_from(it).is_ok()),
            (0, Scalar::Long, _) => value.is_i64(),
            (0, Scalar::Bool, Value::Bool(_)) => true,
            (0, Scalar::Char, Value::String(text)) => text.len() == 1 && text.chars().all(is_plain),
            (0, Scalar::String | Scalar::Str, Value::String(text)) => text.chars().all(is_plain),
            _ => false,
        }
    }

    /// Whether it can be given the values of `other`, the width of integers aside.
    pub(super) fn takes(self, other: ValueType) -> bool {
        use Scalar::{Char, Int, Long, Str, String};
        let is_alike = matches!(
            (self.scalar, other.scalar),
            (Int | Long, Int | Long) | (String | Str, String | Str | Char)
        );
        self.depth == other.depth && (is_alike || self.scalar == other.scalar)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.scalar, "[]".repeat(self.depth))
    }
}

impl fmt::Display for FunctionSignature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parameters = self.parameters.iter().map(|it| format!("{} {}", it.kind, it.name));
        write!(out, "{}({})", self.name, parameters.format(", "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_spelling_gives_one_type() {
        let read = |text| ValueType::parse(text, Scalar::Int).map(|it| it.to_string());
        for text in
            ["const std::vector<vector<int> >&", "List<List<Integer>>", "int [][]", "[][]int"]
        {
            assert_eq!(read(text).as_deref(), Some("int[][]"), "{text}");
        }
        assert_eq!(read("Vec<i64>").as_deref(), Some("long[]"));
        assert_eq!(read("list[List[str]]").as_deref(), Some("str[][]"));
        for text in ["ListNode*", "int*", "Optional[int]", "double", "void", "unsigned int", "()"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
