//! Keeps a slow program from eating the budget.
//!
//! Once a program has hit a limit, its cases are cut off early, and cases like those that it did not
//! finish are not tried. Either way the case is skipped: only a run to the full limit is a finding.

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use crate::run::Runner;
use crate::support::clock::Clock;
use crate::support::lock::lock;
use crate::support::pacer::{GivingUp, Pacer};
use crate::task::judge::unstable;
use crate::task::{Failure, Kind, Task, Verdict};

const SHORTEST_CUTOFF: Duration = Duration::from_millis(20);
/// Cutoffs are short, so it takes several cuts to give a class up.
const GIVING_UP: GivingUp = GivingUp { cuts_a_finish: 2.0, least_cuts: 3 };

/// What is known of how slow one program is.
pub struct Pace {
    pub clock: Clock,
    limit: Duration,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    /// It starts when the program first hits a limit.
    pacer: Option<Pacer<u32>>,
    timed_out: bool,
    has_skipped: bool,
}

/// How the next batch is to be run.
#[derive(Clone, Copy)]
pub struct Cutoff {
    pub time: Duration,
    /// The program has hit a limit before.
    pub is_slow: bool,
    /// Cases like those that it did not finish are left out.
    pub skips_hopeless: bool,
    /// AddressSanitizer is left out, although the program is known to need it.
    pub is_unsanitized: bool,
}

impl Pace {
    pub fn new(clock: &Clock, limit: Duration) -> Pace {
        Pace { clock: clock.clone(), limit, history: Mutex::default() }
    }

    pub fn full(&self) -> Cutoff {
        Cutoff { time: self.limit, is_slow: false, skips_hopeless: false, is_unsanitized: false }
    }

    pub fn cutoff(&self) -> Cutoff {
        let history = lock(&self.history);
        let Some(left) = history.pacer.as_ref().map(Pacer::left_for_slow_runs) else {
            return self.full();
        };
        if !history.timed_out && left >= self.limit {
            return Cutoff { is_slow: true, ..self.full() };
        }
        let time = (left / 8).max(SHORTEST_CUTOFF).min(self.limit / 2);
        Cutoff { time, is_slow: true, skips_hopeless: true, ..self.full() }
    }

    pub fn is_hopeless(&self, class: u32) -> bool {
        lock(&self.history).pacer.as_ref().is_some_and(|pacer| pacer.is_hopeless(class))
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
        let timer = self.clock.start();
        let again = task.judge(case, &runner.spawn(task.input(case).as_bytes(), self.limit)?)?;
        if again.kind().is_some_and(Kind::is_limit) {
            self.hit_limit(again.kind() == Some(Kind::TimeLimit));
        } else if timer.elapsed() < self.limit / 4 {
            // Near the limit either outcome is natural. Far below it, the first run must have hung.
            self.hit_limit(true);
            return Ok(unstable(&failure.into(), &again));
        }
        Ok(again)
    }

    pub fn hit_limit(&self, timed_out: bool) {
        let mut history = lock(&self.history);
        history.pacer.get_or_insert_with(|| Pacer::start(&self.clock, GIVING_UP));
        history.timed_out |= timed_out;
    }

    pub fn has_timed_out(&self) -> bool {
        lock(&self.history).timed_out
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
        let Some(pacer) = &mut lock(&self.history).pacer else { return };
        let count = runs.len() as u32;
        for &(class, is_cut) in runs {
            pacer.record(class, took / count, is_cut);
        }
        if runs.iter().any(|&(_, is_cut)| is_cut) || took > SHORTEST_CUTOFF * count {
            pacer.charge(took);
        }
    }

    pub fn note_skip(&self) {
        lock(&self.history).has_skipped = true;
    }

    pub fn has_skipped(&self) -> bool {
        lock(&self.history).has_skipped
    }
}
