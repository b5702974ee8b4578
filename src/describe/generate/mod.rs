//! Builds legal inputs a column at a time. Ranges are narrowed before each choice, so that few
//! attempts fail, and the validator has the last word on each.

mod catalogue;
mod chosen;
mod column;
mod control;
mod directed;
mod for_tests;
mod mutate;
mod outlines;
mod reach;
mod recipe;
mod ruled;
mod shaped;
mod sizes;
mod sums;
mod tries;
mod tuples;
mod values;

use super::columns::Columns;
use super::draws::Draws;
use super::input::Input;
use super::interval::Interval;
use super::schema::{BuildStep, Schema, VariableRole};
use super::{MOST_ALLOCATED, MOST_INPUT_SIZE};
use crate::run::Hints;
pub use catalogue::{Catalogue, SHAPES};
pub use for_tests::TestRecipe;
pub use recipe::Recipe;
use recipe::Values;
pub use tries::{Generator, Shortfall, first_input, is_capped};
use values::{ValuePattern, ValueScale};

/// One attempt at an input.
struct Builder<'a, 'b> {
    schema: &'a Schema,
    hints: &'a Hints,
    recipe: &'a Recipe,
    most_size: usize,
    draws: &'b mut Draws,
    /// Rows times the constraints weighed in them, over all attempts.
    work: &'b mut usize,
    columns: Columns<'a>,
    is_known: Vec<bool>,
    ranges: Vec<Interval>,
    /// How much larger the input may grow than its sizes so far make it.
    spare: i128,
    /// Most columns share a scale, since bugs show where values meet.
    usual_scale: ValueScale,
    /// How many arrays or numbers the recipe's shape has filled.
    shaped_parts: usize,
}

/// One try, which may fail.
fn attempt(
    (schema, hints): (&Schema, &Hints),
    (recipe, most_size): (&Recipe, usize),
    draws: &mut Draws,
    work: &mut usize,
) -> Option<Input> {
    let mut builder = Builder {
        schema,
        hints,
        recipe,
        most_size,
        usual_scale: ValueScale::any(draws),
        draws,
        work,
        columns: Columns::new(schema),
        is_known: vec![false; schema.variables.len()],
        ranges: schema.ranges.clone(),
        spare: 0,
        shaped_parts: 0,
    };
    builder.narrow_ranges();
    builder.spare = most_size as i128 - schema.least_size(0, &builder.ranges, i128::max);
    schema.steps.iter().try_for_each(|&step| builder.take(step))?;
    (recipe.shape.is_none() || builder.shaped_parts > 0).then_some(())?;
    *builder.work += builder.columns.size() * schema.rules.len();
    builder.columns.legal_input()
}

impl Builder<'_, '_> {
    fn narrow_ranges(&mut self) {
        let (schema, recipe) = (self.schema, self.recipe);
        if let Some((_, tests)) = schema.tests().filter(|_| recipe.is_one_test) {
            self.ranges[tests].high = self.ranges[tests].low;
        }
        // Vertices add nothing to an input's size, but they do to a program's work.
        for list in schema.edge_lists.iter().filter(|_| self.most_size < MOST_INPUT_SIZE) {
            let range = &mut self.ranges[list.vertices];
            if range.high <= MOST_ALLOCATED {
                range.high = range.nearest(range.low + self.most_size as i128);
            }
        }
        if let Values::Few(count) = recipe.values {
            for at in
                schema.chosen().filter(|&at| schema.variables[at].role == VariableRole::Number)
            {
                let count =
                    count.saturating_mul(schema.stride(at).0).max(self.most_size as i128 / 3);
                let count = count.saturating_mul(schema.variables[at].decimals.unit());
                if !schema.variables[at].is_size {
                    self.ranges[at] = self.ranges[at].simplest_few(count);
                }
            }
        }
        if let Some(size) = recipe.favoured {
            sizes::favour(schema, size, self.most_size as i128, &mut self.ranges);
        }
        self.make_room_for_graph();
        self.make_room_for_triangles();
    }

    fn take(&mut self, step: BuildStep) -> Option<()> {
        match step {
            BuildStep::Rows(dimension) => {
                let opened = self.columns.open_all(dimension);
                *self.work +=
                    self.columns.rows(dimension) * (1 + self.schema.inequalities.len() / 4);
                opened.filter(|()| self.columns.size() <= self.most_size)
            }
            BuildStep::Values(variable) if self.is_known[variable] => Some(()),
            BuildStep::Values(variable) if self.schema.is_built(variable) => {
                self.fill_built(variable)
            }
            BuildStep::Values(variable) => {
                match (self.shaped_graph_of(variable), self.joint_promise(variable)) {
                    (Some(list), _) => self.fill_graph(list),
                    (_, Some(promise)) => self.fill_tuples(promise),
                    _ => self.fill_column(variable),
                }
            }
            BuildStep::Sum(at) => {
                self.is_known[self.schema.sums[at].variable] = true;
                self.columns.add_up(&self.schema.sums[at])
            }
        }
    }

    /// The scale that the recipe asks of a name, if any.
    fn wanted_scale(&self, variable: usize) -> Option<ValueScale> {
        self.recipe.own_style(variable).and_then(|style| style.scale).or(self.recipe.usual.scale)
    }

    fn scale(&mut self, variable: usize) -> ValueScale {
        let other = ValueScale::any(self.draws);
        let is_vertex_count = self.schema.edge_lists.iter().any(|list| list.vertices == variable);
        let by_chance = match self.recipe.values {
            // Few vertices make the edges meet.
            _ if is_vertex_count && self.draws.one_in(2) => {
                ValueScale::Tiny(2 + self.most_size as i128 / 6)
            }
            Values::Chosen => self.draws.pick(&[
                ValueScale::Lowest,
                ValueScale::Highest,
                ValueScale::Highest,
                other,
                other,
            ]),
            _ if self.draws.one_in(3) => other,
            _ => self.usual_scale,
        };
        match self.recipe.own_style(variable) {
            None if is_vertex_count && self.recipe.sizes.is_some() => ValueScale::Highest,
            _ => self.wanted_scale(variable).unwrap_or(by_chance),
        }
    }

    fn pattern(&mut self, variable: usize) -> ValuePattern {
        let own = self.recipe.own_style(variable).and_then(|style| style.pattern);
        own.or(self.recipe.usual.pattern).unwrap_or_else(|| ValuePattern::any(self.draws))
    }
}
