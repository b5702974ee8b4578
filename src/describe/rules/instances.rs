//! The instances of some rules, listed by the rows of one variable that they depend on.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use super::known::Known;
use super::reading::Reading;
use crate::describe::rule::Rule;

/// Numbers that are listed under rows.
#[derive(Default)]
pub(super) struct ByRow {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl ByRow {
    /// Each pair is a row and an item.
    pub fn new(rows: usize, pairs: &[(u32, u32)]) -> ByRow {
        let mut starts = vec![0; rows + 2];
        pairs.iter().for_each(|&(row, _)| starts[row as usize + 2] += 1);
        (2..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut items = vec![0; pairs.len()];
        for &(row, item) in pairs {
            let next = &mut starts[row as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        ByRow { starts, items }
    }

    pub fn get(&self, row: usize) -> &[u32] {
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }
}

/// The instances of one rule.
pub struct Instances<'a> {
    pub(super) reading: Reading<'a>,
    positions: Vec<i128>,
    width: usize,
    pub(super) count: usize,
    /// Each instance under the last row that it depends on, and under all that it reads itself.
    pub(super) due: ByRow,
    pub(super) readers: ByRow,
    /// The members of the reading's tables.
    pub(super) members: ByRow,
    /// Some instance reads two rows.
    pub(super) links_rows: bool,
}

impl<'a> Instances<'a> {
    /// `known` must have a target.
    pub fn of(rule: &'a Rule, known: &Known) -> Instances<'a> {
        let rows = known.target.map_or(0, |target| known.columns.values[target].len());
        let mut reading = Reading::new(rule, known.columns);
        reading.keeps_tables = true;
        let (mut positions, mut count, mut links_rows) = (Vec::new(), 0, false);
        let (mut last_rows, mut readers, mut queries) = (Vec::new(), Vec::new(), Vec::new());
        let any_form = Known { admits_any_form: true, ..*known };
        let _ = reading.each(&any_form, &rule.order, &mut |reading| {
            positions.extend(reading.positions(&rule.order));
            readers.extend(reading.reads.iter().dedup().map(|&row| (row as u32, count)));
            links_rows |= !reading.reads.iter().all_equal();
            last_rows.push(reading.reads.iter().copied().max());
            queries.extend(reading.queries.iter().map(|&(table, _, limit)| (count, table, limit)));
            count += 1;
            Continue(())
        });
        // A running count depends on the rows up to its limit.
        let members =
            reading.members.iter().map(|member| (member.table, member.limited, member.row));
        let members = members.sorted_unstable().collect_vec();
        for (instance, table, limit) in queries {
            let within =
                members.partition_point(|&(own, limited, _)| (own, limited) <= (table, limit));
            let last = members[..within].last().filter(|member| member.0 == table);
            let row = &mut last_rows[instance as usize];
            *row = last.map(|member| member.2).max(*row);
        }
        let due = (0..).zip(last_rows).filter_map(|(instance, row)| Some((row? as u32, instance)));
        let members = (0..).zip(&reading.members).map(|(at, member)| (member.row as u32, at));
        Instances {
            due: ByRow::new(rows, &due.collect_vec()),
            readers: ByRow::new(rows, &readers),
            members: ByRow::new(rows, &members.collect_vec()),
            width: rule.loops(&rule.order).count(),
            count: count as usize,
            reading,
            positions,
            links_rows,
        }
    }

    /// False where the instance does not exist, with the forms as they are now chosen.
    pub(super) fn load(&mut self, known: &Known, instance: usize) -> bool {
        let positions = &self.positions[instance * self.width..][..self.width];
        self.reading.load(known, &self.reading.rule.order, positions)
    }

    pub(super) fn may_hold(&mut self, known: &Known, instance: usize) -> bool {
        !self.load(known, instance) || self.reading.may_hold()
    }

    /// Whether the instances that this row completes may hold.
    pub fn admit(&mut self, known: &Known, row: usize) -> bool {
        (0..self.due.get(row).len()).all(|at| self.may_hold(known, self.due.get(row)[at] as usize))
    }

    /// The same for all that read the row.
    pub(super) fn admit_change(&mut self, known: &Known, row: usize) -> bool {
        let count = self.readers.get(row).len();
        (0..count).all(|at| self.may_hold(known, self.readers.get(row)[at] as usize))
    }

    pub(super) fn recount(&mut self, known: &Known, row: usize) {
        for &member in self.members.get(row) {
            self.reading.recount(known, member as usize);
        }
    }
}
