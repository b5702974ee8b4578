//! A statement's `\frac` is exact, unless brackets round it.

use super::operand::Scaled;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::FractionNotRounded;
use crate::describe::formula::Operator::*;
use crate::describe::formula::{Formula, Relation};

fn rounded_up(above: &Formula, below: &Formula) -> Formula {
    let negated = |formula| Formula::Constant(0).join(Subtract, formula);
    negated(negated(above.clone()).join(Divide, below.clone()))
}

impl Parser<'_> {
    pub(super) fn fraction(&mut self) -> Parsed<Scaled> {
        let start = self.at;
        self.at += 1;
        let (above, below) = (self.between("{", "}")?, self.between("{", "}")?);
        let up = rounded_up(&above.formula, &below.formula);
        let quotient = self.join(start, above, Divide, below)?;
        if up != quotient.formula {
            // A number could not be told from an equal one that is whole.
            if quotient.formula.variables().is_empty() && self.open_roundings == 0 {
                return self.fail_from(start, FractionNotRounded);
            }
            self.quotients.push([quotient.formula.clone(), up]);
        }
        Ok(quotient)
    }

    /// What stands between `⌊` and `⌋`, or between `⌈` and `⌉`.
    pub(super) fn rounded(&mut self, open: &'static str, close: &'static str) -> Parsed<Scaled> {
        let (start, known) = (self.at, self.quotients.len());
        self.open_roundings += 1;
        let inner = self.between(open, close);
        self.open_roundings -= 1;
        let inner = inner?;
        let ends = self.nearest_whole(&inner.formula).filter(|_| inner.places == 0);
        self.quotients.truncate(known);
        match ends {
            Some([down, up]) => {
                Ok(self.bounded(start, if open == "⌈" { up } else { down })?.into())
            }
            None => self.fail_from(start, FractionNotRounded),
        }
    }

    /// Between such brackets, `/` is exact too.
    pub(super) fn note_division(&mut self, above: &Scaled, below: &Scaled) {
        let down = above.formula.clone().join(Divide, below.formula.clone());
        if self.open_roundings > 0 {
            self.quotients.push([down, rounded_up(&above.formula, &below.formula)]);
        }
    }

    /// The formula's exact value, rounded down and up. `None` where its parts' do not tell.
    fn nearest_whole(&self, formula: &Formula) -> Option<[Formula; 2]> {
        if let Some(ends) = self.quotients.iter().find(|[down, _]| down == formula) {
            return Some(ends.clone());
        }
        let is_whole = |[down, up]: &[Formula; 2]| down == up;
        let (by, [a, b]) = match formula {
            Formula::Binary(by, a, b) => (*by, [self.nearest_whole(a)?, self.nearest_whole(b)?]),
            Formula::Absolute(inner) if !is_whole(&self.nearest_whole(inner)?) => return None,
            _ => return Some([formula.clone(), formula.clone()]),
        };
        let (one_is_whole, both_are) = (is_whole(&a) || is_whole(&b), is_whole(&a) && is_whole(&b));
        let ([a_down, a_up], [b_down, b_up]) = (a, b);
        match by {
            Subtract if one_is_whole => Some([a_down.join(by, b_up), a_up.join(by, b_down)]),
            _ if both_are || matches!(by, Min | Max) || by == Add && one_is_whole => {
                Some([a_down.join(by, b_down), a_up.join(by, b_up)])
            }
            _ => None,
        }
    }

    pub(super) fn compare_exactly(
        &self,
        start: usize,
        a: Formula,
        by: Relation,
        b: Formula,
    ) -> Parsed<Formula> {
        let ends = self.nearest_whole(&a).zip(self.nearest_whole(&b));
        let Some(([a_down, a_up], [b_down, b_up])) =
            ends.filter(|(a, b)| a[0] == a[1] || b[0] == b[1])
        else {
            return self.fail_from(start, FractionNotRounded);
        };
        let are_whole = a_down == a_up && b_down == b_up;
        Ok(match by {
            _ if are_whole => a.compare(by, b),
            Relation::AtMost => a_up.compare(by, b_down),
            Relation::Less => a_down.compare(by, b_up),
            Relation::Equal => a_down.compare(by, b_down).join(And, a_up.compare(by, b_up)),
            Relation::Unequal => a_down.compare(by, b_down).join(Or, a_up.compare(by, b_up)),
        })
    }
}
