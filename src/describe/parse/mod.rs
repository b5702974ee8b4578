//! From the two texts to a [`Schema`].

mod aggregates;
mod bounds;
mod bullets;
mod claim;
mod comparison;
mod conditions;
mod declarations;
mod forms;
mod latex;
mod layout;
mod lexeme;
mod names;
mod open_repeats;
mod operand;
mod parameters;
mod powers;
mod relax;
mod require;
mod rounding;
mod scopes;
mod sets;
mod slots;
mod statement;
mod terms;
mod trends;

use std::ops::Range;

use super::error::DescriptionMistake::{self, *};
use super::error::{DescriptionError, DescriptionPart, Quotation};
use super::formula::Formula;
use super::schema::Schema;
use super::{MOST_DESCRIPTION_BYTES, MOST_NESTING};
use declarations::Declarations;
use lexeme::{Lexeme, Placed};
use statement::Names;
use terms::Term;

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
        Texts::of(reads, conditions, Vec::new())
    }

    pub fn of_function(signature: &FunctionSignature, conditions: &str) -> Parsed<Texts> {
        let names = signature.parameters.iter().map(|parameter| &parameter.name).join(", ");
        Texts::of(&names, conditions, signature.parameters.clone())
    }

    fn of(reads: &str, conditions: &str, parameters: Vec<FunctionParameter>) -> Parsed<Texts> {
        for (part, text) in [(DescriptionPart::Reads, reads), (DescriptionPart::Where, conditions)]
        {
            if text.len() > MOST_DESCRIPTION_BYTES {
                let start = lexeme::normalise(&text.chars().take(40).collect::<String>());
                let mistake = DescriptionTooLong { most: MOST_DESCRIPTION_BYTES };
                return Err(DescriptionError::new(part, &start, 0..start.len(), mistake));
            }
        }
        let reads = lexeme::normalise(reads);
        let names = match parameters.is_empty() {
            // Before `where` is read, every name is taken for a number.
            true => Names::of_layout(&laid_out(&reads, &[])?),
            false => Names::of_parameters(&parameters),
        };
        let conditions = statement::formal(&latex::plain(&lexeme::normalise(conditions)), &names)?;
        let mut lexemes = lexeme::split(&conditions);
        let unclear_dash = bullets::strip(&conditions, &mut lexemes);
        Ok(Texts { reads, conditions, lexemes, unclear_dash, parameters })
    }

    /// Where `reads` has an `i` or a `j`, `a_i` is that element, unless only "each" makes sense.
    pub fn parse(&self) -> Parsed<Schema> {
        let is_usual = |(lexeme, _): &Placed| lexeme.is_keyword("i") || lexeme.is_keyword("j");
        self.parse_with(false).or_else(|error| {
            match lexeme::split(&self.reads).iter().any(is_usual) {
                true => self.parse_with(true).or(Err(error)),
                false => Err(error),
            }
        })
    }

    fn parse_with(&self, keeps_usual_positions: bool) -> Parsed<Schema> {
        let mut schema = match self.parameters.is_empty() {
            true => laid_out(&self.reads, &self.lexemes)?,
            false => Schema::empty(),
        };
        let lexemes = self.lexemes.clone();
        let mut conditions = Parser {
            keeps_usual_positions,
            ..Parser::new(DescriptionPart::Where, &self.conditions, lexemes, &mut schema)
        };
        if !self.parameters.is_empty() {
            conditions.parameters(&self.parameters, &self.reads)?;
        }
        conditions.conditions()?;
        bounds::derive(&mut schema, self)?;
        schema.plan_steps();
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

fn laid_out(reads: &str, conditions: &[Placed]) -> Parsed<Schema> {
    let mut schema = Schema::empty();
    Parser::new(DescriptionPart::Reads, reads, lexeme::split(reads), &mut schema)
        .layout(conditions)?;
    Ok(schema)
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
    declarations: Declarations,
    terms: Vec<Term>,
    /// How many subscripts lie around the lexeme at hand.
    subscript_depth: usize,
    /// `i` and `j` are positions in a subscript, even where `reads` has them.
    keeps_usual_positions: bool,
    /// The exact quotients of the comparison at hand, each rounded down and up.
    quotients: Vec<[Formula; 2]>,
    /// How many brackets that round lie around the lexeme at hand.
    open_roundings: usize,
}

impl<'a> Parser<'a> {
    fn new(
        part: DescriptionPart,
        text: &'a str,
        lexemes: Vec<Placed>,
        schema: &'a mut Schema,
    ) -> Self {
        let (at, nesting, visible, declarations, terms, subscript_depth) = Default::default();
        Self {
            part,
            text,
            lexemes,
            at,
            nesting,
            schema,
            visible,
            declarations,
            terms,
            quotients: Vec::new(),
            open_roundings: 0,
            subscript_depth,
            keeps_usual_positions: false,
        }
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
