//! The indices of the cases that are still to run.

use std::ops::Range;

use rangemap::RangeSet;

/// A set of case indices.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Indices(pub RangeSet<u64>);

impl Indices {
    pub fn of(ranges: impl IntoIterator<Item = Range<u64>>) -> Indices {
        Indices(ranges.into_iter().filter(|range| !range.is_empty()).collect())
    }

    pub fn below(end: u64) -> Indices {
        Indices::of(std::iter::once(0..end))
    }

    pub fn first(&self) -> u64 {
        self.0.first().map_or(u64::MAX, |range| range.start)
    }

    pub fn count_below(&self, end: u64) -> u64 {
        self.0.iter().map(|range| range.end.min(end).saturating_sub(range.start)).sum()
    }

    /// The index that has `nth` others below it, or `u64::MAX`.
    pub fn nth(&self, mut nth: u64) -> u64 {
        for range in self.0.iter() {
            match nth.checked_sub(range.end - range.start) {
                Some(rest) => nth = rest,
                None => return range.start + nth,
            }
        }
        u64::MAX
    }

    /// Whether it was there.
    pub fn remove(&mut self, index: u64) -> bool {
        let was_there = self.0.contains(&index);
        self.0.remove(index..index + 1);
        was_there
    }

    /// Takes up to `most` of the lowest indices below `end`, all in one run.
    pub fn claim(&mut self, most: u64, end: u64) -> Option<Range<u64>> {
        let first = self.0.first().filter(|first| first.start < end)?;
        let claimed = first.start..first.end.min(end).min(first.start.saturating_add(most));
        self.0.remove(claimed.clone());
        Some(claimed)
    }
}
