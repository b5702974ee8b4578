//! Formulas that are sums of multiples, which can be compared and rearranged.

use std::collections::BTreeMap;

use super::formula::Formula;
use super::formula::Operator::{Add, Compare, Multiply, Subtract};
use super::interval::Interval;

/// A constant, and a factor other than 0 for some variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub factors: BTreeMap<usize, i128>,
    pub constant: i128,
}

impl Linear {
    pub fn of(formula: &Formula) -> Option<Linear> {
        match formula {
            &Formula::Constant(constant) => Some(Linear { constant, ..Linear::default() }),
            &Formula::Variable(at) => Some(Linear { factors: [(at, 1)].into(), constant: 0 }),
            Formula::Binary(Add, a, b) => Linear::of(a)?.plus(1, &Linear::of(b)?),
            Formula::Binary(Subtract, a, b) => Linear::between(a, b),
            Formula::Binary(Multiply, a, b) => match (&**a, &**b) {
                (&Formula::Constant(factor), other) | (other, &Formula::Constant(factor)) => {
                    Linear::default().plus(factor, &Linear::of(other)?)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// `a - b`.
    pub fn between(a: &Formula, b: &Formula) -> Option<Linear> {
        Linear::of(a)?.plus(-1, &Linear::of(b)?)
    }

    /// What is at most 0 exactly where a condition with `<` or `<=` holds.
    pub fn excess(condition: &Formula) -> Option<Linear> {
        let Formula::Binary(Compare(relation), left, right) = condition else { return None };
        let between = Linear::between(left, right)?;
        Some(Linear { constant: between.constant + relation.gap()?, ..between })
    }

    pub fn plus(mut self, times: i128, other: &Linear) -> Option<Linear> {
        let sum = |own: i128, other: i128| {
            own.checked_add(other.checked_mul(times)?).filter(|&sum| Interval::ANY.contains(sum))
        };
        self.constant = sum(self.constant, other.constant)?;
        for (&variable, &factor) in &other.factors {
            let own = self.factors.entry(variable).or_default();
            *own = sum(*own, factor)?;
        }
        self.factors.retain(|_, factor| *factor != 0);
        Some(self)
    }

    pub fn as_constant(&self) -> Option<i128> {
        self.factors.is_empty().then_some(self.constant)
    }

    /// The variable of a formula such as `i + 1`.
    pub fn shifted_variable(&self) -> Option<usize> {
        let (&variable, &factor) = self.factors.first_key_value()?;
        (self.factors.len() == 1 && factor == 1).then_some(variable)
    }
}

impl Formula {
    /// `self - other`, where that is the same for all values.
    pub fn lead_over(&self, other: &Formula) -> Option<i128> {
        if self == other { Some(0) } else { Linear::between(self, other)?.as_constant() }
    }
}
