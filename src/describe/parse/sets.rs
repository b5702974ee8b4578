//! What follows `in`, and a whole array that is written with dots.

use itertools::Itertools;

use super::comparison::{Listed, Order, Side};
use super::declarations::alphabet;
use super::lexeme::Lexeme;
use super::operand::Scaled;
use super::terms::Term;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::Formula;
use crate::describe::formula::Operator::{And, Or};
use crate::describe::formula::Relation::{self, AtMost, Equal, Less};
use crate::describe::schema::VariableRole;

/// The values that a name may have.
#[derive(Clone)]
pub enum Members {
    /// Each end, and how a member relates to it.
    Range([(Scaled, Relation); 2]),
    Listed(Vec<Side>),
}

impl Members {
    /// The first and the last, where they are whole and none between is left out.
    pub fn into_whole_range(self) -> Option<[Formula; 2]> {
        match self {
            Members::Range([(low, above), (high, below)]) => (low.places + high.places == 0)
                .then_some([low.formula.plus(above.gap()?), high.formula.plus(-below.gap()?)]),
            Members::Listed(sides) => {
                let (low, high) = constants(&sides)?.into_iter().minmax().into_option()?;
                let is_whole = constants(&sides)?.iter().unique().count() as i128 == high - low + 1;
                is_whole.then_some([low, high].map(Formula::Constant))
            }
        }
    }
}

fn constants(sides: &[Side]) -> Option<Vec<i128>> {
    let constant = |side: &Side| match side {
        Side::Number(Scaled { formula: Formula::Constant(value), places: 0 }) => Some(*value),
        _ => None,
    };
    sides.iter().map(constant).collect()
}

