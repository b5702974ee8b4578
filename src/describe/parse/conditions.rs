//! The `where` text.

use super::lexeme::{Lexeme, Placed};
use super::names::resolve;
use super::{Parsed, Parser};
use crate::describe::MOST_COMPARISONS;
use crate::describe::error::DescriptionMistake::*;
use crate::describe::formula::Formula;
use crate::describe::promises;
use crate::describe::schema::{Promise, Quotation, Relation, VariableRole};

/// Each sign's relation, and whether its sides change places.
const RELATIONS: [(&str, Relation, bool); 6] = [
    ("<=", Relation::AtMost, false),
    ("<", Relation::Less, false),
    (">=", Relation::AtMost, true),
    (">", Relation::Less, true),
    ("==", Relation::Equal, false),
    ("!=", Relation::Unequal, false),
];

/// In lexemes: `(1 <= i <= H, 1 <= j <= W-1)` has 15.
const LONGEST_INDEX_RANGE: usize = 20;

/// A formula, and the subscripts in it.
type Side = (Formula, Vec<String>);

/// Those of the `known` names that `conditions` give characters to, with the characters.
pub fn alphabets(
    known: &[&str],
    conditions: &[Placed],
    allows_space: bool,
) -> Vec<(String, Vec<u8>)> {
    let (mut found, mut depth, mut last) = (Vec::new(), 0, None);
    for pair in conditions.windows(2) {
        match (&pair[0].0, &pair[1].0) {
            (Lexeme::Sign("[" | "{"), _) => depth += 1,
            (Lexeme::Sign("]" | "}"), _) => depth -= 1,
            (Lexeme::Name(name), _) if depth == 0 => last = resolve(name, known),
            (Lexeme::Sign("in"), Lexeme::Quoted(text)) => {
                let letters = alphabet(text, allows_space).unwrap_or_default();
                found.extend(last.map(|(name, _)| (name.to_owned(), letters)));
            }
            _ => {}
        }
    }
    found
}

/// The characters of `a-z0-9`, in the order written. Only JSON can hold a space.
fn alphabet(text: &str, allows_space: bool) -> Option<Vec<u8>> {
    let (mut letters, mut rest) = (Vec::new(), text.as_bytes());
    while let [first, after @ ..] = rest {
        let last;
        (last, rest) =
            if let [b'-', last, after @ ..] = after { (last, after) } else { (first, after) };
        ([first, last].iter().all(|it| it.is_ascii_graphic() || (**it == b' ' && allows_space))
            && first <= last)
            .then_some(())?;
        let new: Vec<u8> = (*first..=*last).filter(|it| !letters.contains(it)).collect();
        letters.extend(new);
    }
    (!letters.is_empty()).then_some(letters)
}

