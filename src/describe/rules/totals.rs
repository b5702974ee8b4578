//! Meets conditions on counts, by changing one value at a time where that brings them nearer.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::{Itertools, chain};
use smallvec::SmallVec;

use super::fit::{Fitting, Method};
use super::instances::Instances;
use super::known::Known;
use crate::describe::formula::Formula;
use crate::describe::rule::{Rule, Slot};

const PASSES: usize = 4;
/// A value that could not be changed this often in a row is left alone for the rest of a pass.
const PATIENCE: u8 = 8;
/// In a range this narrow, every value is tried.
const FEW_VALUES: i128 = 8;
/// More instances than this on one count make each change too slow to try.
const MOST_AFFECTED: usize = 64;

/// One rule's instances, and how far each is from holding.
struct Shortfalls<'a> {
    instances: Instances<'a>,
    of_instance: Vec<i128>,
    /// By table and key.
    asking: HashMap<(usize, i128), SmallVec<[usize; 2]>>,
    /// For each table, its instances that did not hold, with their keys. The least count is last.
    wanting: Vec<Vec<(usize, i128)>>,
}

impl<'a> Shortfalls<'a> {
    fn new(mut instances: Instances<'a>, known: &Known) -> Shortfalls<'a> {
        let (mut of_instance, mut asking) = (Vec::new(), HashMap::<_, SmallVec<_>>::new());
        let mut wanting = Vec::new();
        for instance in 0..instances.count {
            let exists = instances.load(known, instance);
            let reading = &instances.reading;
            of_instance.push(if exists { reading.shortfall() } else { 0 });
            for &(table, key, limit) in &reading.queries {
                asking.entry((table, key)).or_default().push(instance);
                if of_instance[instance] > 0 {
                    wanting.push((
                        Reverse(reading.tables[table].count(key, limit)),
                        table,
                        instance,
                        key,
                    ));
                }
            }
        }
        let mut by_table = vec![Vec::new(); instances.reading.tables.len()];
        for (_, table, instance, key) in wanting.into_iter().sorted_unstable() {
            by_table[table].push((instance, key));
        }
        Shortfalls { instances, of_instance, asking, wanting: by_table }
    }

    /// A table that counts this row and is not right yet, and the key that it most lacks.
    fn wanted(&mut self, row: usize) -> Option<(usize, i128)> {
        self.instances.members.get(row).iter().find_map(|&member| {
            let table = self.instances.reading.members[member as usize].table;
            let wanting = &mut self.wanting[table];
            while wanting.pop_if(|(instance, _)| self.of_instance[*instance] == 0).is_some() {}
            Some((table, wanting.last()?.1))
        })
    }

    /// The instances that ask for what the row adds to its tables now.
    fn affected(&self, row: usize) -> impl Iterator<Item = usize> {
        let asking = self.instances.members.get(row).iter().filter_map(|&member| {
            let member = &self.instances.reading.members[member as usize];
            self.asking.get(&(member.table, member.entry?.0))
        });
        asking.flatten().copied().take(MOST_AFFECTED)
    }
}

impl<'a> Fitting<'a, '_> {
    /// Returns whether it changed a value.
    pub(super) fn fit_totals(&mut self, is_from_end: bool) -> bool {
        let mut has_changed = false;
        for _ in 0..PASSES {
            let all = self.instances(self.rules(Method::Totals)).into_iter();
            let mut all = all.map(|rule| Shortfalls::new(rule, &self.known())).collect_vec();
            if is_met(&all) || !self.pass(&mut all, is_from_end) {
                break;
            }
            has_changed = true;
            if is_met(&all) {
                break;
            }
        }
        has_changed
    }

    /// Returns whether it changed a value.
    fn pass(&mut self, all: &mut [Shortfalls<'a>], is_from_end: bool) -> bool {
        let mut local = self.instances(self.rules(Method::Sweep).filter(|rule| rule.is_local()));
        let constants = all.iter().flat_map(|rule| constants(rule.instances.reading.rule));
        let constants = constants.unique().collect_vec();
        let mut rows = (0..self.values().len()).rev().collect_vec();
        if !is_from_end {
            self.draws.shuffle(&mut rows);
        }
        let (mut misses, mut has_changed) = (HashMap::new(), false);
        for row in rows {
            let Some((table, key)) = all.iter_mut().find_map(|rule| rule.wanted(row)) else {
                continue;
            };
            let (old, range) = (self.values()[row], self.leeway.ranges[row]);
            let missed: &mut u8 = misses.entry((table, old)).or_default();
            if *missed == PATIENCE {
                continue;
            }
            // Another row's value keeps the array's pattern.
            let other = self.draws.below(self.leeway.ranges.len());
            let likely = [self.values()[other], key, self.draws.within(range)];
            let few = (range.low..=range.high).take_while(|_| range.count() <= FEW_VALUES);
            let mut tried = SmallVec::<[i128; 8]>::from_slice(&[old]);
            let is_better = chain!(likely, constants.iter().copied(), few).any(|value| {
                let is_new = range.contains(value) && !tried.contains(&value);
                tried.push(value);
                is_new && self.improves(all, &mut local, row, value)
            });
            *missed = if is_better { 0 } else { *missed + 1 };
            has_changed |= is_better;
        }
        has_changed
    }

    /// Keeps the value if the rules come nearer to holding, and nothing else is broken.
    fn improves(
        &mut self,
        all: &mut [Shortfalls],
        local: &mut [Instances],
        row: usize,
        value: i128,
    ) -> bool {
        let old = std::mem::replace(&mut self.values()[row], value);
        let known = self.known();
        let mut changes = SmallVec::<[(usize, usize, i128); 8]>::new();
        for (at, rule) in all.iter_mut().enumerate() {
            let mut affected = SmallVec::<[usize; 4]>::from_iter(rule.affected(row));
            rule.instances.recount(&known, row);
            affected.extend(rule.affected(row));
            affected.sort_unstable();
            affected.dedup();
            for instance in affected {
                let exists = rule.instances.load(&known, instance);
                changes.push((
                    at,
                    instance,
                    if exists { rule.instances.reading.shortfall() } else { 0 },
                ));
            }
        }
        let gain =
            |&(at, instance, now): &(usize, usize, i128)| all[at].of_instance[instance] - now;
        let is_better = changes.iter().map(gain).sum::<i128>() > 0
            && self.suits_row(row)
            && local.iter_mut().all(|rule| rule.admit_change(&known, row));
        if is_better {
            changes.into_iter().for_each(|(at, instance, now)| all[at].of_instance[instance] = now);
        } else {
            self.values()[row] = old;
            all.iter_mut().for_each(|rule| rule.instances.recount(&self.known(), row));
        }
        is_better
    }
}

fn is_met(all: &[Shortfalls]) -> bool {
    all.iter().flat_map(|rule| &rule.of_instance).all(|&shortfall| shortfall == 0)
}

/// The values that a rule's counts compare with, and their neighbours.
fn constants(rule: &Rule) -> Vec<i128> {
    fn collect(formula: &Formula, found: &mut Vec<i128>) {
        match formula {
            &Formula::Constant(value) => found.extend([value, value + 1, value - 1]),
            Formula::Variable(_) => {}
            Formula::Absolute(inner) => collect(inner, found),
            Formula::Binary(_, a, b) => [a, b].into_iter().for_each(|part| collect(part, found)),
        }
    }
    let mut found = Vec::new();
    for slot in &rule.slots {
        if let Slot::Aggregate(aggregate) = slot {
            collect(&aggregate.body, &mut found);
        }
    }
    found
}
