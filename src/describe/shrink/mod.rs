//! Makes a failing input smaller, and keeps it legal. It knows the description and a predicate.

mod cut;
mod lower;
mod mend;
mod pairs;
pub mod parts;
mod shorten;

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::columns::Columns;
use super::input::Input;
use super::schema::Schema;

/// Passes that try every pair of places wait until the input is this small.
const SMALL: usize = 64;

/// Candidates that are illegal never reach the caller, who so cannot stop them. This much
/// work on them in a row ends the shrinking.
const MOST_IDLE_WORK: usize = 200_000_000;
const WORK_OF_A_VERDICT: usize = 20_000;

/// The best input so far, and the one gate that every candidate passes.
struct Shrinker<'a, 'b> {
    schema: &'a Schema,
    best: Input,
    columns: Columns<'a>,
    offered: HashSet<u64>,
    idle_work: usize,
    is_stopped: bool,
    try_smaller: &'b mut dyn FnMut(&Input) -> Option<bool>,
}

pub fn shrink(
    schema: &Schema,
    start: Input,
    try_smaller: &mut dyn FnMut(&Input) -> Option<bool>,
) -> Input {
    let (columns, offered) = (start.unpack(schema), HashSet::new());
    let mut it = Shrinker {
        schema,
        best: start,
        columns,
        offered,
        idle_work: 0,
        is_stopped: false,
        try_smaller,
    };
    // Each pass runs only when those before it, which cost less, have stalled.
    let passes = [
        Shrinker::shorten,
        Shrinker::lower_together,
        Shrinker::lower_each,
        Shrinker::reorder,
        Shrinker::shorten_and_change,
        Shrinker::change_pairs,
    ];
    while !it.is_stopped {
        let before = it.best.clone();
        for (index, pass) in passes.iter().enumerate() {
            if index < 3 || it.best == before && it.best.size() <= SMALL {
                pass(&mut it);
            }
        }
        it.is_stopped |= it.best == before;
    }
    it.best
}

impl<'a> Shrinker<'a, '_> {
    /// Edits a copy of the best input, mends it, and offers it. True where it is the new best.
    fn attempt(
        &mut self,
        edited: usize,
        edit: impl FnOnce(&mut Columns<'a>) -> Option<()>,
    ) -> bool {
        self.idle_work += self.best.size() + 200;
        self.is_stopped |= self.idle_work > MOST_IDLE_WORK;
        if self.is_stopped {
            return false;
        }
        let mut columns = self.columns.clone();
        let mended = edit(&mut columns).and_then(|()| columns.mend(edited, self.best.size()));
        let Some(input) = mended.and_then(|()| columns.described_input()) else { return false };
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&input);
        if input >= self.best || !self.offered.insert(hash) {
            return false;
        }
        if !self.schema.admits(&input) {
            self.idle_work += WORK_OF_A_VERDICT;
            return false;
        }
        self.idle_work = 0;
        let reply = (self.try_smaller)(&input);
        self.is_stopped = reply.is_none();
        if reply == Some(true) {
            (self.best, self.columns) = (input, columns);
        }
        reply == Some(true)
    }

    /// How many misses a pass may have at one scale. A large input cannot afford every place.
    fn patience(&self) -> usize {
        if self.is_stopped { 0 } else { (1_000_000 / (self.best.size() + 1)).clamp(8, 2000) }
    }

    /// The variables that hold data, as opposed to sizes.
    fn data(&self) -> Vec<usize> {
        self.schema.chosen().filter(|&at| !self.schema.variables[at].is_size).collect()
    }

    /// The variable and the row of each value.
    fn places(&self, variables: &[usize]) -> Vec<(usize, usize)> {
        let rows = |&at: &usize| (0..self.columns.values[at].len()).map(move |row| (at, row));
        variables.iter().flat_map(rows).collect()
    }

    /// `None` where an earlier edit took the place away.
    fn value(&self, (variable, row): (usize, usize)) -> Option<i128> {
        self.columns.values[variable].get(row).copied()
    }

    fn set(&mut self, changes: &[((usize, usize), i128)]) -> bool {
        let Some(&((edited, _), _)) = changes.first() else { return false };
        let ranges = &self.schema.ranges;
        changes.iter().all(|&((variable, _), value)| ranges[variable].contains(value))
            && self.attempt(edited, |columns| {
                changes.iter().try_for_each(|&((variable, row), value)| {
                    columns.values[variable].get_mut(row).map(|place| *place = value)
                })
            })
    }
}
