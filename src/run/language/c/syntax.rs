//! The questions that are put to a C or C++ source.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::run::syntax::{Leaf, NodeRole, starts_with};

const INTEGER_TYPES: &str =
    "int long unsigned size_t int64_t uint64_t uint32_t ll ull LL ULL i64 u64";
const ADDRESS_WORDS: [&str; 5] = ["&", "new", "malloc", "make_unique", "main"];
const USUAL_MARKS: [i64; 3] = [-1, 1, 2];
/// Few enough that each falls into an array of 21×21 bytes. `stack.c` has space for these.
const MOST_MARKS: usize = 24;

pub fn role(node: Node, text: &str) -> NodeRole {
    let has_else = || node.child_by_field_name("alternative").is_some();
    match node.kind() {
        "comment" => NodeRole::Comment,
        "preproc_if" if text.split_whitespace().take(2).eq(["#if", "0"]) && !has_else() => {
            NodeRole::Comment
        }
        "string_literal" | "raw_string_literal" | "char_literal" => NodeRole::Literal,
        "\"" | "'" => NodeRole::Quote,
        "preproc_arg" => NodeRole::MacroBody,
        _ => NodeRole::Code,
    }
}

/// Whether `name` stands only in directives, so that defining it cannot break the code.
pub fn is_only_tested(code: &[Leaf], name: &str) -> bool {
    let mut lines = code.chunk_by(|one, next| one.line == next.line);
    lines.all(|line| line[0].text.starts_with('#') || line.iter().all(|leaf| leaf.text != name))
}

/// Names without an extension are the library's, even if a program called `queue` lies nearby.
/// The AtCoder Library's are the exception.
pub fn included_files(code: &[Leaf]) -> BTreeSet<String> {
    let name_at = |at: usize| {
        // Where the grammar expects no directive, a name in angle brackets comes in pieces.
        let line = code[at + 1..].iter().take_while(|it| it.line == code[at].line);
        let rest: String = line.map(|it| it.text.as_str()).collect();
        let name = rest.split(['"', '<', '>']).nth(1)?;
        (name.contains('.') || rest.starts_with('"') || name.starts_with("atcoder/"))
            .then(|| name.to_owned())
    };
    (0..code.len()).filter(|&at| is_directive(&code[at], "include")).filter_map(name_at).collect()
}

/// Whether the code has something like `(long)&x`, `(size_t)new char` or `uintptr_t`.
pub fn casts_an_address(code: &[Leaf]) -> bool {
    let is_integer = |leaf: &Leaf| INTEGER_TYPES.split(' ').any(|name| name == leaf.text);
    let is_cast = |at: usize| {
        // In `sizeof(int) & mask` and `f(ll) & mask` the brackets are a call's.
        let opening = code[..at].iter().rposition(|leaf| !is_integer(leaf));
        let before = opening.filter(|&at| code[at].text == "(").and_then(|at| at.checked_sub(1));
        before.is_some_and(|at| {
            !code[at].text.ends_with(char::is_alphanumeric) || code[at].text == "return"
        })
    };
    code.iter().enumerate().any(|(at, leaf)| match leaf.text.as_str() {
        "uintptr_t" | "intptr_t" => true,
        "reinterpret_cast" => {
            code.get(at + 2).is_some_and(is_integer) && !starts_with(&code[at + 3..], &["*"])
        }
        _ => {
            let gives_address = |word: &&str| starts_with(&code[at + 1..], &[")", word]);
            is_integer(leaf) && ADDRESS_WORDS.iter().any(gives_address) && is_cast(at)
        }
    })
}

/// The lines that pass something like `&a[n][0]` as a later argument, each between commas.
///
/// That is the usual way to name the end of an array, and the compilers' checks take it for an
/// access. On these lines `checks.c` lets an index of exactly one past the last row go.
pub fn end_pointer_lines(code: &[Leaf]) -> String {
    let (mut lines, mut callees) = (BTreeSet::new(), Vec::new());
    let (mut macros, mut last_macro) = (BTreeSet::new(), "");
    for (at, pair) in code.windows(2).enumerate() {
        let (before, leaf) = (&pair[0], &pair[1]);
        match leaf.text.as_str() {
            "(" => callees.push(&before.text),
            ")" => drop(callees.pop()),
            name if is_directive(before, "define") => last_macro = name,
            _ => {}
        }
        let is_passed = callees.last().is_some_and(|name| !name.contains("scanf"));
        let passed = is_passed.then(|| row_address(&code[at..])).flatten();
        let used = macros.contains(leaf.text.as_str()).then_some(&pair[1..]);
        if let Some(place) = passed.or(used) {
            lines.extend(place.iter().map(|it| it.line));
            // A check inside a macro is put down to the line that uses it.
            macros.extend(leaf.scope.map(|_| last_macro));
        }
    }
    lines.iter().map(|line| format!(",{line},")).collect()
}

