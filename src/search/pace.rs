//! Keeps a slow program from eating the budget.
//!
//! Once a program has hit a limit, its cases are cut off early, and cases like those that it did not
//! finish are not tried. Either way the case is skipped: only a run to the full limit is a finding.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::run::Runner;
use crate::support::lock::lock;
use crate::task::judge::unstable;
use crate::task::{Failure, Kind, Task, Verdict};

const SHORTEST_CUTOFF: Duration = Duration::from_millis(20);
/// Slow cases may take this long, and a third of the time since the start.
const FIRST_ALLOWANCE: Duration = Duration::from_secs(1);
/// Cut cases for each finished one, from which a class of cases is given up.
const HOPELESS_ODDS: u64 = 3;

/// What is known of how slow one program is.
pub struct Pace {
    limit: Duration,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// When the program first hit a limit.
    slow_since: Option<Instant>,
    timed_out: bool,
    spent_on_slow_cases: Duration,
    by_class: BTreeMap<u32, ClassCounts>,
    skipped: u64,
}

#[derive(Clone, Copy, Default)]
struct ClassCounts {
    cut: u64,
    finished: u64,
}

/// How the next batch is to be run.
#[derive(Clone, Copy)]
pub struct Cutoff {
    pub time: Duration,
    /// The program has hit a limit before.
    pub is_slow: bool,
    /// The lowest class of cases not worth trying.
    pub hopeless_from: Option<u32>,
    /// AddressSanitizer is left out, although the program is known to need it.
    pub is_unsanitized: bool,
}

impl Pace {
    pub fn new(limit: Duration) -> Pace {
        Pace { limit, history: Mutex::default() }
    }

    pub fn full(&self) -> Cutoff {
        Cutoff { time: self.limit, is_slow: false, hopeless_from: None, is_unsanitized: false }
    }

    pub fn cutoff(&self) -> Cutoff {
        let history = lock(&self.history);
        let Some(since) = history.slow_since else { return self.full() };
        let allowance = FIRST_ALLOWANCE + since.elapsed() / 3;
        let left = allowance.saturating_sub(history.spent_on_slow_cases);
        if !history.timed_out && left >= self.limit {
            return Cutoff { is_slow: true, ..self.full() };
        }
        let time = (left / 8).max(SHORTEST_CUTOFF).min(self.limit / 2);
        Cutoff { time, is_slow: true, hopeless_from: history.hopeless_from(), ..self.full() }
    }

    /// The verdict on a run that passed a limit. A timeout counts only at the full limit, and only
    /// when a second fresh process times out too.
    pub fn weigh_limit<T: Task>(
        &self,
        runner: &mut dyn Runner,
        (task, case): (&T, &T::Case),
        failure: Failure,
        cutoff: Cutoff,
    ) -> Result<Verdict> {
        if failure.kind != Kind::TimeLimit {
            self.hit_limit(false);
            return Ok(failure.into());
        }
        if cutoff.time < self.limit {
            self.note_skip();
            return Ok(Verdict::Skipped);
        }
        let started = Instant::now();
        let again = task.judge(case, &runner.spawn(task.input(case).as_bytes(), self.limit)?)?;
        if again.kind().is_some_and(Kind::is_limit) {
            self.hit_limit(again.kind() == Some(Kind::TimeLimit));
        } else if started.elapsed() < self.limit / 4 {
            // Near the limit either outcome is natural. Far below it, the first run must have hung.
            self.hit_limit(true);
            return Ok(unstable(&failure.into(), &again));
        }
        Ok(again)
    }

    pub fn hit_limit(&self, timed_out: bool) {
        let mut history = lock(&self.history);
        history.slow_since.get_or_insert_with(Instant::now);
        history.timed_out |= timed_out;
    }

    pub fn reset(&self) {
        *lock(&self.history) = History::default();
    }

    pub fn forget_timeout(&self) {
        let mut history = lock(&self.history);
        if history.timed_out {
            *history = History::default();
        }
    }

    /// Records a batch of a slow program: each run's class, and whether it was cut.
    pub fn record(&self, runs: &[(u32, bool)], took: Duration) {
        let mut history = lock(&self.history);
        for &(class, cut) in runs {
            let counts = history.by_class.entry(class).or_default();
            counts.cut += u64::from(cut);
            counts.finished += u64::from(!cut);
        }
        if runs.iter().any(|&(_, cut)| cut) || took > SHORTEST_CUTOFF * runs.len() as u32 {
            history.spent_on_slow_cases += took;
        }
    }

    pub fn note_skip(&self) {
        lock(&self.history).skipped += 1;
    }

    pub fn has_skipped(&self) -> bool {
        lock(&self.history).skipped > 0
    }
}

impl History {
    /// The lowest class that is mostly cut, both by itself and together with all above it.
    fn hopeless_from(&self) -> Option<u32> {
        let mostly_cut = |counts: ClassCounts| counts.cut >= HOPELESS_ODDS * counts.finished.max(1);
        let mut from_here = ClassCounts::default();
        let mut lowest = None;
        for (&class, counts) in self.by_class.iter().rev() {
            from_here.cut += counts.cut;
            from_here.finished += counts.finished;
            if mostly_cut(from_here) && counts.cut > counts.finished {
                lowest = Some(class);
            }
        }
        lowest
    }
}
