//! The characters that a sentence lists, such as "lowercase English letters and digits".

use super::super::declarations::spell_alphabet;
use super::pattern::lazy_pattern;

/// Matches such a list.
pub const CLASSES: &str = concat!(
    r"(?:(?:lower-?case|upper-?case|small|capital|english|latin|letters?|characters?|digits?|symbols|spaces?|printable|ascii)\b",
    r"|LETTER|(?-i:\b[A-Z]\b)|大小写|小写|大写|英文|字母|字符|数字|[(\[\])]|,|and/or\b|and\b|or\b|和|与|或|、| )+",
);

/// The alphabet in quotes, unless the list names no characters.
pub fn alphabet(classes: &str, formulas: &[String]) -> Option<String> {
    let letters = lazy_pattern!(r"‹q(\d+)›|(?-i:\b[A-Z]\b)").captures_iter(classes).map(|found| {
        let quoted =
            found.get(1).and_then(|index| formulas.get(index.as_str().parse::<usize>().ok()?));
        quoted.map_or(found.get(0).map_or("", |letter| letter.as_str()), String::as_str)
    });
    let mut parts = Vec::from_iter(letters);
    if parts.iter().any(|letter| letter.len() != 1) {
        return None;
    }
    let is_lower = lazy_pattern!("lower|small|小写").is_match(classes);
    let is_upper = lazy_pattern!("upper|capital|大小?写").is_match(classes);
    let is_either = !is_lower && !is_upper && lazy_pattern!("english|latin|英文").is_match(classes);
    let is_any_letter = lazy_pattern!("letter|字母").is_match(classes);
    // "The lowercase letters 'a' and 'b'" names two.
    let names_letters = parts.iter().any(|letter| letter.starts_with(char::is_alphabetic));
    if is_any_letter && !(is_lower || is_upper || is_either || names_letters) {
        return None;
    }
    let names_digits =
        parts.iter().any(|letter| letter.starts_with(|digit: char| digit.is_ascii_digit()));
    let ranges = [
        ("a-z", (is_lower || is_either) && !names_letters),
        ("A-Z", (is_upper || is_either) && !names_letters),
        ("0-9", lazy_pattern!("digit|数字").is_match(classes) && !names_digits),
        ("!-/:-@[-`{-~", classes.contains("symbols") && parts.is_empty()),
        (" -~", classes.contains("printable")),
        (" ", classes.contains("space") && !parts.contains(&" ")),
    ];
    parts.splice(..0, ranges.into_iter().filter(|range| range.1).map(|range| range.0));
    let spelled = spell_alphabet(parts.into_iter());
    let mark = if spelled.contains('"') { '\'' } else { '"' };
    (!spelled.is_empty()).then(|| format!("{mark}{spelled}{mark}"))
}
