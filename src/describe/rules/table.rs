//! What one pass over an array has counted, kept so that a value can change without another pass.

use std::collections::HashMap;

use crate::describe::interval::Interval;

/// A position at which a count's filter holds: its key, and what its limit is held against.
pub(super) type Entry = (i128, i128);

/// One count in one context.
#[derive(Default)]
pub(super) struct Table {
    /// The count's own slot, and the values of all slots when the pass began.
    pub aggregate: usize,
    pub slots: Vec<Interval>,
    /// For each key, in ascending order.
    entries: HashMap<i128, Vec<i128>>,
    /// How many more there may be, once the input is whole.
    pub unsure: i128,
}

/// A position of a count that depends on one row of the target.
pub(super) struct Member {
    pub table: usize,
    pub row: usize,
    pub positions: smallvec::SmallVec<[i128; 2]>,
    /// What its table has of it now.
    pub entry: Option<Entry>,
    pub limited: i128,
}

impl Table {
    pub fn new(aggregate: usize, slots: Vec<Interval>) -> Table {
        Table { aggregate, slots, ..Table::default() }
    }

    /// [`Self::sort`] must follow.
    pub fn push(&mut self, (key, limited): Entry) {
        self.entries.entry(key).or_default().push(limited);
    }

    pub fn sort(&mut self) {
        self.entries.values_mut().for_each(|entries| entries.sort_unstable());
    }

    /// These two are quick for the last entry of a key, which is the one that a sweep changes.
    pub fn insert(&mut self, (key, limited): Entry) {
        let entries = self.entries.entry(key).or_default();
        entries.insert(entries.partition_point(|&other| other <= limited), limited);
    }

    pub fn remove(&mut self, (key, limited): Entry) {
        let entries = self.entries.entry(key).or_default();
        entries.remove(entries.partition_point(|&other| other <= limited) - 1);
    }

    pub fn count(&self, key: i128, limit: i128) -> i128 {
        let entries = self.entries.get(&key).map_or(&[][..], Vec::as_slice);
        entries.partition_point(|&other| other <= limit) as i128
    }
}
