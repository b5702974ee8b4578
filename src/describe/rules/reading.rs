//! Works out a rule's slots, one instance at a time. A value that is not yet known is a range.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::known::{Found, Known};
use super::table::{Entry, Member, Table};
use crate::describe::MOST_INPUT_SIZE;
use crate::describe::columns::Columns;
use crate::describe::formula::Formula;
use crate::describe::interval::{HUGE, Interval};
use crate::describe::rule::{Aggregate, Cell, Rule, Slot, Total};

/// A rule may take this many steps, and so many more for each value. All pairs of 500 fit.
const FREE_STEPS: usize = 260_000;
/// An input that was given is checked only once.
const STEPS_FOR_GIVEN_INPUT: usize = 10_000_000;
const STEPS_A_VALUE: usize = 32;
/// In an input this small, counting again costs less than keeping tables.
const FEW_VALUES: usize = 24;
const TRUE: Interval = Interval { low: 1, high: 1 };

/// The variable and the row of some values.
pub type Places = SmallVec<[(usize, usize); 4]>;
type Context = SmallVec<[i128; 2]>;
type Visit<'v, 'a> = dyn FnMut(&mut Reading<'a>) -> ControlFlow<()> + 'v;

/// One rule, held against one input.
pub struct Reading<'a> {
    pub(super) rule: &'a Rule,
    pub(super) slots: Vec<Interval>,
    /// For each slot that is a cell, its row if it has one yet.
    pub(super) rows: Vec<Option<usize>>,
    /// The rows of the target that the instance at hand depends on, outside its tables.
    pub(super) reads: Vec<usize>,
    /// The table, the key and the limit of each count in the instance at hand.
    pub(super) queries: Vec<(usize, i128, i128)>,
    pub(super) tables: Vec<Table>,
    pub(super) members: Vec<Member>,
    pub(super) keeps_tables: bool,
    table_of: HashMap<(usize, Context), usize>,
    extremes: HashMap<(usize, Context), Option<Interval>>,
    /// Some position was passed over, as it is not known whether its cells exist.
    is_unsure: bool,
    pub steps: usize,
    most_steps: usize,
}

