//! Finds the variable that a name means, with or without a subscript.

use super::lexeme::Lexeme;
use super::{Parsed, Parser};
use crate::describe::MOST_NAMES;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::DescriptionPart;
use crate::describe::promises;
use crate::describe::schema::{Variable, VariableRole};

/// The known name that `written` stands for, and what is left after an underscore.
pub fn resolve<'a, 'b>(written: &'b str, known: &[&'a str]) -> Option<(&'a str, Option<&'b str>)> {
    let whole = |name: &str| {
        let plain = |name: &str| name.replace('_', "").to_lowercase();
        // `x_1` may be `x1`, but `a_i` is never `ai`.
        let is_numbered = name.ends_with(|last: char| last.is_ascii_digit());
        let mut alike = known.iter().filter(|other| {
            // Rust's `obstacle_grid` is the statement's `obstacleGrid`.
            let is_respelled = is_numbered || other.contains('_');
            other.eq_ignore_ascii_case(name) || is_respelled && plain(other) == plain(name)
        });
        let only = alike.next().filter(|first| alike.all(|other| other == *first));
        known.iter().find(|other| **other == name).or(only).copied()
    };
    whole(written).map(|name| (name, None)).or_else(|| {
        let (name, subscript) = written.rsplit_once('_')?;
        Some((whole(name)?, Some(subscript)))
    })
}

impl Parser<'_> {
    pub(super) fn declare(&mut self, start: usize, variable: Variable) -> Parsed<usize> {
        if self.schema.variables.len() == MOST_NAMES {
            return self.fail_from(start, DescriptionTooManyNames { most: MOST_NAMES });
        }
        if !matches!(variable.role, VariableRole::Length | VariableRole::Sum) {
            self.schema.dimensions[variable.dimension].width += 1;
        }
        self.schema.variables.push(variable);
        Ok(self.schema.variables.len() - 1)
    }

    /// Reads a name and its subscript. Also says whether it had one.
    pub(super) fn reference(&mut self) -> Parsed<(usize, bool)> {
        let start = self.at;
        let Lexeme::Name(mut written) = self.ahead(0).clone() else {
            return self.fail(ExpectedName);
        };
        self.at += 1;
        if let (true, Lexeme::Sign("{"), Lexeme::Number(Some(number), 0), Lexeme::Sign("}")) =
            (written.ends_with('_'), self.ahead(0), self.ahead(1), self.ahead(2))
        {
            written += &number.to_string();
            self.at += 3;
        }
        let variables = &self.schema.variables;
        let is_named = |it: &&Variable| match it.role {
            VariableRole::Length => !it.name.contains(['(', '.']),
            _ => matches!(it.role, VariableRole::Number | VariableRole::Character(_)),
        };
        let known: Vec<&str> = variables.iter().filter(is_named).map(|it| &*it.name).collect();
        let Some((name, rest)) = resolve(&written, &known) else {
            if self.part == DescriptionPart::Reads || known.is_empty() {
                return self.fail_from(start, NameNotALength { name: written });
            }
            let edits = |name: &&str| strsim::damerau_levenshtein(&written, name);
            let promises = promises::ALL.into_iter().map(|property| property.name());
            let promises = promises.filter(|name| edits(name) <= 2 && self.sees("("));
            let nearest =
                promises.chain(known.into_iter().rev()).min_by_key(edits).unwrap_or_default();
            let is_sentence = matches!(self.ahead(0), Lexeme::Name(_)) && edits(&nearest) > 1;
            return self.fail_from(
                start,
                match is_sentence {
                    true => SentenceNotRead { name: written },
                    false => NameUnknown { nearest: nearest.to_owned(), name: written },
                },
            );
        };
        let is_it = |it: &Variable| it.name == name && is_named(&it);
        if self.part == DescriptionPart::Reads {
            return match self.visible.iter().find(|&&at| is_it(&variables[at])) {
                Some(&variable) if rest.is_none() => Ok((variable, false)),
                _ => self.fail_from(start, NameNotALength { name: written }),
            };
        }
        let variable = variables.iter().position(is_it).unwrap_or_default();
        let Some(letters) = self.subscript(rest, variable) else {
            return self.fail_from(start, ExpectedPlainSubscript);
        };
        let has_subscript = !letters.is_empty();
        self.subscripts.push(letters);
        Ok((variable, has_subscript))
    }

    /// Only a subscript that means "each element" may be dropped: not `a_1`, `a_n` or `a_{i+1}`.
    fn subscript(&mut self, after_underscore: Option<&str>, variable: usize) -> Option<String> {
        let mut letters = after_underscore.unwrap_or_default().to_owned();
        let (open, close) = if after_underscore == Some("") { ("{", "}") } else { ("[", "]") };
        while self.eat(open) {
            loop {
                let Lexeme::Name(name) = self.ahead(0) else { return None };
                letters += name;
                self.at += 1;
                if !self.eat(",") {
                    break;
                }
            }
            self.eat(close).then_some(())?;
        }
        let is_free = |(at, letter): (usize, char)| {
            let name = letter.to_string();
            let is_read =
                self.schema.variables.iter().any(|it| it.name.eq_ignore_ascii_case(&name));
            let is_index = "ij".contains(letter) || letter.is_ascii_lowercase() && !is_read;
            is_index && !letters[..at].contains(letter)
        };
        let fits = letters.len() <= self.schema.depth_of(variable);
        let is_whole = after_underscore.is_none() || !letters.is_empty();
        (fits && is_whole && letters.char_indices().all(is_free)).then_some(letters)
    }
}