impl Parser<'_> {
    pub(super) fn conditions(&mut self) -> Parsed<()> {
        self.drop_index_ranges();
        loop {
            while self.eat(",") || self.eat(";") {}
            if *self.ahead(0) == Lexeme::End {
                return Ok(());
            }
            if !self.promise()? && !self.characters()? {
                self.chain()?;
            }
            self.eat(".");
            if !self.is_at_end() {
                return self.fail(ExpectedConditionEnd);
            }
        }
    }

    /// Statements add `(1 <= i <= N)` to say that a limit holds for each element, as all do here.
    fn drop_index_ranges(&mut self) {
        use Lexeme::{Name, Number, Sign};
        let is_index = |name: &str| {
            let is_read = self.schema.variables.iter().any(|it| it.name.eq_ignore_ascii_case(name));
            matches!(name, "i" | "j") && !is_read
        };
        for at in (0..self.lexemes.len()).rev() {
            let rest =
                Vec::from_iter(self.lexemes[at..].iter().map(|it| &it.0).take(LONGEST_INDEX_RANGE));
            if let [Sign("("), Number(Some(0 | 1), 0), Sign("<="), Name(index), ..] = rest[..]
                && is_index(index)
                && let Some(end) = rest.iter().position(|it| **it == Sign(")"))
            {
                self.lexemes.drain(at..=at + end);
            }
        }
    }

    fn is_at_end(&self) -> bool {
        matches!(self.ahead(0), Lexeme::Sign("," | ";") | Lexeme::End)
    }

    fn characters(&mut self) -> Parsed<bool> {
        let start = self.at;
        let is_name = matches!(self.ahead(0), Lexeme::Name(_));
        let word = if is_name { self.reference().ok() } else { None };
        let Some((variable, _)) = word.filter(|_| self.eat("in")) else {
            self.at = start;
            return Ok(false);
        };
        let letters = if let Lexeme::Quoted(text) = self.ahead(0) {
            alphabet(text, !self.schema.parameters.is_empty())
        } else {
            None
        };
        let Some(letters) = letters else { return self.fail(ExpectedAlphabet) };
        self.at += 1;
        let variable = &self.schema.variables[variable];
        if variable.role != VariableRole::Character(letters) {
            return self.fail_from(start, NameHasTwoAlphabets { name: variable.name.clone() });
        }
        Ok(true)
    }

    fn promise(&mut self) -> Parsed<bool> {
        let start = self.at;
        let (Lexeme::Name(name), Lexeme::Sign("(")) = (self.ahead(0), self.ahead(1)) else {
            return Ok(false);
        };
        let Some(property) = promises::ALL.into_iter().find(|property| property.name() == name)
        else {
            return Ok(false);
        };
        self.at += 2;
        let mut variables = vec![self.reference()?.0];
        while self.eat(",") {
            variables.push(self.reference()?.0);
        }
        self.expect(")")?;
        let (dimension, group) = self.group_of(start, &variables)?;
        let all = || variables.iter().map(|&at| &self.schema.variables[at]);
        let has_word = all().any(|it| it.role != VariableRole::Number);
        let has_repeat = (1..variables.len()).any(|at| variables[..at].contains(&variables[at]));
        if !property.operands().fit(variables.len(), has_word) || has_repeat {
            return self.fail_from(start, PromiseArguments { example: property.example() });
        } else if all().any(|it| it.dimension != dimension || it.group != group) {
            return self.fail_from(start, NamesNotInStep);
        } else if has_word && self.schema.dimensions[dimension].depth > 1 {
            // It could mean the words or the characters of each, and a wrong guess is illegal.
            return self.fail_from(start, PromiseOnRepeatedWords);
        }
        let (vertices, written) = (None, self.quote_from(start));
        let promise = Promise { property, variables, dimension, group, vertices, written };
        self.schema.promises.push(promise);
        self.check_count(start).map(|()| true)
    }

    fn check_count(&self, start: usize) -> Parsed<()> {
        if self.schema.inequalities.len() + self.schema.promises.len() > MOST_COMPARISONS {
            return self.fail_from(start, DescriptionTooManyComparisons { most: MOST_COMPARISONS });
        }
        Ok(())
    }

    fn side(&mut self) -> Parsed<Side> {
        self.subscripts.clear();
        Ok((self.formula()?, std::mem::take(&mut self.subscripts)))
    }

    /// `n`, `|x|` or `len(s)`, which a comma may list.
    fn is_listable(&self, start: usize, formula: &Formula) -> bool {
        let is_sum = |at: &usize| self.schema.variables[*at].role == VariableRole::Sum;
        let is_length = self.lexemes[start].0 == Lexeme::Name("len".to_owned());
        let is_name = formula.parts() <= 2 && !formula.variables().is_empty();
        (is_name || is_length) && !formula.variables().iter().any(is_sum)
    }

    /// The names after the first in `1 <= u, v <= n`. None, if the comma ends the condition.
    fn more_names(&mut self) -> Vec<Side> {
        let (comma, mut names) = (self.at, Vec::new());
        let (variables, sums) = (self.schema.variables.len(), self.schema.sums.len());
        let mut listed = (comma, 0);
        while self.eat(",") {
            let start = self.at;
            match self.side() {
                Ok(side) if self.is_listable(start, &side.0) => names.push(side),
                _ => break,
            }
            if self.sees("<=") || self.sees("<") || self.is_at_end() {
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

    fn chain(&mut self) -> Parsed<()> {
        let start = self.at;
        let (mut sides, mut links) = (vec![vec![self.side()?]], Vec::new());
        while let Some(&(sign, relation, is_turned)) = RELATIONS.iter().find(|it| self.sees(it.0)) {
            let is_after_number = matches!(sides[links.len()][..], [(Formula::Constant(_), _)]);
            self.at += 1;
            let first = self.at;
            let mut names = vec![self.side()?];
            if is_after_number && sign.starts_with('<') && self.is_listable(first, &names[0].0) {
                names.extend(self.more_names());
            }
            sides.push(names);
            links.push((relation, is_turned));
        }
        if links.is_empty() {
            return self.fail(ExpectedComparison);
        }
        let written = self.quote_from(start);
        for (from, &first) in links.iter().enumerate() {
            let mut link = first;
            for to in from + 1..sides.len() {
                let is_adjacent = to == from + 1;
                let next = links[to - 1];
                if !is_adjacent {
                    let is_order = |it: Relation| matches!(it, Relation::Less | Relation::AtMost);
                    if !is_order(link.0) || !is_order(next.0) || link.1 != next.1 {
                        break;
                    }
                    link.0 = if next.0 == Relation::Less { next.0 } else { link.0 };
                }
                for (a, b) in sides[from].iter().flat_map(|a| sides[to].iter().map(move |b| (a, b)))
                {
                    let (left, right) = if link.1 { (&b.0, &a.0) } else { (&a.0, &b.0) };
                    let is_shared = |at: &usize| self.namesakes(*at).len() > 1;
                    if is_adjacent {
                        self.check_subscripts(start, &[&a.1[..], &b.1[..]].concat())?;
                        if !self.compare(left, link.0, right, &written) {
                            return self.fail_from(start, NamesNotInStep);
                        }
                    } else if left.variables().iter().chain(&right.variables()).any(is_shared) {
                        // In `l <= r <= n`, a form that has `l` and no `r` still has `l <= n`.
                        self.compare(left, link.0, right, &written);
                    }
                    self.check_count(start)?;
                }
            }
        }
        Ok(())
    }

    /// Requires it, unless no row has all its names.
    fn compare(
        &mut self,
        left: &Formula,
        by: Relation,
        right: &Formula,
        written: &Quotation,
    ) -> bool {
        let variables = [left.variables(), right.variables()].concat();
        // Such as `n == nums.length`, once it has given that length its name.
        if left == right && by == Relation::Equal && !self.schema.parameters.is_empty() {
            return true;
        }
        if variables.iter().all(|&at| self.namesakes(at).len() < 2) {
            return self.schema.require((left.clone(), by, right.clone()), written, false);
        }
        self.require_in_forms((left, by, right), written)
    }
}
