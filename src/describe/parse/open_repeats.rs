//! `any times`: rows up to the end of the input, or up to a line of constants.

use super::{Parsed, Parser};
use crate::describe::decimals::Decimals;
use crate::describe::error::DescriptionMistake::{EndingMissing, EndingUnclear};
use crate::describe::error::Quotation;
use crate::describe::formula::Operator::Or;
use crate::describe::formula::{Formula, Relation};
use crate::describe::schema::{LayoutItem, Variable, VariableRole};

/// What `where` calls the number of rows, if no other name is that.
const COUNT_NAME: &str = "lines";

impl Parser<'_> {
    /// Reads `any`, and gives the count that the input does not print.
    pub(super) fn open_count(
        &mut self,
        dimension: usize,
        items: &mut Vec<LayoutItem>,
    ) -> Parsed<Formula> {
        let (start, variables) = (self.at, &self.schema.variables);
        self.at += 1;
        let is_taken = variables.iter().any(|variable| variable.name == COUNT_NAME)
            || self.lexemes.iter().any(|(lexeme, _)| lexeme.is_keyword(COUNT_NAME));
        let name = if is_taken {
            format!("{COUNT_NAME}{}", variables.len() + 1)
        } else {
            COUNT_NAME.to_owned()
        };
        let group = self.schema.dimensions[dimension].parent;
        let count = Variable::new(name, VariableRole::Length, self.place_from(start), dimension);
        let count = self.declare(start, Variable { group, ..count })?;
        items.push(LayoutItem::Value(count));
        Ok(Formula::Variable(count))
    }

    /// The dimension and the body of the `any times` that these items end with.
    pub(super) fn open_repeat<'i>(
        &self,
        items: &'i [LayoutItem],
    ) -> Option<(usize, &'i [LayoutItem])> {
        let LayoutItem::Repeat(dimension, body) = items.last()? else { return None };
        self.schema.dimensions[*dimension].ending.as_ref().map(|_| (*dimension, &body[..]))
    }

    /// A line after an `any times` must be its ending, which no row may then start with.
    pub(super) fn end_open_repeat(
        &mut self,
        before: &[LayoutItem],
        line: &[LayoutItem],
    ) -> Parsed<()> {
        let Some((dimension, body)) = self.open_repeat(before) else { return Ok(()) };
        let field = |item: &LayoutItem| {
            if let LayoutItem::Constant(field) = item { Some(field.clone()) } else { None }
        };
        let ending: Option<Vec<String>> = line[..line.len() - 1].iter().map(field).collect();
        let Some(ending) = ending.filter(|ending| !ending.is_empty()) else {
            return self.fail_from(self.at - 1, EndingMissing);
        };
        let Some(differs) = self.differs_from(&ending, body) else {
            return self.fail_from(self.at - 1, EndingUnclear);
        };
        if differs != Formula::Constant(1) {
            let written = Quotation { text: format!("not {}", ending.join(" ")), place: 0..0 };
            self.schema.require(differs.into_comparison(), &written, false);
        }
        self.schema.dimensions[dimension].ending = Some(ending);
        Ok(())
    }

    /// The condition that a row does not start with the ending, if there is such a one.
    fn differs_from(&self, ending: &[String], body: &[LayoutItem]) -> Option<Formula> {
        let mut differs = None::<Formula>;
        let is_printed = |item: &&LayoutItem| !matches!(item, LayoutItem::Value(at) if self.schema.variables[*at].role == VariableRole::Length);
        for (field, item) in ending.iter().zip(body.iter().filter(is_printed)) {
            let part = match item {
                LayoutItem::Constant(own) if own == field => continue,
                LayoutItem::Constant(_) | LayoutItem::LineEnd => None,
                &LayoutItem::Value(at) | &LayoutItem::Word(at) => {
                    let variable = &self.schema.variables[at];
                    match &variable.role {
                        VariableRole::Form(tags) if tags.contains(field) => return None,
                        VariableRole::Character(letters)
                            if field.bytes().all(|byte| letters.contains(&byte)) =>
                        {
                            return None;
                        }
                        VariableRole::Form(_) | VariableRole::Character(_) => None,
                        _ => {
                            let loosely = Decimals { is_exact: false, ..variable.decimals };
                            let value = loosely.read(field).map(Formula::Constant);
                            value.map(|value| {
                                Formula::Variable(at).compare(Relation::Unequal, value)
                            })
                        }
                    }
                }
                LayoutItem::Repeat(..) => return differs,
            };
            // With no condition, this field alone tells a row from the ending.
            let Some(part) = part else { return Some(Formula::Constant(1)) };
            differs = Some(differs.into_iter().fold(part, |part, differs| differs.join(Or, part)));
        }
        differs
    }
}
