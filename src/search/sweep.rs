//! Shares cases out among the pool's threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::trial::Trial;
use super::worker::Worker;
use super::{Error, Recheck, Search, Tally, Todo, lock, unless_interrupted};
use crate::judge::{Kind, Verdict};
use crate::problem::Case;
use crate::subject::Subject;
use crate::sys;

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
    /// leaves `todo` once every subject's verdict is recorded. Returns what each thread gathered.
    pub(super) fn sweep<T: Default + Send>(
        &self,
        round: &Round,
        todo: &mut Todo,
        record: impl Fn(&mut T, Judged) -> bool + Sync,
    ) -> Result<Vec<T>, Error> {
        let started = Instant::now();
        let shared = Mutex::new(std::mem::take(todo));
        let stop = AtomicBool::new(false);
        let gathered = self.context.pool.broadcast(|thread| {
            let mut hand = lock(&self.hands[thread.index()]);
            let mut gathered = T::default();
            let is_over =
                || stop.load(Relaxed) || sys::interrupted() || started.elapsed() >= round.time;
            loop {
                let Some(claimed) = lock(&shared).claim(hand.batch_size) else { break };
                let mut record = |judged: Judged| {
                    if record(&mut gathered, judged) {
                        stop.store(true, Relaxed);
                    }
                };
                let done = hand.run(&self.trials, round, claimed.clone(), &is_over, &mut record);
                let done = unless_interrupted(done).inspect_err(|_| stop.store(true, Relaxed))?;
                let done = done.unwrap_or(0);
                lock(&shared).add(claimed.start + done..claimed.end);
                self.context.bar.inc(done);
                if is_over() || self.is_disputed() {
                    break;
                }
            }
            Ok(gathered)
        });
        *todo = std::mem::take(&mut lock(&shared));
        gathered.into_iter().collect()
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
        let started = Instant::now();
        let gathered =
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
        self.searched += started.elapsed();
        let mut observations = Vec::new();
        for (parts, observed) in gathered {
            self.tallies.iter_mut().zip(parts).for_each(|(tally, part)| tally.merge(part));
            observations.push(observed);
        }
        Ok(observations)
    }
}

impl Hand {
    pub fn new(subjects: &[Subject]) -> Hand {
        Hand { workers: subjects.iter().map(Worker::new).collect(), batch_size: 1 }
    }

    /// Runs the first of the claimed cases on every subject, and returns how many.
    fn run(
        &mut self,
        trials: &[Trial],
        round: &Round,
        claimed: Range<u64>,
        is_over: &dyn Fn() -> bool,
        record: &mut impl FnMut(Judged),
    ) -> Result<u64, Error> {
        let started = Instant::now();
        let mut cases = generate(round, claimed.clone());
        let mut all_verdicts = Vec::new();
        for (worker, trial) in self.workers.iter_mut().zip(trials) {
            let mut verdicts = worker.judge(trial, &cases, trial.pace.leash())?;
            // Later subjects catch up with the first, so that its work is not thrown away.
            while !all_verdicts.is_empty() && verdicts.len() < cases.len() && !is_over() {
                verdicts.extend(worker.judge(
                    trial,
                    &cases[verdicts.len()..],
                    trial.pace.leash(),
                )?);
            }
            cases.truncate(verdicts.len());
            all_verdicts.push(verdicts);
        }
        self.resize_batch(cases.len() as u64, started.elapsed());
        for ((worker, trial), verdicts) in
            self.workers.iter_mut().zip(trials).zip(&mut all_verdicts)
        {
            recheck_sample(worker, trial, round, claimed.start, &cases, verdicts)?;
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
