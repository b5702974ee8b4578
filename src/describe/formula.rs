//! Arithmetic over a description's names: exactly, and over ranges in both directions.

use std::convert::Infallible;

use super::interval::{Interval, ceil_div, floor_div};

/// What joins two formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    /// These three give 1 for true, and 0 for false.
    Compare(Relation),
    And,
    Or,
}

/// How the two sides of a comparison relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// An integer expression. A variable is an index into the schema's list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Constant(i128),
    Variable(usize),
    Absolute(Box<Formula>),
    Binary(Operator, Box<Formula>, Box<Formula>),
}

use Operator::*;

impl Relation {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Relation::Less => left < right,
            Relation::AtMost => left <= right,
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
        }
    }

    /// By how much the right side must exceed the left. `None` for a relation that is no order.
    pub fn gap(self) -> Option<i128> {
        match self {
            Relation::Less => Some(1),
            Relation::AtMost => Some(0),
            Relation::Equal | Relation::Unequal => None,
        }
    }

    /// The relation that holds where this one does not, with the sides changed round.
    fn opposite(self) -> Relation {
        match self {
            Relation::Less => Relation::AtMost,
            Relation::AtMost => Relation::Less,
            Relation::Equal => Relation::Unequal,
            Relation::Unequal => Relation::Equal,
        }
    }

    fn may_hold(self, left: Interval, right: Interval) -> bool {
        match self {
            Relation::Equal => left.meet(right).is_some(),
            Relation::Unequal => left.single().is_none() || left != right,
            _ => self.holds(left.low, right.high),
        }
    }

    /// Where each side must be for it to hold.
    pub fn sides(self, left: Interval, right: Interval) -> (Interval, Interval) {
        match (self.gap(), self) {
            (Some(gap), _) => {
                (Interval::at_most(right.high - gap), Interval::at_least(left.low + gap))
            }
            (_, Relation::Equal) => (right, left),
            _ => (apart(left, right), apart(right, left)),
        }
    }
}

impl Operator {
    fn apply(self, a: i128, b: i128) -> Option<i128> {
        let value = match self {
            Add => a + b,
            Subtract => a - b,
            Multiply => a.checked_mul(b)?,
            Divide | Remainder if b == 0 => return None,
            Divide => floor_div(a, b),
            Remainder => a.rem_euclid(b),
            Power => a.checked_pow(b.try_into().ok()?)?,
            Min | And => a.min(b),
            Max | Or => a.max(b),
            Compare(relation) => relation.holds(a, b).into(),
        };
        Interval::ANY.contains(value).then_some(value)
    }

    fn range(self, a: Interval, b: Interval) -> Interval {
        if let Some(value) = a.single().zip(b.single()).and_then(|(a, b)| self.apply(a, b)) {
            return Interval::point(value);
        }
        let power = |a: i128, b: i128| a.saturating_pow(b.clamp(0, 128) as u32);
        match self {
            Add => a.plus(b),
            Subtract => a.minus(b),
            Multiply => a.times(b),
            Divide if b.contains(0) => Interval::new(-a.magnitude(), a.magnitude()),
            Divide => Interval::around(a.corners(b).map(|(a, b)| floor_div(a, b))),
            Remainder => Interval::new(0, (b.magnitude() - 1).max(0)),
            Power => {
                let high = power(a.magnitude().max(1), b.high);
                let is_even = b.single().is_some_and(|exponent| exponent % 2 == 0);
                match a.low {
                    1.. => Interval::new(power(a.low, b.low), high),
                    low => Interval::new(if low == 0 || is_even { 0 } else { -high }, high),
                }
            }
            Min | And => Interval::new(a.low.min(b.low), a.high.min(b.high)),
            Max | Or => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            Compare(relation) => Interval::new(
                (!relation.opposite().may_hold(b, a)).into(),
                relation.may_hold(a, b).into(),
            ),
        }
    }

