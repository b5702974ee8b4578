//! Formulas: one side of a comparison, or a length.

use super::lexeme::Lexeme;
use super::{Parsed, Parser};
use crate::describe::MOST_FORMULA_PARTS;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::DescriptionPart;
use crate::describe::formula::Formula;
use crate::describe::formula::Operator::{self, *};
use crate::describe::interval::HUGE;
use crate::describe::schema::{Summation, Variable, VariableRole};

impl Parser<'_> {
    pub(super) fn formula(&mut self) -> Parsed<Formula> {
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

    fn join(&self, start: usize, a: Formula, by: Operator, b: Formula) -> Parsed<Formula> {
        let joined = a.join(by, b);
        if joined.parts() > MOST_FORMULA_PARTS {
            self.fail_from(start, FormulaTooLong { most: MOST_FORMULA_PARTS })
        } else if joined.parts() > 1 && joined.variables().is_empty() {
            self.fail_from(start, ExpectedInteger)
        } else {
            Ok(joined)
        }
    }

    fn product(&mut self) -> Parsed<Formula> {
        let start = self.at;
        let mut product = self.power()?;
        loop {
            // `2n` and `n(n-1)`.
            let touches = self.lexemes[self.at - 1].1.end == self.lexemes[self.at].1.start;
            let is_factor =
                self.sees("(") || matches!(self.ahead(0), Lexeme::Name(name) if name != "times");
            let written = self.operator(&[("*", Multiply), ("/", Divide), ("%", Remainder)]);
            let Some(by) = written.or((touches && is_factor).then_some(Multiply)) else {
                return Ok(product);
            };
            let factor = self.power()?;
            product = self.join(start, product, by, factor)?;
        }
    }

    fn power(&mut self) -> Parsed<Formula> {
        let start = self.at;
        if self.eat("-") {
            let inner = self.nested(Self::power)?;
            return self.join(start, Formula::Constant(0), Subtract, inner);
        }
        let base = self.nested(Self::primary)?;
        if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::power)?;
        self.join(start, base, Power, exponent)
    }

    fn between(&mut self, open: &'static str, close: &'static str) -> Parsed<Formula> {
        self.expect(open)?;
        let inner = self.formula()?;
        self.expect(close).map(|()| inner)
    }

    fn primary(&mut self) -> Parsed<Formula> {
        let start = self.at;
        if let Some(length) = self.parameter_length()? {
            return Ok(length);
        }
        match self.ahead(0).clone() {
            Lexeme::Number(..) => self.number().map(Formula::Constant),
            Lexeme::Sign("(") => self.between("(", ")"),
            Lexeme::Sign("{") => self.between("{", "}"),
            Lexeme::Sign("|") => self.bars(),
            Lexeme::Sign("frac") => {
                self.at += 1;
                let (above, below) = (self.between("{", "}")?, self.between("{", "}")?);
                self.join(start, above, Divide, below)
            }
            Lexeme::Sign("sum") => {
                self.at += 1;
                self.sum(start, Self::product)
            }
            Lexeme::Name(name) if *self.ahead(1) == Lexeme::Sign("(") => self.call(&name),
            Lexeme::Name(_) => self.name(),
            _ => self.fail(ExpectedOperand),
        }
    }

    pub(super) fn number(&mut self) -> Parsed<i128> {
        let start = self.at;
        let Lexeme::Number(digits, mut exponent) = *self.ahead(0) else {
            return self.fail(ExpectedInteger);
        };
        self.at += 1;
        let mut value = digits;
        // `2.5 × 10^5` is whole, though its first factor is not.
        if exponent < 0
            && *self.ahead(1) == Lexeme::Number(Some(10), 0)
            && self.eat("*")
            && let Formula::Constant(factor) = self.power()?
        {
            value = value.and_then(|digits| digits.checked_mul(factor));
        }
        while exponent != 0 && value.is_some() {
            value = value.and_then(|value| match exponent {
                1.. => value.checked_mul(10),
                _ => (value % 10 == 0).then_some(value / 10),
            });
            exponent -= exponent.signum();
        }

        match value {
            Some(value) if value.unsigned_abs() < HUGE as u128 => Ok(value),
            _ => self.fail_from(start, ExpectedInteger),
        }
    }

    fn name(&mut self) -> Parsed<Formula> {
        let start = self.at;
        let (variable, has_subscript) = self.reference()?;
        if self.sees(".") && matches!(self.ahead(1), Lexeme::Name(name) if name == "length") {
            self.at += 2;
            return self.length(start, variable, has_subscript);
        }
        match &self.schema.variables[variable] {
            Variable { role: VariableRole::Character(_), name, .. } => {
                self.fail_from(start, NameIsAWord { name: name.clone() })
            }
            _ => Ok(Formula::Variable(variable)),
        }
    }

    /// `|s|` is a word's length, and `|x|` is a number's absolute value.
    fn bars(&mut self) -> Parsed<Formula> {
        let start = self.at;
        self.at += 1;
        if matches!(self.ahead(0), Lexeme::Name(_))
            && let Ok((variable, _)) = self.reference()
            && matches!(self.schema.variables[variable].role, VariableRole::Character(_))
            && self.eat("|")
        {
            return self.length(start, variable, true);
        }
        self.at = start;
        self.between("|", "|").map(absolute)
    }

    fn length(&self, start: usize, variable: usize, of_row: bool) -> Parsed<Formula> {
        let Variable { name, dimension, brackets, .. } = &self.schema.variables[variable];
        let dimension = &self.schema.dimensions[*dimension];
        match brackets {
            0 => self.fail_from(start, NameHasNoLength { name: name.clone() }),
            2 if !of_row => Ok(self.schema.dimensions[dimension.parent].count.clone()),
            _ => Ok(dimension.count.clone()),
        }
    }

    fn call(&mut self, name: &str) -> Parsed<Formula> {
        let start = self.at;
        self.at += 1;
        match name {
            "abs" => self.between("(", ")").map(absolute),
            "sum" => self.sum(start, |parser| parser.between("(", ")")),
            "len" => {
                self.at += 1;
                let (variable, has_subscript) = self.reference()?;
                self.expect(")")?;
                self.length(start, variable, has_subscript)
            }
            "min" | "max" => {
                let mut result = self.between("(", ",")?;
                loop {
                    let next = self.formula()?;
                    result =
                        self.join(start, result, if name == "min" { Min } else { Max }, next)?;
                    if !self.eat(",") {
                        return self.expect(")").map(|()| result);
                    }
                }
            }
            _ => {
                self.at = start;
                self.name()
            }
        }
    }

    fn sum(&mut self, start: usize, term: fn(&mut Self) -> Parsed<Formula>) -> Parsed<Formula> {
        if self.part == DescriptionPart::Reads {
            return self.fail_from(start, NameNotALength { name: "sum".to_owned() });
        }
        let outer = std::mem::take(&mut self.subscripts);
        let term = term(self)?;
        let inner = std::mem::replace(&mut self.subscripts, outer);
        self.check_subscripts(start, &inner)?;
        let variables = term.variables();
        let (dimension, group) = self.group_of(start, &variables)?;
        if variables.iter().any(|&at| self.schema.variables[at].role == VariableRole::Sum) {
            return self.fail_from(start, NamesNotRepeated);
        }
        if let Some(same) = self.schema.sums.iter().find(|sum| sum.term == term) {
            return Ok(Formula::Variable(same.variable));
        }
        let (name, role) = (self.quote_from(start).text, VariableRole::Sum);
        let (place, brackets, is_size) = (0..0, 0, false);
        let sum = Variable { name, role, place, dimension: group, group, brackets, is_size };
        let variable = self.declare(start, sum)?;
        self.schema.sums.push(Summation { variable, term, dimension });
        Ok(Formula::Variable(variable))
    }

    /// The dimension that a sum or a promise runs over, and the one that it starts afresh in.
    pub(super) fn group_of(&self, start: usize, variables: &[usize]) -> Parsed<(usize, usize)> {
        if let Some(&shared) = variables.iter().find(|&&at| self.namesakes(at).len() > 1) {
            let name = self.schema.variables[shared].name.clone();
            return self.fail_from(start, NameInSeveralForms { name });
        }
        let Some(dimension) = self.schema.common_dimension(variables) else {
            return self.fail_from(start, NamesNotInStep);
        };
        let variables = variables.iter().map(|&at| &self.schema.variables[at]);
        match variables.filter(|it| it.dimension == dimension).map(|it| it.group).min() {
            Some(group) if group != dimension => Ok((dimension, group)),
            _ => self.fail_from(start, NamesNotRepeated),
        }
    }

    /// `a_i < b_j` speaks of all pairs, which is not `a < b`.
    pub(super) fn check_subscripts(&self, start: usize, subscripts: &[String]) -> Parsed<()> {
        let longest = subscripts.iter().max_by_key(|letters| letters.len());
        match longest.is_none_or(|longest| subscripts.iter().all(|it| longest.starts_with(it))) {
            true => Ok(()),
            false => self.fail_from(start, ExpectedPlainSubscript),
        }
    }
}

fn absolute(inner: Formula) -> Formula {
    match inner {
        Formula::Constant(value) => Formula::Constant(value.abs()),
        _ => Formula::Absolute(Box::new(inner)),
    }
}
