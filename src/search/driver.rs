//! The stages of every search: pretest, sweep, confirm and shrink, and start again after a dispute.

use std::time::Duration;

use anyhow::Result;
use tracing::info;

use super::confirm::Recheck;
use super::minimise::Minimiser;
use super::plan::{Plan, Progress};
use super::pretest::{self, PretestRole};
use super::subject::Subject;
use super::sweep::{Judged, Pool, Round, Sweeper, unless_interrupted};
use super::tally::Tally;
use crate::run::sys::interrupted;
use crate::task::{Histogram, Kind, Pretests, Task, Verdict};

/// Subjects that run the same cases of one task, and what they have shown so far.
pub struct Driver<'a, T: Task> {
    task: &'a T,
    plan: Plan<'a, T>,
    sweeper: Sweeper<'a, T>,
    pub progress: Progress<T>,
    /// The number of indices in the source.
    length: u64,
    /// The index at which the goal's cases end.
    end: u64,
    first_skipped: u64,
    /// The pretests' tallies, where they are only evidence.
    pub evidence: Vec<Tally<T>>,
    /// Cases run, and the time that they took.
    pub pretest_rate: (u64, Duration),
    pub sweep_rate: (u64, Duration),
    pub shrink_runs: u64,
}

impl<'a, T: Task> Driver<'a, T> {
    pub fn new(
        pool: &'a Pool,
        task: &'a T,
        subjects: &[Subject<T>],
        plan: Plan<'a, T>,
        length: u64,
    ) -> Self {
        Driver {
            task,
            sweeper: Sweeper::new(pool, task, subjects),
            progress: Progress::new(length, subjects.len()),
            length,
            end: plan.goal.cases.unwrap_or(u64::MAX),
            plan,
            first_skipped: u64::MAX,
            evidence: Vec::new(),
            pretest_rate: Default::default(),
            sweep_rate: Default::default(),
            shrink_runs: 0,
        }
    }

    /// Goes on to the goal, or to Ctrl-C. `save` is called whenever there is more to keep.
    pub fn run(&mut self, mut save: impl FnMut(&Progress<T>) -> Result<()>) -> Result<()> {
        self.progress.finished &= self.has_reached_goal();
        self.note_engines();
        save(&self.progress)?;
        while !self.progress.finished && !interrupted() {
            self.pretest()?;
            // A resumed search meets its old disputes again here, and its counts came after them.
            if self.plan.save_every.is_some() && !self.sweeper.take_disputes().is_empty() {
                continue;
            }
            self.confirm()?;
            while !self.progress.finished && !self.must_stop() {
                self.sweep()?;
                self.confirm()?;
                let is_last = self.has_reached_goal();
                if (is_last || self.plan.save_every.is_some()) && !self.must_stop() {
                    // Shrinking can take a while, and a confirmed finding must not wait for it.
                    save(&self.progress)?;
                    let runs = self.shrink_runs;
                    self.shrink()?;
                    self.progress.finished = is_last && !self.must_stop();
                    if self.shrink_runs > runs && !self.must_stop() {
                        save(&self.progress)?;
                    }
                }
            }
            self.start_again_if_disputed();
        }
        save(&self.progress)
    }

    pub fn has_cases_left(&self) -> bool {
        self.progress.pending.first() < self.end
    }

    pub fn time_left(&self) -> Duration {
        self.plan.goal.time.unwrap_or(Duration::MAX).saturating_sub(self.progress.searched)
    }

    fn has_reached_goal(&self) -> bool {
        let mut buckets = self.progress.tallies.iter().flat_map(|tally| tally.buckets.values());
        !self.has_cases_left()
            || self.time_left().is_zero()
            || (self.plan.fail_fast && buckets.any(|bucket| bucket.confirmed.is_some()))
    }

    fn must_stop(&self) -> bool {
        interrupted() || self.sweeper.is_disputed()
    }

    /// Lets each engine prove itself, and fits each subject's fault model.
    fn pretest(&mut self) -> Result<()> {
        let (task, role, has_program) = (self.task, self.plan.pretests, self.sweeper.has_program());
        if self.progress.pretested && !has_program {
            return Ok(());
        }
        let several = role == PretestRole::Counted && has_program;
        let disputed = self.progress.disputed.clone();
        let (pretests, time) = (task.pretests(&disputed, several), self.time_left());
        let (mut verdicts, took) = pretest::run(
            &self.sweeper,
            &pretests,
            role,
            self.end,
            time,
            &mut self.progress.searched,
        )?;
        info!(cases = verdicts.first().map(Vec::len), ?took, "ran the pretests");
        let is_void =
            self.sweeper.is_disputed() || (interrupted() && role == PretestRole::Examples);
        if self.progress.pretested || is_void {
            return Ok(());
        }
        self.progress.pretested = true;
        self.pretest_rate = (verdicts[0].len() as u64, took);
        let Progress { tallies, pending, .. } = &mut self.progress;
        for (tally, verdicts) in tallies.iter_mut().zip(&mut verdicts) {
            tally.model = pretest::fit(task, &pretests, verdicts);
            for (index, verdict) in verdicts.drain(..) {
                let case = pretests.case(index);
                match self.plan.domain.filter(|_| task.test_count(&case) == 1) {
                    _ if role == PretestRole::Examples => {
                        tally.keep_uncounted(task, &case, verdict)
                    }
                    // Each input counts once, so those of the pretests leave the sweep.
                    Some(domain)
                        if verdict == Verdict::Skipped || !pending.remove(domain.rank(&case)) => {}
                    _ => drop(tally.record(task, &case, verdict, self.plan.domain.is_some())),
                }
            }
        }
        if role == PretestRole::Evidence {
            let empty = tallies.iter().map(Tally::fresh_part).collect();
            self.evidence = std::mem::replace(tallies, empty);
            self.sweeper.reset_pace();
        } else if role == PretestRole::Counted {
            let done = tallies[0].compared + tallies[0].skipped;
            self.end = pending.nth(self.end.saturating_sub(done));
            self.sweeper.pool.bar.set_position(done);
        }
        Ok(())
    }