impl<'a> Reading<'a> {
    pub fn new(rule: &'a Rule, columns: &Columns) -> Reading<'a> {
        let size = columns.size();
        Reading {
            rule,
            slots: vec![Interval::ANY; rule.slots.len()],
            rows: vec![None; rule.slots.len()],
            reads: Vec::new(),
            queries: Vec::new(),
            tables: Vec::new(),
            members: Vec::new(),
            keeps_tables: size > FEW_VALUES,
            table_of: HashMap::new(),
            extremes: HashMap::new(),
            is_unsure: false,
            steps: 0,
            most_steps: FREE_STEPS + STEPS_A_VALUE * size,
        }
    }

    pub fn for_given_input(self) -> Reading<'a> {
        Reading { most_steps: self.most_steps + STEPS_FOR_GIVEN_INPUT, ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.steps > self.most_steps
    }

    /// Whether the steps suffice for all the instances, as far as their own positions show.
    pub(super) fn is_affordable(&mut self, known: &Known) -> bool {
        let order = &self.rule.order;
        let innermost = order
            .iter()
            .rposition(|&at| matches!(self.rule.slots[at], Slot::Position(_) | Slot::Counter(_)));
        let Some((&last, outer)) = innermost.and_then(|at| order[..=at].split_last()) else {
            return true;
        };
        let end = self.each(known, outer, &mut |reading| {
            let rows = reading.span(known, last).map_or(0, |span| span.count().clamp(0, 1 << 40));
            reading.steps += rows as usize;
            if reading.is_spent() { Break(()) } else { Continue(()) }
        });
        end.is_continue()
    }

    /// The cells of the first instance that cannot hold. It has none if the steps ran out.
    pub fn first_breach(&mut self, known: &Known) -> Option<Places> {
        let (rule, mut places) = (self.rule, Places::new());
        let end = self.each(known, &rule.order, &mut |reading| {
            if reading.may_hold() {
                return Continue(());
            }
            let place = |(at, cell): (usize, &Cell)| Some((cell.variable, reading.rows[at]?));
            places.extend(rule.cells(&rule.order).filter_map(place));
            Break(())
        });
        (end.is_break() || self.is_spent()).then_some(places)
    }

    /// Whether the instance at hand holds, or can once its unknown values are chosen.
    pub(super) fn may_hold(&self) -> bool {
        match self.is_exact(&self.rule.order) {
            true => self.rule.test.value(&|at| self.slots[at].low) == Some(1),
            false => self.rule.test.narrow(TRUE, &mut self.slots.clone(), &mut |_| true).is_some(),
        }
    }

    /// How far the instance at hand is from holding.
    pub(super) fn shortfall(&self) -> i128 {
        match self.is_exact(&self.rule.order) {
            true => self.rule.test.shortfall(&|at| self.slots[at].low),
            false => (!self.may_hold()).into(),
        }
    }

    /// Drops from the slots the values with which the instance cannot hold.
    pub(super) fn narrow(&mut self) -> Option<()> {
        self.rule.test.narrow(TRUE, &mut self.slots, &mut |_| true)
    }

    fn is_exact(&self, order: &[usize]) -> bool {
        order.iter().all(|&at| self.slots[at].single().is_some())
    }

    /// Calls `visit` at each instance. `Break` means that it did not finish.
    pub(super) fn each(
        &mut self,
        known: &Known,
        order: &[usize],
        visit: &mut Visit<'_, 'a>,
    ) -> ControlFlow<()> {
        let Some((&slot, rest)) = order.split_first() else { return visit(self) };
        let (reads, queries) = (self.reads.len(), self.queries.len());
        if matches!(self.rule.slots[slot], Slot::Cell(_) | Slot::Aggregate(_)) {
            if self.work_out(known, slot) {
                self.each(known, rest, visit)?;
            }
        } else if let Some(range) = self.span(known, slot) {
            for position in range.low..=range.high {
                self.steps += 1;
                if self.is_spent() {
                    return Break(());
                }
                self.slots[slot] = Interval::point(position);
                self.each(known, rest, visit)?;
            }
        }
        self.reads.truncate(reads);
        self.queries.truncate(queries);
        Continue(())
    }

    /// The values of the positions in `order`, which [`Self::load`] takes.
    pub(super) fn positions(&self, order: &'a [usize]) -> impl Iterator<Item = i128> {
        self.rule.loops(order).map(|at| self.slots[at].low)
    }

    /// Makes an instance the one at hand. False where one of its cells does not exist.
    pub(super) fn load(&mut self, known: &Known, order: &[usize], positions: &[i128]) -> bool {
        let mut positions = positions.iter();
        self.reads.clear();
        self.queries.clear();
        order.iter().all(|&slot| match self.rule.slots[slot] {
            Slot::Cell(_) | Slot::Aggregate(_) => self.work_out(known, slot),
            _ => {
                self.slots[slot] = Interval::point(*positions.next().expect("one for each loop"));
                true
            }
        })
    }

    fn span(&mut self, known: &Known, slot: usize) -> Option<Interval> {
        match &self.rule.slots[slot] {
            Slot::Counter(ends) => {
                let [low, high] = ends.each_ref().map(|end| end.range(&self.slots).single());
                self.is_unsure |= low.and(high).is_none();
                Some(Interval { low: low?, high: high? })
            }
            Slot::Position(path) => {
                let (last, outer) = path.split_last()?;
                let row = match known.follow(outer, &self.slots, &mut Vec::new()) {
                    Found::Row(row) if known.is_built(last.dimension) => row,
                    found => {
                        self.is_unsure |= found != Found::Missing;
                        return None;
                    }
                };
                let rows = known.columns.under(last.dimension, row).len() as i128;
                self.slots[slot] = Interval::new(-1 << 80, 1 << 80);
                let offsets = Interval { low: 0, high: rows - 1 };
                last.offset.narrow(offsets, &mut self.slots, &mut |at| at == slot)?;
                Some(self.slots[slot])
            }
            _ => None,
        }
    }

    /// False where the cell does not exist, or the aggregate has no value.
    fn work_out(&mut self, known: &Known, slot: usize) -> bool {
        let value = match &self.rule.slots[slot] {
            Slot::Cell(cell) => {
                let found = known.find(cell, &self.slots, &mut self.reads);
                let any = known.columns.schema.ranges[cell.variable];
                self.is_unsure |= found == Found::Unsure;
                self.rows[slot] = if let Found::Row(row) = found { Some(row) } else { None };
                match found {
                    Found::Row(row) => {
                        Some(known.value(cell.variable, row).map_or(any, Interval::point))
                    }
                    Found::Unbuilt => Some(any),
                    Found::Missing | Found::Unsure => None,
                }
            }
            Slot::Aggregate(aggregate) => self.total(known, slot, aggregate),
            _ => None,
        };
        value.map(|value| self.slots[slot] = value).is_some()
    }

    fn total(&mut self, known: &Known, slot: usize, aggregate: &'a Aggregate) -> Option<Interval> {
        let context = aggregate.tally.context.iter().map(|&at| self.slots[at].single());
        let context = self.keeps_tables.then(|| context.collect::<Option<Context>>()).flatten();
        let Some(context) = context.map(|context| (slot, context)) else {
            return self.total_afresh(known, aggregate);
        };
        if aggregate.total != Total::Count {
            if !self.extremes.contains_key(&context) {
                let extreme = self.total_afresh(known, aggregate);
                self.extremes.insert(context.clone(), extreme);
            }
            return self.extremes[&context];
        }
        let table = self.table_of.get(&context).copied().unwrap_or_else(|| {
            let table = self.tabulate(known, slot, aggregate);
            *self.table_of.entry(context).or_insert(table)
        });
        let limit =
            aggregate.tally.limit.as_ref().map_or(&Formula::Constant(HUGE), |pair| &pair[1]);
        let [key, limit] = [&aggregate.tally.key[1], limit].map(|outer| self.range_of(outer));
        let Some((key, limit)) = key.zip(limit) else { return Some(Interval::point(0)) };
        let Some((key, limit)) = key.single().zip(limit.single()) else {
            return Some(Interval::new(0, MOST_INPUT_SIZE as i128));
        };
        self.queries.push((table, key, limit));
        let count = self.tables[table].count(key, limit);
        Some(Interval::new(count, count + self.tables[table].unsure))
    }

    /// `None` where it has no value, as after a division by zero.
    fn range_of(&self, formula: &Formula) -> Option<Interval> {
        let is_exact = std::cell::Cell::new(true);
        let value = formula.value(&|at| {
            is_exact.set(is_exact.get() && self.slots[at].single().is_some());
            self.slots[at].low
        });
        if is_exact.get() { value.map(Interval::point) } else { Some(formula.range(&self.slots)) }
    }

    fn total_afresh(&mut self, known: &Known, aggregate: &Aggregate) -> Option<Interval> {
        let was_unsure = std::mem::take(&mut self.is_unsure);
        let mut total = (aggregate.total == Total::Count).then_some(Interval::point(0));
        let _ = self.each(known, &aggregate.order, &mut |reading| {
            let both = |(a, b): (Interval, Interval)| match aggregate.total {
                Total::Count => a.plus(b),
                Total::Least => Interval::new(a.low.min(b.low), a.high.min(b.high)),
                Total::Greatest => Interval::new(a.low.max(b.low), a.high.max(b.high)),
            };
            let value = reading.range_of(&aggregate.body);
            total = total.zip(value).map(both).or(total).or(value);
            Continue(())
        });
        match std::mem::replace(&mut self.is_unsure, was_unsure) {
            true if aggregate.total == Total::Count => {
                total.map(|sure| Interval::at_least(sure.low))
            }
            true => Some(Interval::ANY),
            false => total,
        }
    }

    fn tabulate(&mut self, known: &Known, slot: usize, aggregate: &'a Aggregate) -> usize {
        let (mut table, mut members) = (Table::new(slot, self.slots.clone()), Vec::new());
        let (was_unsure, outer_reads) = (std::mem::take(&mut self.is_unsure), self.reads.len());
        let any_form = Known { admits_any_form: true, ..*known };
        let _ = self.each(&any_form, &aggregate.order, &mut |reading| {
            let entry = reading.entry(aggregate);
            match (&reading.reads[outer_reads..], entry) {
                (_, None) => table.unsure += 1,
                (&[row, ref others @ ..], Some(entry))
                    if others.iter().all(|&other| other == row) =>
                {
                    let positions = reading.positions(&aggregate.order).collect();
                    let limit = aggregate.tally.limit.as_ref();
                    let limited = limit.map_or(0, |[inner, _]| inner.range(&reading.slots).low);
                    members.push(Member { table: 0, row, positions, entry, limited });
                    entry.into_iter().for_each(|entry| table.push(entry));
                }
                (_, Some(entry)) => entry.into_iter().for_each(|entry| table.push(entry)),
            }
            Continue(())
        });
        if std::mem::replace(&mut self.is_unsure, was_unsure) {
            table.unsure += MOST_INPUT_SIZE as i128;
        }
        table.sort();
        let (at, first) = (self.tables.len(), self.members.len());
        self.tables.push(table);
        self.members.extend(members.into_iter().map(|member| Member { table: at, ..member }));
        // They were counted as if the target chose every form.
        let chooses_forms = known.columns.schema.dimensions.iter().any(|dimension| {
            dimension.form.is_some_and(|(choice, _)| Some(choice) == known.target)
        });
        if chooses_forms {
            let outer = (self.slots.clone(), self.reads.clone(), self.queries.clone());
            let chosen = Known { admits_any_form: false, ..*known };
            (first..self.members.len()).rev().for_each(|member| self.withdraw(member));
            (first..self.members.len()).for_each(|member| self.recount(&chosen, member));
            (self.slots, self.reads, self.queries) = outer;
        }
        at
    }

    /// What a table gets of the position at hand. The outer `None` means that this is not yet known.
    fn entry(&self, Aggregate { tally, .. }: &Aggregate) -> Option<Option<Entry>> {
        let limited = tally.limit.as_ref().map_or(&Formula::Constant(0), |pair| &pair[0]);
        let parts = [&tally.filter, &tally.key[0], limited].map(|part| self.range_of(part));
        match parts {
            [Some(filter), Some(key), Some(limited)] if filter.high == 1 => {
                filter.single()?;
                Some(Some((key.single()?, limited.single()?)))
            }
            _ => Some(None),
        }
    }

    pub(super) fn withdraw(&mut self, member: usize) {
        let Member { table, entry, .. } = &mut self.members[member];
        entry.take().into_iter().for_each(|entry| self.tables[*table].remove(entry));
    }

    /// Brings a table up to date with the member's row. No instance is at hand after it.
    pub(super) fn recount(&mut self, known: &Known, member: usize) {
        let (table, positions) =
            (self.members[member].table, self.members[member].positions.clone());
        let Slot::Aggregate(aggregate) = &self.rule.slots[self.tables[table].aggregate] else {
            return;
        };
        self.slots.clone_from(&self.tables[table].slots);
        let exists = self.load(known, &aggregate.order, &positions);
        let entry = exists.then(|| self.entry(aggregate)).flatten().flatten();
        if entry != self.members[member].entry {
            self.withdraw(member);
            self.members[member].entry = entry;
            entry.into_iter().for_each(|entry| self.tables[table].insert(entry));
        }
    }
}
