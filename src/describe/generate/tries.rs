//! Follows a recipe until a legal input comes of it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::attempt;
use super::recipe::{Recipe, SizeChoice, Style, Values};
use super::sizes::favour;
use crate::describe::MOST_INPUT_SIZE;
use crate::describe::draws::Draws;
use crate::describe::input::Input;
use crate::describe::schema::Schema;
use crate::run::Hints;

/// No further attempt starts after this much work, which takes under a second.
const MOST_WORK: usize = 4_000_000;
/// No rule makes a try at this size slow.
const LARGEST_CHEAP_TRY: usize = 64;

/// Makes the inputs of one description, with some programs in view.
#[derive(Clone, Debug)]
pub struct Generator {
    pub schema: Arc<Schema>,
    /// A small legal input: proof that there is one, and the last resort.
    pub first: Arc<Input>,
    pub hints: Arc<Hints>,
    pub(super) shortfall: Arc<OnceLock<Option<Shortfall>>>,
    pub(super) has_halved: Arc<AtomicBool>,
}

/// No input of more than `size` values was made, though the limits allow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub size: usize,
    /// `None` stands for the validator.
    pub condition: Option<String>,
}

/// The first legal input from these recipes, each with its most size.
pub(super) fn first_of(
    source: (&Schema, &Hints),
    draws: &mut Draws,
    recipes: impl Iterator<Item = (Recipe, usize)>,
) -> Option<Input> {
    let mut work = 0;
    for (recipe, most_size) in recipes {
        let input = attempt(source, (&recipe, most_size.min(MOST_INPUT_SIZE)), draws, &mut work);
        if input.is_some() || work > MOST_WORK {
            return input;
        }
    }
    None
}

/// A small legal input, which shows that there is one.
pub fn first_input(schema: &Schema) -> Option<Input> {
    let least =
        schema.least_size(0, &schema.ranges, i128::max).min(MOST_INPUT_SIZE as i128) as usize;
    let recipes = (0..600).map(|turn: usize| {
        let sizes = turn.is_multiple_of(3).then_some(SizeChoice::Least(turn as i128 / 3 % 4));
        // The least size may be far above what the ranges show, so a few tries have no bound.
        let is_unbounded = sizes.is_some() && turn % 60 < 6;
        let most_size = if is_unbounded { MOST_INPUT_SIZE } else { least + (4 << (turn / 60)) };
        let counts = schema
            .edge_lists
            .iter()
            .map(|list| (list.vertices, super::ValueScale::Tiny(2 + turn as i128)));
        let counts = counts.filter(|&(at, _)| !schema.variables[at].is_size && turn < 300);
        (Recipe { sizes, ..Recipe::default() }.with_scales(counts), most_size)
    });
    first_of((schema, &Hints::default()), &mut Draws::new(0, 0), recipes)
}

impl Generator {
    pub fn new(schema: Arc<Schema>, first: Input) -> Generator {
        let (hints, shortfall, has_halved) = Default::default();
        Generator { schema, first: first.into(), hints, shortfall, has_halved }
    }

    pub fn aimed_at(&self, hints: Hints) -> Generator {
        Generator { hints: hints.into(), ..self.clone() }
    }

    /// `most_size`, or less where a costly rule is known not to be met at that size.
    fn affordable(&self, most_size: usize) -> usize {
        let is_large = most_size > LARGEST_CHEAP_TRY && self.has_costly_rules();
        let shortfall = is_large.then(|| self.shortfall()).flatten();
        let reach =
            shortfall.map_or(MOST_INPUT_SIZE, |shortfall| shortfall.size.max(LARGEST_CHEAP_TRY));
        most_size.min(reach).max(self.first.size())
    }

    pub fn random(&self, seed: u64, index: u64, most_size: usize, is_cheap: bool) -> Input {
        let (first, mut draws) = (&self.first, Draws::new(seed, index));
        let room = self.affordable(most_size) - first.size();
        let rooms = [room, room, draws.spread_to(room as i128) as usize, room.min(12)];
        let room = draws.pick(&rooms);
        let values = match is_cheap {
            true => Values::Few(draws.pick(&[5, 12, 30, 30, 100, 100, 1000])),
            false => draws.pick(&[Values::Drawn, Values::Chosen]),
        };
        // Conditions that chance must meet are met more often by small inputs, and by any values.
        let recipes = (0..200).map(|turn| {
            let room = (room >> (turn / 6).min(31)).max(room.min(12));
            let values = if turn < 4 { values } else { Values::Drawn };
            (Recipe { values, ..Recipe::default() }, first.size() + room)
        });
        self.first_of(&mut draws, recipes).unwrap_or_else(|| Input::clone(first))
    }

    /// `None` where the description cannot hold what the recipe asks for.
    pub fn exactly(&self, recipe: &Recipe, most_size: usize) -> Option<Input> {
        let most_size = self.affordable(most_size);
        let tries = if most_size > 10_000 { 2 } else { 4 };
        self.first_of(
            &mut Draws::new(1, recipe.seed),
            std::iter::repeat_n((recipe.clone(), most_size), tries),
        )
    }

    /// As near to the recipe and to the size as the conditions allow. A shape is not given up.
    pub fn nearly(&self, recipe: &Recipe, most_size: usize) -> Option<Input> {
        if recipe.shape.is_some() {
            return self.exactly(recipe, most_size);
        }
        let (schema, first) = (&*self.schema, &self.first);
        let mut draws = Draws::new(1, recipe.seed);
        let mut most_size = self.affordable(most_size);
        let mut reach = schema.ranges.clone();
        schema.sizes().for_each(|size| favour(schema, size, most_size as i128, &mut reach));
        let free =
            Recipe { usual: Style::default(), own: Vec::new(), tree: None, ..recipe.clone() };
        loop {
            let recipes = [recipe, &free, &free, &free].map(|recipe| (recipe.clone(), most_size));
            let input = self.first_of(&mut draws, recipes.into_iter());
            if input.is_some() || most_size <= first.size() {
                return input.or_else(|| Some(Input::clone(first)));
            }
            self.has_halved.store(true, Relaxed);
            most_size = most_size.min(schema.least_size(0, &reach, i128::max) as usize) / 2;
        }
    }

    fn first_of(
        &self,
        draws: &mut Draws,
        recipes: impl Iterator<Item = (Recipe, usize)>,
    ) -> Option<Input> {
        first_of((&self.schema, &self.hints), draws, recipes)
    }
}

/// Whether the limits allow inputs over [`MOST_INPUT_SIZE`].
pub fn is_capped(schema: &Schema) -> bool {
    schema.sizes().any(|first| {
        let mut ranges = schema.ranges.clone();
        for size in [first].into_iter().chain(schema.sizes()) {
            favour(schema, size, i128::MAX, &mut ranges);
        }
        schema.least_size(0, &ranges, i128::max) > MOST_INPUT_SIZE as i128
    })
}
