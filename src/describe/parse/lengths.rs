//! What `where` says of the lengths of a function's arguments.
//!
//! An equation, such as `n == nums.length`, gives a length its name or its formula.

use std::ops::Range;

use super::declarations::unconditional_ranges;
use super::lexeme::Lexeme::{Name, Number, Sign};
use super::names::resolve;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::{NameHasNoLength, NameNotALength};
use crate::describe::formula::Formula;
use crate::describe::schema::{LayoutItem, Variable, VariableRole};
use crate::run::Scalar;

/// The lexemes of one side of an equation.
type Term = Range<usize>;
/// A parameter, and how many of its arrays lie around the one whose length is meant.
pub type Level = (usize, usize);

/// Tables whose names say that they are rectangles.
const RECTANGLES: [&str; 6] = ["grid", "mat", "board", "maze", "image", "table"];

impl Parser<'_> {
    /// Parameters of one name are one to `where`, whichever methods take them.
    pub(super) fn is_namesake(&self, one: usize, other: usize) -> bool {
        self.schema.parameters[one].name == self.schema.parameters[other].name
    }

    /// The lexemes of each mention of a length.
    fn mentions(&self, (at, level): Level) -> impl Iterator<Item = Term> {
        (0..self.lexemes.len()).filter_map(move |start| {
            let (found, end) = self.length_at(start)?;
            (self.is_namesake(found.0, at) && found.1 == level).then_some(start..end)
        })
    }

    pub(super) fn mentions_length(&self, level: Level) -> bool {
        self.mentions(level).next().is_some()
    }

    /// Whether each row has a length of its own, as `1 <= rows[i].length <= 9` allows.
    ///
    /// Statements also say that of rectangles, but then they speak of the first row, or of both sides at once.
    pub(super) fn is_ragged(&self, (at, level): Level) -> bool {
        let parameter = &self.schema.parameters[at];
        let name = parameter.name.to_lowercase();
        let is_listed = |first: &Term, second: &Term| first.end + 1 == second.start;
        let suggests_rectangle = |own: Term| {
            let mut outer = self.mentions((at, level - 1));
            outer.any(|other| is_listed(&own, &other) || is_listed(&other, &own))
                || self.lexemes[own].iter().any(|(lexeme, _)| matches!(lexeme, Number(..)))
        };
        parameter.scalar != Scalar::Char
            && !RECTANGLES.iter().any(|word| name.contains(word))
            && self.mentions_length((at, level))
            && !self.mentions((at, level)).any(suggests_rectangle)
    }

    /// The lexemes of `triangle[i].length == i + 1`.
    pub(super) fn triangle_condition(&self, level: Level) -> Option<Term> {
        let rest = [Sign("=="), Name("i".to_owned()), Sign("+"), Number(Some(1), 0)];
        let conditions = unconditional_ranges(&self.lexemes);
        self.mentions(level).filter(|_| level.1 == 1).find_map(|length| {
            let whole = length.start..length.end + rest.len();
            let after = self.lexemes.get(length.end..whole.end)?.iter().map(|(lexeme, _)| lexeme);
            (after.eq(&rest) && conditions.contains(&whole)).then_some(whole)
        })
    }

    pub(super) fn length_needs_others(&self, at: usize) -> bool {
        let terms = self.equal_terms(&|level| self.is_namesake(level.0, at));
        terms.iter().any(|term| term.len() > 1 && self.length_in(term).is_none())
    }

    /// What an equation says that this length is. A name that it brings in is added to `items`.
    pub(super) fn stated_length(
        &mut self,
        (parameter, level): Level,
        home: usize,
        place: Range<usize>,
        items: &mut Vec<LayoutItem>,
    ) -> Parsed<Option<Formula>> {
        let is_outside = |parser: &Self, count: &Formula| {
            let dimension = parser.schema.common_dimension(&count.variables());
            dimension.is_some_and(|dimension| parser.schema.encloses(dimension, home))
        };
        for term in
            &self.equal_terms(&|other| self.is_namesake(other.0, parameter) && other.1 == level)
        {
            if let Some((at, level)) = self.length_in(term) {
                let known = self.schema.parameters[at].lengths.get(level);
                match known.filter(|count| is_outside(self, count)) {
                    Some(count) => return Ok(Some(count.clone())),
                    None => continue,
                }
            }
            let visible = self
                .schema
                .variables
                .iter()
                .filter(|variable| home == 0 || self.schema.encloses(variable.dimension, home));
            let known = Vec::from_iter(visible.map(|variable| &*variable.name));
            if let [(Name(name), _)] = &self.lexemes[term.clone()]
                && resolve(name, &known).is_none()
            {
                let length = Variable::new(name.clone(), VariableRole::Length, place, home);
                let length = self.declare(0, length)?;
                items.push(LayoutItem::Value(length));
                return Ok(Some(Formula::Variable(length)));
            }
            self.at = term.start;
            let count = self.formula()?;
            let has_terms = count.variables().into_iter().any(|at| self.term(at).is_some());
            if has_terms || !is_outside(self, &count) {
                let name = self.quote_from(term.start).text;
                return self.fail_from(term.start, NameNotALength { name });
            }
            return Ok(Some(count));
        }
        Ok(None)
    }

    /// The sides of each equation that has such a length for one of its sides.
    fn equal_terms(&self, is_wanted: &dyn Fn(Level) -> bool) -> Vec<Term> {
        let sides = |condition: Range<usize>| {
            let signs = condition.clone().filter(|&at| self.lexemes[at].0 == Sign("=="));
            let starts = [condition.start].into_iter().chain(signs.clone().map(|sign| sign + 1));
            Vec::from_iter(starts.zip(signs.chain([condition.end])).map(|(start, end)| start..end))
        };
        let mut equations =
            Vec::from_iter(unconditional_ranges(&self.lexemes).into_iter().map(sides));
        let is_comparison = |it: &Term| {
            self.lexemes[it.clone()]
                .iter()
                .any(|it| matches!(it.0, Sign("<" | "<=" | ">" | ">=" | "!=")))
        };
        equations.retain(|terms| terms.iter().any(|it| self.length_in(it).is_some_and(is_wanted)));
        equations.into_iter().flatten().filter(|it| !is_comparison(it)).collect()
    }

    /// Reads `nums.length`, `len(nums)`, `grid[i].length` or `|s|`, if one comes next.
    pub(super) fn parameter_length(&mut self) -> Parsed<Option<Formula>> {
        let start = self.at;
        let Some(((at, level), end)) = self.length_at(start) else { return Ok(None) };
        let it = &self.schema.parameters[at];
        match it.lengths.get(level).cloned() {
            // Around a number, bars are its absolute value.
            None if self.sees("|") => Ok(None),
            None => self.fail_from(start, NameHasNoLength { name: it.name.clone() }),
            length => {
                self.at = end;
                Ok(length)
            }
        }
    }

    fn length_in(&self, term: &Term) -> Option<Level> {
        self.length_at(term.start).filter(|it| it.1 == term.end).map(|it| it.0)
    }

    /// The length that is written from `start` on, and where it ends.
    fn length_at(&self, start: usize) -> Option<(Level, usize)> {
        let lexeme = |at: usize| self.lexemes.get(at).map(|it| &it.0);
        let (inside, close) = match (lexeme(start)?, lexeme(start + 1)?) {
            (Name(name), Sign("(")) if name == "len" => (start + 2, ")"),
            (Sign("|"), _) => (start + 1, "|"),
            _ => (start, "."),
        };
        let (level, end) = self.subscripted_at(inside)?;
        let is_length = close != "." || *lexeme(end + 1)? == Name("length".to_owned());
        (*lexeme(end)? == Sign(close) && is_length)
            .then_some((level, end + 1 + usize::from(close == ".")))
    }

    /// A parameter with its subscripts, each a letter or 0, and where they end.
    pub(super) fn subscripted_at(&self, start: usize) -> Option<(Level, usize)> {
        let Name(written) = &self.lexemes.get(start)?.0 else { return None };
        let names = Vec::from_iter(self.schema.parameters.iter().map(|it| &*it.name));
        let (name, None) = resolve(written, &names)? else { return None };
        let subscripts = self.lexemes[start + 1..].chunks(3).take_while(|it| {
            matches!(it, [(Sign("["), _), (Name(_) | Number(Some(0), 0), _), (Sign("]"), _)])
        });
        let count = subscripts.count();
        Some(((names.iter().position(|it| *it == name)?, count), start + 1 + 3 * count))
    }
}
