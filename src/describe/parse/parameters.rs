//! The layout of a function's arguments, which comes from its signature and not from `reads`.
//!
//! JSON prints no lengths, so each is a variable that the input does not show. An equation in
//! `where`, such as `n == nums.length`, gives a length its name or its formula.

use std::ops::Range;

use super::super::error::DescriptionMistake::{
    NameHasNoLength, NameNotALength, StringWithoutAlphabet,
};
use super::super::error::Quotation;
use super::super::formula::{Formula, Relation};
use super::super::schema::{LayoutItem, ParameterLayout, Variable, VariableRole};
use super::declarations::{Declarations, unconditional_ranges};
use super::lexeme::Lexeme::{Name, Number, Sign};
use super::names::resolve;
use super::{Parsed, Parser};
use crate::run::{FunctionParameter, Scalar};

/// The lexemes of one side of an equation.
type Term = Range<usize>;
/// A parameter, and how many of its arrays lie around the one whose length is meant.
type Level = (usize, usize);

impl Parser<'_> {
    /// The parser is that of `where`. `names` is the text in which an error marks a parameter.
    pub(super) fn parameters(&mut self, all: &[FunctionParameter], names: &str) -> Parsed<()> {
        let mut end = 0;
        let places = Vec::from_iter(names.split_inclusive(' ').map(|name| {
            end += name.len();
            end - name.len()..end - name.len() + name.trim_end_matches([',', ' ']).len()
        }));
        let layout = |it: &FunctionParameter| ParameterLayout::new(&it.name, it.kind.scalar);
        self.schema.parameters = all.iter().map(layout).collect();
        self.declarations =
            Declarations::of(&Vec::from_iter(all.iter().map(|it| &*it.name)), &self.lexemes, true);
        let is_array = |it: &FunctionParameter| {
            it.kind.depth > 0 || matches!(it.kind.scalar, Scalar::String | Scalar::Str)
        };
        // A length's formula may use a single number, or the length of another array.
        let needs_others = |at: usize| {
            let terms = self.equal_terms(&|level| level.0 == at);
            terms.iter().any(|it| it.len() > 1 && self.length_in(it).is_none())
        };
        let mut order = Vec::from_iter(0..all.len());
        order.sort_by_cached_key(|&at| (is_array(&all[at]), needs_others(at)));
        for at in order {
            self.parameter(at, &all[at], places.get(at).cloned().unwrap_or_default())?;
        }
        self.at = 0;
        Ok(())
    }

    fn parameter(&mut self, at: usize, it: &FunctionParameter, place: Range<usize>) -> Parsed<()> {
        let depth = it.kind.depth;
        let has_length = |level| {
            (0..self.lexemes.len())
                .any(|start| self.length_at(start).is_some_and(|(found, _)| found == (at, level)))
        };
        // Python's `List[List[str]]` is a table of characters, unless its strings have a length.
        let scalar = match it.kind.scalar {
            Scalar::Str if depth > 0 && !has_length(depth) => Scalar::Char,
            Scalar::Str => Scalar::String,
            // The limits say how wide a number is.
            Scalar::Long => Scalar::Int,
            other => other,
        };
        let columns = self.take_columns(at).filter(|_| depth == 2 && scalar == Scalar::Int);
        let levels =
            if columns.is_some() { 1 } else { depth + usize::from(scalar == Scalar::String) };
        let (mut dimensions, mut own_length) = (Vec::new(), None);
        for level in 0..levels {
            let parent = dimensions.last().copied().unwrap_or(0);
            let count = match self.stated_length((at, level), place.clone())? {
                Some(count) => count,
                None => {
                    // Each string has a length of its own, and all the rows of a table share one.
                    let owner = if level == depth { parent } else { 0 };
                    let name =
                        format!("{}{}.length", it.name, ["", "[i]", "[i][j]", "[i][j][k]"][level]);
                    let length = self.new_length(name, owner, place.clone())?;
                    own_length = (owner != 0).then_some(LayoutItem::Value(length));
                    Formula::Variable(length)
                }
            };
            self.schema.parameters[at].lengths.push(count.clone());
            dimensions.push(self.dimension(parent, count, None)?);
        }
        let role = match (scalar, self.declarations.alphabet(&it.name)) {
            (Scalar::Char | Scalar::String, Some(letters)) => VariableRole::Character(letters),
            (Scalar::Char | Scalar::String, None) => {
                self.at = self.lexemes.len() - 1;
                return self.fail(StringWithoutAlphabet { name: it.name.clone() });
            }
            _ => VariableRole::Number,
        };
        let dimension = dimensions.last().copied().unwrap_or(0);
        let brackets = if columns.is_some() { 0 } else { levels };
        let mut variables = Vec::new();
        for name in columns.clone().unwrap_or_else(|| vec![it.name.clone()]) {
            let (role, place) = (role.clone(), place.clone());
            let variable = Variable { brackets, ..Variable::new(name, role, place, dimension) };
            variables.push(self.declare(0, variable)?);
        }
        if scalar == Scalar::Bool {
            let (value, written) = (Formula::Variable(variables[0]), Quotation::default());
            self.schema.require(
                (Formula::Constant(0), Relation::AtMost, value.clone()),
                &written,
                false,
            );
            self.schema.require((value, Relation::AtMost, Formula::Constant(1)), &written, false);
        }
        let mut items = Vec::from_iter(variables.iter().copied().map(LayoutItem::Value));
        for &dimension in dimensions.iter().rev() {
            items = own_length
                .take()
                .into_iter()
                .chain([LayoutItem::Repeat(dimension, items)])
                .collect();
        }
        self.schema.layout.extend(items);
        let layout = &mut self.schema.parameters[at];
        layout.lengths.extend(columns.iter().map(|names| Formula::Constant(names.len() as i128)));
        (layout.scalar, layout.dimensions, layout.variables) = (scalar, dimensions, variables);
        layout.has_columns = columns.is_some();
        Ok(())
    }

    fn new_length(&mut self, name: String, dimension: usize, place: Range<usize>) -> Parsed<usize> {
        let length =
            self.declare(0, Variable::new(name, VariableRole::Length, place, dimension))?;
        self.schema.layout.extend((dimension == 0).then_some(LayoutItem::Value(length)));
        Ok(length)
    }

    /// What an equation says that this length is.
    fn stated_length(&mut self, level: Level, place: Range<usize>) -> Parsed<Option<Formula>> {
        let terms = self.equal_terms(&|other| other == level);
        for term in &terms {
            if let Some((at, level)) = self.length_in(term) {
                let known = self.schema.parameters[at].lengths.get(level);
                match known.filter(|it| self.schema.common_dimension(&it.variables()) == Some(0)) {
                    Some(count) => return Ok(Some(count.clone())),
                    None => continue,
                }
            }
            let known = Vec::from_iter(self.schema.variables.iter().map(|it| &*it.name));
            if let [(Name(name), _)] = &self.lexemes[term.clone()]
                && resolve(name, &known).is_none()
            {
                return Ok(Some(Formula::Variable(self.new_length(name.clone(), 0, place)?)));
            }
            self.at = term.start;
            let count = self.formula()?;
            let has_terms = count.variables().into_iter().any(|at| self.term(at).is_some());
            if has_terms || self.schema.common_dimension(&count.variables()) != Some(0) {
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

    /// Takes `edges[i] == [u, v]` out of the conditions, and gives its names.
    fn take_columns(&mut self, parameter: usize) -> Option<Vec<String>> {
        (0..self.lexemes.len()).find_map(|start| {
            let (level, open) = self.subscripted_at(start)?;
            let mut rest = self.lexemes[open..].iter().map(|it| &it.0);
            (level == (parameter, 1) && rest.by_ref().take(2).eq(&[Sign("=="), Sign("[")]))
                .then_some(())?;
            let mut names = Vec::new();
            loop {
                let (Name(name), next) = (rest.next()?, rest.next()?) else { return None };
                names.push(name.clone());
                if *next == Sign("]") {
                    self.lexemes.drain(start..open + 2 + 2 * names.len());
                    return Some(names);
                }
            }
        })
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
    fn subscripted_at(&self, start: usize) -> Option<(Level, usize)> {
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