    /// One round. It ends early at a new signature, so that this can be confirmed at once.
    fn sweep(&mut self) -> Result<()> {
        if self.has_reached_goal() {
            return Ok(());
        }
        let Plan { source, recheck, domain, save_every, .. } = self.plan;
        let time = self.time_left().min(save_every.unwrap_or(Duration::MAX));
        let round = Round { source, recheck, end: self.end, time, rechecks_on_top: false };
        let (task, progress) = (self.task, &mut self.progress);
        for (state, tally) in self.sweeper.states.iter().zip(&progress.tallies) {
            // A timeout met in the pretests or in shrinking must not hide those of the sweep.
            if !tally.buckets.keys().any(|it| matches!(it.kind, Kind::TimeLimit | Kind::Unstable)) {
                state.pace.forget_timeout();
            }
        }
        let (known, before) = (&progress.tallies, progress.pending.count_below(self.end));
        let empty = Progress {
            tallies: known.iter().map(Tally::fresh_part).collect(),
            ..Progress::<T>::new(0, 0)
        };
        let record = |(part, first_skipped): &mut (Progress<T>, u64), judged: Judged<T>| {
            if save_every.is_some() {
                part.coverage.spread.add(task, judged.case);
            }
            let (mut is_skipped, mut is_new) = (false, false);
            for ((tally, known), verdict) in part.tallies.iter_mut().zip(known).zip(judged.verdicts)
            {
                is_skipped |= matches!(verdict, Verdict::Skipped);
                let first = tally.record(task, judged.case, verdict, domain.is_some());
                is_new |= first.is_some_and(|signature| !known.buckets.contains_key(&signature));
            }
            if is_skipped {
                part.coverage.skipped_by_any += 1;
                *first_skipped = judged.index.min(*first_skipped);
            }
            is_new
        };
        let (parts, took) =
            self.sweeper.sweep(&round, &mut progress.pending, (empty, u64::MAX), record)?;
        for (part, first_skipped) in parts {
            progress.tallies.iter_mut().zip(part.tallies).for_each(|(all, part)| all.merge(part));
            progress.coverage.merge(&part.coverage);
            self.first_skipped = self.first_skipped.min(first_skipped);
        }
        progress.searched += took;
        self.sweep_rate.0 += before - progress.pending.count_below(self.end);
        self.sweep_rate.1 += took;
        Ok(())
    }

    /// Confirms one failure of each new signature, so that an interrupted run has something to report.
    fn confirm(&mut self) -> Result<()> {
        self.for_each_subject(|minimiser, tally| minimiser.confirm_new(tally))
    }

    /// Shrinks each signature's smallest failure, unless that has been done.
    fn shrink(&mut self) -> Result<()> {
        let (limit, passed) = (self.plan.shrinking, self.progress.pending.first());
        let cleared = self.plan.domain.map_or(0, |_| passed.min(self.first_skipped));
        self.for_each_subject(|minimiser, tally| minimiser.minimise_all(tally, limit, cleared))
    }

    fn for_each_subject(
        &mut self,
        work: impl Fn(&mut Minimiser<T>, &mut Tally<T>) -> Result<()>,
    ) -> Result<()> {
        // Shards must count alike, so in a campaign only the pretests extend a sampled check.
        let how =
            if self.plan.save_every.is_some() { Recheck::Thorough } else { Recheck::Extending };
        let (bar, tallies) = (&self.sweeper.pool.bar, &mut self.progress.tallies);
        for (at, (worker, tally)) in self.sweeper.workers().zip(tallies).enumerate() {
            let evidence = self.evidence.get(at);
            let mut minimiser =
                Minimiser { worker, how, evidence, bar, runs: &mut self.shrink_runs };
            unless_interrupted(work(&mut minimiser, tally))?;
        }
        self.note_engines();
        Ok(())
    }

    /// A search that had finished before this run keeps what was noted then.
    fn note_engines(&mut self) {
        let Progress { tallies, finished, .. } = &mut self.progress;
        for (tally, state) in tallies.iter_mut().zip(&self.sweeper.states).filter(|_| !*finished) {
            (tally.engine, tally.notes) = state.engine_and_notes();
        }
    }

    /// An engine proved unsound and has been made stricter, so what it passed proves nothing.
    fn start_again_if_disputed(&mut self) {
        let disputes = self.sweeper.take_disputes();
        if disputes.is_empty() {
            return;
        }
        info!("a fresh process disagreed with an engine: starting again");
        let fresh = Progress::new(self.length, self.progress.tallies.len());
        let Progress { disputed, searched, tallies, .. } =
            std::mem::replace(&mut self.progress, fresh);
        self.progress.disputed = [disputed, disputes].concat();
        if self.plan.save_every.is_some() {
            self.progress.searched = searched;
            self.progress.tallies = tallies.into_iter().map(Tally::only_confirmed).collect();
        } else if let Some(time) = self.plan.goal.time {
            self.progress.searched = searched.min(time / 3 * 2);
        }
        (self.end, self.first_skipped) = (self.plan.goal.cases.unwrap_or(u64::MAX), u64::MAX);
        (self.sweep_rate, self.shrink_runs) = Default::default();
        self.sweeper.reset_pace();
        self.sweeper.pool.bar.set_position(0);
        self.note_engines();
    }
}
