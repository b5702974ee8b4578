//! What `where` says of how a name is written, which must be known before `reads` is laid out.

use super::lexeme::Lexeme::{self, Name, Number, Quoted, Sign};
use super::lexeme::Placed;
use super::names::resolve;
use crate::describe::decimals::{Decimals, MOST_DECIMALS};

/// The names that are words, with their alphabets, and those that are fractions.
#[derive(Default)]
pub struct Declarations {
    alphabets: Vec<(String, Vec<u8>)>,
    fractions: Vec<(String, Decimals)>,
}

impl Declarations {
    pub fn of(known: &[&str], conditions: &[Placed], allows_space: bool) -> Declarations {
        let mut found = Declarations::default();
        for condition in unconditional(conditions) {
            let named = |name: &str| Some(resolve(name, known)?.0.to_owned());
            if let [Name(function), Sign("("), names @ .., Sign(")"), Sign(by), count] =
                &condition[..]
                && function == "decimals"
                && let Some(decimals) = decimals(by, count)
            {
                let names = names
                    .iter()
                    .filter_map(|name| if let Name(name) = name { named(name) } else { None });
                found.fractions.extend(names.map(|name| (name, decimals)));
            } else if let [Name(name), rest @ ..] = &condition[..]
                && let Some(at) = rest.iter().position(|&lexeme| *lexeme == Sign("in"))
                && is_each_element(name, &rest[..at], known)
                && let Some(letters) = letters(&rest[at + 1..])
            {
                let letters = alphabet(&letters, allows_space).unwrap_or_default();
                found.alphabets.extend(named(name).map(|name| (name, letters)));
            }
        }
        found
    }

    pub fn alphabet(&self, name: &str) -> Option<Vec<u8>> {
        self.alphabets.iter().find(|(word, _)| word == name).map(|(_, letters)| letters.clone())
    }

    pub fn decimals(&self, name: &str) -> Decimals {
        let stated = self.fractions.iter().find(|(fraction, _)| fraction == name);
        stated.map(|&(_, decimals)| decimals).unwrap_or_default()
    }
}

/// The conditions that hold whatever else does, each without the `and` or the comma around it.
pub fn unconditional(lexemes: &[Placed]) -> impl Iterator<Item = Vec<&Lexeme>> {
    unconditional_ranges(lexemes)
        .into_iter()
        .map(|range| lexemes[range].iter().map(|placed| &placed.0).collect())
}

pub fn unconditional_ranges(lexemes: &[Placed]) -> Vec<std::ops::Range<usize>> {
    let (mut all, mut parts, mut start, mut depth, mut has_logic) =
        (Vec::new(), Vec::new(), 0, 0, false);
    for (at, (lexeme, _)) in lexemes.iter().enumerate() {
        // A name such as `or` is followed by a sign.
        let is_name = lexemes.get(at + 1).is_none_or(|(next, _)| next.is_comparison());
        has_logic |= lexeme.is_logic() && !is_name;
        depth += lexeme.nesting();
        let ends = matches!(lexeme, Sign(";") | Lexeme::End) || depth == 0 && *lexeme == Sign(",");
        let is_stop = *lexeme == Sign(".")
            && lexemes.get(at + 1).is_some_and(|(next, _)| !matches!(next, Name(_)));
        if ends || depth == 0 && (*lexeme == Sign("and") || is_stop) {
            parts.push(start..at);
            start = at + 1;
        }
        if ends {
            all.extend(parts.drain(..).filter(|_| !has_logic));
            (depth, has_logic) = (0, false);
        }
    }
    all
}

pub fn decimals(relation: &str, count: &Lexeme) -> Option<Decimals> {
    let &Number(Some(count), 0) = count else { return None };
    let places = u32::try_from(count).ok().filter(|&places| places <= MOST_DECIMALS)?;
    matches!(relation, "==" | "<=").then_some(Decimals { places, is_exact: relation == "==" })
}

/// Not `s[1]`, `s_n` or `s[i+1]`.
fn is_each_element(name: &str, subscripts: &[&Lexeme], known: &[&str]) -> bool {
    let is_position = |name: &str| {
        matches!(name, "" | "i" | "j")
            || name.starts_with(char::is_alphabetic) && resolve(name, known).is_none()
    };
    let is_plain = |lexeme: &&Lexeme| match lexeme {
        Name(name) => is_position(name),
        other => other.nesting() != 0 || **other == Sign(","),
    };
    resolve(name, known).is_some_and(|(_, rest)| rest.is_none_or(is_position))
        && subscripts.iter().all(is_plain)
}

/// Those of `"a-z"` or of `{"a", "b"}`.
fn letters(set: &[&Lexeme]) -> Option<String> {
    match set {
        [Quoted(text), ..] => Some(text.clone()),
        [Sign("{"), members @ ..] => {
            let letters = members.iter().filter_map(|member| match member {
                Quoted(letter) => Some(letter.as_str()),
                _ => None,
            });
            Some(spell_alphabet(letters)).filter(|letters| !letters.is_empty())
        }
        _ => None,
    }
}

/// Letters and ranges as one alphabet, in which a dash comes last so that it makes no range.
pub fn spell_alphabet<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let (dashes, others): (Vec<_>, Vec<_>) = parts.partition(|&part| part == "-");
    others.concat() + dashes.first().unwrap_or(&"")
}

/// The characters of `a-z0-9`, in the order written. Only JSON can hold a space.
pub fn alphabet(text: &str, allows_space: bool) -> Option<Vec<u8>> {
    let (mut letters, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) =
            if let [b'-', last, after @ ..] = after { (last, after) } else { (first, after) };
        let is_allowed =
            |letter: &u8| letter.is_ascii_graphic() || (*letter == b' ' && allows_space);
        (is_allowed(first) && is_allowed(last) && first <= last).then_some(())?;
        let new: Vec<u8> = (*first..=*last).filter(|letter| !letters.contains(letter)).collect();
        letters.extend(new);
    }
    (!letters.is_empty()).then_some(letters)
}