    /// Where the operands, now within `a` and `b`, must be for a result within `to`.
    fn operands(self, a: Interval, b: Interval, to: Interval) -> (Interval, Interval) {
        let factor = |other: Interval| match (other.contains(0), to.contains(0)) {
            (true, true) => Interval::ANY,
            (true, false) => Interval::new(-to.magnitude(), to.magnitude()),
            (false, _) => Interval {
                low: Interval::around(to.corners(other).map(|(a, b)| ceil_div(a, b))).low,
                high: Interval::around(to.corners(other).map(|(a, b)| floor_div(a, b))).high,
            },
        };
        match (self, b.single(), to.single()) {
            (Add, ..) => (to.minus(b), to.minus(a)),
            (Subtract, ..) => (to.plus(b), a.minus(to)),
            (Multiply, ..) => (factor(b), factor(a)),
            (Divide, ..) if b.low > 0 => (to.times(b).plus(Interval::new(0, b.high - 1)), b),
            (Remainder, Some(modulus @ 1..), Some(rest)) => {
                let low = a.low + (rest - a.low).rem_euclid(modulus);
                (Interval { low, high: a.high - (a.high - rest).rem_euclid(modulus) }, b)
            }
            (Power, Some(exponent @ 1..=128), _) => {
                let root = |of: i128| match exponent {
                    2 => of.isqrt(),
                    _ => Interval::new(0, of)
                        .last_where(|base| base.saturating_pow(exponent as u32) <= of),
                };
                let high = root(to.magnitude());
                let is_positive = a.low >= 0 && to.low > 0;
                (Interval::new(if is_positive { root(to.low - 1) + 1 } else { -high }, high), b)
            }
            (Power, ..) if a.low >= 2 => (a, Interval::new(0, to.high.max(1).ilog(a.low).into())),
            (Min | And, ..) => (Interval::at_least(to.low), Interval::at_least(to.low)),
            (Max | Or, ..) => (Interval::at_most(to.high), Interval::at_most(to.high)),
            (Compare(relation), _, Some(1)) => relation.sides(a, b),
            (Compare(relation), _, Some(0)) => {
                let (for_b, for_a) = relation.opposite().sides(b, a);
                (for_a, for_b)
            }
            _ => (a, b),
        }
    }
}

/// `range`, less an end that is the only value of `other`. It may be empty.
fn apart(range: Interval, other: Interval) -> Interval {
    let is_taken = |end| i128::from(other.single() == Some(end));
    Interval { low: range.low + is_taken(range.low), high: range.high - is_taken(range.high) }
}

impl Formula {
    pub fn join(self, by: Operator, other: Formula) -> Formula {
        if let (Formula::Constant(a), Formula::Constant(b)) = (&self, &other)
            && let Some(value) = by.apply(*a, *b)
        {
            return Formula::Constant(value);
        }
        // Ranges treat two operands as unrelated, which loses the root of a square.
        if by == Multiply && self == other {
            return self.join(Power, Formula::Constant(2));
        }
        Formula::Binary(by, Box::new(self), Box::new(other))
    }

    pub fn plus(self, amount: i128) -> Formula {
        if amount == 0 { self } else { self.join(Add, Formula::Constant(amount)) }
    }

    pub fn compare(self, relation: Relation, right: Formula) -> Formula {
        self.join(Compare(relation), right)
    }

    /// The left side, the relation and the right side of a condition.
    pub fn into_comparison(self) -> (Formula, Relation, Formula) {
        match self {
            Formula::Binary(Compare(relation), left, right) => (*left, relation, *right),
            logic => (logic, Relation::Equal, Formula::Constant(1)),
        }
    }

    /// The condition that holds where this one does not.
    pub fn negated(self) -> Formula {
        match self {
            Formula::Binary(And, a, b) => a.negated().join(Or, b.negated()),
            Formula::Binary(Or, a, b) => a.negated().join(And, b.negated()),
            other => {
                let (left, relation, right) = other.into_comparison();
                right.compare(relation.opposite(), left)
            }
        }
    }

    /// The conditions that `by`, which is `And` or `Or`, joins.
    pub fn split(&self, by: Operator) -> Vec<&Formula> {
        match self {
            Formula::Binary(own, a, b) if *own == by => [a.split(by), b.split(by)].concat(),
            _ => vec![self],
        }
    }

    /// How far a condition is from holding. It is 0 where it holds.
    pub fn shortfall(&self, of: &impl Fn(usize) -> i128) -> i128 {
        const UNDEFINED: i128 = 1 << 64;
        match self {
            Formula::Binary(And, a, b) => a.shortfall(of) + b.shortfall(of),
            Formula::Binary(Or, a, b) => a.shortfall(of).min(b.shortfall(of)),
            Formula::Binary(Compare(relation), a, b) => match a.value(of).zip(b.value(of)) {
                Some((a, b)) if relation.holds(a, b) => 0,
                Some((a, b)) => ((a - b).abs() + 1).min(UNDEFINED),
                None => UNDEFINED,
            },
            _ => (self.value(of) != Some(1)).into(),
        }
    }

