//! The stages of every search: pretest, sweep, confirm and shrink, and start again after a dispute.

mod pretests;

use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use tracing::info;

use super::account::TimeAccount;
use super::climb::{Costed, LikelySlowest};
use super::confirm::Recheck;
use super::explain::{Seen, explain};
use super::gaps::{self, Gaps, PretestGap};
use super::minimise::Minimiser;
use super::plan::{Goal, Plan, Progress};
use super::pretest::PretestRole;
use super::results::{Finding, SampleCount};
use super::samples;
use super::schedule::{CostlyClass, Schedule, TURN, Turn};
use super::subject::Subject;
use super::sweep::{Judged, Pool, Round, Sweeper, unless_interrupted};
use super::tally::{Bucket, Tally};
use crate::run::sys::{despite_interrupt, interrupted};
use crate::support::lock::lock;
use crate::task::{Histogram, Kind, Task};

/// After Ctrl-C, for confirming the failures that were seen before it.
const TIME_TO_CONFIRM: Duration = Duration::from_secs(10);

/// Subjects that run the same cases of one task, and what they have shown so far.
pub struct Driver<'a, T: Task> {
    task: &'a T,
    plan: Plan<'a, T>,
    sweeper: Sweeper<'a, T>,
    account: TimeAccount,
    schedule: Schedule<'a, T>,
    likely_slowest: LikelySlowest<T>,
    /// Kept only where the findings are to be explained.
    seen: Option<Mutex<Seen<T>>>,
    pub progress: Progress<T>,
    /// The number of indices in the source.
    length: u64,
    /// The index at which the goal's cases end.
    end: u64,
    /// The first index whose case came in order, and was skipped.
    first_skipped: u64,
    /// The pretests' tallies, where they are only evidence.
    pub evidence: Vec<Tally<T>>,
    /// What was confirmed before the search started again, in case it finds nothing now.
    before_dispute: Vec<Tally<T>>,
    /// Cases run, and the time that they took.
    pub pretest_rate: (u64, Duration),
    pretest_gap: Option<PretestGap>,
    pub sweep_rate: (u64, Duration),
    pub shrink_runs: u64,
    pub samples: Option<SampleCount>,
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
            account: TimeAccount::open(&pool.clock, Duration::MAX),
            schedule: Schedule::new(task, plan.climb),
            likely_slowest: LikelySlowest::default(),
            seen: (plan.watching.explains && subjects[0].program().is_some()).then(Mutex::default),
            samples: None,
            progress: Progress::new(length, subjects.len()),
            length,
            end: plan.goal.cases.unwrap_or(u64::MAX),
            plan,
            first_skipped: u64::MAX,
            evidence: Vec::new(),
            before_dispute: Vec::new(),
            pretest_rate: Default::default(),
            pretest_gap: None,
            sweep_rate: Default::default(),
            shrink_runs: 0,
        }
    }

    /// Goes on to the goal, or to Ctrl-C. `save` is called whenever there is more to keep.
    pub fn run(&mut self, mut save: impl FnMut(&Progress<T>) -> Result<()>) -> Result<()> {
        let goal = self.plan.goal.time.unwrap_or(Duration::MAX);
        let clock = &self.sweeper.pool.clock;
        self.account = TimeAccount::open(clock, goal.saturating_sub(self.progress.searched));
        self.progress.finished &= self.has_reached_goal();
        self.note_engines();
        save(&self.progress)?;
        while !self.progress.finished && !interrupted() {
            self.attempt(&mut save)?;
            self.start_again_if_disputed();
        }
        if interrupted() {
            despite_interrupt(TIME_TO_CONFIRM, || self.confirm_what_was_seen())?;
        }
        if self.serious_buckets().all(|bucket| bucket.confirmed.is_none()) {
            let tallies = self.progress.tallies.iter_mut();
            tallies.zip(self.before_dispute.drain(..)).for_each(|(tally, kept)| tally.merge(kept));
        }
        save(&self.progress)
    }

    /// Each stage in turn. A dispute or Ctrl-C ends it early.
    fn attempt(&mut self, save: &mut impl FnMut(&Progress<T>) -> Result<()>) -> Result<()> {
        unless_interrupted(self.pretest())?;
        // A resumed search meets its old disputes again here, and its counts came after them.
        if self.plan.policy.is_resumable && !self.sweeper.take_disputes().is_empty() {
            return Ok(());
        }
        self.confirm()?;
        self.run_samples()?;
        while !self.progress.finished && !self.must_stop() {
            self.take_turn()?;
            self.confirm()?;
            let is_last = self.has_reached_goal();
            if (is_last || self.plan.policy.pause_every.is_some()) && !self.must_stop() {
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
        Ok(())
    }

    fn run_samples(&mut self) -> Result<()> {
        if self.samples.is_none() && !interrupted() {
            let threads = &self.sweeper.pool.threads;
            let worker = self.sweeper.workers().next().expect("a search has a subject");
            let samples = self.plan.watching.samples;
            self.samples = unless_interrupted(threads.install(|| samples::run(worker, samples)))?;
        }
        Ok(())
    }

    fn confirm_what_was_seen(&mut self) -> Result<()> {
        self.confirm()?;
        self.start_again_if_disputed();
        // A disputed input may be a failure, and no search is left to meet it again.
        let has_no_finding = self.serious_buckets().next().is_none();
        if self.plan.policy.pretests == PretestRole::Counted
            && has_no_finding
            && !self.progress.disputed.is_empty()
        {
            self.progress = Progress {
                disputed: self.progress.disputed.clone(),
                ..Progress::new(self.length, 1)
            };
            self.end = self.progress.disputed.len() as u64;
            unless_interrupted(self.pretest())?;
            self.pretest_gap = None;
            self.confirm()?;
        }
        Ok(())
    }

    pub fn has_cases_left(&self) -> bool {
        self.next_turn().is_some()
    }

    fn next_turn(&self) -> Option<Turn> {
        self.schedule.next(self.progress.pending.first() < self.end)
    }

    /// Of the runs in fresh processes that are timed: the climb's, and those of two likely cases.
    pub fn slowest(&mut self) -> Result<Option<Costed<T::Case>>> {
        let climbed = self.schedule.climb.as_mut().and_then(|climb| climb.slowest.take());
        std::mem::take(&mut self.likely_slowest).slowest(&self.sweeper, climbed)
    }

    /// `goal` is what the user gave the search.
    pub fn explain(&mut self, findings: &mut [Finding<T>], seed: u64, goal: Goal) {
        let Some(seen) = self.seen.as_ref().map(|seen| std::mem::take(&mut *lock(seen))) else {
            return;
        };
        let worker = self.sweeper.workers().next().expect("a search has a subject");
        explain(worker, seen, findings, seed, goal);
    }

    pub fn timed_probes(&self) -> u64 {
        self.schedule.climb.as_ref().map_or(0, |climb| climb.all_probes)
    }

    /// Below this index, every case that comes in order was compared.
    pub fn cleared(&self) -> u64 {
        self.progress.pending.first().min(self.first_skipped)
    }

    /// What has been left unrun or unsettled for the first subject.
    pub fn gaps(&self) -> Gaps {
        Gaps {
            pretests: self.pretest_gap,
            unconfirmed: gaps::unconfirmed(&self.progress.tallies[0]),
            has_cut_slow_inputs: self.sweeper.states[0].pace.has_skipped(),
        }
    }

    pub fn time_left(&self) -> Duration {
        let buckets = self.serious_buckets().filter_map(|bucket| bucket.confirmed.as_ref());
        let has_limit = buckets.into_iter().any(|confirmed| confirmed.example.kind.is_limit());
        let on_the_wall = match self.plan.policy.keeps_to_the_clock {
            true => self.account.left_before_findings(has_limit || self.sweeper.is_costly()),
            false => Duration::MAX,
        };
        self.account.left_of_goal().min(on_the_wall)
    }

    fn has_reached_goal(&self) -> bool {
        !self.has_cases_left()
            || self.time_left().is_zero()
            || (self.plan.fail_fast
                && self.serious_buckets().any(|bucket| bucket.confirmed.is_some()))
    }

    fn serious_buckets(&self) -> impl Iterator<Item = &Bucket<T>> {
        self.progress.tallies.iter().flat_map(Tally::serious_buckets).map(|(_, bucket)| bucket)
    }

    fn must_stop(&self) -> bool {
        interrupted() || self.sweeper.is_disputed()
    }

    fn take_turn(&mut self) -> Result<()> {
        let Some(turn) = self.next_turn().filter(|_| !self.has_reached_goal()) else {
            return Ok(());
        };
        let most = if self.schedule.is_empty() { self.plan.policy.pause_every } else { Some(TURN) };
        let time = self.time_left().min(most.unwrap_or(Duration::MAX));
        let took = if turn == Turn::Climb { self.climb(time)? } else { self.sweep(turn, time)? };
        self.progress.searched += took;
        self.account.charge(self.schedule.charge(turn, took));
        Ok(())
    }

    fn climb(&mut self, time: Duration) -> Result<Duration> {
        let has_limit = self.serious_buckets().any(|bucket| bucket.smallest.kind.is_limit());
        let climb = self.schedule.climb.as_mut().expect("it has a turn");
        if has_limit {
            climb.give_up();
            return Ok(Duration::ZERO);
        }
        let (failures, took) = self.sweeper.pool.clock.time(|| climb.step(&self.sweeper, time));
        for (case, verdict) in unless_interrupted(failures)? {
            self.progress.tallies[0].record(self.task, &case, verdict, false);
        }
        Ok(took)
    }

    /// One round. It ends early at a new signature, so that this can be confirmed at once.
    fn sweep(&mut self, turn: Turn, time: Duration) -> Result<Duration> {
        let Plan { source, recheck, domain, is_in_order, policy, .. } = self.plan;
        let mut round = Round {
            source,
            recheck,
            end: self.end,
            time,
            rechecks_on_top: false,
            account: policy.keeps_to_the_clock.then_some(&self.account),
            limits_sanitizer: true,
            is_large: false,
        };
        let (task, progress) = (self.task, &mut self.progress);
        let costly_recheck;
        let pending = match turn {
            Turn::Costly(at) => {
                let CostlyClass { source, pending, end } = &mut self.schedule.costly[at];
                let stride = source.thorough_stride;
                costly_recheck = move |index| Recheck::Extending.one_in(stride, index);
                round = Round {
                    source: &*source.case,
                    recheck: &costly_recheck,
                    end: *end,
                    is_large: source.is_large,
                    ..round
                };
                pending
            }
            _ => &mut progress.pending,
        };
        let is_in_order = |index| turn == Turn::Cheap && is_in_order(index);
        for (state, tally) in self.sweeper.states.iter().zip(&progress.tallies) {
            // A timeout met in the pretests or in shrinking must not hide those of the sweep.
            if !tally.buckets.keys().any(|it| matches!(it.kind, Kind::TimeLimit | Kind::Unstable)) {
                state.pace.forget_timeout();
            }
        }
        let (known, before) = (&progress.tallies, pending.count_below(round.end));
        let empty = Progress {
            tallies: known.iter().map(Tally::fresh_part).collect(),
            ..Progress::<T>::new(0, 0)
        };
        let record = |(part, first_skipped): &mut (Progress<T>, u64), judged: Judged<T>| {
            if round.is_large {
                self.likely_slowest.add_large(judged.case, judged.took);
            }
            if policy.tracks_spread {
                part.coverage.spread.add(task, judged.case);
            }
            let (mut is_skipped, mut is_new) = (false, false);
            for ((tally, known), verdict) in part.tallies.iter_mut().zip(known).zip(judged.verdicts)
            {
                is_skipped |= verdict.is_skipped();
                self.seen.iter().for_each(|seen| lock(seen).add(task, judged.case, &verdict));
                let first = tally.record(task, judged.case, verdict, domain.is_some());
                is_new |= first.is_some_and(|signature| !known.buckets.contains_key(&signature));
            }
            if is_skipped {
                part.coverage.skipped_by_any += 1;
            }
            if (is_skipped || judged.is_unsanitized) && is_in_order(judged.index) {
                *first_skipped = judged.index.min(*first_skipped);
            }
            is_new
        };
        let (parts, took) = self.sweeper.sweep(&round, pending, (empty, u64::MAX), record)?;
        for (part, first_skipped) in parts {
            progress.tallies.iter_mut().zip(part.tallies).for_each(|(all, part)| all.merge(part));
            progress.coverage.merge(&part.coverage);
            self.first_skipped = self.first_skipped.min(first_skipped);
        }
        self.sweep_rate.0 += before - pending.count_below(round.end);
        self.sweep_rate.1 += took;
        Ok(took)
    }

    /// Confirms one failure of each new signature, so that an interrupted run has something to report.
    fn confirm(&mut self) -> Result<()> {
        self.for_each_subject(|minimiser, tally| minimiser.confirm_new(tally))?;
        let buckets = self.progress.tallies.iter().flat_map(Tally::serious_buckets);
        let confirmed = buckets.filter_map(|(_, bucket)| bucket.confirmed.as_ref());
        let examples = Vec::from_iter(confirmed.map(|confirmed| &confirmed.example));
        if let Some(smallest) = examples.iter().min_by_key(|it| &it.case) {
            self.plan.watching.show_first.take().inspect(|show| show(smallest));
        }
        Ok(())
    }

    /// Shrinks each signature's smallest failure, unless that has been done.
    fn shrink(&mut self) -> Result<()> {
        let (limit, cleared) =
            (self.plan.policy.shrinking, self.plan.domain.map_or(0, |_| self.cleared()));
        self.for_each_subject(|minimiser, tally| minimiser.minimise_all(tally, limit, cleared))
    }

    fn for_each_subject(
        &mut self,
        work: impl Fn(&mut Minimiser<T>, &mut Tally<T>) -> Result<()>,
    ) -> Result<()> {
        let how = self.plan.policy.confirming;
        let (bar, tallies) = (&self.sweeper.pool.bar, &mut self.progress.tallies);
        for (at, (worker, tally)) in self.sweeper.workers().zip(tallies).enumerate() {
            let evidence = self.evidence.get(at);
            let mut minimiser = Minimiser {
                worker,
                how,
                evidence,
                bar,
                account: &self.account,
                runs: &mut self.shrink_runs,
            };
            unless_interrupted(work(&mut minimiser, tally))?;
        }
        self.note_engines();
        Ok(())
    }

    /// A search that had finished before this run keeps what was noted then.
    fn note_engines(&mut self) {
        let Progress { tallies, finished, .. } = &mut self.progress;
        for (tally, state) in tallies.iter_mut().zip(&self.sweeper.states).filter(|_| !*finished) {
            state.describe(tally);
            tally.notes.splice(..0, self.pretest_gap.map(PretestGap::note));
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
        self.progress.searched = searched;
        let confirmed = Vec::from_iter(tallies.into_iter().map(Tally::only_confirmed));
        if self.plan.policy.is_resumable {
            self.progress.tallies = confirmed;
        } else {
            self.account.make_room_to_start_again();
            if confirmed.iter().any(|tally| !tally.buckets.is_empty()) {
                self.before_dispute = confirmed;
            }
        }
        (self.end, self.first_skipped) = (self.plan.goal.cases.unwrap_or(u64::MAX), u64::MAX);
        (self.sweep_rate, self.shrink_runs) = Default::default();
        self.schedule = Schedule::new(self.task, self.plan.climb);
        self.seen = self.seen.as_ref().map(|_| Mutex::default());
        self.sweeper.reset_pace();
        self.sweeper.pool.bar.set_position(0);
        self.note_engines();
    }
}
