//! A described problem's classes of cost, and the inputs that it builds to order.

use std::slice::from_ref;

use anyhow::Result;

use super::case::{CustomCase, Patience};
use super::problem::CustomProblem;
use crate::describe::{Description, MOST_INPUT_SIZE, Recipe};
use crate::task::{CostClassSource, Judge, Message, Recipes, Shaped, Share};
use crate::wording::Lang;

/// Small inputs with any values. A number alone can make a program slow.
const ANY_VALUES: Share = Share { time: 18, cases: 40 };
const MEDIUM: Share = Share { time: 10, cases: 5 };
const LARGEST: Share = Share { time: 12, cases: 1 };
const GENERATED: Share = Share { time: 40, cases: 30 };

impl CustomProblem {
    fn described(&self) -> &Description {
        self.description().expect("only a description has recipes")
    }

    /// Its answer is wanted only if the program fails, and then only if it comes soon.
    fn to_be_timed(&self, recipe: &Recipe, size: u64) -> Option<CustomCase> {
        let least = self.described().least_input().size() as u64;
        let size = size.saturating_add(least).min(MOST_INPUT_SIZE as u64);
        Some(CustomCase {
            patience: Patience::Least,
            ..self.described().built(recipe, size as usize)?
        })
    }
}

impl Recipes<CustomCase> for CustomProblem {
    fn cheap_random(&self, seed: u64, index: u64) -> Result<CustomCase> {
        self.small_case(self.described(), seed, index, true)
    }

    fn costly_sources(&self, seed: u64) -> Vec<CostClassSource<'_, CustomCase>> {
        let (description, lists) = (self.described(), self.lists());
        let listed = move |list: &[_], index: u64| {
            Some(self.listed_case(description, list.get(index as usize)?))
        };
        let any_values = CostClassSource {
            share: ANY_VALUES,
            length: u64::MAX,
            thorough_stride: 512,
            is_large: false,
            // A listed input may be slow, and must not hold up all the others.
            case: Box::new(move |index| {
                match listed(&lists.small, index / 2).filter(|_| index % 2 == 0) {
                    Some(case) => Ok(case),
                    None => self.small_case(description, !seed, index, false),
                }
            }),
        };
        let medium = CostClassSource {
            share: MEDIUM,
            length: if lists.medium.is_empty() { 0 } else { u64::MAX },
            thorough_stride: 32,
            is_large: true,
            case: Box::new(move |index| {
                Ok(listed(&lists.medium, index)
                    .unwrap_or_else(|| self.medium_case(description, seed, index)))
            }),
        };
        let largest = CostClassSource {
            share: LARGEST,
            length: lists.largest.len() as u64,
            thorough_stride: 8,
            is_large: true,
            case: Box::new(move |index| {
                Ok(self.listed_case(description, &lists.largest[index as usize]))
            }),
        };
        let generated = CostClassSource {
            share: GENERATED,
            length: if self.generator().is_some() { u64::MAX } else { 0 },
            thorough_stride: 512,
            is_large: false,
            case: Box::new(move |index| self.generated_case(seed, index)),
        };
        vec![any_values, medium, largest, generated]
    }

    fn start_count(&self) -> u64 {
        self.lists().starts.len() as u64
    }

    fn start(&self, index: u64, size: u64) -> Option<CustomCase> {
        self.to_be_timed(&self.lists().starts[index as usize], size)
    }

    fn mutated(&self, case: &CustomCase, seed: u64, index: u64, size: u64) -> Option<CustomCase> {
        self.to_be_timed(&self.described().mutated(case.recipe.as_ref()?, seed, index), size)
    }

    fn resized(&self, case: &CustomCase, size: u64) -> Option<CustomCase> {
        self.to_be_timed(case.recipe.as_ref()?, size)
    }

    fn growing_like(&self, case: &CustomCase) -> Vec<CustomCase> {
        case.recipe.as_ref().map_or(Vec::new(), |recipe| self.growing_series(recipe))
    }

    fn shape_of(&self, case: &CustomCase) -> Option<Shaped<CustomCase>> {
        let description = self.described();
        let shape = description.shape_in(case.described()?, case.recipe.as_deref())?;
        let recipe = case.recipe.as_deref().cloned().or_else(|| description.ordinary_recipe(0))?;
        let [en, zh] = [Lang::En, Lang::Zh].map(|lang| lang.named("shape", shape.name));
        Some(Shaped {
            words: Message::Worded { en, zh },
            plain: description.case(description.without_shape(
                shape,
                case.described()?,
                &recipe,
            )?),
        })
    }

    fn stand_ins(&self, case: &CustomCase) -> Result<Vec<CustomCase>> {
        let Some(input) = case.described().filter(|_| !self.references().is_empty()) else {
            return Ok(Vec::new());
        };
        let hurried = case.with(Patience::Usual);
        self.prepare(from_ref(&hurried))?;
        if hurried.known().is_some() {
            return Ok(Vec::new());
        }
        let parts = self.described().parts(input).map(|part| self.described().case(part));
        Ok([hurried].into_iter().chain(parts).collect())
    }
}
