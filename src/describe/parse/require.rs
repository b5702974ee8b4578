//! Adds a condition to the schema: as an inequality if each row decides it, and otherwise as a rule.

use itertools::Itertools;

use super::claim::{Claim, Counter};
use super::{Parsed, Parser};
use crate::describe::MOST_COMPARISONS;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::error::Quotation;
use crate::describe::formula::Operator::{And, Compare, Or};
use crate::describe::formula::{Formula, Relation};
use crate::describe::linear::Linear;
use crate::describe::promises::DISTINCT;

/// What follows a condition, and says where it holds.
#[derive(Default)]
pub struct Clauses {
    pub guards: Vec<Formula>,
    pub counters: Vec<Counter>,
    /// Such as `(1 <= i <= N)`. After a limit on each element it says nothing, and need not make sense.
    pub index_ranges: Vec<Parsed<Formula>>,
}

impl Parser<'_> {
    /// The whole condition runs from `start` to here.
    pub(super) fn require(&mut self, start: usize, claim: Claim, clauses: &Clauses) -> Parsed<()> {
        let is_bare = clauses.guards.is_empty() && clauses.counters.is_empty();
        match claim {
            Claim::Promise(promise) if is_bare => self.schema.promises.push(promise),
            Claim::Promise(_) => return self.fail_from(start, PromiseInLogic),
            // In `l <= r <= n`, a form that has `l` and no `r` still has `l <= n`.
            Claim::Transitive(test, written) => {
                let is_shared = |test: &Formula| {
                    test.variables().into_iter().any(|at| self.namesakes(at).len() > 1)
                };
                if let Some(test) = self.over_names(&test).filter(|test| is_bare && is_shared(test))
                {
                    self.compare(test, &written);
                }
            }
            Claim::Test(test, written) => {
                let written = if is_bare { written } else { self.quote_from(start) };
                self.require_test(start, test, written, clauses)?;
            }
        }
        let schema = &self.schema;
        if schema.inequalities.len() + schema.promises.len() + schema.rules.len() > MOST_COMPARISONS
        {
            return self.fail_from(start, DescriptionTooManyComparisons { most: MOST_COMPARISONS });
        }
        Ok(())
    }

    fn require_test(
        &mut self,
        start: usize,
        test: Formula,
        written: Quotation,
        clauses: &Clauses,
    ) -> Parsed<()> {
        let subscripts = self.subscripts_in(&test);
        let mut guards = clauses.guards.clone();
        if self.over_names(&test).is_none() {
            guards.extend(clauses.index_ranges.iter().cloned().collect::<Parsed<Vec<_>>>()?);
        }
        let (positions, counters): (Vec<_>, Vec<_>) =
            clauses.counters.iter().partition(|counter| {
                subscripts
                    .iter()
                    .any(|(subscript, ..)| subscript.variables().contains(&counter.position))
            });
        for Counter { position, ends: [first, last] } in positions {
            guards.push(first.clone().compare(Relation::AtMost, Formula::Variable(*position)));
            guards.push(Formula::Variable(*position).compare(Relation::AtMost, last.clone()));
        }
        let mut guarded = test;
        for guard in guards.iter().flat_map(|guard| guard.split(And)) {
            if !self.goes_without_saying(start, guard, &subscripts)? {
                guarded = self.bounded(start, guard.clone().negated().join(Or, guarded))?;
            }
        }
        if let Some(plain) = self.over_names(&guarded).filter(|_| counters.is_empty()) {
            if self.compare(plain, &written) {
                return Ok(());
            } else if subscripts.is_empty() {
                return self.fail_from(start, NamesNotInStep);
            }
        }
        if let Some(variables) = self.as_distinct(&guarded).filter(|_| counters.is_empty())
            && let Ok(Claim::Promise(promise)) =
                self.promised(start, DISTINCT, variables, Vec::new())
        {
            self.schema.promises.push(promise);
            return Ok(());
        }
        let rule = self.rule(start, &guarded, &counters, written)?;
        self.schema.rules.push(rule);
        Ok(())
    }

    /// Whether a bound on a position holds wherever one of these subscripts exists.
    fn goes_without_saying(
        &self,
        start: usize,
        guard: &Formula,
        subscripts: &[(Formula, usize, usize)],
    ) -> Parsed<bool> {
        let Some(excess) = Linear::excess(&self.loosely_over_names(guard)) else {
            return Ok(false);
        };
        for (subscript, variable, dimension) in
            subscripts.iter().filter(|(subscript, ..)| !subscript.variables().is_empty())
        {
            let [first, last] = self.ends(*variable, *dimension);
            let lead = |own: Option<Linear>| excess.clone().plus(-1, &own?)?.as_constant();
            let [below, above] =
                [Linear::between(&first, subscript), Linear::between(subscript, &last)].map(lead);
            // The statement counts from 0, and the description from 1.
            if below == Some(-1)
                && first == Formula::Constant(1)
                && subscript.parts() == 1
                && guard.clone().into_comparison().0 == Formula::Constant(0)
            {
                let name = self.schema.variables[*variable].name.clone();
                return self.fail_from(start, PositionNeverExists { name, first: 1.to_string() });
            } else if [below, above].into_iter().flatten().any(|lead| lead <= 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The names of `if i != j then a[i] != a[j]` and its like, which need no look at every pair.
    fn as_distinct(&self, test: &Formula) -> Option<Vec<usize>> {
        let sides = |part: &Formula, relation| match part {
            Formula::Binary(Compare(own), a, b) if *own == relation => match (&**a, &**b) {
                (&Formula::Variable(a), &Formula::Variable(b)) => Some([a.min(b), a.max(b)]),
                _ => None,
            },
            _ => None,
        };
        let pair = |part: &Formula| {
            let [(variable, one), (same, other)] =
                sides(part, Relation::Unequal)?.map(|at| self.as_element(at).unwrap_or((at, &[])));
            let positions = one.iter().zip(other).map(|pair| match pair {
                (&Formula::Variable(a), &Formula::Variable(b))
                    if a != b && self.is_position(a) && self.is_position(b) =>
                {
                    Some([a.min(b), a.max(b)])
                }
                _ => None,
            });
            let outermost = *self
                .addressed(variable.min(self.schema.variables.len() - 1), one.len())
                .first()?;
            let is_whole = variable == same
                && one.len() == other.len()
                && one.len() >= self.schema.variables[variable].brackets
                && self.schema.dimensions[outermost].parent
                    == self.schema.variables[variable].group;
            Some((variable, positions.collect::<Option<Vec<_>>>().filter(|_| is_whole)?))
        };
        let (pairs, others): (Vec<_>, Vec<_>) =
            test.split(Or).into_iter().partition(|part| pair(part).is_some());
        let (variables, positions): (Vec<_>, Vec<_>) = pairs.into_iter().filter_map(pair).unzip();
        let positions = positions.into_iter().all_equal_value().ok()?;
        let [unless] = others[..] else { return None };
        let same = unless
            .split(And)
            .into_iter()
            .map(|part| sides(part, Relation::Equal))
            .collect::<Option<Vec<_>>>();
        let same = same.or_else(|| Some(vec![sides(unless, Relation::AtMost)?]))?;
        (positions.iter().flatten().all_unique()
            && same.iter().sorted().eq(positions.iter().sorted()))
        .then_some(variables)
    }

    /// Requires it, unless no row has all its names.
    fn compare(&mut self, test: Formula, written: &Quotation) -> bool {
        let variables = test.variables();
        let (left, by, right) = test.into_comparison();
        // Such as `n == nums.length`, once it has given that length its name.
        if left == right && by == Relation::Equal {
            return true;
        }
        if variables.iter().all(|&at| self.namesakes(at).len() < 2) {
            return self.schema.require((left, by, right), written, false);
        }
        self.require_in_forms((&left, by, &right), written)
    }
}
