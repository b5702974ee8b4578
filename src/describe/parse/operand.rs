//! Formulas: one side of a comparison, or a length.

use super::lexeme::Lexeme;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::MOST_FORMULA_PARTS;
use crate::describe::error::DescriptionMistake::{self, *};
use crate::describe::formula::Formula;
use crate::describe::formula::Operator::{self, *};
use crate::describe::schema::{Variable, VariableRole};

/// A product of several fractions has more digits than any one may.
const MOST_PLACES: u32 = 36;

/// A number that is its formula's value over 10 to the power of `places`.
#[derive(Clone, Debug)]
pub struct Scaled {
    pub formula: Formula,
    pub places: u32,
}

impl From<Formula> for Scaled {
    fn from(formula: Formula) -> Scaled {
        Scaled { formula, places: 0 }
    }
}

impl Scaled {
    /// The two formulas in one unit, with its places.
    pub fn aligned(self, other: Scaled) -> ([Formula; 2], u32) {
        let places = self.places.max(other.places);
        let widened = |number: Scaled| match places - number.places {
            0 => number.formula,
            more => number.formula.join(Multiply, Formula::Constant(10i128.pow(more))),
        };
        ([self, other].map(widened), places)
    }

    /// `2.5 × 10^5` is whole, though its first factor is not.
    fn reduced(mut self) -> Scaled {
        while let Formula::Constant(value) = &mut self.formula
            && self.places > 0
            && *value % 10 == 0
        {
            *value /= 10;
            self.places -= 1;
        }
        self
    }

    fn join(self, by: Operator, other: Scaled) -> Result<Scaled, DescriptionMistake> {
        let has_fraction = matches!(by, Power | Divide) && self.places + other.places > 0;
        let mistake = if has_fraction { FractionNotComputed } else { ExpectedInteger };
        self.joined(by, other).ok_or(mistake)
    }

    /// `None` for what only whole numbers can do.
    fn joined(self, by: Operator, other: Scaled) -> Option<Scaled> {
        let (formula, places) = match (by, &self.formula, &other.formula) {
            (Multiply, ..) => (self.formula.join(by, other.formula), self.places + other.places),
            (Power | Divide, ..) if other.places > 0 => return None,
            (Power, Formula::Constant(10), &Formula::Constant(exponent @ ..0))
                if self.places == 0 =>
            {
                (Formula::Constant(1), u32::try_from(-exponent).ok()?)
            }
            (Power, _, &Formula::Constant(exponent)) if self.places > 0 => {
                let places = self.places.checked_mul(exponent.try_into().ok()?)?;
                (self.formula.join(by, other.formula), places)
            }
            (Power | Divide, ..) if self.places > 0 => return None,
            _ => {
                let ([a, b], places) = self.aligned(other);
                (a.join(by, b), places)
            }
        };
        (places <= MOST_PLACES).then(|| Scaled { formula, places }.reduced())
    }
}

