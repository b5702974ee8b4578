//! Builds legal inputs a column at a time. Ranges are narrowed before each choice, so that few
//! attempts fail, and the validator has the last word on each.

mod column;
mod recipes;
mod sizes;
mod sums;
mod tuples;
mod values;

use super::columns::Columns;
use super::draws::Draws;
use super::input::Input;
use super::interval::Interval;
use super::promises::TreeShape;
use super::schema::{BuildStep, Schema};
pub use recipes::{SHAPES, extremes, first_input, is_capped, largest, largest_count, random};
use sizes::SizeChoice;
use values::{ValuePattern, ValueScale};

/// What is wanted of one input. Whatever is `None` is left to chance.
#[derive(Clone, Copy, Debug, Default)]
struct Recipe {
    most_size: usize,
    sizes: Option<SizeChoice>,
    /// A size that is made as great as it can be before any other.
    favoured: Option<usize>,
    is_one_test: bool,
    scale: Option<ValueScale>,
    pattern: Option<ValuePattern>,
    tree: Option<TreeShape>,
}

/// One attempt at an input.
struct Builder<'a, 'b> {
    schema: &'a Schema,
    recipe: Recipe,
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
}

/// One try, which may fail.
fn attempt(schema: &Schema, recipe: Recipe, draws: &mut Draws, work: &mut usize) -> Option<Input> {
    let mut builder = Builder {
        schema,
        recipe,
        usual_scale: ValueScale::any(draws),
        draws,
        work,
        columns: Columns::new(schema),
        is_known: vec![false; schema.variables.len()],
        ranges: schema.ranges.clone(),
        spare: 0,
    };
    if let Some((_, tests)) = schema.tests().filter(|_| recipe.is_one_test) {
        builder.ranges[tests].high = builder.ranges[tests].low;
    }
    if let Some(size) = recipe.favoured {
        sizes::favour(schema, size, recipe.most_size as i128, &mut builder.ranges);
    }
    builder.spare = recipe.most_size as i128 - schema.least_size(0, &builder.ranges, i128::max);
    schema.steps.iter().try_for_each(|&step| builder.take(step))?;
    builder.columns.legal_input()
}

impl Builder<'_, '_> {
    fn take(&mut self, step: BuildStep) -> Option<()> {
        match step {
            BuildStep::Rows(dimension) => {
                let opened = self.columns.open_all(dimension);
                *self.work +=
                    self.columns.rows(dimension) * (1 + self.schema.inequalities.len() / 4);
                opened.filter(|()| self.columns.size() <= self.recipe.most_size)
            }
            BuildStep::Values(variable) if self.is_known[variable] => Some(()),
            BuildStep::Values(variable) => match self.joint_promise(variable) {
                Some(promise) => self.fill_tuples(promise),
                None => self.fill_column(variable),
            },
            BuildStep::Sum(at) => {
                self.is_known[self.schema.sums[at].variable] = true;
                self.columns.add_up(&self.schema.sums[at])
            }
        }
    }

    fn scale(&mut self) -> ValueScale {
        let other = ValueScale::any(self.draws);
        let by_chance = if self.draws.one_in(3) { other } else { self.usual_scale };
        self.recipe.scale.unwrap_or(by_chance)
    }

    fn pattern(&mut self) -> ValuePattern {
        self.recipe.pattern.unwrap_or_else(|| ValuePattern::any(self.draws))
    }
}
