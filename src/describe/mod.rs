//! The description language: what an input holds, and its limits.
//!
//! From those two texts come the small inputs in order, random and extreme ones, the largest,
//! and smaller ones for a failure. Each passes the validator first. Nothing here runs or prints.

mod arguments;
mod blame;
mod columns;
mod components;
mod decimals;
mod draws;
mod edge_lists;
mod error;
mod formula;
mod fuzz;
mod generate;
mod guess;
mod input;
mod interval;
mod linear;
mod parent_lists;
mod parse;
mod picture;
mod promises;
mod propagate;
mod read;
mod rule;
mod rules;
mod schema;
mod shapes;
mod shrink;
mod small;
mod steps;
mod sums;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod validate;
mod validator;
mod write;

use std::sync::Arc;

pub use error::{DescriptionError, IllegalInput};
use error::{DescriptionMistake, Quotation};
pub use fuzz::check_description;
use generate::Generator;
pub use generate::{Catalogue, Recipe, SHAPES, Shortfall, TestRecipe};
pub use guess::TermKind;
pub use input::Input;
use interval::Interval;
pub use picture::{InputPicture, LabelledEdge};
use schema::{EdgeList, Schema};
#[cfg(test)]
pub use shapes::ALL as ALL_SHAPES;
pub use shapes::Shape;
pub use small::SmallInputs;
pub use typed::ensure_typed;
pub use validator::Validator;

use crate::run::{FunctionSignature, Hints, Scalar, ValueType};

/// The most numbers and characters in an input.
pub const MOST_INPUT_SIZE: usize = 5_000_000;
/// The most inputs that [`Description::small_inputs`] lists.
pub const MOST_SMALL_INPUTS: u64 = 2_000_000;
/// A program can afford an array with an entry for each vertex of a graph, up to this many.
const MOST_ALLOCATED: i128 = 10_000_000;
const MOST_DESCRIPTION_BYTES: usize = 4096;
/// A failure that shrinks below this size did not need a whole sequence or graph.
const LEAST_SHAPED_SIZE: usize = 200;
const LEAST_HARD_NUMBER: i128 = 100;
const MOST_NESTING: usize = 16;
const MOST_NAMES: usize = 64;
const MOST_COMPARISONS: usize = 256;
const MOST_FORMULA_PARTS: usize = 100;
const INTEGERS: Interval = Interval { low: -(1 << 63), high: 1 << 64 };

/// The legal inputs of a problem. Its methods take only inputs that came from it.
#[derive(Clone, Debug)]
pub struct Description {
    schema: Arc<Schema>,
    generator: Generator,
    ambiguity: Option<DescriptionError>,
}

/// Goes up whenever a seed comes to give other inputs. A described campaign stores it.
pub const GENERATOR_VERSION: u32 = 3;

/// A small legal input, which shows that there is one.
fn first_input(schema: &Arc<Schema>) -> Option<Input> {
    generate::first_input(schema).or_else(|| SmallInputs::new(schema.clone(), 2000).get(0).cloned())
}

impl Description {
    pub fn parse(reads: &str, conditions: &str) -> Result<Description, DescriptionError> {
        Description::of_texts(&parse::Texts::new(reads, conditions)?)
    }

    /// The arguments of a function, whose signature takes the place of `reads`.
    pub fn of_function(
        signature: &FunctionSignature,
        conditions: &str,
    ) -> Result<Description, DescriptionError> {
        Description::of_texts(&parse::Texts::of_function(signature, conditions)?)
    }

    fn of_texts(texts: &parse::Texts) -> Result<Description, DescriptionError> {
        let ambiguity = texts.ambiguity();
        // The reading that was not meant may be the cause of any other mistake.
        let cause = |error| ambiguity.clone().unwrap_or(error);
        let schema = texts.parse().map_err(cause)?;
        let schema = Arc::new(Schema { edge_lists: EdgeList::all(&schema), ..schema });
        let first = first_input(&schema).ok_or_else(|| {
            cause(match blame::culprit(&schema, |rest| generate::first_input(rest).is_some()) {
                Some(Quotation { text: condition, place }) => {
                    texts.in_where(place, DescriptionMistake::ConditionNotMet { condition })
                }
                None => texts.in_where(0..0, DescriptionMistake::LimitsNotMet),
            })
        })?;
        let generator = Generator::new(schema.clone(), first);
        Ok(Description { schema, generator, ambiguity })
    }

