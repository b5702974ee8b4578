//! What a source shows of the inputs that may break it. This decides what is tried, never a verdict.

use std::collections::BTreeSet;

use itertools::Itertools;
use tree_sitter::Node;

use super::syntax::{Grammar, Leaf};

/// Smaller numbers are among the tiniest inputs anyway.
const LEAST_NUMBER: i128 = 4;
const MOST_NUMBERS: usize = 48;
const MOST_TEXTS: usize = 32;
const LONGEST_TEXT: usize = 16;
/// The inside of a string, in the grammars of the languages.
const TEXT_KINDS: [&str; 4] =
    ["string_content", "string_fragment", "interpreted_string_literal_content", "literalString"];

/// The constants and the names of one or more programs.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Without their signs.
    pub numbers: Vec<i128>,
    pub texts: Vec<String>,
    /// In lower case.
    names: BTreeSet<String>,
}

impl Hints {
    pub(super) fn of(code: &[Leaf], text: &str, grammar: &Grammar) -> Hints {
        let numbers = (0..code.len()).flat_map(|at| constants(&code[at..]));
        let mut texts = Vec::new();
        if let Some(tree) = grammar.tree(text) {
            gather_texts(tree.root_node(), text, &mut texts);
        }
        let names = code.iter().map(|leaf| leaf.text.to_lowercase()).collect();
        Hints::default().with(&Hints { numbers: numbers.collect(), texts, names })
    }

    /// These first, and then the other's.
    pub fn with(&self, other: &Hints) -> Hints {
        let numbers = self.numbers.iter().chain(&other.numbers).map(|number| number.abs());
        let numbers = numbers.filter(|&number| number >= LEAST_NUMBER).unique();
        let texts = self.texts.iter().chain(&other.texts).cloned().unique();
        Hints {
            numbers: numbers.take(MOST_NUMBERS).collect(),
            texts: texts.take(MOST_TEXTS).collect(),
            names: &self.names | &other.names,
        }
    }

    /// Whether some name holds this, as `unordered_map` holds `unordered`.
    pub fn mentions(&self, part: &str) -> bool {
        self.names.iter().any(|name| name.contains(part))
    }
}

fn gather_texts(root: Node, source: &str, texts: &mut Vec<String>) {
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if TEXT_KINDS.contains(&node.kind()) {
            let text = source.get(node.byte_range()).unwrap_or_default().trim_matches('\'');
            texts.extend((2..=LONGEST_TEXT).contains(&text.len()).then(|| text.to_owned()));
        }
        pending.extend(node.children(&mut node.walk()).collect_vec().into_iter().rev());
    }
}

/// The number at the start of `code`, and its value after each operator that follows, as in `10**9+7`.
fn constants(code: &[Leaf]) -> Vec<i128> {
    let Some(mut value) = number(&code[0].text) else { return Vec::new() };
    let mut values = vec![value];
    for (operator, operand) in code[1..].iter().tuples().take(3) {
        let next = number(&operand.text).and_then(|operand| match &*operator.text {
            "+" => value.checked_add(operand),
            "-" => value.checked_sub(operand),
            "*" => value.checked_mul(operand),
            "**" => value.checked_pow(operand.try_into().ok()?),
            "<<" | "shl" => value.checked_mul(2i128.checked_pow(operand.try_into().ok()?)?),
            _ => None,
        });
        let Some(next) = next.filter(|next| next.unsigned_abs() <= 1 << 64) else { break };
        value = next;
        values.push(value);
    }
    values
}

fn number(literal: &str) -> Option<i128> {
    let literal = literal.strip_prefix('-').unwrap_or(literal);
    literal.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
    let plain = literal.replace(['_', '\''], "").to_lowercase();
    let digits = plain.split(['u', 'l', 'i', 'n']).next()?;
    let value = match digits.strip_prefix("0x") {
        Some(hexadecimal) => i128::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok().or_else(|| {
            let real: f64 = digits.trim_end_matches(['f', 'd']).parse().ok()?;
            (real.fract() == 0.0).then_some(real as i128)
        }),
    };
    value.filter(|&value| value <= 1 << 64)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::run::language::language_of;

    fn hints(file: &str, text: &str) -> Hints {
        let grammar = &language_of(Path::new(file)).unwrap().grammar;
        Hints::of(&grammar.read(text).unwrap(), text, grammar)
    }

    #[test]
    fn constants_are_worked_out_and_comments_are_left_out() {
        let cpp =
            "#define MOD 1e9+7\n// 555\nlong a = -9'999LL, b = 1<<20, c = 0x3f; auto s = \"ABC\";";
        let cpp = hints("a.cpp", cpp);
        for wanted in [1_000_000_007, 9999, 1 << 20, 63] {
            assert!(cpp.numbers.contains(&wanted), "{wanted} in {cpp:?}");
        }
        assert!(!cpp.numbers.contains(&555) && cpp.texts == ["ABC"]);
        let python = hints("a.py", "seen = Counter() # dict\nprint(10**9 + 9, 'atcoder')");
        assert!(python.numbers.contains(&1_000_000_009) && python.texts == ["atcoder"]);
        assert!(python.mentions("counter") && !python.mentions("dict"));
    }
}
