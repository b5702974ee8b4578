//! Passes for a small input that no change of one value improves.

use super::Shrinker;
use super::cut::positions;
use crate::describe::input::rank;

/// How many pairs of places a pass looks at.
const MOST_PAIRS: usize = 300;

impl Shrinker<'_, '_> {
    /// Swaps rows, and then the names of two vertices or positions.
    pub(super) fn reorder(&mut self) {
        let schema = self.schema;
        for dimension in 1..schema.dimensions.len() {
            for (a, b) in pairs(self.columns.rows(dimension)) {
                self.attempt(0, |columns| {
                    columns.rearrange(dimension, |_, old, new| {
                        let is_here = old.contains(&a) && old.contains(&b);
                        new.extend(old.map(|row| if is_here { swapped(row, a, b) } else { row }));
                    });
                    Some(())
                });
            }
        }
        let columns =
            self.namesakes().into_iter().chain(self.data().into_iter().map(|at| vec![at]));
        for variables in schema.sizes().map(|size| positions(schema, size)).chain(columns) {
            let mut values: Vec<_> =
                self.places(&variables).into_iter().filter_map(|it| self.value(it)).collect();
            values.sort_unstable();
            values.dedup();
            for (a, b) in pairs(values.len()) {
                let change =
                    |place| Some((place, swapped(self.value(place)?, values[a], values[b])));
                let changes: Vec<_> =
                    self.places(&variables).into_iter().filter_map(change).collect();
                self.set(&changes);
            }
        }
    }

    /// Lowers one value while another moves with it, or against it.
    pub(super) fn change_pairs(&mut self) {
        let places = self.places(&self.schema.chosen().collect::<Vec<_>>());
        for (a, b) in pairs(places.len()) {
            let (a, b) = (places[a], places[b]);
            self.change_pair(a, b);
            if a.0 != b.0 {
                self.change_pair(b, a);
            }
        }
    }

    fn change_pair(&mut self, a: (usize, usize), b: (usize, usize)) -> Option<()> {
        let (own, other) = (self.schema.ranges[a.0], self.schema.ranges[b.0]);
        let (x, y) = (self.value(a)?, self.value(b)?);
        if x == own.simplest() || rank(y) < rank(x) && self.set(&[(a, y), (b, x)]) {
            return None;
        }
        let sign = x.signum();
        for direction in [1, -1] {
            let (x, y) = (self.value(a)?, self.value(b)?);
            let room = if sign * direction > 0 { other.high - y } else { y - other.low };
            let most = (x - own.simplest()).abs().min(room);
            let mut shift = |by: i128| {
                let (Some(x), Some(y)) = (self.value(a), self.value(b)) else { return false };
                self.set(&[(a, x - sign * by), (b, y + sign * direction * by)])
            };
            // If the least step fails, the greater ones are not worth their runs.
            if most > 0 && !shift(most) && (shift(1) || most > 2 && shift(2)) {
                for power in (0..=most.ilog2()).rev() {
                    shift(1 << power);
                }
            }
        }
        let (x, y) = (self.value(a)?, self.value(b)?);
        let sign = x.signum();
        let scaled =
            [(x / 2, y * 2), (x / 2, y * 2 + 1), (own.simplest(), x.saturating_mul(y)), (-x, -y)];
        let ends =
            [own.simplest(), x - sign].into_iter().flat_map(|x| [(x, other.high), (x, other.low)]);
        let mut jumps = scaled.into_iter().chain(ends).filter(|jump| rank(jump.0) < rank(x));
        jumps.any(|(x, y)| self.set(&[(a, x), (b, y)])).then_some(())?;
        // A jump leaves slack, which is best spent here before other passes scatter it.
        self.lower(&[a], self.value(a)?);
        Some(())
    }
}

/// Neighbours first.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..count).flat_map(move |gap| (gap..count).map(move |b| (b - gap, b))).take(MOST_PAIRS)
}

fn swapped<T: PartialEq>(value: T, a: T, b: T) -> T {
    if value == a {
        b
    } else if value == b {
        a
    } else {
        value
    }
}