    /// Only the inputs that the validator admits too. `None` if none is found, and none is `known`.
    pub fn validated_by(&self, validator: Validator, known: Option<Input>) -> Option<Description> {
        let schema = Arc::new(Schema { validator: Some(validator), ..Schema::clone(&self.schema) });
        let first = first_input(&schema).into_iter().chain(known).min()?;
        let generator = Generator::new(schema.clone(), first);
        Some(Description { schema, generator, ..self.clone() })
    }

    /// The same inputs, generated with these programs in view.
    pub fn aimed_at(&self, hints: Hints) -> Description {
        Description { generator: self.generator.aimed_at(hints), ..self.clone() }
    }

    /// A place in the limits that can be read in two ways, for which a user's text must be refused.
    /// Parsing takes it as typed, because stored results hold such texts and must still open.
    pub fn ambiguity(&self) -> Option<&DescriptionError> {
        self.ambiguity.as_ref()
    }

    /// Adds the input to the end of `text`.
    pub fn write(&self, input: &Input, text: &mut String) {
        self.schema.write(input, text);
    }

    pub fn text(&self, input: &Input) -> String {
        self.schema.text(input)
    }

    /// These two do not ask the validator.
    pub fn read(&self, text: &str) -> Result<Input, IllegalInput> {
        read::read(&self.schema, text)
    }

    /// One value for each of a function's parameters, or a class's two, with its line.
    pub fn read_arguments(
        &self,
        values: &[(usize, serde_json::Value)],
    ) -> Result<Input, IllegalInput> {
        arguments::read(&self.schema, values)
    }

    /// The least type that holds each argument of a function, or of a constructor and then of each method.
    pub fn parameter_types(&self) -> impl Iterator<Item = ValueType> {
        let is_wide = |&at: &usize| {
            let Interval { low, high } = self.schema.ranges[at];
            i32::try_from(low).and(i32::try_from(high)).is_err()
        };
        self.schema.parameters.iter().map(move |it| match it.scalar {
            Scalar::Int => {
                let scalar =
                    if it.variables.iter().any(is_wide) { Scalar::Long } else { Scalar::Int };
                ValueType { scalar, ..it.kind() }
            }
            _ => it.kind(),
        })
    }

    /// Whether a function takes a table whose rows get one length, though no equation says so.
    pub fn has_table(&self) -> bool {
        self.schema.parameters.iter().any(|parameter| {
            let inner = parameter.lengths[..parameter.kind().depth].iter().skip(1);
            inner.flat_map(formula::Formula::variables).any(|at| {
                let length = &self.schema.variables[at];
                length.name.ends_with(".length") && length.dimension == parameter.home
            })
        })
    }

    /// For `t; t times: …`, each test as an input of its own, if all are legal so. Otherwise nothing.
    pub fn tests_of(&self, input: &Input) -> Vec<Input> {
        let Some((tests, count)) = self.schema.tests() else { return Vec::new() };
        let columns = input.unpack(&self.schema);
        let alone = |test| {
            let mut alone = columns.only(tests, test);
            alone.values[count][0] = 1;
            alone.legal_input()
        };
        (0..columns.rows(tests)).map(alone).collect::<Option<_>>().unwrap_or_default()
    }

    /// One input of these tests, each as [`Description::tests_of`] gives it, if that is legal.
    pub fn joined(&self, tests: &[&Input]) -> Option<Input> {
        self.schema.likely_tests()?;
        let mut text = format!("{}\n", tests.len());
        for test in tests {
            text += self.text(test).split_once('\n')?.1;
        }
        self.read(&text).ok()
    }

    /// Every input within the widest small bounds that hold at most `most`.
    pub fn small_inputs(&self, most: u64) -> SmallInputs {
        SmallInputs::new(self.schema.clone(), most)
    }

    /// The same arguments give the same input, for one [`GENERATOR_VERSION`]. It is larger than
    /// `most_size` only where that is below the size of [`Self::least_input`].
    pub fn random(&self, seed: u64, index: u64, most_size: usize) -> Input {
        self.generator.random(seed, index, most_size, false)
    }

    /// The same with small values, on which no program is slow.
    pub fn cheap_random(&self, seed: u64, index: u64, most_size: usize) -> Input {
        self.generator.random(seed, index, most_size, true)
    }

