//! Takes out of `where` the LaTeX that only decorates.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::lexeme::{Lexeme, split};

/// Each pattern, and what it becomes.
const REWRITES: [(&str, &str); 9] = [
    (r"\$\$+", "$$"),
    (r"\\_", "_"),
    (r"\\verb!([^!\n]*)!|\\verb\|([^|\n]*)\||\\(?:texttt|mathtt)\{\\?([^{}\n]*)\}", "\"$1$2$3\""),
    (r"\\(?:text|textrm|textit|mathrm|mathit|mathbf|operatorname)\s*\{\s*([^{}\n]*?)\s*\}", "$1"),
    (r"\^\{?(th|st|nd|rd)\b\}?(\$?)", "$2-$1"),
    (r"(\w) +_ +", "${1}_"),
    (r"(\w) +_(\{)", "${1}_$2"),
    (r"\.\.\.+", "…"),
    // A thin space between thousands is a plain one by now.
    (r" 000\b", "000"),
];

static PATTERNS: LazyLock<[Regex; REWRITES.len()]> =
    LazyLock::new(|| REWRITES.map(|(pattern, _)| Regex::new(pattern).expect("a valid pattern")));

/// What stands in quotes is left as it is.
pub fn plain(text: &str) -> String {
    let rewrite = |piece: &str| {
        let rewrites = PATTERNS.iter().zip(REWRITES);
        rewrites.fold(piece.to_owned(), |piece, (pattern, (_, new))| {
            pattern.replace_all(&piece, new).into_owned()
        })
    };
    let (mut plain, mut done) = (String::new(), 0);
    for pair in split(text).windows(2) {
        if let [(Lexeme::Sign("in"), _), (Lexeme::Quoted(_), place)] = pair {
            plain += &(rewrite(&text[done..place.start]) + &text[place.clone()]);
            done = place.end;
        }
    }
    plain + &rewrite(&text[done..])
}
