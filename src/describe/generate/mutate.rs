//! Small changes to a recipe, for a search that climbs.

use super::recipe::{Recipe, SizeChoice, Style, Values};
use super::tries::Generator;
use super::values::ValuePattern;
use super::values::ValueScale::{self, *};
use crate::describe::draws::Draws;
use crate::describe::promises::TreeShape;
use crate::describe::shapes;

impl Generator {
    pub fn mutated(&self, recipe: &Recipe, seed: u64, index: u64) -> Recipe {
        let mut draws = Draws::new(!seed, index);
        let mut recipe = Recipe { seed: seed ^ index, ..recipe.clone() };
        for _ in 0..draws.pick(&[1, 1, 2, 3]) {
            self.mutate(&mut recipe, &mut draws);
        }
        recipe
    }

    fn mutate(&self, recipe: &mut Recipe, draws: &mut Draws) {
        let schema = &self.schema;
        let names = Vec::from_iter(schema.chosen());
        if names.is_empty() {
            return;
        }
        let name = draws.pick(&names);
        let own = recipe.own_style(name).unwrap_or(recipe.usual);
        let any = ValueScale::any(draws);
        let style = match draws.below(10) {
            0 => return recipe.tree = Some(TreeShape::any(draws)),
            1 => {
                let shape = draws.pick(&shapes::ALL);
                return recipe.shape =
                    schema.fits(shape).then(|| (shape, draws.below(shape.variants)));
            }
            2 => return recipe.values = draws.pick(&[Values::Drawn, Values::Chosen]),
            3..6 if schema.variables[name].is_size => {
                recipe.favoured = draws.pick(&[None, Some(name)]);
                recipe.is_one_test = schema.likely_tests().is_some() && !draws.one_in(4);
                return recipe.sizes =
                    Some(draws.pick(&[SizeChoice::Balanced, SizeChoice::Greatest]));
            }
            _ if schema.variables[name].is_size => {
                Style::of(draws.pick(&[Lowest, Root, Middle, Highest]))
            }
            3..6 => Style { pattern: Some(ValuePattern::any(draws)), ..own },
            _ => Style {
                scale: Some(draws.pick(&[Lowest, Highest, Middle, Root, any, any, any])),
                ..own
            },
        };
        recipe.own.retain(|&(other, _)| other != name);
        recipe.own.push((name, style));
    }
}
