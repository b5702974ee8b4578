//! From the two texts to a [`Schema`].

mod bounds;
mod bullets;
mod conditions;
mod forms;
mod layout;
mod lexeme;
mod names;
mod operand;
mod parameters;
mod powers;
mod steps;

use std::ops::Range;

use super::error::DescriptionMistake::{self, *};
use super::error::{DescriptionError, DescriptionPart};
use super::formula::Formula;
use super::schema::{Dimension, Quotation, Schema};
use super::{MOST_DESCRIPTION_BYTES, MOST_NESTING};
use lexeme::{Lexeme, Placed};

use crate::run::{FunctionParameter, FunctionSignature};
use itertools::Itertools;

type Parsed<T> = Result<T, DescriptionError>;

/// A description's two texts, as errors show them.
pub(super) struct Texts {
    /// For a function, the names of its parameters.
    reads: String,
    conditions: String,
    /// Those of `conditions`, without bullets.
    lexemes: Vec<Placed>,
    /// A dash that may be a bullet, and is read as a minus sign.
    unclear_dash: Option<(Range<usize>, DescriptionMistake)>,
    parameters: Vec<FunctionParameter>,
}

impl Texts {
    pub fn new(reads: &str, conditions: &str) -> Parsed<Texts> {
        for (part, text) in [(DescriptionPart::Reads, reads), (DescriptionPart::Where, conditions)]
        {
            if text.len() > MOST_DESCRIPTION_BYTES {
                let start = lexeme::normalise(&text.chars().take(40).collect::<String>());
                let mistake = DescriptionTooLong { most: MOST_DESCRIPTION_BYTES };
                return Err(DescriptionError::new(part, &start, 0..start.len(), mistake));
            }
        }
        let reads = lexeme::normalise(reads);
        let conditions = lexeme::normalise(conditions);
        let mut lexemes = lexeme::split(&conditions);
        let unclear_dash = bullets::strip(&conditions, &mut lexemes);
        Ok(Texts { reads, conditions, lexemes, unclear_dash, parameters: Vec::new() })
    }

    pub fn of_function(signature: &FunctionSignature, conditions: &str) -> Parsed<Texts> {
        let parameters = signature.parameters.clone();
        let names = parameters.iter().map(|it| &it.name).join(", ");
        Ok(Texts { parameters, ..Texts::new(&names, conditions)? })
    }

    pub fn parse(&self) -> Parsed<Schema> {
        let count = Formula::Constant(1);
        let whole = Dimension { parent: 0, depth: 0, count, width: 0, form: None };
        let mut schema = Schema { dimensions: vec![whole], ..Schema::default() };
        if self.parameters.is_empty() {
            let lexemes = lexeme::split(&self.reads);
            Parser::new(DescriptionPart::Reads, &self.reads, lexemes, &mut schema)
                .layout(&self.lexemes)?;
        }
        let lexemes = self.lexemes.clone();
        let mut conditions =
            Parser::new(DescriptionPart::Where, &self.conditions, lexemes, &mut schema);
        if !self.parameters.is_empty() {
            conditions.parameters(&self.parameters, &self.reads)?;
        }
        conditions.conditions()?;
        bounds::derive(&mut schema, self)?;
        steps::order(&mut schema);
        Ok(schema)
    }

    /// A place in `where` that can be read in two ways.
    pub fn ambiguity(&self) -> Option<DescriptionError> {
        let (place, mistake) = self.unclear_dash.clone().or_else(|| {
            let found = powers::find(&self.conditions, &self.lexemes)?;
            let number = found.number.to_string();
            Some((found.place, PowerOrNumber { number, power: found.power }))
        })?;
        Some(self.in_where(place, mistake))
    }

    /// An error at a condition, or at all of them where the place is empty.
    pub fn in_where(&self, place: Range<usize>, mistake: DescriptionMistake) -> DescriptionError {
        let place = if place.is_empty() { 0..self.conditions.len() } else { place };
        DescriptionError::new(DescriptionPart::Where, &self.conditions, place, mistake)
    }

    fn in_reads(&self, place: Range<usize>, mistake: DescriptionMistake) -> DescriptionError {
        let part = if self.parameters.is_empty() {
            DescriptionPart::Reads
        } else {
            DescriptionPart::Parameters
        };
        DescriptionError::new(part, &self.reads, place, mistake)
    }
}

/// Reads one of the texts into the schema.
struct Parser<'a> {
    part: DescriptionPart,
    text: &'a str,
    lexemes: Vec<Placed>,
    at: usize,
    nesting: usize,
    schema: &'a mut Schema,
    /// In `reads`: the variables that a length may use here.
    visible: Vec<usize>,
    /// The names that are words, with their alphabets.
    alphabets: Vec<(String, Vec<u8>)>,
    /// The letters of each subscript in the operand that is being read.
    subscripts: Vec<String>,
}

impl<'a> Parser<'a> {
    fn new(
        part: DescriptionPart,
        text: &'a str,
        lexemes: Vec<Placed>,
        schema: &'a mut Schema,
    ) -> Self {
        let (visible, alphabets, subscripts) = Default::default();
        Self { part, text, lexemes, at: 0, nesting: 0, schema, visible, alphabets, subscripts }
    }

    fn ahead(&self, by: usize) -> &Lexeme {
        self.lexemes.get(self.at + by).map_or(&Lexeme::End, |(lexeme, _)| lexeme)
    }

    fn sees(&self, sign: &'static str) -> bool {
        *self.ahead(0) == Lexeme::Sign(sign)
    }

    fn eat(&mut self, sign: &'static str) -> bool {
        let seen = self.sees(sign);
        self.at += usize::from(seen);
        seen
    }

    fn expect(&mut self, sign: &'static str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { self.fail(ExpectedSign { sign }) }
    }

    /// From the lexeme at `start` to the last one read, or that lexeme alone.
    fn place_from(&self, start: usize) -> Range<usize> {
        self.lexemes[start].1.start..self.lexemes[self.at.max(start + 1) - 1].1.end
    }

    fn quote_from(&self, start: usize) -> Quotation {
        let place = self.place_from(start);
        Quotation { text: self.text[place.clone()].to_owned(), place }
    }

    fn fail<T>(&self, mistake: DescriptionMistake) -> Parsed<T> {
        let is_stray = *self.ahead(0) == Lexeme::Stray && mistake != ExpectedAlphabet;
        self.fail_from(self.at, if is_stray { StrayCharacter } else { mistake })
    }

    fn fail_from<T>(&self, start: usize, mistake: DescriptionMistake) -> Parsed<T> {
        Err(DescriptionError::new(self.part, self.text, self.place_from(start), mistake))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MOST_NESTING {
            return self.fail(DescriptionTooDeep { most: MOST_NESTING });
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }
}
