//! Finds the variable that a name means, with or without a subscript.

use itertools::Itertools;

use super::lexeme::Lexeme;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::MOST_NAMES;
use crate::describe::error::DescriptionMistake::{self, *};
use crate::describe::error::DescriptionPart;
use crate::describe::formula::Formula;
use crate::describe::promises;
use crate::describe::schema::{Variable, VariableRole};

/// What `where` calls the first number or word of a query that has several forms.
pub const FORM_NAME: &str = "op";
const FUNCTIONS: [&str; 3] = ["sorted", "count", "decimals"];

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

    /// The names that `where` may use.
    fn known_names(&self) -> Vec<(&str, usize)> {
        let variables = self.schema.variables.iter().zip(0..);
        let mut known = Vec::from_iter(variables.clone().filter_map(|(variable, at)| {
            let is_named = match variable.role {
                VariableRole::Length => !variable.name.contains(['(', '.']),
                _ => matches!(variable.role, VariableRole::Number | VariableRole::Character(_)),
            };
            is_named.then_some((&*variable.name, at))
        }));
        let choices =
            variables.filter(|(variable, _)| matches!(variable.role, VariableRole::Form(_)));
        let is_free = known.iter().all(|(name, _)| !name.eq_ignore_ascii_case(FORM_NAME));
        known.extend(choices.exactly_one().ok().filter(|_| is_free).map(|(_, at)| (FORM_NAME, at)));
        known
    }

    /// The variable that a name means, and what is left of the name as its subscript.
    pub(super) fn variable_named<'n>(&self, written: &'n str) -> Option<(usize, Option<&'n str>)> {
        let known = self.known_names();
        let names = Vec::from_iter(known.iter().map(|&(name, _)| name));
        let variable = |name| known.iter().find(|known| known.0 == name).map(|&(_, at)| at);
        if let Some((name, rest)) = resolve(written, &names) {
            return Some((variable(name)?, rest));
        }
        // Copying flattens a_i into `ai`.
        let (name, rest) = written.split_at_checked(written.len().checked_sub(1)?)?;
        let repeated =
            variable(resolve(name, &names)?.0).filter(|&at| self.schema.depth_of(at) > 0)?;
        (rest == "i").then_some((repeated, Some(rest)))
    }

    /// Whether the name stands for a position here.
    pub(super) fn names_position(&self, name: &str) -> bool {
        let is_usual = matches!(name, "i" | "j");
        let is_in_subscript = self.subscript_depth > 0;
        match self.variable_named(name) {
            _ if self.part == DescriptionPart::Reads => false,
            Some(_) => is_usual && is_in_subscript && self.keeps_usual_positions,
            None => is_usual || is_in_subscript || self.is_used_as_position(name),
        }
    }

    fn is_used_as_position(&self, name: &str) -> bool {
        let mut depth = 0;
        self.lexemes.windows(2).any(|pair| {
            let (before, lexeme) = (&pair[0].0, &pair[1].0);
            let opens = matches!(before, Lexeme::Name(_) | Lexeme::Sign("]"))
                && matches!(lexeme, Lexeme::Sign("[" | "{"));
            depth = if opens || depth > 0 { depth + lexeme.nesting() } else { 0 };
            let Lexeme::Name(written) = lexeme else { return false };
            written == name && (depth > 0 || before.is_keyword("for"))
                || self.variable_named(written).is_some_and(|(_, rest)| rest == Some(name))
        })
    }

    /// Reads a name and its subscripts.
    pub(super) fn reference(&mut self) -> Parsed<(usize, Vec<Formula>)> {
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
        let found = self.variable_named(&written);
        if self.part == DescriptionPart::Reads {
            let name = found
                .filter(|(_, rest)| rest.is_none())
                .map(|(at, _)| &self.schema.variables[at].name);
            return match self
                .visible
                .iter()
                .find(|&&at| Some(&self.schema.variables[at].name) == name)
            {
                Some(&variable) => Ok((variable, Vec::new())),
                None => self.fail_from(start, NameNotALength { name: written }),
            };
        }
        let Some((variable, rest)) = found else {
            return self.fail_from(start, self.unknown(written));
        };
        self.subscript_depth += 1;
        let subscripts = self.nested(|parser| parser.subscripts(rest));
        self.subscript_depth -= 1;
        let subscripts = subscripts?;
        self.check_subscripts(start, variable, &subscripts)?;
        Ok((variable, subscripts))
    }

    fn unknown(&self, name: String) -> DescriptionMistake {
        let edits = |known: &&str| strsim::damerau_levenshtein(&name, known);
        let functions = promises::ALL.into_iter().map(|property| property.name()).chain(FUNCTIONS);
        let functions = functions.filter(|function| edits(function) <= 2 && self.sees("("));
        let known = self.known_names().into_iter().rev().map(|(name, _)| name);
        match functions.chain(known).min_by_key(edits) {
            Some(nearest) => NameUnknown { nearest: nearest.to_owned(), name },
            None => NameNotALength { name },
        }
    }

    /// Those of `a_i`, `a_{i,j}`, `a[i][j]` and `a[i, j]`.
    fn subscripts(&mut self, after_underscore: Option<&str>) -> Parsed<Vec<Formula>> {
        let mut subscripts = match after_underscore {
            None | Some("") => Vec::new(),
            Some(written) => self.short_subscripts(written)?,
        };
        let (open, close) = if after_underscore == Some("") { ("{", "}") } else { ("[", "]") };
        if after_underscore == Some("") && !self.sees("{") {
            return self.fail(ExpectedSign { sign: "{" });
        }
        while self.eat(open) {
            loop {
                if self.ahead(0).is_keyword("ij") {
                    self.at += 1;
                    subscripts.extend(self.short_subscripts("ij")?);
                } else {
                    subscripts.push(self.formula()?);
                }
                if !self.eat(",") {
                    break;
                }
            }
            self.expect(close)?;
        }
        Ok(subscripts)
    }

    /// What follows an underscore with no braces.
    fn short_subscripts(&mut self, written: &str) -> Parsed<Vec<Formula>> {
        let is_position = written.starts_with(char::is_alphabetic) && self.names_position(written);
        Ok(match (written.parse::<u32>(), self.variable_named(written)) {
            (Ok(number), _) => vec![Formula::Constant(number.into())],
            _ if written == "ij" => {
                ["i", "j"].map(|name| self.intern(Term::Position(name.into()))).into()
            }
            _ if is_position => vec![self.intern(Term::Position(written.into()))],
            (_, Some((at, None))) if self.is_whole_number(at) => vec![Formula::Variable(at)],
            _ => return self.fail_from(self.at - 1, ExpectedInteger),
        })
    }

    fn is_whole_number(&self, variable: usize) -> bool {
        let Variable { role, decimals, .. } = &self.schema.variables[variable];
        matches!(role, VariableRole::Number | VariableRole::Length) && decimals.places == 0
    }

    /// A condition on a place that never exists would hold in silence.
    fn check_subscripts(
        &self,
        start: usize,
        variable: usize,
        subscripts: &[Formula],
    ) -> Parsed<()> {
        let name = self.schema.variables[variable].name.clone();
        let dimensions = self.addressed(variable, subscripts.len());
        if dimensions.len() < subscripts.len() {
            return self.fail_from(start, TooManySubscripts { name });
        }
        for (subscript, dimension) in subscripts.iter().zip(dimensions) {
            let (subscript, [first, last]) =
                (self.loosely_over_names(subscript), self.ends(variable, dimension));
            if [first.lead_over(&subscript), subscript.lead_over(&last)]
                .iter()
                .any(|&lead| lead > Some(0))
            {
                let first = self.schema.origin(variable, dimension).to_string();
                return self.fail_from(start, PositionNeverExists { name, first });
            }
        }
        Ok(())
    }
}
