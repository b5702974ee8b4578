//! Shares cases out among the pool's threads.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::trial::Trial;
use super::worker::Worker;
use super::{Error, Recheck, Search, Tally, Todo, lock, unless_interrupted};
use crate::run::sys;
use crate::task::judge::{Kind, Verdict};
use crate::tasks::grid::problem::Case;
use crate::tasks::grid::subject::Subject;

const MOST_BATCH_CASES: u64 = 512;
/// A batch ends at this many cells and marks, which bounds its memory and its time.
const MOST_BATCH_WEIGHT: u64 = 1 << 20;
/// Batches grow while they take less than this, so that a deadline is met closely.
const QUICK_BATCH: Duration = Duration::from_millis(25);

/// What one thread keeps between batches.
pub struct Hand {
    /// One a subject.
    pub workers: Vec<Worker>,
    batch_size: u64,
}

pub struct Round<'a> {
    pub source: &'a (dyn Fn(u64) -> Case + Sync),
    pub recheck: &'a (dyn Fn(u64) -> Recheck + Sync),
    pub time: Duration,
    /// Rechecks do not count against `time`. The first ones may wait for a checking build.
    pub rechecks_on_top: bool,
}

/// One subject's verdict on one case.
pub struct Judged<'a> {
    pub subject: usize,
    pub index: u64,
    pub case: &'a Case,
    pub verdict: Verdict,
}

impl Search<'_> {
    /// Runs cases from `todo` until they or the time run out, or `record` returns true. A case
    /// leaves `todo` once every subject's verdict is recorded. Returns what each thread gathered,
    /// and the time that counts against the budget.
    pub(super) fn sweep<T: Default + Send>(
        &self,
        round: &Round,
        todo: &mut Todo,
        record: impl Fn(&mut T, Judged) -> bool + Sync,
    ) -> Result<(Vec<T>, Duration), Error> {
        let started = Instant::now();
        let shared = Mutex::new(std::mem::take(todo));
        let stop = AtomicBool::new(false);
        let gathered = self.context.pool.broadcast(|thread| {
            let mut hand = lock(&self.hands[thread.index()]);
            let mut gathered = T::default();
            let clock = Clock { started, unbilled: Cell::default() };
            let is_over =
                || stop.load(Relaxed) || sys::interrupted() || clock.billed() >= round.time;
            loop {
                let Some(claimed) = lock(&shared).claim(hand.batch_size) else { break };
                let mut record = |judged: Judged| {
                    if record(&mut gathered, judged) {
                        stop.store(true, Relaxed);
                    }
                };
                let shift = Shift { trials: &self.trials, round, clock: &clock, is_over: &is_over };
                let done = hand.run(&shift, claimed.clone(), &mut record);
                let done = unless_interrupted(done).inspect_err(|_| stop.store(true, Relaxed))?;
                let done = done.unwrap_or(0);
                lock(&shared).add(claimed.start + done..claimed.end);
                self.context.bar.inc(done);
                if is_over() || self.is_disputed() {
                    break;
                }
            }
            Ok((gathered, clock.billed()))
        });
        *todo = std::mem::take(&mut lock(&shared));
        let (gathered, times): (Vec<T>, Vec<Duration>) =
            gathered.into_iter().collect::<Result<_, Error>>()?;
        Ok((gathered, times.into_iter().max().unwrap_or_default()))
    }

    /// A sweep into the tallies. It ends early at a new sort of failure, so that the caller can
    /// confirm that at once. `observe` sees a case's verdicts one after another; `distinct` is as for [`Tally::record`].
    pub fn tally_round<T: Default + Send>(
        &mut self,
        round: &Round,
        todo: &mut Todo,
        distinct: bool,
        observe: impl Fn(&mut T, &Judged) + Sync,
    ) -> Result<Vec<T>, Error> {
        for (trial, tally) in self.trials.iter().zip(&self.tallies) {
            // A timeout met while calibrating or shrinking must not hide those of the run itself.
            if !tally
                .buckets
                .iter()
                .any(|bucket| matches!(bucket.sort.kind, Kind::TimeLimit | Kind::Unstable))
            {
                trial.pace.forget_timeout();
            }
        }
        let (gathered, billed) =
            self.sweep(round, todo, |(tallies, observed): &mut (Vec<Tally>, T), judged| {
                if tallies.is_empty() {
                    tallies.extend(self.tallies.iter().map(Tally::fresh_part));
                }
                observe(observed, &judged);
                let new_sort = tallies[judged.subject].record(
                    self.problem,
                    judged.case,
                    judged.verdict,
                    distinct,
                );
                new_sort.is_some_and(|sort| !self.tallies[judged.subject].has(&sort))
            })?;
        self.searched += billed;
        let mut observations = Vec::new();
        for (parts, observed) in gathered {
            self.tallies.iter_mut().zip(parts).for_each(|(tally, part)| tally.merge(part));
            observations.push(observed);
        }
        Ok(observations)
    }
}