    /// `None` after a division by zero, a negative power or a step past 2^124.
    #[inline]
    pub fn value(&self, of: &impl Fn(usize) -> i128) -> Option<i128> {
        match self {
            Formula::Constant(value) => Some(*value),
            Formula::Variable(variable) => Some(of(*variable)),
            _ => self.compound_value(of),
        }
    }

    fn compound_value(&self, of: &impl Fn(usize) -> i128) -> Option<i128> {
        match self {
            Formula::Absolute(inner) => Some(inner.value(of)?.abs()),
            // `b == 0 or a % b == 0` holds although one part has no value.
            Formula::Binary(by @ (And | Or), a, b) => {
                let (decisive, first) = (Some((*by == Or).into()), a.value(of));
                let second = if first == decisive { first } else { b.value(of) };
                if second == decisive { second } else { first.and(second) }
            }
            Formula::Binary(by, a, b) => by.apply(a.value(of)?, b.value(of)?),
            _ => self.value(of),
        }
    }

    /// Holds every value that the formula takes while its variables are within `ranges`.
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        match self {
            Formula::Constant(value) => Interval::point(*value),
            Formula::Variable(variable) => ranges[*variable],
            Formula::Absolute(inner) => {
                let inner = inner.range(ranges);
                Interval::new(inner.simplest().abs(), inner.magnitude())
            }
            Formula::Binary(by, a, b) => by.range(a.range(ranges), b.range(ranges)),
        }
    }

    /// Drops from `ranges` only values that cannot put the formula within `to`, and only for
    /// variables that `may_narrow` agrees to. `None` where no values can.
    pub fn narrow(
        &self,
        to: Interval,
        ranges: &mut [Interval],
        may_narrow: &mut dyn FnMut(usize) -> bool,
    ) -> Option<()> {
        let now = self.range(ranges);
        let to = now.meet(to)?;
        match self {
            _ if to == now => {}
            Formula::Constant(_) => {}
            Formula::Variable(variable) => {
                if may_narrow(*variable) {
                    ranges[*variable] = to;
                }
            }
            Formula::Absolute(inner) => {
                let now = inner.range(ranges);
                let low = if now.low > -to.low { to.low } else { -to.high };
                let high = if now.high < to.low { -to.low } else { to.high };
                inner.narrow(Interval { low, high }, ranges, may_narrow)?;
            }
            Formula::Binary(Or, a, b) if to.low == 1 => {
                let options = [a, b].into_iter().filter_map(|option| {
                    let mut own = ranges.to_vec();
                    option.narrow(to, &mut own, &mut |_| true).map(|()| own)
                });
                let either = options.reduce(|one, other| {
                    one.into_iter().zip(other).map(|(one, other)| one.hull(other)).collect()
                })?;
                for (variable, range) in either.into_iter().enumerate() {
                    if range != ranges[variable] && may_narrow(variable) {
                        ranges[variable] = range;
                    }
                }
            }
            Formula::Binary(by, a, b) => {
                let (for_a, for_b) = by.operands(a.range(ranges), b.range(ranges), to);
                a.narrow(for_a, ranges, may_narrow)?;
                b.narrow(for_b, ranges, may_narrow)?;
            }
        }
        Some(())
    }

    pub fn variables(&self) -> Vec<usize> {
        match self {
            Formula::Constant(_) => Vec::new(),
            Formula::Variable(variable) => vec![*variable],
            Formula::Absolute(inner) => inner.variables(),
            Formula::Binary(_, a, b) => [a.variables(), b.variables()].concat(),
        }
    }

    pub fn parts(&self) -> usize {
        match self {
            Formula::Absolute(inner) => 1 + inner.parts(),
            Formula::Binary(_, a, b) => 1 + a.parts() + b.parts(),
            _ => 1,
        }
    }

    pub fn renamed(&self, to: &impl Fn(usize) -> usize) -> Formula {
        let Ok(renamed) = self.replaced(&mut |at| Ok::<_, Infallible>(Formula::Variable(to(at))));
        renamed
    }

    /// With a formula in the place of each variable.
    pub fn replaced<E>(
        &self,
        by: &mut dyn FnMut(usize) -> Result<Formula, E>,
    ) -> Result<Formula, E> {
        Ok(match self {
            Formula::Constant(_) => self.clone(),
            Formula::Variable(variable) => by(*variable)?,
            Formula::Absolute(inner) => Formula::Absolute(Box::new(inner.replaced(by)?)),
            Formula::Binary(own, a, b) => {
                Formula::Binary(*own, Box::new(a.replaced(by)?), Box::new(b.replaced(by)?))
            }
        })
    }
}
