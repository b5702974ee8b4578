//! Where a search's time goes. With its rechecks, confirming and shrinking, a check ends within
//! twice the time that it may spend on cases.

use std::time::Duration;

use crate::support::clock::{Clock, Timer};

/// Shrinking one failure gets this long, however late it is. Most need less.
const LEAST_TO_SHRINK: Duration = Duration::from_millis(250);

/// The time of one run of a search.
pub struct TimeAccount {
    timer: Timer,
    /// What the goal left for running cases when this run began.
    pub goal: Duration,
    /// What has been spent on running cases.
    charged: Duration,
    /// Time for cases, and time on the wall, that a dispute has added.
    more_for_cases: Duration,
    more_on_the_wall: Duration,
}

impl TimeAccount {
    pub fn open(clock: &Clock, goal: Duration) -> TimeAccount {
        let [charged, more_for_cases, more_on_the_wall] = [Duration::ZERO; 3];
        TimeAccount { timer: clock.start(), goal, charged, more_for_cases, more_on_the_wall }
    }

    pub fn charge(&mut self, took: Duration) {
        self.charged += took;
    }

    /// What the goal leaves for cases, whatever else has taken time.
    pub fn left_of_goal(&self) -> Duration {
        self.goal.saturating_add(self.more_for_cases).saturating_sub(self.charged)
    }

    /// Cases must stop by then, to leave time for the findings. Those of a slow program need more.
    pub fn left_before_findings(&self, is_slow: bool) -> Duration {
        self.until(self.goal.saturating_add(if is_slow { Duration::ZERO } else { self.goal / 2 }))
    }

    /// A search that starts again must have a third of the time, however long the dispute took.
    pub fn make_room_to_start_again(&mut self) {
        let third = self.goal / 3;
        let by_then = self.goal - third;
        self.more_for_cases = self.more_for_cases.max(self.charged.saturating_sub(by_then));
        self.more_on_the_wall =
            self.more_on_the_wall.max(self.timer.elapsed().saturating_sub(by_then));
    }

    /// Until the whole search should have ended.
    pub fn left(&self) -> Duration {
        self.until(self.goal.saturating_mul(2))
    }

    /// For one of so many failures.
    pub fn for_shrinking(&self, failures: usize) -> Duration {
        (self.left() / failures.max(1) as u32).max(LEAST_TO_SHRINK)
    }

    /// What one thread may have spent by now on running cases again in fresh processes.
    pub fn for_rechecks(&self) -> Duration {
        self.goal / 4 + self.timer.elapsed() / 8
    }

    /// The same for AddressSanitizer, on a program that is known to have a memory error.
    pub fn for_sanitizer(&self) -> Duration {
        self.goal / 16 + self.timer.elapsed() / 8
    }

    fn until(&self, time: Duration) -> Duration {
        time.saturating_add(self.more_on_the_wall).saturating_sub(self.timer.elapsed())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_late_dispute_leaves_a_third_of_the_time_and_an_early_one_adds_none() {
        for (spent, left) in [(2, 10), (30, 4)] {
            let clock = Clock::fake();
            let mut account = TimeAccount::open(&clock, 12 * SECOND);
            clock.sleep(spent * SECOND);
            account.charge(spent * SECOND);
            account.make_room_to_start_again();
            assert_eq!(
                [account.left_of_goal(), account.left_before_findings(true)],
                [left * SECOND; 2]
            );
            assert_eq!(account.left(), (left + 12) * SECOND);
        }
    }
}
