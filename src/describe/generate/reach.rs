//! How large an input can be made, where a condition is too hard to meet at full size.

use std::sync::atomic::Ordering::Relaxed;

use super::catalogue::SHAPES;
use super::recipe::{Recipe, SizeChoice};
use super::sizes::favour;
use super::tries::{Generator, Shortfall, first_of};
use crate::describe::MOST_INPUT_SIZE;
use crate::describe::blame::culprit;
use crate::describe::draws::Draws;
use crate::describe::schema::Schema;
use crate::run::Hints;

impl Generator {
    /// The size of an input that was made with that much room, by the usual patterns or by chance.
    fn made(&self, schema: &Schema, room: usize) -> Option<usize> {
        let usual = (0..SHAPES).filter_map(|nth| self.ordinary(nth));
        let free = Recipe {
            sizes: Some(SizeChoice::Balanced),
            is_one_test: schema.likely_tests().is_some(),
            ..Recipe::default()
        };
        let recipes = usual.chain(std::iter::repeat_n(free, (100_000 / room.max(1)).clamp(4, 200)));
        let recipes = recipes.map(|recipe| {
            (Recipe { sizes: Some(SizeChoice::Balanced), favoured: None, ..recipe }, room)
        });
        first_of((schema, &Hints::default()), &mut Draws::new(2, 0), recipes)
            .map(|input| input.size())
    }

    /// Whether each try at a large input may take long, so that it pays to know the reach first.
    pub(super) fn has_costly_rules(&self) -> bool {
        self.schema.validator.is_some() || self.schema.rules.iter().any(|rule| !rule.is_local())
    }

    /// Known only where rules are costly, or where an input has had to be smaller than was asked.
    pub fn shortfall(&self) -> Option<&Shortfall> {
        let is_due = self.has_costly_rules() || self.has_halved.load(Relaxed);
        is_due.then(|| self.shortfall.get_or_init(|| self.probe()).as_ref()).flatten()
    }

    fn probe(&self) -> Option<Shortfall> {
        let schema = &*self.schema;
        let mut ranges = schema.ranges.clone();
        schema.sizes().for_each(|size| favour(schema, size, MOST_INPUT_SIZE as i128, &mut ranges));
        let full = schema.least_size(0, &ranges, i128::max).min(MOST_INPUT_SIZE as i128) as usize;
        let (mut size, mut room) = (self.first.size(), self.first.size());
        while room < full {
            room = (room + 4).saturating_mul(if room < 4096 { 2 } else { 8 }).min(full);
            let Some(reached) = self.made(schema, room) else {
                let described = Schema { validator: None, ..schema.clone() };
                if schema.validator.is_some() && self.made(&described, room).is_some() {
                    return Some(Shortfall { size, condition: None });
                }
                let condition = culprit(&described, |without| self.made(without, room).is_some())?;
                return Some(Shortfall { size, condition: Some(condition.text) });
            };
            size = size.max(reached);
        }
        None
    }
}
