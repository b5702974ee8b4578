//! The recipes that each class of cost starts with, in the order in which they are worth their time.

use itertools::{Itertools, chain};

use crate::describe::{Catalogue, Description, MOST_INPUT_SIZE, Recipe};

/// Room for a few values beside the one that a recipe is about.
const SMALL_ROOM: usize = 60;
/// Two words of 1,024 letters fit twice, and a quadratic reference still follows.
const SHAPED_ROOM: usize = 4200;
const MEDIUM_ROOMS: [usize; 2] = [300, 3000];
/// A description whose inputs all have fewer values than this has only small ones.
const LEAST_LARGE_SIZE: usize = 100;
/// The pretests have so many of the ordinary recipes at full size.
pub const LARGEST_PRETESTS: usize = 2;

/// A recipe, and how much larger than the smallest input its input may be.
pub type Entry = (Recipe, usize);

/// One description's recipes.
#[derive(Default)]
pub struct Lists {
    pub small: Vec<Entry>,
    /// These two are empty where the limits allow only small inputs.
    pub medium: Vec<Entry>,
    pub largest: Vec<Entry>,
    /// Where the search for the slowest input starts.
    pub starts: Vec<Recipe>,
}

impl Lists {
    pub fn of(description: &Description) -> Lists {
        let Catalogue { ordinary, extremes, cued, other_shapes, small, notable_sizes } =
            description.catalogue();
        let within = |room: usize, recipes: &[Recipe]| {
            recipes.iter().map(|recipe| (recipe.clone(), room)).collect_vec()
        };
        let (plain, patterns) = ordinary.split_at(1);
        let starts =
            chain!(plain, &cued, extremes.iter().interleave(patterns).interleave(&other_shapes));
        let mut lists = Lists {
            small: within(SMALL_ROOM, &small),
            starts: starts.cloned().collect(),
            ..Lists::default()
        };
        let size = |recipe| {
            description.build(recipe, 4 * LEAST_LARGE_SIZE).map_or(0, |input| input.size())
        };
        if ordinary.iter().any(|recipe| size(recipe) >= LEAST_LARGE_SIZE) {
            lists.medium = chain!(
                within(MEDIUM_ROOMS[0], &ordinary),
                within(SHAPED_ROOM, &[&cued[..], &other_shapes].concat())
                    .into_iter()
                    .interleave(within(MEDIUM_ROOMS[0], &extremes)),
                within(MEDIUM_ROOMS[1], &ordinary),
            )
            .collect();
            // One size alone is quick to run, and finds what no other does.
            let (patterns, alone) =
                ordinary[LARGEST_PRETESTS..].split_at(crate::describe::SHAPES - LARGEST_PRETESTS);
            let largest = chain!(
                alone,
                cued.iter().interleave(patterns).interleave(&extremes),
                &notable_sizes,
                &other_shapes
            );
            lists.largest = largest.map(|recipe| (recipe.clone(), MOST_INPUT_SIZE)).collect();
        }
        lists
    }
}
