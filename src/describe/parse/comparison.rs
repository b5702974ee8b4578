//! Chains of comparisons, and what their sides may be.

use itertools::{Itertools, iproduct};

use super::claim::Claim;
use super::lexeme::Lexeme;
use super::operand::Scaled;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::MOST_COMPARISONS;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::Operator::{And, Or};
use crate::describe::formula::{Formula, Relation};
use crate::describe::read::abbreviate;
use crate::describe::schema::VariableRole;

const RELATIONS: [(&str, Link); 6] = [
    ("<=", (Relation::AtMost, false)),
    ("<", (Relation::Less, false)),
    (">=", (Relation::AtMost, true)),
    (">", (Relation::Less, true)),
    ("==", (Relation::Equal, false)),
    ("!=", (Relation::Unequal, false)),
];

/// A relation, and whether its sides change places.
pub type Link = (Relation, bool);

/// What stands between two signs of a chain.
#[derive(Clone)]
pub enum Side {
    Number(Scaled),
    /// A character or a query's form, and its variable.
    Symbol(Formula, usize),
    Text(String),
    Tuple(Vec<Side>),
}

/// The sides between two signs, which commas or dots may list.
pub struct Listed {
    pub sides: Vec<Side>,
    pub order: Option<Order>,
    /// It is a number with a decimal point, or one that is not whole.
    pub is_fraction: bool,
}

/// The sign and the two ends of `a_1 < … < a_n`.
pub struct Order {
    pub link: Link,
    pub first: Side,
    pub last: Side,
}

