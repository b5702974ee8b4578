//! The inputs that a search has judged, as far as there is room to keep them.

use derive_where::derive_where;

use crate::task::{Failure, Kind, Task, Verdict};

/// Each input counts its values, and this many more for what is kept beside them.
const OVERHEAD: u64 = 24;
const ROOM_FOR_PASSES: u64 = 100_000;
const ROOM_FOR_FAILURES: u64 = 200_000;
/// A larger input says little about a condition, and takes long to measure.
pub const MOST_ITEMS: u64 = 2000;
/// Some large ones are kept all the same: an overflow may show nowhere else, and a guess that
/// holds on small inputs may not hold on them.
const ROOM_FOR_LARGE: u64 = 2_000_000;

/// One input, and how it failed if it did.
#[derive_where(Clone)]
pub struct Observation<T: Task> {
    pub case: T::Case,
    pub failure: Option<Box<SeenFailure>>,
}

/// What is kept of a failure.
#[derive(Clone)]
pub struct SeenFailure {
    pub kind: Kind,
    pub line: Option<u32>,
    /// `None` where one test of the input fails alone, and the output is that test's.
    pub printed: Option<String>,
    pub has_culprit: bool,
}

/// What one subject has passed and failed.
#[derive_where(Default)]
pub struct Seen<T: Task> {
    pub observations: Vec<Observation<T>>,
    /// A failing input was not kept, so nothing can be said of all of them.
    pub has_lost_failures: bool,
    passes: u64,
    failures: u64,
    large_passes: u64,
    large_failures: u64,
}

impl<T: Task> Observation<T> {
    /// Nothing for an input that was not compared. A failing test of an input comes after it.
    pub fn of(task: &T, case: &T::Case, verdict: &Verdict) -> Vec<Self> {
        let observed = |case: &T::Case, failure: &Failure, has_culprit: bool| {
            let printed = failure.printed.clone().filter(|_| !has_culprit);
            let failure =
                SeenFailure { kind: failure.kind, line: failure.line, printed, has_culprit };
            Observation { case: case.clone(), failure: Some(failure.into()) }
        };
        match verdict.serious_failure() {
            Some(failure) => {
                let alone = failure.culprit.and_then(|at| task.tests(case).nth(at));
                let whole = observed(case, failure, alone.is_some());
                [whole]
                    .into_iter()
                    .chain(alone.map(|test| observed(&test, failure, false)))
                    .collect()
            }
            None if verdict.is_skipped() => Vec::new(),
            None => vec![Observation { case: case.clone(), failure: None }],
        }
    }
}

impl<T: Task> Seen<T> {
    pub fn add(&mut self, task: &T, case: &T::Case, verdict: &Verdict) {
        let has_failed = verdict.serious_failure().is_some();
        let items = task.measure(case).items;
        let (used, room) = match has_failed {
            _ if verdict.is_skipped() => return,
            true if items > MOST_ITEMS => (&mut self.large_failures, ROOM_FOR_LARGE),
            false if items > MOST_ITEMS => (&mut self.large_passes, ROOM_FOR_LARGE),
            true => (&mut self.failures, ROOM_FOR_FAILURES),
            false => (&mut self.passes, ROOM_FOR_PASSES),
        };
        let printed = verdict.failure().and_then(|failure| failure.printed.as_ref());
        let size = items + OVERHEAD + printed.map_or(0, |text| text.len() as u64 / 8);
        let is_kept = *used + size <= room;
        *used += if is_kept { size } else { 0 };
        match is_kept {
            true => self.observations.extend(Observation::of(task, case, verdict)),
            false => self.has_lost_failures |= has_failed,
        }
    }
}
