//! What a formula of `where` holds besides bare names, until it is known what kind of condition it is in.
//!
//! A formula's variable from [`MOST_NAMES`] on is an index into the parser's terms.

use itertools::Itertools;

use super::Parser;
use crate::describe::MOST_NAMES;
use crate::describe::formula::Formula;
use crate::describe::rule::Total;

/// A part of a formula that is no bare name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// A name that `reads` lacks.
    Position(String),
    Element {
        variable: usize,
        subscripts: Vec<Formula>,
    },
    /// The value after the one that the bare name means, within one row of `group`.
    Next {
        variable: usize,
        group: usize,
    },
    Aggregate {
        total: Total,
        body: Formula,
    },
}

impl Parser<'_> {
    pub(super) fn intern(&mut self, term: Term) -> Formula {
        let at = self.terms.iter().position(|known| *known == term).unwrap_or_else(|| {
            self.terms.push(term);
            self.terms.len() - 1
        });
        Formula::Variable(MOST_NAMES + at)
    }

    pub(super) fn element(&mut self, variable: usize, subscripts: Vec<Formula>) -> Formula {
        match subscripts.is_empty() {
            true => Formula::Variable(variable),
            false => self.intern(Term::Element { variable, subscripts }),
        }
    }

    /// `None` for a bare name.
    pub(super) fn term(&self, at: usize) -> Option<&Term> {
        self.terms.get(at.checked_sub(MOST_NAMES)?)
    }

    /// The variable and the subscripts of a bare name or an element.
    pub(super) fn as_element(&self, at: usize) -> Option<(usize, &[Formula])> {
        match self.term(at) {
            None => Some((at, &[])),
            Some(Term::Element { variable, subscripts }) => Some((*variable, subscripts)),
            Some(_) => None,
        }
    }

    /// Its variables, with those of their subscripts, but with none from inside an aggregate.
    pub(super) fn direct_terms(&self, formula: &Formula) -> Vec<usize> {
        let with_subscripts = |at: usize| {
            let subscripts = self.as_element(at).map_or(&[][..], |(_, subscripts)| subscripts);
            subscripts.iter().flat_map(|subscript| self.direct_terms(subscript)).chain([at])
        };
        formula.variables().into_iter().flat_map(with_subscripts).unique().collect()
    }

    pub(super) fn is_position(&self, at: usize) -> bool {
        matches!(self.term(at), Some(Term::Position(_)))
    }

    /// The dimensions that so many subscripts address. They are the innermost, but for a table's.
    pub(super) fn addressed(&self, variable: usize, subscripts: usize) -> Vec<usize> {
        let path = self.schema.counted_path(variable);
        let window = subscripts.max(self.schema.variables[variable].brackets).min(path.len());
        path[path.len() - window..].iter().copied().take(subscripts).collect()
    }

    /// Each subscript outside the aggregates, with its variable and its dimension.
    pub(super) fn subscripts_in(&self, formula: &Formula) -> Vec<(Formula, usize, usize)> {
        let elements = self.direct_terms(formula).into_iter().filter_map(|at| self.as_element(at));
        let placed = elements.flat_map(|(variable, subscripts)| {
            let dimensions = self.addressed(variable, subscripts.len());
            subscripts
                .iter()
                .zip(dimensions)
                .map(move |(subscript, at)| (subscript.clone(), variable, at))
        });
        placed.collect()
    }

    /// The same over bare names, where every subscript only means "each element", as in `a_i <= b_i`.
    pub(super) fn over_names(&self, formula: &Formula) -> Option<Formula> {
        let elements = formula.variables().into_iter().map(|at| self.as_element(at));
        let elements: Vec<_> = elements.collect::<Option<_>>()?;
        let longest =
            elements.iter().map(|&(_, subscripts)| subscripts).max_by_key(|all| all.len());
        let longest = longest.unwrap_or_default();
        let is_position = |subscript: &Formula| matches!(subscript, &Formula::Variable(at) if self.is_position(at));
        let placed = self.subscripts_in(formula);
        let origins = placed
            .iter()
            .map(|(subscript, variable, at)| (subscript, self.schema.origin(*variable, *at)));
        let is_each = longest.iter().all(is_position)
            && longest.iter().array_combinations().all(|[one, other]| one != other)
            && elements.iter().all(|(_, subscripts)| longest.starts_with(subscripts))
            && origins
                .array_combinations()
                .all(|[one, other]| one.0 != other.0 || one.1 == other.1);
        is_each.then(|| {
            formula.renamed(&|at| self.as_element(at).map_or(at, |(variable, _)| variable))
        })
    }

    /// With each such element as its bare name, and the other terms as they are.
    pub(super) fn loosely_over_names(&self, formula: &Formula) -> Formula {
        formula.renamed(&|at| match self.over_names(&Formula::Variable(at)) {
            Some(Formula::Variable(variable)) => variable,
            _ => at,
        })
    }

    /// The first and the last position that a variable has in one of its dimensions.
    pub(super) fn ends(&self, variable: usize, dimension: usize) -> [Formula; 2] {
        let first = self.schema.origin(variable, dimension);
        [Formula::Constant(first), self.schema.dimensions[dimension].count.clone().plus(first - 1)]
    }
}