impl Parser<'_> {
    /// A whole number.
    pub(super) fn formula(&mut self) -> Parsed<Formula> {
        let start = self.at;
        match self.value()? {
            Scaled { formula, places: 0 } => Ok(formula),
            _ => self.fail_from(start, ExpectedInteger),
        }
    }

    pub(super) fn value(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        let mut sum = self.product()?;
        while let Some(by) = self.operator(&[("+", Add), ("-", Subtract)]) {
            let term = self.product()?;
            sum = self.join(start, sum, by, term)?;
        }
        Ok(sum)
    }

    fn operator(&mut self, choices: &[(&'static str, Operator)]) -> Option<Operator> {
        choices.iter().find(|(sign, _)| self.eat(sign)).map(|choice| choice.1)
    }

    pub(super) fn join(&self, start: usize, a: Scaled, by: Operator, b: Scaled) -> Parsed<Scaled> {
        let has_value =
            |joined: &Scaled| joined.formula.parts() == 1 || !joined.formula.variables().is_empty();
        let joined = match a.join(by, b) {
            Ok(joined) if has_value(&joined) => joined,
            other => return self.fail_from(start, other.err().unwrap_or(ExpectedInteger)),
        };
        Ok(Scaled { formula: self.bounded(start, joined.formula)?, ..joined })
    }

    pub(super) fn bounded(&self, start: usize, formula: Formula) -> Parsed<Formula> {
        match formula.parts() > MOST_FORMULA_PARTS {
            true => self.fail_from(start, FormulaTooLong { most: MOST_FORMULA_PARTS }),
            false => Ok(formula),
        }
    }

    pub(super) fn product(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        let mut product = self.power()?;
        loop {
            // `2n` and `n(n-1)`.
            let touches = self.lexemes[self.at - 1].1.end == self.lexemes[self.at].1.start;
            let is_factor = self.sees("(") && !self.sees_condition_in_brackets()
                || self.sees("⌊")
                || self.sees("⌈")
                || matches!(self.ahead(0), Lexeme::Name(name) if name != "times");
            let written = self.operator(&[("*", Multiply), ("/", Divide), ("%", Remainder)]);
            let Some(by) = written.or((touches && is_factor).then_some(Multiply)) else {
                return Ok(product);
            };
            let factor = self.power()?;
            if by == Divide {
                self.note_division(&product, &factor);
            }
            product = self.join(start, product, by, factor)?;
        }
    }

    fn power(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        if self.eat("-") {
            let inner = self.nested(Self::power)?;
            return self.join(start, Formula::Constant(0).into(), Subtract, inner);
        }
        let base = self.nested(Self::primary)?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::power)?;
        self.join(start, base, Power, exponent)
    }

    pub(super) fn between(&mut self, open: &'static str, close: &'static str) -> Parsed<Scaled> {
        self.expect(open)?;
        let inner = self.value()?;
        self.expect(close).map(|()| inner)
    }

    pub(super) fn primary(&mut self) -> Parsed<Scaled> {
        if let Some(length) = self.parameter_length()? {
            return Ok(length.into());
        }
        match self.ahead(0).clone() {
            Lexeme::Number(..) => self.number(),
            Lexeme::Sign("(") => self.between("(", ")"),
            Lexeme::Sign("{") => self.between("{", "}"),
            Lexeme::Sign("|") => self.bars(),
            Lexeme::Sign("frac") => self.fraction(),
            Lexeme::Sign("⌊") => self.rounded("⌊", "⌋"),
            Lexeme::Sign("⌈") => self.rounded("⌈", "⌉"),
            Lexeme::Sign("sum") => self.sum_sign(),
            Lexeme::Name(name) if *self.ahead(1) == Lexeme::Sign("(") => self.call(&name),
            Lexeme::Name(_) => self.name(),
            _ => self.fail(ExpectedOperand),
        }
    }

    pub(super) fn number(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        let Lexeme::Number(Some(digits), exponent) = *self.ahead(0) else {
            return self.fail(ExpectedInteger);
        };
        self.at += 1;
        let [digits, ten, exponent] =
            [digits, 10, exponent.into()].map(|part| Formula::Constant(part).into());
        self.join(start, digits, Multiply, self.join(start, ten, Power, exponent)?)
    }

    fn name(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        if let Lexeme::Name(name) = self.ahead(0).clone()
            && self.names_position(&name)
        {
            self.at += 1;
            return Ok(self.intern(Term::Position(name)).into());
        }
        let (variable, subscripts) = self.reference()?;
        if self.sees_length() {
            self.at += 2;
            return self.length(start, variable, subscripts);
        }
        let Variable { role, name, decimals, .. } = &self.schema.variables[variable];
        let places = decimals.places;
        match role {
            VariableRole::Character(_) => self.fail_from(start, NameIsAWord { name: name.clone() }),
            VariableRole::Form(_) => self.fail_from(start, ExpectedFormComparison),
            _ => Ok(Scaled { formula: self.element(variable, subscripts), places }),
        }
    }

    pub(super) fn sees_length(&self) -> bool {
        self.sees(".") && matches!(self.ahead(1), Lexeme::Name(name) if name == "length")
    }

    /// `|s|` is a word's length, and `|x|` is a number's absolute value.
    fn bars(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        self.at += 1;
        if self.sees_symbol()
            && let (variable, subscripts) = self.reference()?
            && self.eat("|")
        {
            return self.row_length(variable, subscripts);
        }
        self.at = start;
        self.between("|", "|").map(absolute)
    }

    fn length(
        &mut self,
        start: usize,
        variable: usize,
        subscripts: Vec<Formula>,
    ) -> Parsed<Scaled> {
        let Variable { name, dimension, brackets, .. } = &self.schema.variables[variable];
        let dimensions = &self.schema.dimensions;
        let repeat = self.schema.counted_path(variable).pop().map(|at| &dimensions[at]);
        match (brackets, repeat) {
            (0, Some(repeat)) if repeat.ending.is_some() => Ok(repeat.count.clone().into()),
            (0, _) => self.fail_from(start, NameHasNoLength { name: name.clone() }),
            (2, _) if subscripts.is_empty() => {
                Ok(dimensions[dimensions[*dimension].parent].count.clone().into())
            }
            _ => self.row_length(variable, subscripts),
        }
    }

    /// Of words that each have their own length, the subscripts say which.
    fn row_length(&mut self, variable: usize, subscripts: Vec<Formula>) -> Parsed<Scaled> {
        let dimension = &self.schema.dimensions[self.schema.variables[variable].dimension];
        Ok(match dimension.count {
            Formula::Variable(length)
                if self.schema.variables[length].role == VariableRole::Length
                    && self.schema.variables[length].dimension == dimension.parent
                    && subscripts.len() <= self.schema.counted_path(length).len() =>
            {
                self.element(length, subscripts)
            }
            _ => dimension.count.clone(),
        }
        .into())
    }

    fn call(&mut self, name: &str) -> Parsed<Scaled> {
        let start = self.at;
        self.at += 1;
        match name {
            "abs" => self.between("(", ")").map(absolute),
            "sum" => self.sum(start, |parser| parser.between("(", ")")),
            "count" if self.sees_condition_in_brackets() => self.count(),
            "len" => {
                self.at += 1;
                let (variable, subscripts) = self.reference()?;
                self.expect(")")?;
                self.length(start, variable, subscripts)
            }
            "min" | "max" => {
                self.at += 1;
                let (by, mut result) = (if name == "min" { Min } else { Max }, self.value()?);
                if self.eat(")") {
                    return self.extreme(start, by, result);
                }
                while self.eat(",") {
                    let next = self.value()?;
                    result = self.join(start, result, by, next)?;
                }
                self.expect(")").map(|()| result)
            }
            _ => {
                self.at = start;
                self.name()
            }
        }
    }
}

fn absolute(Scaled { formula, places }: Scaled) -> Scaled {
    let formula = match formula {
        Formula::Constant(value) => Formula::Constant(value.abs()),
        _ => Formula::Absolute(Box::new(formula)),
    };
    Scaled { formula, places }
}
