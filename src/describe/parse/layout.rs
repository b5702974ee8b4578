//! The `reads` text.

use super::conditions::alphabets;
use super::lexeme::{Lexeme, Placed};
use super::{DescriptionParser, Parsed};
use crate::describe::MOST_NAMES;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::{Formula, FormulaOperator};
use crate::describe::input::rank;
use crate::describe::schema::{Dimension, LayoutItem, Variable, VariableRole};

impl DescriptionParser<'_> {
    pub(super) fn layout(&mut self, conditions: &[Placed]) -> Parsed<()> {
        let names = self.lexemes.iter().filter_map(|it| match &it.0 {
            Lexeme::Name(name) => Some(&**name),
            _ => None,
        });
        // Only `where` tells a word from a number, and the two are laid out differently.
        self.alphabets = alphabets(&Vec::from_iter(names), conditions, false);
        self.schema.layout = self.lines(0)?;
        if *self.ahead(0) == Lexeme::End { Ok(()) } else { self.fail(ExpectedLayoutItem) }
    }

    fn lines(&mut self, dimension: usize) -> Parsed<Vec<LayoutItem>> {
        let mut items = Vec::new();
        loop {
            while self.eat(";") {}
            if !items.is_empty() && (self.sees("}") || *self.ahead(0) == Lexeme::End) {
                return Ok(items);
            }
            items.extend(self.line(dimension)?);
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
        let count = self.formula()?;
        if *self.ahead(0) != times {
            return self.fail(ExpectedSign { sign: "times:" });
        }
        self.at += 1;
        self.expect(":")?;
        while self.eat(";") {}
        let (inner, visible) = (self.dimension(dimension, count, None)?, self.visible.len());
        let body = self.nested(|parser| {
            if parser.eat("{") {
                let lines = parser.lines(inner)?;
                parser.expect("}").map(|()| lines)
            } else {
                parser.line(inner)
            }
        })?;
        self.visible.truncate(visible);
        Ok(vec![LayoutItem::Repeat(inner, body)])
    }

    pub(super) fn dimension(
        &mut self,
        parent: usize,
        count: Formula,
        form: Option<(usize, usize)>,
    ) -> Parsed<usize> {
        let schema = &mut *self.schema;
        if let Some(same) = schema.children(parent).find(|&at| schema.dimensions[at].count == count)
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
        schema.dimensions.push(Dimension { parent, depth, count, width: 0, form });
        Ok(schema.dimensions.len() - 1)
    }

    fn has_forms(&self) -> bool {
        let line =
            (0..).take_while(|&by| !matches!(self.ahead(by), Lexeme::Sign(";") | Lexeme::End));
        let end = line.count();
        (0..=end + 1).any(|by| *self.ahead(by) == Lexeme::Sign("|"))
    }

    /// One line of `row`'s dimension, or the rest of a form whose query is `row`.
    fn items(&mut self, dimension: usize, row: usize, is_line: bool) -> Parsed<Vec<LayoutItem>> {
        if is_line && self.has_forms() {
            return self.forms(dimension);
        }
        let mut items = Vec::new();
        loop {
            let start = self.at;
            match self.ahead(0).clone() {
                Lexeme::Number(..) | Lexeme::Sign("-") => {
                    items.push(LayoutItem::Constant(self.signed_number()?));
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

    fn signed_number(&mut self) -> Parsed<i128> {
        let (start, sign) = (self.at, if self.eat("-") { -1 } else { 1 });
        let number = sign * self.number()?;
        if number.abs() > 1 << 64 { self.fail_from(start, ExpectedInteger) } else { Ok(number) }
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
        let letters = self.alphabets.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let is_word = letters.is_some();
        let role = letters.map_or(VariableRole::Number, VariableRole::Character);
        let (group, brackets, is_size) = (self.schema.dimensions[row].parent, 0, false);
        let mut new = Variable { name, role, place, dimension: owner, group, brackets, is_size };
        let mut counts = Vec::new();
        while counts.len() < 2 && self.eat("[") {
            counts.push(self.formula()?);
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

    fn forms(&mut self, row: usize) -> Parsed<Vec<LayoutItem>> {
        let (name, role) = (String::new(), VariableRole::Form(Vec::new()));
        let (place, group) = (self.place_from(self.at), self.schema.dimensions[row].parent);
        let new =
            Variable { name, role, place, dimension: row, group, brackets: 0, is_size: false };
        let choice = self.declare(self.at, new)?;
        let (mut forms, visible) = (Vec::<(u128, String, usize, _)>::new(), self.visible.len());
        loop {
            let start = self.at;
            let (order, tag) = match self.ahead(0).clone() {
                Lexeme::Number(..) | Lexeme::Sign("-") => {
                    self.signed_number().map(|number| (rank(number), number.to_string()))?
                }
                Lexeme::Quoted(word) if word.bytes().all(|byte| byte.is_ascii_graphic()) => {
                    self.at += 1;
                    (u128::MAX, word)
                }
                _ => return self.fail(ExpectedFormTag),
            };
            if tag.is_empty() || forms.iter().any(|form| form.1 == tag) {
                return self.fail_from(start, ExpectedFormTag);
            }
            let form = self.dimension(row, is_chosen(choice, forms.len()), Some((choice, 0)))?;
            forms.push((order, tag, form, self.items(form, row, false)?));
            self.visible.truncate(visible);
            self.at += usize::from(self.sees(";") && *self.ahead(1) == Lexeme::Sign("|"));
            if !self.eat("|") {
                break;
            }
            self.eat(";");
        }
        // Inputs are compared by the index of a form, so the indexes must follow the numbers.
        forms.sort_by_key(|form| form.0);
        let (mut items, mut tags) = (vec![LayoutItem::Value(choice)], Vec::new());
        for (index, (_, tag, form, body)) in forms.into_iter().enumerate() {
            self.schema.dimensions[form].count = is_chosen(choice, index);
            self.schema.dimensions[form].form = Some((choice, index));
            items.push(LayoutItem::Repeat(form, body));
            tags.push(tag);
        }
        self.schema.variables[choice].name = tags.join(" | ");
        self.schema.variables[choice].role = VariableRole::Form(tags);
        items.push(LayoutItem::LineEnd);
        Ok(items)
    }
}

fn is_chosen(choice: usize, index: usize) -> Formula {
    Formula::Variable(choice).join(FormulaOperator::Equal, Formula::Constant(index as i128))
}