impl Parser<'_> {
    /// `"a-z"`, `{1, 2}`, `{1, 2, …, n}`, `[0, n)` or `1..n`.
    pub(super) fn members(&mut self) -> Parsed<Members> {
        let start = self.at;
        if let Lexeme::Quoted(text) = self.ahead(0) {
            let Some(letters) = alphabet(text, !self.schema.parameters.is_empty()) else {
                return self.fail(ExpectedAlphabet);
            };
            self.at += 1;
            return Ok(Members::Listed(
                letters.into_iter().map(|letter| Side::Text(char::from(letter).into())).collect(),
            ));
        } else if self.eat("{") {
            let mut listed = vec![self.side()?];
            while self.eat(",") && !self.sees("…") {
                listed.push(self.side()?);
            }
            if !self.eat("…") {
                return self.expect("}").map(|()| Members::Listed(listed));
            }
            self.expect(",")?;
            let last = self.value()?;
            self.expect("}")?;
            let Some([first, _]) = Members::Listed(listed).into_whole_range() else {
                return self.fail_from(start, ExpectedWholeSequence);
            };
            return Ok(Members::Range([(first.into(), AtMost), (last, AtMost)]));
        } else if *self.ahead(0) == Lexeme::Stray {
            return self.fail(ExpectedAlphabet);
        }
        let above = if self.eat("[") { Some(AtMost) } else { self.eat("(").then_some(Less) };
        let low = self.value()?;
        self.expect(if above.is_some() { "," } else { ".." })?;
        let high = self.value()?;
        let below = match above {
            None => AtMost,
            Some(_) if self.eat(")") => Less,
            Some(_) => self.expect("]").map(|()| AtMost)?,
        };
        Ok(Members::Range([(low, above.unwrap_or(AtMost)), (high, below)]))
    }

    /// The tests that `in` or `not in` makes of these names.
    pub(super) fn membership(&mut self, start: usize, names: &[Side]) -> Parsed<Vec<Formula>> {
        let is_spelled_out = self.sees_keyword("not") && *self.ahead(1) == Lexeme::Sign("in");
        self.at += usize::from(is_spelled_out);
        let is_negated = is_spelled_out || self.sees("not in");
        if !self.eat("in") && !self.eat("not in") {
            return self.fail(ExpectedComparison);
        }
        let (members, mut tests) = (self.members()?, Vec::new());
        for name in names {
            let within = self.within(start, name, members.clone())?;
            let all = || {
                within.iter().cloned().fold(Formula::Constant(1), |all, test| all.join(And, test))
            };
            tests.extend(if is_negated { vec![all().negated()] } else { within.clone() });
        }
        Ok(tests)
    }

    /// Bounds come apart from the rest, so that they give the name its range.
    fn within(&self, start: usize, name: &Side, members: Members) -> Parsed<Vec<Formula>> {
        let listed = match members {
            Members::Listed(listed) => listed,
            Members::Range([(low, above), (high, below)]) => {
                let above = self.relate(start, Side::Number(low), above, name.clone())?;
                return Ok(vec![
                    above,
                    self.relate(start, name.clone(), below, Side::Number(high))?,
                ]);
            }
        };
        let (value, values) = match name {
            Side::Symbol(value, variable) => {
                let symbols =
                    listed.iter().map(|member| self.symbol(start, *variable, member.clone()));
                let values: Vec<_> = symbols.map_ok(|index| index.range(&[]).low).try_collect()?;
                if matches!(&self.schema.variables[*variable].role, VariableRole::Character(letters) if letters.len() == values.iter().unique().count())
                {
                    return Ok(Vec::new());
                }
                (value, Some(values))
            }
            Side::Number(Scaled { formula, places: 0 }) => (formula, constants(&listed)),
            _ => (&Formula::Constant(0), None),
        };
        let Some(values) = values else {
            let options =
                listed.into_iter().map(|member| self.relate(start, name.clone(), Equal, member));
            let any = options
                .process_results(|options| options.reduce(|any, option| any.join(Or, option)))?;
            return any.map(|any| self.bounded(start, any)).into_iter().collect();
        };
        let values = values.into_iter().sorted_unstable().dedup().collect_vec();
        let between = |run: &[i128]| {
            let [low, high] = [run[0], run[run.len() - 1]].map(Formula::Constant);
            [low.compare(AtMost, value.clone()), value.clone().compare(AtMost, high)]
        };
        let runs = values.chunk_by(|a, b| a + 1 == *b).map(|run| match (run, between(run)) {
            (&[only], _) => value.clone().compare(Equal, Formula::Constant(only)),
            (_, [low, high]) => low.join(And, high),
        });
        let any = runs.reduce(|any, run| any.join(Or, run)).filter(|any| any.split(Or).len() > 1);
        between(&values).into_iter().chain(any).map(|test| self.bounded(start, test)).collect()
    }

    /// `a_1, a_2, …, a_n` or `a_1 < … < a_n`, if one comes next. Their order goes to `tests`.
    pub(super) fn sequence(&mut self, tests: &mut Vec<Formula>) -> Parsed<Option<Listed>> {
        let start = self.at;
        let mut line =
            self.lexemes[start..].iter().take_while(|(lexeme, _)| *lexeme != Lexeme::Sign(";"));
        let has_dots = line.any(|(lexeme, _)| *lexeme == Lexeme::Sign("…"));
        let Some((variable, first)) = has_dots.then(|| self.reference().ok()).flatten() else {
            self.at = start;
            return Ok(None);
        };
        let (joint, link) = (self.ahead(0).clone(), self.link());
        // The last subscript of each element, and `None` for the dots.
        let mut places = vec![first.last().cloned()];
        while *self.ahead(0) == joint && (link.is_some() || self.sees(",")) && !first.is_empty() {
            let before = self.at;
            self.at += 1;
            if self.eat("…") {
                places.push(None);
                continue;
            }
            match self.reference() {
                Ok((same, mut subscripts))
                    if same == variable && subscripts.len() == first.len() =>
                {
                    places.push(subscripts.pop())
                }
                _ => {
                    self.at = before;
                    break;
                }
            }
        }
        if first.is_empty() || !places.contains(&None) {
            self.at = start;
            return Ok(None);
        }
        let dimension = self.schema.counted_path(variable).pop().unwrap_or_default();
        let (ends, outer) = (self.ends(variable, dimension), first[..first.len() - 1].to_vec());
        let written_ends = [places[0].clone(), places[places.len() - 1].clone()];
        let places =
            places.iter().map(|place| Some(self.loosely_over_names(place.as_ref()?))).collect_vec();
        let is_whole = |places: Vec<&Option<Formula>>| {
            let is_at = |place: &Option<Formula>, end| {
                place.as_ref().and_then(|place| place.lead_over(end)) == Some(0)
            };
            let steps = places
                .iter()
                .tuple_windows()
                .filter_map(|(a, b)| Some(b.as_ref()?.lead_over(a.as_ref()?)));
            is_at(places[0], &ends[0])
                && is_at(places[places.len() - 1], &ends[1])
                && steps.into_iter().all(|step| step == Some(1))
        };
        let is_reversed = !is_whole(places.iter().collect());
        let is_each = outer
            .iter()
            .all(|subscript| matches!(subscript, &Formula::Variable(at) if self.is_position(at)));
        if is_reversed && !is_whole(places.iter().rev().collect()) || !is_each {
            return self.fail_from(start, ExpectedWholeSequence);
        }
        if let Some((relation, is_turned)) = link {
            let next = self
                .intern(Term::Next { variable, group: self.schema.dimensions[dimension].parent });
            let mut pair = [Formula::Variable(variable), next];
            pair.rotate_left(usize::from(is_turned != is_reversed));
            let [left, right] = pair;
            tests.push(left.compare(relation, right));
        }
        let sides = vec![self.side_of(variable, Vec::new())];
        let order = link.filter(|link| link.0 != Relation::Equal).map(|link| {
            let mut end = |last| self.side_of(variable, [outer.clone(), vec![last]].concat());
            let [first, last] = written_ends.map(|last| end(last.unwrap_or(Formula::Constant(0))));
            Order { link, first, last }
        });
        Ok(Some(Listed { sides, order, is_fraction: false }))
    }
}
