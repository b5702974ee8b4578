//! Keeps a whole search, with its rechecks, confirming and shrinking, within twice its time.

use std::time::{Duration, Instant};

/// Shrinking one failure gets this long, however late it is. Most need less.
const LEAST_TO_SHRINK: Duration = Duration::from_millis(250);

/// The wall clock of one run of a search.
#[derive(Clone, Copy)]
pub struct TimeBudget {
    started: Instant,
    /// What the goal left for running cases when this run began.
    pub time: Duration,
}

impl TimeBudget {
    pub fn new(time: Duration) -> TimeBudget {
        TimeBudget { started: Instant::now(), time }
    }

    /// Cases must stop by then, to leave time for the findings. Timing a slow program needs more.
    pub fn left_to_search(&self, is_slow: bool) -> Duration {
        let slack = if is_slow { Duration::ZERO } else { self.time / 2 };
        self.time.saturating_add(slack).saturating_sub(self.started.elapsed())
    }

    /// The same, with the clock put back as far as leaves that long to search.
    pub fn with_at_least(self, time: Duration) -> TimeBudget {
        let late = self.started.elapsed().saturating_sub(self.time.saturating_sub(time));
        TimeBudget { started: self.started + late, ..self }
    }

    pub fn left(&self) -> Duration {
        self.time.saturating_mul(2).saturating_sub(self.started.elapsed())
    }

    /// For one of so many failures.
    pub fn for_shrinking(&self, failures: usize) -> Duration {
        (self.left() / failures.max(1) as u32).max(LEAST_TO_SHRINK)
    }

    /// What one thread may have spent by now on running cases again in fresh processes.
    pub fn for_rechecks(&self) -> Duration {
        self.time / 4 + self.started.elapsed() / 8
    }

    /// The same for AddressSanitizer, on a program that is known to have a memory error.
    pub fn for_sanitizer(&self) -> Duration {
        self.time / 16 + self.started.elapsed() / 8
    }
}
