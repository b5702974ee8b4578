//! `sum`, `count`, `min` and `max` of a whole array.

use super::lexeme::Lexeme;
use super::operand::Scaled;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::DescriptionPart;
use crate::describe::formula::{Formula, Operator};
use crate::describe::rule::Total;
use crate::describe::schema::{Summation, Variable, VariableRole};

impl Parser<'_> {
    pub(super) fn count(&mut self) -> Parsed<Scaled> {
        let start = self.at - 1;
        self.refuse_in_reads(start, "count")?;
        let body = self.test(Self::bracketed)?;
        Ok(self.intern(Term::Aggregate { total: Total::Count, body }).into())
    }

    pub(super) fn extreme(&mut self, start: usize, by: Operator, of: Scaled) -> Parsed<Scaled> {
        self.refuse_in_reads(start, if by == Operator::Min { "min" } else { "max" })?;
        let total = if by == Operator::Min { Total::Least } else { Total::Greatest };
        Ok(Scaled { formula: self.intern(Term::Aggregate { total, body: of.formula }), ..of })
    }

    fn refuse_in_reads(&self, start: usize, name: &str) -> Parsed<()> {
        match self.part {
            DescriptionPart::Reads => {
                self.fail_from(start, NameNotALength { name: name.to_owned() })
            }
            _ => Ok(()),
        }
    }

    /// `\sum a_i`, or `\sum_{i=1}^n a_i` where that is the whole array.
    pub(super) fn sum_sign(&mut self) -> Parsed<Scaled> {
        let (start, mut limits) = (self.at, None);
        self.at += 1;
        if self.eat("_") {
            self.expect("{")?;
            self.at += usize::from(matches!(self.ahead(0), Lexeme::Name(_)));
            if self.eat("==") {
                let first = self.formula()?;
                self.expect("}").and_then(|()| self.expect("^"))?;
                limits = Some([first, self.nested(Self::primary)?.formula]);
            } else {
                self.expect("}")?;
            }
        }
        let total = self.sum(start, Self::product)?;
        let is_whole = |[first, last]: [Formula; 2]| {
            let sum = self.schema.sum_of(*total.formula.variables().first()?)?;
            let rows = &self.schema.dimensions[sum.dimension];
            let is_one_level = rows.parent == self.schema.variables[sum.variable].dimension;
            let count = self.loosely_over_names(&last).join(Operator::Subtract, first).plus(1);
            (is_one_level && count.lead_over(&rows.count)? == 0).then_some(())
        };
        match limits.map(is_whole) {
            Some(None) => self.fail_from(start, ExpectedWholeSequence),
            _ => Ok(total),
        }
    }

    pub(super) fn sum(
        &mut self,
        start: usize,
        term: fn(&mut Self) -> Parsed<Scaled>,
    ) -> Parsed<Scaled> {
        self.refuse_in_reads(start, "sum")?;
        let Scaled { formula, places } = term(self)?;
        let Some(term) = self.over_names(&formula) else {
            return self.fail_from(start, ExpectedPlainSubscript);
        };
        let variables = term.variables();
        let (dimension, group) = self.group_of(start, &variables)?;
        if variables.iter().any(|&at| self.schema.variables[at].role == VariableRole::Sum) {
            return self.fail_from(start, NamesNotRepeated);
        }
        let variable = match self.schema.sums.iter().find(|sum| sum.term == term) {
            Some(same) => same.variable,
            None => {
                let sum =
                    Variable::new(self.quote_from(start).text, VariableRole::Sum, 0..0, group);
                let variable = self.declare(start, Variable { group, ..sum })?;
                self.schema.sums.push(Summation { variable, term, dimension });
                variable
            }
        };
        Ok(Scaled { formula: Formula::Variable(variable), places })
    }

    /// The dimension that a sum or a promise runs over, and the one that it starts afresh in.
    pub(super) fn group_of(&self, start: usize, variables: &[usize]) -> Parsed<(usize, usize)> {
        self.refuse_namesakes(start, variables)?;
        let Some(dimension) = self.schema.common_dimension(variables) else {
            return self.fail_from(start, NamesNotInStep);
        };
        let variables = variables.iter().map(|&at| &self.schema.variables[at]);
        let innermost = variables.filter(|variable| variable.dimension == dimension);
        match innermost.map(|variable| variable.group).min() {
            Some(group) if group != dimension => Ok((dimension, group)),
            _ => self.fail_from(start, NamesNotRepeated),
        }
    }

    pub(super) fn refuse_namesakes(&self, start: usize, variables: &[usize]) -> Parsed<()> {
        match variables.iter().find(|&&at| self.namesakes(at).len() > 1) {
            Some(&at) => self.fail_from(
                start,
                NameInSeveralForms { name: self.schema.variables[at].name.clone() },
            ),
            None => Ok(()),
        }
    }
}
