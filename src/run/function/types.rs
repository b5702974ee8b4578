//! The types that a solution may take and return, whatever its language calls them.

use std::fmt;

use serde_json::Value;

use super::tree::BinaryTree;

const LIST_WORDS: [&str; 6] = ["vector", "List", "list", "ArrayList", "Sequence", "Vec"];
const IDLE_WORDS: [&str; 6] = ["const", "mut", "std", "typing", "java", "util"];
/// What languages put around a node that may be missing.
const NODE_WORDS: [&str; 9] =
    ["struct", "Optional", "Union", "None", "null", "Option", "Box", "Rc", "RefCell"];
const MOST_DEPTH: usize = 3;

/// What an array is made of, at its innermost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Scalar {
    /// An integer of 32 bits.
    Int,
    /// A wider one.
    Long,
    Double,
    /// JavaScript's `number`, which may stand for any of those.
    Number,
    Bool,
    Char,
    String,
    /// Python's `str`, which may stand for either.
    Str,
    #[strum(serialize = "ListNode")]
    ListNode,
    #[strum(serialize = "TreeNode")]
    TreeNode,
    /// No result.
    Void,
}

/// A scalar, or arrays of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ValueType {
    pub scalar: Scalar,
    /// How many arrays are around it.
    pub depth: usize,
}

impl Scalar {
    pub fn is_node(self) -> bool {
        matches!(self, Scalar::ListNode | Scalar::TreeNode)
    }

    /// Whether one value of it has a length.
    pub fn is_sequence(self) -> bool {
        matches!(self, Scalar::String | Scalar::Str) || self.is_node()
    }
}

impl ValueType {
    pub const VOID: ValueType = ValueType { scalar: Scalar::Void, depth: 0 };

    /// Reads a type as any of the languages writes it. `int` is what a plain `int` holds there.
    pub fn parse(text: &str, int: Scalar) -> Option<ValueType> {
        // Python's older template goes on with advice.
        let text = text.split("Do not return").next().unwrap_or_default().trim();
        if ["void", "None", "()"].contains(&text) {
            return Some(ValueType::VOID);
        }
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let words = words.filter(|word| !word.is_empty() && !IDLE_WORDS.contains(word));
        let (lists, mut rest): (Vec<&str>, Vec<&str>) =
            words.partition(|word| LIST_WORDS.contains(word));
        if rest.iter().any(|word| word.ends_with("Node")) {
            rest.retain(|word| !NODE_WORDS.contains(word));
        }
        let scalar = match rest[..] {
            ["int"] => int,
            ["Integer" | "i32" | "int32" | "int32_t"] => Scalar::Int,
            ["long" | "Long" | "i64" | "int64" | "int64_t" | "ll" | "LL" | "integer"]
            | ["long", "long"]
            | ["long", "long", "int"] => Scalar::Long,
            ["double" | "Double" | "f64" | "float64"] => Scalar::Double,
            // A language whose `int` is wide has a wide `float` too.
            ["float"] if int == Scalar::Long => Scalar::Double,
            ["number"] => Scalar::Number,
            ["bool" | "boolean" | "Boolean"] => Scalar::Bool,
            ["char" | "Character" | "character" | "byte"] => Scalar::Char,
            ["string" | "String"] => Scalar::String,
            ["str"] => Scalar::Str,
            ["ListNode"] => Scalar::ListNode,
            ["TreeNode"] => Scalar::TreeNode,
            _ => return None,
        };
        let depth = lists.len() + text.replace(' ', "").matches("[]").count();
        let is_pointer = text.matches('*').count() > usize::from(scalar.is_node());
        (depth <= MOST_DEPTH && !is_pointer).then_some(ValueType { scalar, depth })
    }

    /// Whether every language's caller can read this as a value of the type.
    pub fn holds(self, value: &Value) -> bool {
        let is_plain = |letter: char| !letter.is_control() || "\n\r\t".contains(letter);
        match (self.depth, self.scalar, value) {
            (1.., _, Value::Array(items)) => {
                items.iter().all(|item| ValueType { depth: self.depth - 1, ..self }.holds(item))
            }
            (0, Scalar::Int, _) => value.as_i64().is_some_and(|wide| i32::try_from(wide).is_ok()),
            (0, Scalar::Long, _) => value.is_i64(),
            (0, Scalar::Double | Scalar::Number, _) => value.is_number(),
            (0, Scalar::Bool, Value::Bool(_)) => true,
            (0, Scalar::Char, Value::String(text)) => text.len() == 1 && text.chars().all(is_plain),
            (0, Scalar::String | Scalar::Str, Value::String(text)) => text.chars().all(is_plain),
            (0, Scalar::ListNode, _) => ValueType { scalar: Scalar::Int, depth: 1 }.holds(value),
            (0, Scalar::TreeNode, _) => BinaryTree::read(value).is_some(),
            _ => false,
        }
    }

    /// Whether a function can change an argument of this type.
    pub(super) fn is_changeable(self) -> bool {
        self.depth > 0 || self.scalar.is_node()
    }

    /// Whether it can be given the values of `other`, the width of integers aside.
    pub(super) fn takes(self, other: ValueType) -> bool {
        use Scalar::{Char, Double, Int, Long, Number, Str, String};
        let is_alike = matches!(
            (self.scalar, other.scalar),
            (Int | Long | Double | Number, Int | Long)
                | (Number, Double)
                | (Double, Number)
                | (String | Str, String | Str | Char)
        );
        self.depth == other.depth && (is_alike || self.scalar == other.scalar)
    }

    /// Takes `other` where that says more of the same values.
    pub fn narrow_to(&mut self, other: ValueType) {
        use Scalar::{Char, Double, Int, Long, Number, Str, String};
        let says_more = matches!(
            (self.scalar, other.scalar),
            (Number, Int | Long | Double) | (Long, Int) | (Str, Char | String)
        );
        if says_more && self.depth == other.depth {
            *self = other;
        }
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.scalar, "[]".repeat(self.depth))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_spelling_gives_one_type() {
        let read = |text| ValueType::parse(text, Scalar::Int).map(|kind| kind.to_string());
        let spellings: [(&str, &[&str]); 6] = [
            ("int[][]", &["const std::vector<vector<int> >&", "List<List<Integer>>", "[][]int"]),
            ("long[]", &["Vec<i64>", "&mut Vec<i64>", "long []"]),
            ("str[][]", &["list[List[str]]"]),
            ("ListNode[]", &["vector<ListNode*>", "[]*ListNode", "Vec<Option<Box<ListNode>>>"]),
            ("TreeNode", &["'TreeNode'", "TreeNode | None", "Option<Rc<RefCell<TreeNode>>>"]),
            ("void", &["()", "None Do not return anything, modify nums in-place instead."]),
        ];
        for (name, texts) in spellings {
            for &text in texts.iter().chain([&name]) {
                assert_eq!(read(text).as_deref(), Some(name), "{text}");
            }
        }
        for text in ["Node*", "ListNode**", "int*", "Optional[int]", "float", "unsigned int"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
