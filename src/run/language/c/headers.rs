//! A short stand-in for `<bits/stdc++.h>`, with which a checking build compiles three times as fast.
//!
//! The ordinary build always gets the real header, so this decides nothing about what compiles.

use std::collections::HashSet;

use crate::run::syntax::Leaf;

/// These change what a plain call such as `abs` or `gcd` means, or cost next to nothing.
const ALWAYS: &str = "cassert cctype cerrno cfloat cinttypes climits cmath csetjmp csignal cstdarg \
    cstddef cstdint cstdio cstdlib cstring ctime cwchar algorithm iostream limits numeric string \
    tuple utility vector";

/// Each header, and the words that call for it beside its own name. A function that could take a
/// call from one of the user's must be here. Anything else that is missed only costs a second try.
const ON_MENTION: [(&str, &str); 36] = [
    ("any", ""),
    ("array", ""),
    ("atomic", "kill"),
    ("bit", "popcount countl countr rotl rotr byteswap"),
    ("bitset", ""),
    ("charconv", "chars"),
    ("chrono", ""),
    ("complex", "real imag arg norm conj proj polar"),
    ("deque", ""),
    ("forward_list", "list"),
    ("fstream", "ifstream ofstream"),
    ("functional", "function bind invoke ref cref mem fn"),
    ("future", "async"),
    ("iomanip", "setw setfill setprecision setbase setiosflags resetiosflags quoted money"),
    ("iterator", ""),
    ("list", ""),
    ("map", "multimap"),
    ("memory", "ptr shared unique destroy uninitialized align"),
    ("mutex", "lock once"),
    ("numbers", ""),
    ("optional", "nullopt"),
    ("queue", ""),
    ("random", "mt19937 distribution"),
    ("ranges", "views"),
    ("regex", ""),
    ("set", "multiset"),
    ("span", ""),
    ("sstream", "stringstream istringstream ostringstream"),
    ("stack", ""),
    ("stdexcept", "error"),
    ("thread", ""),
    ("unordered_map", "unordered"),
    ("unordered_set", "unordered"),
    ("valarray", "slice"),
    ("variant", "visit"),
    ("format", "print println"),
];

/// The text of the header for this code.
pub fn needed_by<'a>(code: impl Iterator<Item = &'a [Leaf]>) -> String {
    let words = code.flatten().flat_map(|it| it.text.split(|it: char| !it.is_ascii_alphanumeric()));
    let words: HashSet<&str> = words.collect();
    let is_mentioned = |(header, others): &&(&str, &str)| {
        others.split_whitespace().chain([*header]).any(|it| words.contains(it))
    };
    let mentioned = ON_MENTION.iter().filter(is_mentioned).map(|it| it.0);
    let include = |it| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n");
    ALWAYS.split_whitespace().chain(mentioned).map(include).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::language::c::CPP;

    #[test]
    fn code_calls_for_a_header_and_a_comment_does_not() {
        let text = "#define heap priority_queue<int>\n// regex\nint norm(int x) { memset(); }";
        let header = needed_by([&CPP.grammar.read(text).unwrap()[..]].into_iter());
        let has = |name| header.contains(&format!("#include <{name}>"));
        assert!(has("queue") && has("complex") && has("cmath") && !has("regex") && !has("set"));
    }
}
