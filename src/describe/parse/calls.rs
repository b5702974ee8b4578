//! The layout that a signature gives: a function's arguments, or a constructor's and then the calls.

use std::ops::Range;

use itertools::Itertools;

use super::declarations::Declarations;
use super::forms::is_chosen;
use super::{Parsed, Parser};
use crate::describe::formula::Formula;
use crate::describe::schema::{ClassLayout, LayoutItem, Variable, VariableRole};
use crate::run::FunctionSignature;

/// What `where` calls the number of calls that follow the constructor's.
pub const COUNT_NAME: &str = "calls";

/// Each name that the signature gives to `where`, once.
pub fn names(signature: &FunctionSignature) -> Vec<&str> {
    let parameters = signature.functions().flat_map(|function| &function.parameters);
    let count = signature.is_class().then_some(COUNT_NAME);
    parameters.map(|parameter| parameter.name.as_str()).chain(count).unique().collect()
}

/// Where a list of names with commas has this one.
pub fn place_of(name: &str, names: &str) -> Range<usize> {
    let before = names.split(", ").take_while(|other| *other != name);
    let start = before.map(|other| other.len() + ", ".len()).sum();
    if start + name.len() <= names.len() { start..start + name.len() } else { 0..0 }
}

impl Parser<'_> {
    /// The parser is that of `where`. `listed` is the text in which an error marks a parameter.
    pub(super) fn signature(&mut self, signature: &FunctionSignature, listed: &str) -> Parsed<()> {
        self.declarations = Declarations::of(&names(signature), &self.lexemes, true);
        self.schema.layout = self.parameters(&signature.parameters, 0, listed)?;
        if signature.is_class() {
            self.calls(signature, listed)?;
        }
        self.drop_layout_conditions();
        self.at = 0;
        Ok(())
    }

    fn calls(&mut self, class: &FunctionSignature, listed: &str) -> Parsed<()> {
        let place = place_of(COUNT_NAME, listed);
        let count = Variable::new(COUNT_NAME.to_owned(), VariableRole::Length, place.clone(), 0);
        let count = self.declare(0, count)?;
        let dimension = self.dimension(0, Formula::Variable(count), None)?;
        let tags = Vec::from_iter(class.methods.iter().map(|method| method.name.clone()));
        let choice = Variable::new(tags.join(" | "), VariableRole::Form(tags), place, dimension);
        let choice = self.declare(0, choice)?;
        let (mut row, mut forms) = (vec![LayoutItem::Value(choice)], Vec::new());
        for (index, method) in class.methods.iter().enumerate() {
            let form =
                self.dimension(dimension, is_chosen(choice, index), Some((choice, index)))?;
            row.push(LayoutItem::Repeat(form, self.parameters(&method.parameters, form, listed)?));
            forms.push(form);
        }
        self.schema.layout.extend([LayoutItem::Value(count), LayoutItem::Repeat(dimension, row)]);
        let signature = class.clone();
        self.schema.class = Some(ClassLayout { signature, dimension, count, choice, forms });
        Ok(())
    }
}
