//! The driver's first stage: runs the pretests, and counts them as its policy says.

use anyhow::Result;
use tracing::info;

use super::Driver;
use crate::run::sys::interrupted;
use crate::search::confirm::{Recheck, confirm};
use crate::search::gaps::{Need, PretestGap};
use crate::search::plan::Progress;
use crate::search::pretest::{self, PretestGoal, PretestRole, Pretested};
use crate::search::sweep::unless_interrupted;
use crate::search::tally::{Example, Tally};
use crate::search::worker::Worker;
use crate::support::lock::lock;
use crate::task::{Enumeration, Failure, Pretests, Task, Verdict};

/// The last pretests are the largest, and a busy machine is slower.
const PRETEST_MARGIN: f64 = 3.0;
/// Of the time, where other classes of input wait for their turns.
const PRETEST_SHARE: f64 = 0.4;

impl<T: Task> Driver<'_, T> {
    /// Lets each engine prove itself, and fits each subject's fault model.
    pub(super) fn pretest(&mut self) -> Result<()> {
        let (task, role, has_program) =
            (self.task, self.plan.policy.pretests, self.sweeper.has_program());
        if self.progress.pretested && !has_program {
            return Ok(());
        }
        let several = role == PretestRole::Counted && has_program;
        let disputed = self.progress.disputed.clone();
        let (pretests, time) = (task.pretests(&disputed, several), self.time_left());
        // Without recipes, a stored campaign's model was fitted on all its pretests.
        let skips_repeats = self.plan.domain.is_some()
            || (task.recipes().is_some() && task.in_order().is_complete());
        let goal = PretestGoal {
            role,
            cases: self.end,
            time: if self.schedule.is_empty() { time } else { time.mul_f64(PRETEST_SHARE) },
            account: &self.account,
            skips_repeats,
            fail_fast: self.plan.fail_fast,
        };
        let (show_first, state) = (&mut self.plan.watching.show_first, &self.sweeper.states[0]);
        let is_watched = show_first.is_some();
        let mut shown = None;
        let mut show = |case: &T::Case, failure: &Failure| {
            let mut worker = Worker::sharing(state.clone());
            let confirmed = confirm(&mut worker, case, failure.clone(), Recheck::Extending);
            if let Some(Verdict::Failed(failure)) = unless_interrupted(confirmed.map(Some))? {
                let example = Example::new(case.clone(), (*failure).clone());
                show_first.take().inspect(|show| show(&example));
                shown = Some((case.clone(), *failure));
            }
            Ok(())
        };
        let Pretested { mut verdicts, took, wanted } =
            pretest::run(&self.sweeper, &pretests, goal, is_watched.then_some(&mut show))?;
        let done = verdicts[0].len() as u64;
        info!(done, wanted, ?took, "ran the pretests");
        self.pretest_rate = (done, took);
        self.pretest_gap = (done < wanted).then(|| self.gap_in_pretests(wanted)).flatten();
        if role == PretestRole::Counted {
            // Many pretests are large, and slow for the program or for its reference. Most faults
            // show on the small cases of the sweep, which keeps half of the time.
            self.account.charge(took.min(time / 2));
        }
        if self.progress.pretested || self.sweeper.is_disputed() {
            self.keep_shown(shown);
            return Ok(());
        }
        if disputed.is_empty() {
            // Pretests that Ctrl-C cut short have run again, and their model is fitted anew.
            self.progress.tallies.iter_mut().for_each(|tally| tally.buckets.clear());
        }
        self.progress.pretested = !interrupted();
        let Progress { tallies, pending, .. } = &mut self.progress;
        for (tally, verdicts) in tallies.iter_mut().zip(&mut verdicts) {
            tally.model = pretest::fit(task, &pretests, verdicts)?;
            for (index, verdict) in verdicts.drain(..) {
                let case = pretests.case(index)?;
                self.likely_slowest.add_pretest(task, &case, &verdict);
                self.seen.iter().for_each(|seen| lock(seen).add(task, &case, &verdict));
                match self.plan.domain.filter(|_| !task.has_several_tests(&case)) {
                    _ if role == PretestRole::Examples => {
                        tally.keep_uncounted(task, &case, verdict)
                    }
                    // Each input counts once, so those of the pretests leave the sweep.
                    Some(domain) if verdict.is_skipped() || !pending.remove(domain.rank(&case)) => {
                    }
                    _ => drop(tally.record(task, &case, verdict, self.plan.domain.is_some())),
                }
            }
        }
        self.keep_shown(shown);
        let Progress { tallies, pending, .. } = &mut self.progress;
        if role == PretestRole::Evidence {
            let empty = tallies.iter().map(Tally::fresh_part).collect();
            self.evidence = std::mem::replace(tallies, empty);
            self.sweeper.reset_pace();
        } else if role == PretestRole::Counted {
            let done = tallies[0].compared + tallies[0].skipped;
            self.end = pending.nth(self.schedule.allot(self.end.saturating_sub(done)));
            self.sweeper.pool.bar.set_position(done);
        }
        Ok(())
    }

    /// What the user has been shown is a finding, whatever happens next.
    fn keep_shown(&mut self, shown: Option<(T::Case, Failure)>) {
        if let Some((case, mut failure)) = shown {
            let limit = self.sweeper.states[0].limit_passed(failure.kind);
            failure.message = failure.message.or(limit);
            self.progress.tallies[0].keep_confirmed(self.task, &case, failure);
        }
    }

    fn gap_in_pretests(&self, total: u64) -> Option<PretestGap> {
        let (done, took) = self.pretest_rate;
        let share = if self.schedule.is_empty() { 1.0 } else { PRETEST_SHARE };
        let needs = match self.plan.policy.pretests {
            PretestRole::Counted if done >= self.end => Some(Need::Cases),
            PretestRole::Counted => {
                let needed =
                    took.as_secs_f64() * PRETEST_MARGIN / share * total as f64 / done.max(1) as f64;
                Some(Need::Seconds(needed as u64 + 1))
            }
            PretestRole::Examples => None,
            PretestRole::Evidence | PretestRole::Unused => return None,
        };
        Some(PretestGap { done, total, needs })
    }
}
