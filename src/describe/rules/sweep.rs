//! Gives each row in turn a value that the rows before it allow, and that leaves room for the rest.

use super::fit::{Fitting, Method};
use super::instances::Instances;
use crate::describe::interval::Interval;

/// How many values are tried in one row before the sweep is given up.
const TRIES: i128 = 48;

impl<'a> Fitting<'a, '_> {
    /// Returns whether it changed a value.
    pub(super) fn sweep(&mut self) -> bool {
        let mut all = self.instances(self.rules(Method::Sweep));
        let rows = self.values().len();
        let known = self.known();
        if (0..rows).all(|row| all.iter_mut().all(|rule| rule.admit(&known, row))) {
            return false;
        }
        if all.iter().any(|rule| rule.links_rows) {
            self.leave_room(&mut all);
        }
        for rule in &mut all {
            (0..rule.reading.members.len()).rev().for_each(|member| rule.reading.withdraw(member));
        }
        (0..rows).all(|row| self.settle(&mut all, row).is_some())
    }

    /// From the last row back, narrows each range to the values that the later rows can follow.
    fn leave_room(&mut self, all: &mut [Instances<'a>]) {
        for row in (0..self.values().len()).rev() {
            for rule in all.iter_mut().filter(|rule| rule.reading.members.is_empty()) {
                for at in 0..rule.due.get(row).len() {
                    if !rule.load(&self.known(), rule.due.get(row)[at] as usize) {
                        continue;
                    }
                    let (reading, ranges) = (&mut rule.reading, &mut self.leeway.ranges);
                    let cells = reading.rule.cells(&reading.rule.order);
                    let own = cells.filter(|(_, cell)| cell.variable == self.variable);
                    let own: smallvec::SmallVec<[_; 4]> =
                        own.filter_map(|(slot, _)| Some((slot, reading.rows[slot]?))).collect();
                    own.iter().for_each(|&(slot, row)| reading.slots[slot] = ranges[row]);
                    if reading.narrow().is_some() {
                        for (slot, row) in own {
                            ranges[row] =
                                reading.slots[slot].meet(ranges[row]).unwrap_or(ranges[row]);
                        }
                    }
                }
            }
        }
    }

    /// The part of `range` that the rows before this one leave to it.
    fn allowed(&self, all: &mut [Instances], row: usize, mut range: Interval) -> Option<Interval> {
        for rule in all.iter_mut().filter(|rule| rule.reading.members.is_empty()) {
            for at in 0..rule.due.get(row).len() {
                if !rule.load(&self.known(), rule.due.get(row)[at] as usize) {
                    continue;
                }
                let reading = &mut rule.reading;
                let own = reading.rule.cells(&reading.rule.order).filter(|&(slot, cell)| {
                    cell.variable == self.variable && reading.rows[slot] == Some(row)
                });
                let own: smallvec::SmallVec<[_; 4]> = own.map(|(slot, _)| slot).collect();
                // A form decides which cells exist, so its instances may change with it.
                if own.len() == reading.reads.iter().filter(|&&read| read == row).count() {
                    own.iter().for_each(|&slot| reading.slots[slot] = range);
                    reading.narrow()?;
                    range = own
                        .iter()
                        .try_fold(range, |range, &slot| range.meet(reading.slots[slot]))?;
                }
            }
        }
        Some(range)
    }

    /// Puts the value in the row, and says whether it may stay.
    fn accepts(&mut self, all: &mut [Instances], row: usize, value: i128) -> bool {
        self.values()[row] = value;
        let known = self.known();
        all.iter_mut().for_each(|rule| rule.recount(&known, row));
        self.suits_row(row) && all.iter_mut().all(|rule| rule.admit(&known, row))
    }

    fn settle(&mut self, all: &mut [Instances], row: usize) -> Option<()> {
        let wanted = self.values()[row];
        if self.accepts(all, row, wanted) || self.leeway.prefers_swaps && self.swap(all, row) {
            return Some(());
        }
        let range = self.allowed(all, row, self.leeway.ranges[row])?;
        let chosen = (self.leeway.choose)(self.draws, wanted, range);
        let is_settled = self.accepts(all, row, chosen)
            || (0..TRIES).any(|turn| {
                let from = match turn {
                    _ if range.count() <= TRIES / 2 => {
                        range.low + (chosen - range.low + 1 + turn) % range.count()
                    }
                    0..8 => chosen + (turn / 2 + 1) * (1 - turn % 2 * 2),
                    _ => self.draws.within(range),
                };
                // Narrowing half the range finds the nearest value of a sparse set.
                let half =
                    if turn % 2 == 0 { Interval::at_least(from) } else { Interval::at_most(from) };
                let near = range.meet(half).and_then(|half| self.allowed(all, row, half));
                near.is_some_and(|near| self.accepts(all, row, near.nearest(from)))
            });
        is_settled.then_some(())
    }

    /// Changes places with another row of the same array. An earlier one must stay right.
    fn swap(&mut self, all: &mut [Instances], row: usize) -> bool {
        let variable = &self.columns.schema.variables[self.variable];
        let group_row = self.columns.outer_row(variable.dimension, row, variable.group);
        let rows = self.columns.within(variable.group, group_row, variable.dimension);
        (0..TRIES).any(|turn| {
            let first = if turn < TRIES / 2 { row } else { rows.start };
            let other = first + self.draws.below(rows.end - first);
            self.values().swap(row, other);
            let value = self.values()[row];
            let is_better = self.accepts(all, row, value)
                && (other > row
                    || self.suits_row(other)
                        && all.iter_mut().all(|rule| rule.admit_change(&self.known(), other)));
            if !is_better {
                self.values().swap(row, other);
            }
            is_better
        })
    }
}
