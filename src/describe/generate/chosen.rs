//! Values that chance would not draw: the source's constants, hard numbers, and relatives of other values.

use std::ops::Range;

use super::Builder;
use super::recipe::Values;
use crate::describe::interval::Interval;
use crate::describe::schema::VariableRole;

const MOST_CHOSEN: usize = 16;
const TRIES: usize = 6;

impl Builder<'_, '_> {
    /// Puts such values in some of the rows that have just been drawn.
    pub(super) fn choose_some(&mut self, variable: usize, rows: Range<usize>, range: Interval) {
        let role = &self.schema.variables[variable].role;
        match (self.recipe.values, role) {
            (Values::Holding(value), VariableRole::Number) if range.contains(value) => {
                self.columns.values[variable][rows.start + self.draws.below(rows.len())] = value;
            }
            (Values::Chosen, VariableRole::Number) if self.draws.one_in(2) => {
                for _ in 0..self.draws.pick(&[1, 1, 2, MOST_CHOSEN]).min(rows.len()) {
                    let row = rows.start + self.draws.below(rows.len());
                    if let Some(value) = self.chosen_value(variable, rows.clone(), range) {
                        self.columns.values[variable][row] = value;
                    }
                }
            }
            (Values::Chosen, VariableRole::Character(alphabet)) => {
                for _ in 0..self.draws.pick(&[0, 1, 1, 2, 4]) {
                    self.add_piece(variable, rows.clone(), alphabet);
                }
            }
            _ => {}
        }
    }

    /// `beside` are rows of the variable that have values already.
    pub(super) fn chosen_value(
        &mut self,
        variable: usize,
        beside: Range<usize>,
        range: Interval,
    ) -> Option<i128> {
        (0..TRIES).find_map(|_| {
            let value = self.known_value(variable, beside.clone(), range);
            let other = self.known_value(variable, beside.clone(), range);
            let factor = self.draws.pick(&[2, 2, 2, 3, 10]);
            let relatives = [
                value,
                value,
                value,
                value + 1,
                value - 1,
                -value,
                value * factor,
                value / factor,
                value / factor,
                value + other,
                value - other,
                value.saturating_mul(other),
                range.high / value.max(1) * value,
            ];
            Some(self.draws.pick(&relatives)).filter(|&relative| range.contains(relative))
        })
    }

    fn known_value(&mut self, variable: usize, beside: Range<usize>, range: Interval) -> i128 {
        let other = self.draws.below(self.is_known.len());
        let pool = match self.draws.below(8) {
            0..3 => &self.hints.numbers[..],
            3 => self
                .schema
                .hard_numbers(variable, self.draws.below(crate::describe::shapes::ALL.len())),
            4 | 5 if beside.len() > 1 => &self.columns.values[variable][beside],
            _ => {
                let is_number = |at: &usize| {
                    self.is_known[*at] && self.schema.variables[*at].role != VariableRole::Sum
                };
                let earlier = (0..=other).rev().chain(other..self.is_known.len()).find(is_number);
                earlier.map_or(&[][..], |at| &self.columns.values[at])
            }
        };
        if pool.is_empty() { range.high } else { self.draws.pick(pool) }
    }

    /// Writes a text from the source into a word, or a piece of the letters before it.
    fn add_piece(&mut self, variable: usize, rows: Range<usize>, alphabet: &[u8]) {
        let is_alike = |&at: &usize| {
            self.is_known[at]
                && self.schema.variables[at].role == self.schema.variables[variable].role
        };
        let piece: Vec<i128> = if !self.hints.texts.is_empty() && self.draws.one_in(2) {
            let text = &self.hints.texts[self.draws.below(self.hints.texts.len())];
            let place =
                |letter| alphabet.iter().position(|&known| known == letter).map(|at| at as i128);
            text.bytes().map(place).collect::<Option<_>>().unwrap_or_default()
        } else {
            let earlier = (0..self.is_known.len()).find(is_alike);
            let letters = earlier
                .map_or(&self.columns.values[variable][..rows.end], |at| &self.columns.values[at]);
            let from = self.draws.below(letters.len());
            letters[self.draws.pick(&[0, from])..].iter().copied().take(rows.len()).collect()
        };
        let spare = rows.len().saturating_sub(piece.len());
        let anywhere = self.draws.below(spare + 1);
        let start = rows.start + self.draws.pick(&[0, spare, anywhere, anywhere]);
        let word = &mut self.columns.values[variable][start..rows.end];
        word.iter_mut().zip(piece).for_each(|(letter, new)| *letter = new);
    }
}
