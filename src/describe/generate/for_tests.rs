//! The order in which recipes are worth one of a judge's few tests, against programs that are not known.

use std::collections::HashSet;

use itertools::{Itertools, chain};

use super::catalogue::{Catalogue, SHAPES};
use super::recipe::{Recipe, Style};
use super::tries::Generator;
use super::values::ValueScale::{Highest, Lowest};
use crate::describe::shapes::Part;
use crate::support::turns::interleaved;

/// Sorted, few values, falling, and at both ends of the range come first.
const LATER_PATTERNS: [usize; 10] = [2, 7, 4, 5, 3, 6, 8, 9, 10, 11];
const BY_CHANCE: u64 = 24;

/// A recipe for an input at the limits.
pub struct TestRecipe {
    pub recipe: Recipe,
    /// Its size or its shape does the harm, so a dull answer is no reason to leave it out.
    pub is_essential: bool,
}

impl Generator {
    pub fn for_tests(&self, seed: u64) -> Vec<TestRecipe> {
        let Catalogue { ordinary, extremes, cued, other_shapes, .. } = self.catalogue();
        // With both ends of a range at one large number, the range would hold nothing else.
        let scalars = self.data().filter(|&at| self.schema.is_scalar(at)).collect_vec();
        let starts = self.ranges_among(&scalars).map(|[left, _]| (left, Lowest)).collect_vec();
        let ends = self.ranges_among(&scalars).map(|[_, right]| (right, Highest));
        let widened = |recipe: Recipe| recipe.with_scales(starts.clone());
        let [cued, other_shapes] = [cued, other_shapes].map(|recipes| {
            recipes
                .into_iter()
                .map(|recipe| if is_of_numbers(&recipe) { widened(recipe) } else { recipe })
        });
        let mut seen = HashSet::new();
        let mut is_first = |recipe: &Recipe| seen.insert(recipe.shape().map(|shape| shape.name));
        let (cued, cued_variants): (Vec<_>, Vec<_>) = cued.partition(&mut is_first);
        let (others, variants): (Vec<_>, Vec<_>) =
            other_shapes.sorted_by_key(rank).partition(is_first);
        // Where an input has room for only one hard number, each shape needs more than one test.
        let next_numbers = |recipes: &[Recipe]| {
            let numbers = recipes.iter().filter(|recipe| is_of_numbers(recipe) && self.is_scalar());
            numbers.map(Recipe::with_next_number).collect_vec()
        };
        let (cued_numbers, other_numbers) = (next_numbers(&cued), next_numbers(&others));

        let plain = [widened(ordinary[0].with_scales(ends)), ordinary[1].clone()];
        let alone = ordinary[SHAPES..].to_vec();
        let first = chain!(plain, alone, cued, cued_numbers)
            .map(|recipe| TestRecipe { recipe, is_essential: true });
        let shapes = chain!(others, other_numbers, cued_variants, variants)
            .map(|recipe| TestRecipe { is_essential: !is_of_numbers(&recipe), recipe });
        let patterns = LATER_PATTERNS.map(|at| ordinary[at].clone());
        let by_chance = (0..BY_CHANCE).map(|index| self.by_chance(!seed, index));
        let usual = interleaved([extremes, patterns.into(), by_chance.collect()])
            .map(|recipe| TestRecipe { recipe, is_essential: false });
        first.chain(shapes.interleave(usual)).collect()
    }

    pub fn by_chance(&self, seed: u64, index: u64) -> Recipe {
        let seed = seed.wrapping_mul(1_000_003).wrapping_add(index);
        Recipe { seed, usual: Style::default(), tree: None, ..self.plain() }
    }

    pub fn is_scalar(&self) -> bool {
        self.data().all(|at| self.schema.variables[at].dimension == 0)
    }
}

/// A large array of hard numbers seldom breaks what does not call for them.
fn rank(recipe: &Recipe) -> u8 {
    match recipe.shape().map(|shape| &shape.part) {
        Some(Part::Graph { .. }) => 0,
        Some(Part::Sequence { .. }) => 1,
        _ => 2,
    }
}

fn is_of_numbers(recipe: &Recipe) -> bool {
    recipe.shape().is_some_and(|shape| matches!(shape.part, Part::Numbers(_)))
}
