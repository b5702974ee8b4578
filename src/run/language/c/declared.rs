//! The names that a preprocessed header puts within a program's reach.

use std::collections::BTreeSet;
use std::iter::from_fn;

/// Each macro, and each word outside a class or function, with its namespace as in `std::map`.
/// That is more than is declared, which is safe. `None` where the brackets do not pair up.
pub fn reachable_names(preprocessed: &str) -> Option<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    // The path of each open bracket, or `None` where what it holds is out of reach.
    let mut scopes = vec![Some(String::new())];
    let mut statement: Vec<&str> = Vec::new();
    for line in preprocessed.lines() {
        if let Some(directive) = line.trim_start().strip_prefix('#') {
            let name = directive.strip_prefix("define ").and_then(|rest| tokens(rest).next());
            names.extend(name.filter(|it| is_public(it)).map(|it| format!("#::{it}")));
            continue;
        }
        for token in tokens(line) {
            match (token, scopes.last()?) {
                ("{", Some(path)) => {
                    scopes.push(scope_opened_by(&statement, path));
                    statement.clear();
                }
                ("{" | "(", _) => scopes.push(None),
                ("}" | ")", _) => drop(scopes.pop()),
                (_, None) => {}
                (";", _) => statement.clear(),
                (_, Some(path)) => {
                    // A member that is defined outside its class follows `::`.
                    let is_member = statement.last() == Some(&":") && !statement.contains(&"using");
                    if is_public(token) && !is_member {
                        names.insert(format!("{path}::{token}"));
                    }
                    statement.push(token);
                }
            }
        }
    }
    (scopes.len() == 1).then_some(names)
}

fn scope_opened_by(statement: &[&str], path: &str) -> Option<String> {
    match statement {
        [.., "extern", "\"C\"" | "\"C++\""] => Some(path.to_owned()),
        _ if statement.contains(&"enum") && !statement.contains(&"class") => Some(path.to_owned()),
        _ => {
            let at = statement.iter().position(|it| *it == "namespace")?;
            let name = statement[at + 1..].iter().take_while(|it| **it != "__attribute__");
            let name: String = name.copied().collect();
            // What an inline namespace holds is its parent's too. Two are reopened without the word.
            let is_inline = statement.contains(&"inline") || ["__cxx11", "_V2"].contains(&&*name);
            // The suffixes of literals are no names.
            let is_seen_through = is_inline && !name.ends_with("literals");
            Some(if is_seen_through { path.to_owned() } else { format!("{path}::{name}") })
        }
    }
}

/// The library's own names begin with an underscore.
fn is_public(token: &str) -> bool {
    token.starts_with(|it: char| it.is_ascii_alphabetic())
}

/// Words, numbers, quoted texts and single signs.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    from_fn(move || {
        rest = rest.trim_start();
        let first = rest.chars().next()?;
        let is_in_word = |it: char| {
            it.is_ascii_alphanumeric() || it == '_' || (it == '\'' && first.is_ascii_digit())
        };
        let length = if matches!(first, '"' | '\'') {
            let mut is_escaped = true;
            let closes = |it: char| {
                let was_escaped = is_escaped;
                is_escaped = it == '\\' && !was_escaped;
                it == first && !was_escaped
            };
            rest.find(closes).map_or(rest.len(), |at| at + 1)
        } else {
            rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()).max(first.len_utf8())
        };
        let token;
        (token, rest) = rest.split_at(length);
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_and_locals_are_out_of_reach() {
        let text = r#"#define NAN(x) {
            extern "C" { int y1(int n); enum { LOW }; }
            namespace std { struct map { int a() { return '}' + 1'000; } }; using ::y1;
            int map::b() { return *"\"{"; } }"#;
        let names = reachable_names(text).unwrap();
        for name in ["#::NAN", "::y1", "::LOW", "::std::map", "::std::y1"] {
            assert!(names.contains(name), "{name} in {names:?}");
        }
        assert!(!names.iter().any(|it| ["::n", "::a", "::b"].iter().any(|end| it.ends_with(end))));
        assert_eq!(reachable_names("namespace std {"), None);
    }
}
