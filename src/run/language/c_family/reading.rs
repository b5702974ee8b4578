//! The little that is read off a C or C++ source's text.

use std::collections::BTreeSet;

use crate::run::source;

pub fn has_void_main(text: &str) -> bool {
    source::words_after(text, &["void"]).any(|word| word == "main")
}

/// The library's assertions pass over these, and an overrun within a word escapes ASan too.
pub fn uses_packed_bits(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    text.contains("vector<bool>") || text.contains("bitset<")
}

/// Names without an extension are the library's, even if a program called `queue` lies nearby.
pub fn included_files(text: &str) -> BTreeSet<String> {
    let included = |line: &str| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        let name = rest.split(['"', '<', '>']).nth(1)?;
        (name.contains('.') || rest.contains('"')).then(|| name.to_owned())
    };
    text.lines().filter_map(included).collect()
}

/// The lines that pass something like `&a[n][0]` as a later argument, each between commas.
///
/// That is the usual way to name the end of a table, and the compilers' checks take it for an
/// access. On these lines `checks.c` lets an index of exactly one past the last row go.
pub fn end_pointer_lines(text: &str) -> String {
    let numbered = (1..).zip(text.lines()).filter(|(_, line)| passes_end_pointer(line));
    numbered.map(|(number, _): (u32, _)| format!(",{number},")).collect()
}

fn passes_end_pointer(line: &str) -> bool {
    let line: String = line.split_whitespace().collect();
    let is_start_of_row = |rest: &str| {
        rest.split([',', ';'])
            .next()
            .is_some_and(|argument| argument.trim_end_matches(')').ends_with("][0]"))
    };
    !line.contains("scanf") && line.split(",&").skip(1).any(is_start_of_row)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_bits_are_noticed_in_use_and_not_in_an_include() {
        assert!(uses_packed_bits("vector< bool > seen;") && uses_packed_bits("bitset <9> row;"));
        assert!(!uses_packed_bits("#include <bitset>\nbool seen[9]; vector<int> row;"));
    }

    #[test]
    fn only_addresses_of_row_starts_count_as_end_pointers() {
        let text = r#"fill(&a[0][0], &a[N][0], 1);
            x = f(1, a[N][0]);
            scanf("%d", &a[N][0]);
            g(1, &a[N][j]);
            sort(&b[0][0][0], & b[n + 1][0][0]);"#;
        assert_eq!(end_pointer_lines(text), ",1,,5,");
    }
}