/// One thread's time in a round.
struct Clock {
    started: Instant,
    unbilled: Cell<Duration>,
}

impl Clock {
    fn refund_since(&self, moment: Instant) {
        self.unbilled.update(|unbilled| unbilled + moment.elapsed());
    }

    fn billed(&self) -> Duration {
        self.started.elapsed().saturating_sub(self.unbilled.get())
    }
}

/// What a thread needs to run a batch.
#[derive(Clone, Copy)]
struct Shift<'a> {
    trials: &'a [Trial<'a>],
    round: &'a Round<'a>,
    clock: &'a Clock,
    is_over: &'a dyn Fn() -> bool,
}

impl Shift<'_> {
    /// Establishing that a program passes a limit takes several whole runs to that limit. That is
    /// confirming, and must not leave a short budget with no time for the boards that it can finish.
    fn judge(
        &self,
        worker: &mut Worker,
        trial: &Trial,
        cases: &[Case],
    ) -> Result<Vec<Verdict>, Error> {
        let (started, leash) = (Instant::now(), trial.pace.leash());
        let verdicts = worker.judge(trial, cases, leash)?;
        let establishes =
            |kind: Kind| kind == Kind::TimeLimit || (kind.is_limit() && !leash.strained);
        if verdicts.iter().filter_map(Verdict::kind).any(establishes) {
            self.clock.refund_since(started);
        }
        Ok(verdicts)
    }
}

impl Hand {
    pub fn new(subjects: &[Subject]) -> Hand {
        Hand { workers: subjects.iter().map(Worker::new).collect(), batch_size: 1 }
    }

    /// Runs the first of the claimed cases on every subject, and returns how many.
    fn run(
        &mut self,
        shift: &Shift,
        claimed: Range<u64>,
        record: &mut impl FnMut(Judged),
    ) -> Result<u64, Error> {
        let (started, Shift { trials, round, .. }) = (Instant::now(), *shift);
        let mut cases = generate(round, claimed.clone());
        let mut all_verdicts = Vec::new();
        for (worker, trial) in self.workers.iter_mut().zip(trials) {
            let mut verdicts = shift.judge(worker, trial, &cases)?;
            // Later subjects catch up with the first, so that its work is not thrown away.
            while !all_verdicts.is_empty() && verdicts.len() < cases.len() && !(shift.is_over)() {
                verdicts.extend(shift.judge(worker, trial, &cases[verdicts.len()..])?);
            }
            cases.truncate(verdicts.len());
            all_verdicts.push(verdicts);
        }
        self.resize_batch(cases.len() as u64, started.elapsed());
        let rechecking = Instant::now();
        for ((worker, trial), verdicts) in
            self.workers.iter_mut().zip(trials).zip(&mut all_verdicts)
        {
            recheck_sample(worker, trial, round, claimed.start, &cases, verdicts)?;
        }
        if round.rechecks_on_top {
            shift.clock.refund_since(rechecking);
        }
        for (at, (index, case)) in claimed.zip(&cases).enumerate() {
            for (subject, verdicts) in all_verdicts.iter_mut().enumerate() {
                let verdict = std::mem::replace(&mut verdicts[at], Verdict::Skipped);
                record(Judged { subject, index, case, verdict });
            }
        }
        Ok(cases.len() as u64)
    }

    fn resize_batch(&mut self, done: u64, took: Duration) {
        self.batch_size = match took < QUICK_BATCH {
            true => self.batch_size.max(2 * done).min(MOST_BATCH_CASES),
            false => done.div_ceil(2),
        };
    }
}

fn generate(round: &Round, indices: Range<u64>) -> Vec<Case> {
    let mut cases = Vec::with_capacity((indices.end - indices.start) as usize);
    let mut weight = 0;
    for index in indices {
        let case = (round.source)(index);
        weight += case.cells() + case.marks() as u64;
        cases.push(case);
        if weight >= MOST_BATCH_WEIGHT {
            break;
        }
    }
    cases
}

fn recheck_sample(
    worker: &mut Worker,
    trial: &Trial,
    round: &Round,
    first_index: u64,
    cases: &[Case],
    verdicts: &mut [Verdict],
) -> Result<(), Error> {
    if trial.subject.program().is_none() {
        return Ok(());
    }
    for ((index, case), verdict) in (first_index..).zip(cases).zip(verdicts) {
        let how = (round.recheck)(index);
        if how != Recheck::No {
            *verdict =
                worker.recheck(trial, case, std::mem::replace(verdict, Verdict::Skipped), how)?;
        }
    }
    Ok(())
}
