//! Decides from outside when a running case has passed its time, its memory or its scratch space.

use std::time::{Duration, Instant};

use super::raw::Allowance;
use super::workspace::Workspace;
use crate::run::outcome::End;
use crate::run::sys::{ProcessGroup, Usage};

/// How often a running case is looked at.
pub const INTERVAL: Duration = Duration::from_millis(10);
/// A program may sleep or block for this many times its CPU limit.
const IDLE_FACTOR: u32 = 2;
/// Where the OS does not tell sleeping from waiting for a core, only this part of the time counts.
const BLIND_DIVISOR: u32 = 4;
/// A program with more processes than this is a fork bomb, and counts as out of memory.
const MOST_PROCESSES: usize = 256;

/// Holds one case to its allowance.
pub struct Watchdog {
    allowance: Allowance,
    /// CPU time that the group had used before this case.
    earlier_cpu: Option<Duration>,
    idle: Duration,
    last_look: Instant,
}

impl Watchdog {
    pub fn of_new_process(allowance: Allowance) -> Watchdog {
        Watchdog { earlier_cpu: Some(Duration::ZERO), ..Watchdog::of_running_process(allowance) }
    }

    /// Counts CPU time from the first look.
    pub fn of_running_process(allowance: Allowance) -> Watchdog {
        Watchdog { allowance, earlier_cpu: None, idle: Duration::ZERO, last_look: Instant::now() }
    }

    /// The limit that the group has passed, if any. Cheap to call often.
    pub fn look(&mut self, group: &ProcessGroup, workspace: &Workspace) -> Option<End> {
        let elapsed = self.last_look.elapsed();
        if elapsed < INTERVAL {
            return None;
        }
        self.last_look = Instant::now();
        let usage = group.usage();
        if workspace.is_overfull(usage.removed_file_bytes) {
            return Some(End::OutputLimit);
        }
        // A long gap means that we were not running ourselves, and says nothing of the program.
        self.judge(usage, elapsed.min(2 * INTERVAL))
    }

    /// In a dialogue, the time spent waiting for the partner is not the program's.
    pub fn forgive_waiting(&mut self) {
        self.idle = Duration::ZERO;
    }

    fn judge(&mut self, usage: Usage, elapsed: Duration) -> Option<End> {
        self.idle += match usage.runnable {
            Some(true) => Duration::ZERO,
            Some(false) => elapsed,
            None => elapsed / BLIND_DIVISOR,
        };
        let cpu = usage.cpu.saturating_sub(*self.earlier_cpu.get_or_insert(usage.cpu));
        if usage.peak_bytes > self.allowance.memory_bytes || usage.processes > MOST_PROCESSES {
            Some(End::MemoryLimit)
        } else if cpu > self.allowance.cpu || self.idle / IDLE_FACTOR > self.allowance.cpu {
            Some(End::TimeLimit)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict_after_a_minute(runnable: bool) -> Option<End> {
        let allowance =
            Allowance { cpu: Duration::from_secs(1), memory_bytes: 1, is_cutoff: false };
        let mut watchdog = Watchdog::of_new_process(allowance);
        let usage = Usage { runnable: Some(runnable), ..Usage::default() };
        (0..6000).find_map(|_| watchdog.judge(usage, INTERVAL))
    }

    #[test]
    fn waiting_for_a_core_is_free_and_sleeping_is_not() {
        assert_eq!(verdict_after_a_minute(true), None);
        assert_eq!(verdict_after_a_minute(false), Some(End::TimeLimit));
    }
}