    /// The smallest legal input that is known.
    pub fn least_input(&self) -> &Input {
        &self.generator.first
    }

    /// Whether an input starts with a number of tests.
    pub fn has_tests(&self) -> bool {
        self.schema.tests().is_some()
    }

    /// Small inputs with values at the ends of their ranges, in ascending order.
    pub fn extremes(&self) -> Vec<Input> {
        self.generator.extremes()
    }

    /// A dozen or so inputs at the limits, and then `None`. Narrow limits may repeat one.
    pub fn largest(&self, nth: usize) -> Option<Input> {
        self.largest_within(nth, MOST_INPUT_SIZE)
    }

    /// The same patterns as [`Self::largest`], at a size that a slow reference can follow.
    pub fn largest_within(&self, nth: usize, most_size: usize) -> Option<Input> {
        self.build(&self.ordinary_recipe(nth)?, most_size)
    }

    pub fn ordinary_recipe(&self, nth: usize) -> Option<Recipe> {
        self.generator.ordinary(nth)
    }

    pub fn recipes_for_tests(&self, seed: u64) -> Vec<TestRecipe> {
        self.generator.for_tests(seed)
    }

    /// It fills the room that it is given, and leaves all else to chance.
    pub fn recipe_by_chance(&self, seed: u64, index: u64) -> Recipe {
        self.generator.by_chance(seed, index)
    }

    /// Whether an input is only a few numbers, with no array or word.
    pub fn is_scalar(&self) -> bool {
        self.generator.is_scalar()
    }

    pub fn catalogue(&self) -> Catalogue {
        self.generator.catalogue()
    }

    pub fn mutated(&self, recipe: &Recipe, seed: u64, index: u64) -> Recipe {
        self.generator.mutated(recipe, seed, index)
    }

    /// `None` where an input of that size cannot hold the recipe's shape.
    pub fn build(&self, recipe: &Recipe, most_size: usize) -> Option<Input> {
        self.generator.nearly(recipe, most_size)
    }

    /// The shape that an input still has, after it was built by `recipe` and then shrunk.
    pub fn shape_in(&self, input: &Input, recipe: Option<&Recipe>) -> Option<&'static Shape> {
        let columns = input.unpack(&self.schema);
        let is_in = |shape: &&Shape| match shape.part {
            shapes::Part::Numbers(_) => self.schema.chosen().any(|at| {
                let hard = self.schema.hard_numbers(at, shape.place());
                // A small number beside a hard one, such as its base, does no harm alone.
                let is_hard = |value: &i128| *value >= LEAST_HARD_NUMBER && hard.contains(value);
                columns.values[at].iter().any(is_hard)
            }),
            _ => input.size() >= LEAST_SHAPED_SIZE,
        };
        // Chance never ends on a pseudoprime, so one needs no recipe to vouch for it.
        recipe.and_then(Recipe::shape).into_iter().chain([&shapes::PSEUDOPRIMES]).find(is_in)
    }

    /// A legal input that is like this one in all but the shape.
    pub fn without_shape(&self, shape: &Shape, input: &Input, recipe: &Recipe) -> Option<Input> {
        match shape.essence {
            Some(essence) => self.generator.without((shape, essence), input),
            None => self.build(&recipe.plain(), input.size()),
        }
    }

    /// The limits allow inputs over [`MOST_INPUT_SIZE`], so the largest ones stop short of them.
    pub fn is_capped(&self) -> bool {
        generate::is_capped(&self.schema)
    }

    /// The condition that kept large inputs from being made, if one did.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.generator.shortfall()
    }

    /// Offers legal inputs below the best so far, each once, and returns the last best.
    /// `Some(true)` means that the offer still fails, and `None` means stop.
    pub fn shrink(
        &self,
        start: Input,
        try_smaller: &mut dyn FnMut(&Input) -> Option<bool>,
    ) -> Input {
        shrink::shrink(&self.schema, start, try_smaller)
    }

    /// Legal inputs that are cut out of this one, in ascending order.
    pub fn parts(&self, input: &Input) -> impl Iterator<Item = Input> + use<> {
        shrink::parts::parts(&self.schema, input).into_iter()
    }

    pub fn picture(&self, input: &Input) -> Option<InputPicture> {
        picture::picture(&input.unpack(&self.schema))
    }
}
