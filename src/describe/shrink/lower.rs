//! Passes that move values towards the simplest.

use super::Shrinker;
use crate::describe::input::{rank, unrank};
use crate::describe::schema::VariableRole;

impl Shrinker<'_, '_> {
    /// Changes many values at once, in ways that keep their order or their differences.
    pub(super) fn lower_together(&mut self) {
        let data = self.data();
        let mut sets: Vec<Vec<usize>> = data.iter().map(|&at| vec![at]).collect();
        sets.splice(..0, self.namesakes());
        if data.len() > 1 {
            sets.insert(0, data);
        }
        for variables in sets {
            self.map(&variables, |_| 0);
            for from in [0, 1] {
                let values = self.distinct_values(&variables);
                let negative = values.partition_point(|&it| it < 0) as i128;
                let index = |value| values.partition_point(|&it| it < value) as i128;
                let _ = self.map(&variables, |it| index(it) + from)
                    || self.map(&variables, |it| index(it) - negative + i128::from(it >= 0) * from);
            }
            self.map(&variables, i128::abs);
            for divisor in [1 << 16, 16, 2] {
                while self.map(&variables, |it| it / divisor) {}
            }
            let values = self.distinct_values(&variables);
            let nearest = values.iter().copied().min_by_key(|&it| rank(it)).unwrap_or(0);
            let mut step = nearest;
            while step != 0 {
                if !self.map(&variables, |it| it - step) {
                    step /= 2;
                }
            }
            if self.best.size() <= super::SMALL {
                self.lower_equals(&variables);
            }
        }
    }

    fn distinct_values(&self, variables: &[usize]) -> Vec<i128> {
        let mut values: Vec<i128> =
            variables.iter().flat_map(|&at| &self.columns.values[at]).copied().collect();
        values.sort_unstable();
        values.dedup();
        values
    }

    pub(super) fn map(&mut self, variables: &[usize], to: impl Fn(i128) -> i128) -> bool {
        let ranges = &self.schema.ranges;
        self.attempt(variables[0], |columns| {
            for &at in variables {
                columns.values[at].iter_mut().for_each(|it| *it = ranges[at].nearest(to(*it)));
            }
            Some(())
        })
    }

    /// Values that are equal may have to stay so.
    fn lower_equals(&mut self, variables: &[usize]) {
        for value in self.distinct_values(variables) {
            let mut places = self.places(variables);
            places.retain(|&place| self.value(place) == Some(value));
            if places.len() > 1 {
                self.lower(&places, value);
            }
        }
    }

    /// Sets runs of values to the simplest, and then lowers each value alone.
    pub(super) fn lower_each(&mut self) {
        for variable in self.data() {
            let simplest = self.schema.ranges[variable].simplest();
            let mut length = self.columns.values[variable].len() / 2;
            while length > 1 {
                let (mut from, mut patience) = (0, self.patience());
                while patience > 0 && from < self.columns.values[variable].len() {
                    let values = &self.columns.values[variable];
                    let run = from..values.len().min(from + length);
                    from = run.end;
                    if values[run.clone()].iter().any(|&it| it != simplest) {
                        let changes: Vec<_> = run.map(|row| ((variable, row), simplest)).collect();
                        patience -= usize::from(!self.set(&changes));
                    }
                }
                length /= 2;
            }
        }
        let mut patience = self.patience();
        for place in self.places(&self.schema.chosen().collect::<Vec<_>>()) {
            // A later form may be a shorter one.
            if let VariableRole::Form(tags) = &self.schema.variables[place.0].role
                && self.best.size() <= super::SMALL
            {
                _ = (1..tags.len() as i128).any(|form| self.set(&[(place, form)]));
            }
            let simplest = self.schema.ranges[place.0].simplest();
            if let Some(value) = self.value(place).filter(|&it| it != simplest && patience > 0) {
                self.lower(&[place], value);
                patience -= 1;
            }
        }
    }

    /// Finds the simplest value that these places can share, where they now hold `value`.
    pub(super) fn lower(&mut self, places: &[(usize, usize)], mut value: i128) {
        let range = self.schema.ranges[places[0].0];
        let mut set =
            |to: i128| self.set(&places.iter().map(|&place| (place, to)).collect::<Vec<_>>());
        let first_few =
            (rank(range.simplest())..rank(value)).map(unrank).filter(|&it| range.contains(it));
        if first_few.take(5).any(&mut set) {
            return;
        }
        if value < 0 && set(-value) {
            value = -value;
        }
        // Steps of every power of two, largest first, keep a parity as well as find a threshold.
        let (sign, distance) = (value.signum(), (value - range.simplest()).abs());
        for power in (0..=distance.max(1).ilog2()).rev() {
            if (value.abs() >> power) > 0 && set(value - (sign << power)) {
                value -= sign << power;
            }
        }
        let _ = [
            value / 10,
            value / 3,
            value - 3 * sign,
            value - 5 * sign,
            value - 10 * sign,
            1 - value,
        ]
        .into_iter()
        .any(|to| rank(to) < rank(value) && set(to));
    }
}
