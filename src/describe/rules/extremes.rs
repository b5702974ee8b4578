//! Meets conditions on the least and the greatest value of an array.

use std::ops::ControlFlow::{Break, Continue};

use super::fit::{Fitting, Method};
use super::known::Known;
use super::reading::Reading;
use crate::describe::interval::Interval;
use crate::describe::rule::Total;

/// What the extremes of some rows should be.
#[derive(Default)]
struct Wanted {
    rows: Vec<usize>,
    least: Option<i128>,
    greatest: Option<i128>,
}

impl Fitting<'_, '_> {
    pub(super) fn fit_extremes(&mut self) {
        for rule in self.rules(Method::Extremes) {
            let (known, mut all) = (self.known(), Vec::<Wanted>::new());
            let _ = Reading::new(rule, self.columns).each(&known, &rule.order, &mut |reading| {
                if !reading.may_hold() {
                    let outer = reading.slots.clone();
                    all.extend(self.wanted(reading, &known));
                    reading.slots = outer;
                }
                if reading.is_spent() { Break(()) } else { Continue(()) }
            });
            all.into_iter().for_each(|wanted| self.give_extremes(wanted));
        }
    }

    /// The extremes nearest to the present ones with which the instance at hand holds.
    fn wanted(&self, reading: &mut Reading, known: &Known) -> Option<Wanted> {
        let (rule, schema) = (reading.rule, self.columns.schema);
        let own = Vec::from_iter(rule.aggregates().filter(|(_, aggregate)| {
            aggregate.total != Total::Count && rule.is_over(schema, aggregate, self.variable)
        }));
        let (mut wanted, outer_reads) = (Wanted::default(), reading.reads.len());
        let _ = reading.each(known, &own.first()?.1.order, &mut |reading| {
            wanted.rows.extend(&reading.reads[outer_reads..]);
            Continue(())
        });
        let range =
            wanted.rows.iter().map(|&row| self.leeway.ranges[row]).reduce(Interval::hull)?;
        let present = reading.slots.clone();
        own.iter().for_each(|&(slot, _)| reading.slots[slot] = range);
        for (slot, aggregate) in own {
            reading.narrow()?;
            let value = reading.slots[slot].nearest(present[slot].low);
            reading.slots[slot] = Interval::point(value);
            match aggregate.total {
                Total::Least => wanted.least = Some(value),
                _ => wanted.greatest = Some(value),
            }
        }
        Some(wanted)
    }

    fn give_extremes(&mut self, Wanted { mut rows, least, greatest }: Wanted) {
        let between = Interval::new(least.unwrap_or(i128::MIN), greatest.unwrap_or(i128::MAX));
        for &row in &rows {
            let value = self.values()[row];
            if let Some(range) = between.meet(self.leeway.ranges[row])
                && !range.contains(value)
            {
                self.values()[row] = (self.leeway.choose)(self.draws, value, range);
            }
        }
        for extreme in least.into_iter().chain(greatest) {
            let values = self.values();
            let nearest = (0..rows.len()).min_by_key(|&at| (values[rows[at]] - extreme).abs());
            if let Some(row) = nearest.map(|at| rows.swap_remove(at)) {
                values[row] = extreme;
            }
        }
    }
}
