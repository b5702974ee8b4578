//! Queries that come in several forms, as in `1 p x | 2 l r`, and the names that forms share.

use super::lexeme::Lexeme;
use super::{Parsed, Parser};
use crate::describe::error::DescriptionMistake::ExpectedFormTag;
use crate::describe::error::Quotation;
use crate::describe::formula::{Formula, Relation};
use crate::describe::input::rank;
use crate::describe::schema::{LayoutItem, Variable, VariableRole};

impl Parser<'_> {
    pub(super) fn has_forms(&self) -> bool {
        let line =
            (0..).take_while(|&by| !matches!(self.ahead(by), Lexeme::Sign(";") | Lexeme::End));
        let end = line.count();
        (0..=end + 1).any(|by| *self.ahead(by) == Lexeme::Sign("|"))
    }

    pub(super) fn forms(&mut self, row: usize) -> Parsed<Vec<LayoutItem>> {
        let (name, role) = (String::new(), VariableRole::Form(Vec::new()));
        let group = self.schema.dimensions[row].parent;
        let new = Variable { group, ..Variable::new(name, role, self.place_from(self.at), row) };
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

    /// The variables with this one's name: one for each query form that has it.
    pub(super) fn namesakes(&self, variable: usize) -> Vec<usize> {
        let variables = &self.schema.variables;
        let is_form = matches!(variables[variable].role, VariableRole::Form(_));
        let is_namesake = |at: &usize| !is_form && variables[*at].name == variables[variable].name;
        (0..variables.len()).filter(is_namesake).collect()
    }

    /// Requires a comparison in each form that has all its names. False where there is none.
    pub(super) fn require_in_forms(
        &mut self,
        (left, by, right): (&Formula, Relation, &Formula),
        written: &Quotation,
    ) -> bool {
        let variables = [left.variables(), right.variables()].concat();
        let mut is_required = false;
        for form in 0..self.schema.dimensions.len() {
            let is_in_form = |at: &usize| {
                let is_form = self.schema.dimensions[form].form.is_some();
                is_form && self.schema.encloses(form, self.schema.variables[*at].dimension)
            };
            let in_form = |at: usize| self.namesakes(at).into_iter().find(is_in_form);
            if variables.iter().any(|&at| in_form(at).is_some()) {
                let renamed = |side: &Formula| side.renamed(&|at| in_form(at).unwrap_or(at));
                let inequality = (renamed(left), by, renamed(right));
                is_required |= self.schema.require(inequality, written, false);
            }
        }
        is_required
    }
}

fn is_chosen(choice: usize, index: usize) -> Formula {
    Formula::Variable(choice).compare(Relation::Equal, Formula::Constant(index as i128))
}
