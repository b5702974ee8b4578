//! The `reads` text.

use super::declarations::Declarations;
use super::lexeme::{Lexeme, Placed};
use super::operand::Scaled;
use super::{Parsed, Parser};
use crate::describe::MOST_NAMES;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::{Formula, Operator};
use crate::describe::schema::{Dimension, LayoutItem, Variable, VariableRole};

impl Parser<'_> {
    pub(super) fn layout(&mut self, conditions: &[Placed]) -> Parsed<()> {
        let names = self.lexemes.iter().filter_map(|it| match &it.0 {
            Lexeme::Name(name) => Some(&**name),
            _ => None,
        });
        // Only `where` tells a word from a number, and the two are laid out differently.
        self.declarations = Declarations::of(&Vec::from_iter(names), conditions, false);
        self.schema.layout = self.lines(0)?;
        if *self.ahead(0) == Lexeme::End { Ok(()) } else { self.fail(ExpectedLayoutItem) }
    }

    fn lines(&mut self, dimension: usize) -> Parsed<Vec<LayoutItem>> {
        let mut items = Vec::new();
        loop {
            while self.eat(";") {}
            if !items.is_empty() && (self.sees("}") || *self.ahead(0) == Lexeme::End) {
                if dimension != 0 && self.open_repeat(&items).is_some() {
                    return self.fail(EndingMissing);
                }
                return Ok(items);
            }
            let line = self.line(dimension)?;
            self.end_open_repeat(&items, &line)?;
            items.extend(line);
            if !self.sees(";") && !self.sees("}") && *self.ahead(0) != Lexeme::End {
                return self.fail(ExpectedLayoutItem);
            }
        }
    }

    fn line(&mut self, dimension: usize) -> Parsed<Vec<LayoutItem>> {
        let times = Lexeme::Name("times".to_owned());
        let ahead = (0..).map(|by| self.ahead(by));
        let mut rest = ahead.take_while(|it| !matches!(it, Lexeme::Sign(";") | Lexeme::End));
        if !rest.any(|lexeme| *lexeme == times) {
            return self.items(dimension, dimension, true);
        }
        let mut items = Vec::new();
        let is_open = self.sees_keyword("any") && *self.ahead(1) == times;
        let count = if is_open { self.open_count(dimension, &mut items)? } else { self.formula()? };
        if *self.ahead(0) != times {
            return self.fail(ExpectedSign { sign: "times:" });
        }
        self.at += 1;
        self.expect(":")?;
        while self.eat(";") {}
        let (inner, visible) = (self.dimension(dimension, count, None)?, self.visible.len());
        self.schema.dimensions[inner].ending = is_open.then(Vec::new);
        let body = self.nested(|parser| {
            if parser.eat("{") {
                let lines = parser.lines(inner)?;
                parser.expect("}").map(|()| lines)
            } else {
                parser.line(inner)
            }
        })?;
        self.visible.truncate(visible);
        if self.open_repeat(&body).is_some() {
            return self.fail(EndingMissing);
        }
        items.push(LayoutItem::Repeat(inner, body));
        Ok(items)
    }

    pub(super) fn dimension(
        &mut self,
        parent: usize,
        count: Formula,
        form: Option<(usize, usize)>,
    ) -> Parsed<usize> {
        let schema = &mut *self.schema;
        if let Some(same) = schema
            .children(parent)
            .find(|&at| schema.dimensions[at].count.lead_over(&count) == Some(0))
        {
            return Ok(same);
        }
        if schema.dimensions.len() == MOST_NAMES {
            return self.fail(DescriptionTooManyNames { most: MOST_NAMES });
        }
        for variable in count.variables() {
            schema.variables[variable].is_size = form.is_none();
        }
        let depth = schema.dimensions[parent].depth + 1;
        schema.dimensions.push(Dimension { parent, depth, count, width: 0, form, ending: None });
        Ok(schema.dimensions.len() - 1)
    }

    /// One line of `row`'s dimension, or the rest of a form whose query is `row`.
    pub(super) fn items(
        &mut self,
        dimension: usize,
        row: usize,
        is_line: bool,
    ) -> Parsed<Vec<LayoutItem>> {
        if is_line && self.has_forms() {
            return self.forms(dimension);
        }
        let mut items = Vec::new();
        loop {
            let start = self.at;
            match self.ahead(0).clone() {
                Lexeme::Number(..) | Lexeme::Sign("-") => {
                    items.push(LayoutItem::Constant(self.signed_number()?.to_string()));
                    self.schema.dimensions[dimension].width += 1;
                }
                Lexeme::Quoted(word)
                    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic()) =>
                {
                    self.at += 1;
                    items.push(LayoutItem::Constant(word));
                    self.schema.dimensions[dimension].width += 1;
                }
                Lexeme::Name(name) => {
                    let is_first = items.is_empty() && is_line;
                    if self.item(name, dimension, row, &mut items)? == 2 {
                        let has_more =
                            matches!(self.ahead(0), Lexeme::Name(_) | Lexeme::Number(..));
                        let is_alone = is_first && !has_more;
                        return if is_alone {
                            Ok(items)
                        } else {
                            self.fail_from(start, MatrixNotAlone)
                        };
                    }
                }
                _ if !is_line => return Ok(items),
                _ if items.is_empty() => return self.fail(ExpectedLayoutItem),
                _ => return Ok([items, vec![LayoutItem::LineEnd]].concat()),
            }
        }
    }

    pub(super) fn signed_number(&mut self) -> Parsed<i128> {
        let (start, sign) = (self.at, if self.eat("-") { -1 } else { 1 });
        match self.number()? {
            Scaled { formula: Formula::Constant(number), places: 0 } if number <= 1 << 64 => {
                Ok(sign * number)
            }
            _ => self.fail_from(start, ExpectedInteger),
        }
    }

    /// Reads a name and its lengths, and returns how many it has.
    fn item(
        &mut self,
        name: String,
        owner: usize,
        row: usize,
        items: &mut Vec<LayoutItem>,
    ) -> Parsed<usize> {
        let (start, place) = (self.at, self.lexemes[self.at].1.clone());
        let dimensions = &self.schema.dimensions;
        let choice = |dimension: usize| dimensions[dimension].form.map(|form| form.0);
        let is_clash = |other: &Variable| {
            let form = self.schema.path(other.dimension).find(|&at| choice(at).is_some());
            let is_other_form = form.is_some_and(|at| at != owner && choice(at) == choice(owner));
            other.name == name && !is_other_form
        };
        if self.schema.variables.iter().any(is_clash) {
            return self.fail(NameReadTwice { name });
        }
        self.at += 1;
        let letters = self.declarations.alphabet(&name);
        let is_word = letters.is_some();
        let role = letters.map_or(VariableRole::Number, VariableRole::Character);
        let group = self.schema.dimensions[row].parent;
        let decimals = if is_word { Default::default() } else { self.declarations.decimals(&name) };
        let mut new = Variable { group, decimals, ..Variable::new(name, role, place, owner) };
        let mut counts = Vec::new();
        while counts.len() < 2 && self.eat("[") {
            let first = self.at;
            let count = match self.formula()? {
                Formula::Constant(origin) if self.eat("..") => {
                    new.origins[counts.len()] = Some(origin);
                    shifted(self.formula()?, 1 - origin)
                }
                _ if self.sees("..") => return self.fail_from(first, ExpectedInteger),
                count => count,
            };
            counts.push(count);
            self.expect("]")?;
        }
        if is_word && counts.is_empty() {
            let (name, role) = (format!("len({})", new.name), VariableRole::Length);
            let length = self.declare(start, Variable { name, role, ..new.clone() })?;
            items.push(LayoutItem::Value(length));
            counts.push(Formula::Variable(length));
        }
        for count in counts {
            new.dimension = self.dimension(new.dimension, count, None)?;
            (new.group, new.brackets) = (owner, new.brackets + 1);
        }
        let (dimension, brackets) = (new.dimension, new.brackets);
        let variable = self.declare(start, new)?;
        let line = match brackets {
            0 => LayoutItem::Value(variable),
            _ if is_word => LayoutItem::Word(variable),
            _ => LayoutItem::Repeat(dimension, vec![LayoutItem::Value(variable)]),
        };
        let rows = self.schema.dimensions[dimension].parent;
        items.push(match brackets {
            2 => LayoutItem::Repeat(rows, vec![line, LayoutItem::LineEnd]),
            _ => line,
        });
        self.visible.extend((brackets == 0).then_some(variable));
        Ok(brackets)
    }
}

/// `n - 1` plus 1 is `n`, which is what a length must be to count as that name.
fn shifted(length: Formula, by: i128) -> Formula {
    match length {
        Formula::Binary(Operator::Subtract, rest, less) if *less == Formula::Constant(by) => *rest,
        _ => length.plus(by),
    }
}