/// The argument at the start of `code`, if that is like `, &a[n][0]`.
fn row_address(code: &[Leaf]) -> Option<&[Leaf]> {
    let rest = starts_with(code, &[",", "&"]).then(|| &code[1..])?;
    let length = rest.iter().position(|it| it.text == "," || it.text == ";").unwrap_or(rest.len());
    let ends_at = |&at: &usize| {
        [",", ")"].iter().any(|end| starts_with(&rest[at..], &["]", "[", "0", "]", end]))
    };
    (0..length).find(ends_at).map(|at| &rest[..=at])
}

/// What the stack is filled with: the values that a program may use to mark an array's entries.
///
/// After the usual ones come the source's constants, first those that are assigned or compared.
pub fn likely_marks<'a>(files: impl Iterator<Item = &'a [Leaf]>) -> Vec<i64> {
    let constant = |three: &[Leaf]| {
        let (before, sign) = if three[1].text == "-" { (&three[0], -1) } else { (&three[1], 1) };
        Some((!before.text.ends_with('='), sign * value_of(&three[2].text)?))
    };
    let mut constants = Vec::from_iter(files.flat_map(|code| code.windows(3)).filter_map(constant));
    constants.sort_by_key(|&(is_elsewhere, _)| is_elsewhere);
    let mut marks = USUAL_MARKS.to_vec();
    for (_, value) in constants {
        if value != 0 && !marks.contains(&value) && marks.len() < MOST_MARKS {
            marks.push(value);
        }
    }
    marks
}

fn value_of(literal: &str) -> Option<i64> {
    let (text, sign) = literal.strip_prefix('-').map_or((literal, 1), |rest| (rest, -1));
    let (digits, radix) = match text.as_bytes() {
        &[b'\'', letter, b'\''] => return Some(letter.into()),
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        _ => (text, 10),
    };
    Some(
        sign * i64::from_str_radix(digits.split(|c: char| !c.is_digit(radix)).next()?, radix)
            .ok()?,
    )
}

fn is_directive(leaf: &Leaf, name: &str) -> bool {
    leaf.text.strip_prefix('#').is_some_and(|rest| rest.trim_start() == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(text: &str) -> Vec<Leaf> {
        crate::run::language::c::CPP.grammar.read(text).unwrap()
    }

    fn marks(text: &str) -> Vec<i64> {
        likely_marks([&code(text)[..]].into_iter())
    }

    #[test]
    fn numbers_and_letters_are_marks_and_those_compared_come_first() {
        let text = r#"int b7[30]; // 马' = 77
            void f() { b7[0] = -9; puts("= 88"); if (c != '#' && d == 0x3fLL) return 1; }"#;
        assert_eq!(marks(text), [-1, 1, 2, -9, 35, 63, 30]);
        assert_eq!(marks("#define WALL -7 // 8\n"), [-1, 1, 2, -7]);
    }

    #[test]
    fn a_long_list_of_numbers_does_not_crowd_out_the_mark() {
        let list: String = (100..200).map(|number| format!("{number}, ")).collect();
        let marks = marks(&format!("int t[] {{{list}}}; void f() {{ seen[x][y] = 9; }}"));
        assert_eq!((marks.len(), marks[3]), (MOST_MARKS, 9));
    }

    #[test]
    fn only_addresses_of_row_starts_count_as_end_pointers() {
        let text = r#"void f() { fill(&a[0][0], &a[N][0], 1); // scanf
            x = f(1, a[N][0]); // g(1, &a[N][0]);
            scanf("%d", &a[N][0]);
            g(1, &a[N][j]); puts("g(1, &a[N][0]);");
            sort(&b[0][0][0], & b[n + 1][0][0]);
            while (scanf("%d", &n)) fill(&a[0][0], /* the end
                */ &a[N][0], 1); }"#;
        assert_eq!(end_pointer_lines(&code(text)), ",1,,5,,7,");
    }

    #[test]
    fn an_end_pointer_in_a_macro_counts_where_the_macro_is_used() {
        let text = "#define CLEAR(a) fill(&a[0][0], &a[N][0], 0)\n#define ONE 1\n\
            void f() {\nCLEAR(d);\nd[N][0] = ONE;\n}";
        assert_eq!(end_pointer_lines(&code(text)), ",1,,4,");
    }

    #[test]
    fn includes_are_found_wherever_the_preprocessor_would() {
        let text = r#"#include <queue>
            #  include <a.h> // "no.h"
            /*
            #include "no.h"
            */
            int t[] = {
            #include "b.inc"
            , 1,
            #include <c/d.inc>
            };
            const char *s = R"(
            #include "no.h"
            )";
            struct S {
            #include "e"
            };"#;
        assert_eq!(Vec::from_iter(included_files(&code(text))), ["a.h", "b.inc", "c/d.inc", "e"]);
    }

    #[test]
    fn deep_and_long_sources_are_read_to_their_ends() {
        let nested = format!("int a = {}1{};", "(".repeat(100_000), ")".repeat(100_000));
        let long = format!("int t[] = {{{}}};", "1,".repeat(200_000));
        let directives = format!("#define A {}\n", "#define A ".repeat(10_000));
        for text in [nested, long, directives, "{".repeat(100_000)] {
            let code = code(&format!("{text}\n#include \"last.h\"\n"));
            assert_eq!(Vec::from_iter(included_files(&code)), ["last.h"]);
        }
    }
}
