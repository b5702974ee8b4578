//! The case indices that are still to run.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Sorted ranges that are not empty and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub struct Todo(Vec<Range<u64>>);

impl Todo {
    pub fn of(ranges: impl IntoIterator<Item = Range<u64>>) -> Todo {
        let mut todo = Todo::default();
        ranges.into_iter().for_each(|range| todo.add(range));
        todo
    }

    pub fn below(end: u64) -> Todo {
        Todo::of(std::iter::once(0..end))
    }

    pub fn first(&self) -> Option<u64> {
        self.0.first().map(|range| range.start)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }

    /// Visits every index, so only for a short list.
    pub fn keeping(&self, keep: impl Fn(u64) -> bool) -> Todo {
        let kept = self.0.iter().flat_map(Range::clone).filter(|&index| keep(index));
        Todo::of(kept.map(|index| index..index + 1))
    }

    pub fn add(&mut self, mut range: Range<u64>) {
        if range.is_empty() {
            return;
        }
        let from = self.0.partition_point(|other| other.end < range.start);
        let to = self.0.partition_point(|other| other.start <= range.end);
        for touching in self.0.drain(from..to) {
            range = range.start.min(touching.start)..range.end.max(touching.end);
        }
        self.0.insert(from, range);
    }

    pub fn remove(&mut self, index: u64) -> bool {
        let at = self.0.partition_point(|range| range.end <= index);
        let Some(range) = self.0.get(at).filter(|range| range.contains(&index)).cloned() else {
            return false;
        };
        let rest = [range.start..index, index + 1..range.end];
        self.0.splice(at..=at, rest.into_iter().filter(|part| !part.is_empty()));
        true
    }

    /// Takes up to `most` of the lowest indices, all in one run.
    pub fn claim(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first_mut()?;
        let claimed = first.start..first.end.min(first.start.saturating_add(most));
        first.start = claimed.end;
        if first.is_empty() {
            self.0.remove(0);
        }
        Some(claimed)
    }

    /// Takes the `most` lowest indices.
    pub fn take(&mut self, mut most: u64) -> Todo {
        let mut taken = Todo::default();
        while let Some(range) = self.claim(most).filter(|range| !range.is_empty()) {
            most -= range.end - range.start;
            taken.add(range);
        }
        taken
    }

    /// How many of the indices are below `end`.
    pub fn count_below(&self, end: u64) -> u64 {
        self.0.iter().map(|range| range.end.min(end).saturating_sub(range.start)).sum()
    }

    pub fn extend(&mut self, other: Todo) {
        other.0.into_iter().for_each(|range| self.add(range));
    }
}

impl From<Vec<(u64, u64)>> for Todo {
    fn from(pairs: Vec<(u64, u64)>) -> Todo {
        Todo::of(pairs.into_iter().map(|(start, end)| start..end))
    }
}

impl From<Todo> for Vec<(u64, u64)> {
    fn from(todo: Todo) -> Self {
        todo.0.into_iter().map(|range| (range.start, range.end)).collect()
    }
}
