//! Picks from a compiler's `-Wformat` warnings those that can change what a program does.

use std::ffi::c_long;

use crate::run::lines::LineFinder;
use crate::run::message::Diagnostic;
use crate::run::outcome::FormatMismatch;
use crate::run::syntax::Leaf;

/// gcc's and clang's words for a missing argument, and for a conversion that does not exist.
const ALWAYS_HARMFUL: [&str; 5] = [
    "expects a matching",
    "more '%' conversions",
    "unknown conversion type",
    "invalid conversion specifier",
    "length modifier 'I64'",
];

/// How a type's values are laid out. Types that are alike in this can stand for each other.
#[derive(Clone, Copy, PartialEq)]
enum Representation {
    Integer { bytes: usize },
    Float,
    Double,
    LongDouble,
    Other,
}

pub fn mismatches(warnings: &str, lines: &LineFinder, code: &[Leaf]) -> Vec<FormatMismatch> {
    let mismatch = |warning: &str| {
        let (place, text) = warning.split_once(": warning: ")?;
        let text = text.rsplit_once(" [-Wformat")?.0.replace(['‘', '’'], "'");
        let line = lines.named_in(place, "", ":").filter(|_| is_harmful(&text))?;
        // glibc reads `%I64d` as a padded `%d`, and that is all that gcc's warning names.
        let is_for_windows =
            code.iter().any(|it| it.line == line as usize && it.text.contains("%I64"));
        // Only `scanf` wants a pointer to a number.
        let is_reading = text.split_once(" but ").is_some_and(|(wanted, _)| {
            matches!(last_type(wanted), (true, held) if held != Representation::Integer { bytes: 1 })
        });
        let message =
            if is_for_windows { Diagnostic::WindowsOnlyFormat } else { text.as_str().into() };
        Some(FormatMismatch { line, is_reading, message })
    };
    let mut found = Vec::from_iter(warnings.lines().filter_map(mismatch));
    found.sort_by_key(|it| it.line);
    found.dedup();
    found
}

fn is_harmful(warning: &str) -> bool {
    match warning.split_once(" but ") {
        Some((wanted, given)) => last_type(wanted) != last_type(given),
        None => ALWAYS_HARMFUL.iter().any(|words| warning.contains(words)),
    }
}

/// Whether the last type in quotes is a pointer, and the representation of what it holds.
/// A compiler spells a `typedef` out last.
fn last_type(text: &str) -> (bool, Representation) {
    let name = text.rsplit('\'').nth(1).unwrap_or_default();
    let has = |word| name.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it == word);
    let is_pointer = name.contains(['*', '[']);
    // Narrow values are widened when they are passed.
    let integer = |bytes: usize| Representation::Integer {
        bytes: if is_pointer { bytes } else { bytes.max(4) },
    };
    let representation = match () {
        _ if name.contains('<') => Representation::Other,
        _ if has("double") && has("long") => Representation::LongDouble,
        _ if has("float") && is_pointer => Representation::Float,
        _ if has("float") || has("double") => Representation::Double,
        _ if name.contains("long long") => integer(8),
        _ if has("long") => integer(size_of::<c_long>()),
        _ if has("short") => integer(2),
        _ if has("char") || has("bool") || has("_Bool") => integer(1),
        _ if has("int") => integer(4),
        _ => Representation::Other,
    };
    (is_pointer, representation)
}
