//! The layout of one function's arguments, which comes from its signature and not from `reads`.
//!
//! JSON prints no lengths, so each is a variable that the input does not show. A list is an array of
//! its values. So is a tree, in in-order, with a second variable for each node's depth.

use std::ops::Range;

use super::calls::place_of;
use super::declarations::unconditional_ranges;
use super::lengths::Level;
use super::lexeme::Lexeme::{Name, Number, Sign};
use super::{Parsed, Parser};
use crate::describe::decimals::Decimals;
use crate::describe::error::DescriptionMistake::StringWithoutAlphabet;
use crate::describe::error::Quotation;
use crate::describe::formula::{Formula, Relation};
use crate::describe::promises::{BINARY_TREE, COMPLETE_TREE, Property, TRIANGLE};
use crate::describe::schema::{LayoutItem, ParameterLayout, Promise, Variable, VariableRole};
use crate::run::{FunctionParameter, Scalar};

/// As LeetCode writes them.
const USUAL_DECIMALS: Decimals = Decimals { places: 5, is_exact: false };

impl Parser<'_> {
    /// The items of one row of `home`. `listed` is the text in which an error marks a parameter.
    pub(super) fn parameters(
        &mut self,
        all: &[FunctionParameter],
        home: usize,
        listed: &str,
    ) -> Parsed<Vec<LayoutItem>> {
        let first = self.schema.parameters.len();
        let layout =
            |own: &FunctionParameter| ParameterLayout::new(&own.name, own.kind.scalar, home);
        self.schema.parameters.extend(all.iter().map(layout));
        let mut order = Vec::from_iter((first..).zip(all));
        // A length's formula may use a single number, or the length of another array.
        order.sort_by_cached_key(|&(at, own)| {
            (own.kind.depth > 0 || own.kind.scalar.is_sequence(), self.length_needs_others(at))
        });
        let mut items = Vec::new();
        for (at, own) in order {
            self.parameter(at, own, place_of(&own.name, listed), &mut items)?;
        }
        Ok(items)
    }

    /// What the limits make of a type that leaves it open.
    fn scalar(&self, at: usize, FunctionParameter { name, kind }: &FunctionParameter) -> Scalar {
        match kind.scalar {
            // Python's `List[List[str]]` is a table of characters, unless its strings have a length.
            Scalar::Str if kind.depth > 0 && !self.mentions_length((at, kind.depth)) => {
                Scalar::Char
            }
            Scalar::Str => Scalar::String,
            Scalar::Number if self.declarations.decimals(name).places > 0 => Scalar::Double,
            // The limits say how wide a number is.
            Scalar::Long | Scalar::Number => Scalar::Int,
            other => other,
        }
    }

    fn parameter(
        &mut self,
        at: usize,
        own: &FunctionParameter,
        place: Range<usize>,
        items: &mut Vec<LayoutItem>,
    ) -> Parsed<()> {
        let (scalar, depth) = (self.scalar(at, own), own.kind.depth);
        let is_number = matches!(scalar, Scalar::Int | Scalar::Double);
        let columns = self.columns(at).filter(|_| depth == 2 && is_number);
        let levels = if columns.is_some() { 1 } else { depth + usize::from(scalar.is_sequence()) };
        self.schema.parameters[at].scalar = scalar;
        let mut own_lengths = Vec::new();
        for level in 0..levels {
            own_lengths.push(self.level((at, level), level == depth, place.clone(), items)?);
        }
        let role = match (scalar, self.declarations.alphabet(&own.name)) {
            (Scalar::Char | Scalar::String, Some(letters)) => VariableRole::Character(letters),
            (Scalar::Char | Scalar::String, None) => {
                self.at = self.lexemes.len() - 1;
                return self.fail(StringWithoutAlphabet { name: own.name.clone() });
            }
            _ => VariableRole::Number,
        };
        let ParameterLayout { home, dimensions, .. } = self.schema.parameters[at].clone();
        let dimension = dimensions.last().copied().unwrap_or(home);
        let group = match levels {
            0 => 0,
            _ if scalar.is_node() || self.has_promise_on_rows(at) => {
                self.schema.dimensions[dimension].parent
            }
            _ => home,
        };
        let decimals = match self.declarations.decimals(&own.name) {
            _ if scalar != Scalar::Double => Decimals::default(),
            unstated if unstated == Decimals::default() => USUAL_DECIMALS,
            stated => stated,
        };
        let brackets = if columns.is_some() { 0 } else { levels };
        let mut variables = Vec::new();
        for name in columns.clone().unwrap_or_else(|| vec![own.name.clone()]) {
            let variable = Variable::new(name, role.clone(), place.clone(), dimension);
            variables.push(self.declare(0, Variable { brackets, group, decimals, ..variable })?);
        }
        if scalar == Scalar::Bool {
            let [no, value, yes] =
                [Formula::Constant(0), Formula::Variable(variables[0]), Formula::Constant(1)];
            self.schema.require(
                (no, Relation::AtMost, value.clone()),
                &Quotation::default(),
                false,
            );
            self.schema.require((value, Relation::AtMost, yes), &Quotation::default(), false);
        }
        let depths =
            (scalar == Scalar::TreeNode).then(|| self.depths(at, variables[0])).transpose()?;
        let mut inner =
            Vec::from_iter(variables.iter().copied().chain(depths).map(LayoutItem::Value));
        for (&dimension, length) in dimensions.iter().zip(own_lengths).rev() {
            let repeat = LayoutItem::Repeat(dimension, inner);
            inner = length.map(LayoutItem::Value).into_iter().chain([repeat]).collect();
        }
        items.extend(inner);
        let layout = &mut self.schema.parameters[at];
        layout.lengths.extend(columns.iter().map(|names| Formula::Constant(names.len() as i128)));
        (layout.variables, layout.depths) = (variables, depths);
        layout.has_columns = columns.is_some();
        Ok(())
    }

    /// Adds one level of arrays. Returns the variable of its length, if each array has its own.
    fn level(
        &mut self,
        (at, level): Level,
        is_sequence: bool,
        place: Range<usize>,
        items: &mut Vec<LayoutItem>,
    ) -> Parsed<Option<usize>> {
        let ParameterLayout { name, home, dimensions, .. } = self.schema.parameters[at].clone();
        let parent = dimensions.last().copied().unwrap_or(home);
        let triangle = self.triangle_condition((at, level));
        let stated = match triangle {
            Some(_) => None,
            None => self.stated_length((at, level), home, place.clone(), items)?,
        };
        let is_own =
            level > 0 && (is_sequence || triangle.is_some() || self.is_ragged((at, level)));
        let (count, own) = match stated {
            Some(count) => (count, None),
            None => {
                let name = format!("{name}{}.length", ["", "[i]", "[i][j]", "[i][j][k]"][level]);
                let owner = if is_own { parent } else { home };
                let length = Variable::new(name, VariableRole::Length, place, owner);
                let group = if is_own { home } else { 0 };
                let length = self.declare(0, Variable { group, ..length })?;
                items.extend((!is_own).then_some(LayoutItem::Value(length)));
                (Formula::Variable(length), is_own.then_some(length))
            }
        };
        if let Some((condition, length)) = triangle.zip(own) {
            self.promise_by_type(TRIANGLE, length, Some(condition));
        }
        let dimension = self.dimension(parent, count.clone(), None)?;
        self.schema.parameters[at].lengths.push(count);
        self.schema.parameters[at].dimensions.push(dimension);
        Ok(own)
    }

    /// Declares the shape of the trees whose values are in that variable.
    fn depths(&mut self, parameter: usize, values: usize) -> Parsed<usize> {
        let Variable { name, place, dimension, group, .. } = self.schema.variables[values].clone();
        let depths = Variable::new(format!("depth({name})"), VariableRole::Depth, place, dimension);
        let depths = self.declare(0, Variable { group, ..depths })?;
        self.promise_by_type(BINARY_TREE, depths, None);
        if let Some(condition) = self.promise_on(parameter, &["complete"]).next() {
            self.promise_by_type(COMPLETE_TREE, depths, Some(condition.0));
        }
        for (call, _) in self.promise_on(parameter, &["depth"]) {
            if let [(Sign("<="), _), (Number(Some(levels @ 1..), 0), _), ..] =
                self.lexemes[call.end..]
            {
                let written = self.used_up(call.start..call.end + 2);
                let nodes = self.schema.dimensions[dimension].count.clone();
                let most_nodes = (1 << levels.min(64)) - 1;
                for (left, most) in [(Formula::Variable(depths), levels - 1), (nodes, most_nodes)] {
                    let sides = (left, Relation::AtMost, Formula::Constant(most));
                    self.schema.require(sides, &written, false);
                }
            }
        }
        Ok(depths)
    }

    /// Quotes a condition that the layout has taken care of.
    fn used_up(&mut self, condition: Range<usize>) -> Quotation {
        self.at = condition.end;
        self.layout_conditions.push(condition.clone());
        self.quote_from(condition.start)
    }

    /// `condition` is the lexemes that say it, if any do.
    fn promise_by_type(
        &mut self,
        property: &'static dyn Property,
        variable: usize,
        condition: Option<Range<usize>>,
    ) {
        let written = condition.map(|condition| self.used_up(condition)).unwrap_or_default();
        let Variable { dimension, group, .. } = self.schema.variables[variable];
        let (variables, vertices, terminals) = (vec![variable], None, Vec::new());
        let promise =
            Promise { property, variables, dimension, group, vertices, terminals, written };
        self.schema.promises.push(promise);
    }

    /// `sorted(rows[i])` speaks of each row, and `distinct(rows[i][j])` of them all.
    fn has_promise_on_rows(&self, parameter: usize) -> bool {
        let ParameterLayout { dimensions, scalar, .. } = &self.schema.parameters[parameter];
        let mut promises = self.promise_on(parameter, &["sorted", "distinct", "permutation"]);
        !scalar.is_sequence()
            && promises.any(|(_, level)| level > 0 && level + 1 == dimensions.len())
    }

    /// The lexemes of each such promise on a parameter, and its number of subscripts.
    fn promise_on(
        &self,
        parameter: usize,
        names: &'static [&str],
    ) -> std::vec::IntoIter<(Range<usize>, usize)> {
        let plain = unconditional_ranges(&self.lexemes);
        let promise = |start: usize| {
            let [(Name(name), _), (Sign("("), _), ..] = &self.lexemes[start..] else { return None };
            let ((at, level), end) = self.subscripted_at(start + 2)?;
            let is_closed = self.lexemes.get(end)?.0 == Sign(")");
            (names.contains(&name.as_str()) && self.is_namesake(at, parameter) && is_closed)
                .then_some((start..end + 1, level))
        };
        Vec::from_iter(plain.iter().map(|condition| condition.start).filter_map(promise))
            .into_iter()
    }

    /// The names in `edges[i] == [u, v]`.
    fn columns(&mut self, parameter: usize) -> Option<Vec<String>> {
        (0..self.lexemes.len()).find_map(|start| {
            let ((at, level), open) = self.subscripted_at(start)?;
            let is_row = self.is_namesake(at, parameter) && level == 1;
            let mut rest = self.lexemes[open..].iter().map(|(lexeme, _)| lexeme);
            (is_row && rest.by_ref().take(2).eq(&[Sign("=="), Sign("[")])).then_some(())?;
            let mut names = Vec::new();
            loop {
                let (Name(name), next) = (rest.next()?, rest.next()?) else { return None };
                names.push(name.clone());
                if *next == Sign("]") {
                    self.layout_conditions.push(start..open + 2 + 2 * names.len());
                    return Some(names);
                }
            }
        })
    }

    /// Takes out what has shaped the layout, and is no condition to be read again.
    pub(super) fn drop_layout_conditions(&mut self) {
        let (taken, mut positions) = (std::mem::take(&mut self.layout_conditions), 0..);
        self.lexemes.retain(|_| {
            positions.next().is_some_and(|at| !taken.iter().any(|range| range.contains(&at)))
        });
    }
}
