//! Patterns over a sentence whose formulas have been replaced by marks.

use regex_lite::Regex;

/// A space matches any white space, or none, as Chinese has none. `NAME`, `VALUE`, `LETTER` and
/// `CONDITION` match one mark, `TERM` a name or a value, and `NAMES` a list of names.
pub fn pattern(text: &str) -> Regex {
    let pieces = [
        ("NAMES", "(?:NAME(?:(?: ,)?(?: and| 和| 与)? NAME)*)"),
        ("NAME", r"‹n\d+›"),
        ("VALUE", r"‹v\d+›"),
        ("TERM", r"‹[nv]\d+›"),
        ("LETTER", r"‹q\d+›"),
        ("CONDITION", r"‹c\d+›"),
        (" ", r"\s*"),
    ];
    let expanded = pieces
        .into_iter()
        .fold(text.to_owned(), |text, (piece, meaning)| text.replace(piece, meaning));
    Regex::new(&format!("(?i){expanded}")).expect("a valid pattern")
}

/// A pattern that is compiled when it is first used.
macro_rules! lazy_pattern {
    ($text:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| super::pattern::pattern($text));
        &*PATTERN
    }};
}
pub(super) use lazy_pattern;