impl Parser<'_> {
    pub(super) fn link(&self) -> Option<Link> {
        RELATIONS.iter().find(|(sign, _)| self.sees(sign)).map(|&(_, link)| link)
    }

    pub(super) fn sees_symbol(&self) -> bool {
        let Lexeme::Name(name) = self.ahead(0) else { return false };
        self.variable_named(name).is_some_and(|(at, _)| {
            matches!(
                self.schema.variables[at].role,
                VariableRole::Character(_) | VariableRole::Form(_)
            )
        })
    }

    pub(super) fn side(&mut self) -> Parsed<Side> {
        let start = self.at;
        if let Lexeme::Quoted(text) = self.ahead(0).clone() {
            self.at += 1;
            return Ok(Side::Text(text));
        } else if self.sees_symbol() {
            let (variable, subscripts) = self.reference()?;
            if !self.sees_length() {
                return Ok(self.side_of(variable, subscripts));
            }
        } else if self.sees_tuple() {
            let mut parts = Vec::new();
            while self.eat(if parts.is_empty() { "(" } else { "," }) {
                parts.push(self.nested(Self::side)?);
            }
            return self.expect(")").map(|()| Side::Tuple(parts));
        }
        self.at = start;
        self.value().map(Side::Number)
    }

    pub(super) fn side_of(&mut self, variable: usize, subscripts: Vec<Formula>) -> Side {
        let formula = self.element(variable, subscripts);
        match &self.schema.variables[variable].role {
            VariableRole::Character(_) | VariableRole::Form(_) => Side::Symbol(formula, variable),
            _ => Side::Number(Scaled {
                formula,
                places: self.schema.variables[variable].decimals.places,
            }),
        }
    }

    fn sees_tuple(&self) -> bool {
        let depths = self.lexemes[self.at..].iter().scan(0, |depth, (lexeme, _)| {
            *depth += lexeme.nesting();
            (*depth > 0).then_some((*depth, lexeme))
        });
        self.sees("(") && depths.into_iter().contains(&(1, &Lexeme::Sign(",")))
    }

    pub(super) fn relate(&self, start: usize, a: Side, by: Relation, b: Side) -> Parsed<Formula> {
        let role = |variable: usize| &self.schema.variables[variable].role;
        let [left, right] = match (a, b) {
            (Side::Number(a), Side::Number(b)) => a.aligned(b).0,
            (Side::Symbol(a, one), Side::Symbol(b, other)) if role(one) == role(other) => [a, b],
            (Side::Symbol(a, variable), b) => [a, self.symbol(start, variable, b)?],
            (a, Side::Symbol(b, variable)) => [self.symbol(start, variable, a)?, b],
            (Side::Tuple(a), Side::Tuple(b)) if a.len() == b.len() && by.gap().is_none() => {
                let parts = a.into_iter().zip(b).map(|(a, b)| self.relate(start, a, by, b));
                let joint = if by == Relation::Equal { And } else { Or };
                let all = parts
                    .process_results(|parts| parts.reduce(|all, part| all.join(joint, part)))?;
                return self.bounded(start, all.unwrap_or(Formula::Constant(1)));
            }
            (Side::Text(_), _) | (_, Side::Text(_)) => return self.fail_from(start, ExpectedWord),
            _ => return self.fail_from(start, ExpectedOperand),
        };
        self.compare_exactly(start, left, by, right)
    }

    /// The value that stands for a character, or for a form's first word.
    pub(super) fn symbol(&self, start: usize, variable: usize, written: Side) -> Parsed<Formula> {
        let name = self.schema.variables[variable].name.clone();
        let (index, letters) = match (&self.schema.variables[variable].role, written) {
            (VariableRole::Character(letters), Side::Text(text)) => (
                letters.iter().position(|&letter| text.as_bytes() == [letter]),
                abbreviate(letters),
            ),
            (VariableRole::Character(_), Side::Symbol(..)) => {
                return self.fail_from(start, NameHasTwoAlphabets { name });
            }
            (VariableRole::Form(tags), written) => {
                let tag = match written {
                    Side::Text(text) => text,
                    Side::Number(Scaled { formula: Formula::Constant(number), places: 0 }) => {
                        number.to_string()
                    }
                    _ => String::new(),
                };
                let index = tags.iter().position(|known| *known == tag);
                return index.map_or(self.fail_from(start, ExpectedFormComparison), |at| {
                    Ok(Formula::Constant(at as i128))
                });
            }
            _ => return self.fail_from(start, NameIsAWord { name }),
        };
        index.map_or(self.fail_from(start, ExpectedLetter { name, letters }), |at| {
            Ok(Formula::Constant(at as i128))
        })
    }

    /// `n`, `a_i`, `|x|` or `len(s)`, which a comma may list.
    fn is_listable(&self, start: usize, side: &Side) -> bool {
        let Side::Number(Scaled { formula, .. }) = side else { return false };
        let is_total = |&at: &usize| match self.term(at) {
            None => self.schema.variables[at].role == VariableRole::Sum,
            Some(term) => matches!(term, Term::Aggregate { .. }),
        };
        let is_length = self.lexemes[start].0 == Lexeme::Name("len".to_owned());
        let is_name = formula.parts() <= 2 && !formula.variables().is_empty();
        (is_name || is_length) && !formula.variables().iter().any(is_total)
    }

    /// The names after the first in `1 <= u, v <= n`. None, if the comma ends the condition.
    fn more_names(&mut self, first: &Side, starts_chain: bool) -> Vec<Side> {
        let (comma, mut names) = (self.at, Vec::new());
        let (variables, sums) = (self.schema.variables.len(), self.schema.sums.len());
        let mut listed = (comma, 0);
        while self.eat(",") {
            let start = self.at;
            match self.side() {
                Ok(side) if self.is_listable(start, &side) => names.push(side),
                _ => break,
            }
            let may_end = match starts_chain {
                true => self.link().is_some() || self.sees("in"),
                false if self.sees("<=") || self.sees("<") => !self.starts_own_rule(first, &names),
                false => self.is_at_end(),
            };
            if may_end {
                listed = (self.at, names.len());
            }
            if !self.sees(",") {
                break;
            }
        }
        self.at = listed.0;
        names.truncate(listed.1);
        self.schema.variables.truncate(variables);
        self.schema.sums.truncate(sums);
        names
    }

    /// In `2 <= n, p[i] < i` and `1 <= a, a[i] < a[i+1]`, what follows the comma is no list.
    fn starts_own_rule(&mut self, first: &Side, names: &[Side]) -> bool {
        let sign = self.at;
        self.at += 1;
        let next = self.side();
        self.at = sign;
        let (Side::Number(first), Some(Side::Number(last)), Ok(Side::Number(next))) =
            (first, names.last(), next)
        else {
            return false;
        };
        let subscripts =
            |name: &Scaled| Some(self.as_element(*name.formula.variables().first()?)?.1);
        self.over_names(&next.formula).is_none()
            && (subscripts(first) != subscripts(last) || first.formula == last.formula)
    }

    /// One side, or several with commas. What a row of dots says of their order goes to `tests`.
    fn sides(
        &mut self,
        may_list: bool,
        starts_chain: bool,
        tests: &mut Vec<Formula>,
    ) -> Parsed<Listed> {
        let start = self.at;
        if let Some(sequence) = self.sequence(tests)? {
            return Ok(sequence);
        }
        let first = self.side()?;
        let is_fraction = match (&first, &self.lexemes[start..self.at]) {
            (
                _,
                [(Lexeme::Number(_, ..0), _)]
                | [(Lexeme::Sign("-"), _), (Lexeme::Number(_, ..0), _)],
            ) => true,
            (Side::Number(Scaled { formula: Formula::Constant(_), places }), _) => *places > 0,
            _ => false,
        };
        let is_list = may_list && self.is_listable(start, &first);
        let more = if is_list { self.more_names(&first, starts_chain) } else { Vec::new() };
        Ok(Listed { sides: [vec![first], more].concat(), order: None, is_fraction })
    }

    /// The link that holds for every side of the two. In `1 = a_1 < … < a_n`, only the first is 1.
    fn link_for_all(
        &self,
        start: usize,
        (before, link, after): (&Listed, Link, &Listed),
        tests: &mut Vec<Formula>,
    ) -> Parsed<Link> {
        for (bound, other) in [(before, after), (after, before)] {
            let whole = other.sides.iter().find_map(|side| match side {
                Side::Number(Scaled { formula, places: 0 }) if formula.parts() <= 2 => {
                    self.schema.variables.get(self.element_of(*formula.variables().first()?)?)
                }
                _ => None,
            });
            if let Some(variable) = whole.filter(|_| bound.is_fraction) {
                return self.fail_from(start, DecimalsNotStated { name: variable.name.clone() });
            }
        }
        let orders = before.order.iter().chain(&after.order).map(|order| order.link).collect_vec();
        let Some(&(_, is_falling)) = orders.first() else { return Ok(link) };
        let goes_on = |link: &Link| link.0.gap().is_some() && link.1 == is_falling;
        if !orders.iter().all(goes_on) || !goes_on(&link) && link.0 != Relation::Equal {
            return self.fail_from(start, ExpectedWholeSequence);
        } else if link.0 != Relation::Equal {
            return Ok(link);
        }
        let last =
            before.order.as_ref().map_or(before.sides.clone(), |order| vec![order.last.clone()]);
        let first =
            after.order.as_ref().map_or(after.sides.clone(), |order| vec![order.first.clone()]);
        for (a, b) in iproduct!(last, first) {
            tests.push(self.relate(start, a, Relation::Equal, b)?);
        }
        Ok((Relation::AtMost, is_falling))
    }

    /// The variable that a formula's name or element belongs to.
    fn element_of(&self, at: usize) -> Option<usize> {
        let (variable, _) = self.as_element(at)?;
        (self.schema.variables[variable].role == VariableRole::Number).then_some(variable)
    }

    pub(super) fn chain(&mut self) -> Parsed<Vec<Claim>> {
        let (start, mut tests) = (self.at, Vec::new());
        let outer_quotients = self.quotients.len();
        let (mut listed, mut links) = (vec![self.sides(true, true, &mut tests)?], Vec::new());
        while let Some(link) = self.link() {
            let is_after_number = matches!(
                listed[links.len()].sides[..],
                [Side::Number(Scaled { formula: Formula::Constant(_), .. })]
            );
            self.at += 1;
            let is_rising = link.0.gap().is_some() && !link.1;
            let next = self.sides(is_after_number && is_rising, false, &mut tests)?;
            links.push(self.link_for_all(
                start,
                (&listed[links.len()], link, &next),
                &mut tests,
            )?);
            listed.push(next);
        }
        let sides = listed.into_iter().map(|listed| listed.sides).collect_vec();
        if links.is_empty() && tests.is_empty() {
            tests = self.membership(start, &sides[0])?;
        }
        let written = self.quote_from(start);
        let mut claims =
            Vec::from_iter(tests.into_iter().map(|test| Claim::Test(test, written.clone())));
        for (from, &first) in links.iter().enumerate() {
            let mut link = first;
            for to in from + 1..sides.len() {
                let (is_adjacent, next) = (to == from + 1, links[to - 1]);
                if !is_adjacent && (link.0.gap().and(next.0.gap()).is_none() || link.1 != next.1) {
                    break;
                }
                link.0 = if next.0 == Relation::Less { next.0 } else { link.0 };
                for (a, b) in iproduct!(&sides[from], &sides[to]) {
                    let (left, right) = if link.1 { (b, a) } else { (a, b) };
                    let test = self.relate(start, left.clone(), link.0, right.clone());
                    claims.extend(match is_adjacent {
                        true => Some(Claim::Test(test?, written.clone())),
                        false => test.ok().map(|test| Claim::Transitive(test, written.clone())),
                    });
                    if claims.len() > MOST_COMPARISONS * MOST_COMPARISONS {
                        return self.fail_from(
                            start,
                            DescriptionTooManyComparisons { most: MOST_COMPARISONS },
                        );
                    }
                }
            }
        }
        self.quotients.truncate(outer_quotients);
        Ok(claims)
    }
}
