//! Shares cases out among the pool's threads.

use std::hint::black_box;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use itertools::Itertools;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::account::TimeAccount;
use super::confirm::{Recheck, recheck};
use super::indices::Indices;
use super::pace::Cutoff;
use super::subject::{Subject, SubjectState};
use super::worker::Worker;
use crate::run::{self, Program, sys};
use crate::support::clock::{Clock, Timer};
use crate::support::lock::lock;
use crate::task::{Kind, Task, Verdict};

const MOST_BATCH_CASES: u64 = 512;
/// Bounds a batch's memory and its time.
const MOST_BATCH_WEIGHT: u64 = 1 << 20;
/// Batches grow while they take less than this, so that a deadline is met closely.
const QUICK_BATCH: Duration = Duration::from_millis(25);
/// A user's closure may recurse as deeply as it would on the main thread.
const STACK_BYTES: usize = 16 << 20;
const MORE_THAN_A_BATCH_BYTES: usize = 1 << 20;

/// The threads, the bar that shows their progress, and the clock that paces them.
pub struct Pool {
    pub threads: ThreadPool,
    pub bar: ProgressBar,
    pub clock: Clock,
}

impl Pool {
    /// `jobs` of `None` means all cores.
    pub fn new(jobs: Option<usize>, bar: ProgressBar) -> Result<Pool, ThreadPoolBuildError> {
        // glibc returns a batch's memory to the kernel after every batch, unless a larger block has been freed.
        drop(black_box(Vec::<u8>::with_capacity(MORE_THAN_A_BATCH_BYTES)));
        let builder = ThreadPoolBuilder::new().stack_size(STACK_BYTES);
        Ok(Pool {
            threads: builder.num_threads(jobs.unwrap_or(0)).build()?,
            bar,
            clock: Clock::system(),
        })
    }
}

/// The cases of one sweep, and when it ends.
pub struct Round<'a, T: Task> {
    pub source: &'a (dyn Fn(u64) -> Result<T::Case> + Sync),
    pub recheck: &'a (dyn Fn(u64) -> Recheck + Sync),
    /// Only indices below this are run.
    pub end: u64,
    pub time: Duration,
    /// Rechecks do not count against `time`. The first ones may wait for a checking build.
    pub rechecks_on_top: bool,
    /// Rechecks past their share of this are left out.
    pub account: Option<&'a TimeAccount>,
    /// So is AddressSanitizer, past its share.
    pub limits_sanitizer: bool,
    /// Each case may take long, so none shares a batch.
    pub is_large: bool,
}

/// One case, and each subject's verdict on it.
pub struct Judged<'a, T: Task> {
    pub index: u64,
    pub case: &'a T::Case,
    /// A check that the subject is known to need was left out.
    pub is_unsanitized: bool,
    /// What the first subject took over the case's batch.
    pub took: Duration,
    pub verdicts: &'a mut dyn Iterator<Item = Verdict>,
}

/// A worker for each subject on each thread.
pub struct Sweeper<'a, T: Task> {
    pub pool: &'a Pool,
    pub states: Vec<Arc<SubjectState<'a, T>>>,
    threads: Vec<Mutex<Thread<'a, T>>>,
}

impl<'a, T: Task> Sweeper<'a, T> {
    pub fn new(pool: &'a Pool, task: &'a T, subjects: &[Subject<T>]) -> Self {
        let states =
            Vec::from_iter(subjects.iter().map(|it| SubjectState::new(task, it, &pool.clock)));
        let thread = |_| {
            let workers = states.iter().cloned().map(Worker::sharing).collect();
            Mutex::new(Thread {
                task,
                workers,
                batch_size: 1,
                rechecking: Duration::ZERO,
                sanitizing: Duration::ZERO,
                clock: &pool.clock,
                time: RoundTime::start(&pool.clock, Duration::ZERO),
            })
        };
        Sweeper {
            pool,
            threads: (0..pool.threads.current_num_threads()).map(thread).collect(),
            states,
        }
    }

    /// Runs cases until they or the time run out, or `record` returns true. A case leaves `pending`
    /// once it is recorded. Returns what each thread gathered, and the time that counts.
    pub fn sweep<G: Clone + Send + Sync>(
        &self,
        round: &Round<T>,
        pending: &mut Indices,
        empty: G,
        record: impl Fn(&mut G, Judged<T>) -> bool + Sync,
    ) -> Result<(Vec<G>, Duration)> {
        let (pending, stop) = (Mutex::new(pending), AtomicBool::new(false));
        let gathered = self.pool.threads.broadcast(|context| {
            let (mut thread, mut gathered) = (lock(&self.threads[context.index()]), empty.clone());
            thread.time = RoundTime::start(&self.pool.clock, round.time);
            loop {
                let most = if round.is_large { 1 } else { thread.batch_size };
                let Some(claimed) = lock(&pending).claim(most, round.end) else {
                    break;
                };
                let done = thread.run(round, claimed.clone(), &stop, |judged| {
                    if record(&mut gathered, judged) {
                        stop.store(true, Relaxed);
                    }
                });
                let done = unless_interrupted(done).inspect_err(|_| stop.store(true, Relaxed))?;
                lock(&pending)
                    .0
                    .extend(Indices::of(std::iter::once(claimed.start + done..claimed.end)).0);
                self.pool.bar.inc(done);
                if thread.time.is_over(&stop) || self.is_disputed() {
                    break;
                }
            }
            Ok((gathered, thread.time.spent()))
        });
        let (gathered, times): (Vec<G>, Vec<Duration>) =
            gathered.into_iter().collect::<Result<_>>()?;
        Ok((gathered, times.into_iter().max().unwrap_or_default()))
    }

    /// Does up to `count` jobs in order, with the first subject's workers. None starts after `time`.
    pub fn on_threads<V: Send>(
        &self,
        count: u64,
        time: Duration,
        job: impl Fn(&mut Worker<'a, T>, u64) -> Result<V> + Sync,
    ) -> Result<Vec<V>> {
        let (next, deadline) = (AtomicU64::new(0), self.pool.clock.deadline(time));
        let done = self.pool.threads.broadcast(|context| {
            let worker = &mut lock(&self.threads[context.index()]).workers[0];
            let claim = || {
                (!deadline.has_passed())
                    .then(|| next.fetch_add(1, Relaxed))
                    .filter(|&nth| nth < count)
            };
            std::iter::from_fn(claim).map(|nth| job(worker, nth)).collect::<Result<Vec<V>>>()
        });
        done.into_iter().flatten_ok().collect()
    }

    /// One for each subject, for work between sweeps.
    pub fn workers(&mut self) -> impl Iterator<Item = &mut Worker<'a, T>> {
        self.threads[0].get_mut().into_iter().flat_map(|thread| &mut thread.workers)
    }

    pub fn programs(&self) -> impl Iterator<Item = &Arc<dyn Program>> {
        self.states.iter().filter_map(|state| state.subject.program())
    }

    pub fn has_program(&self) -> bool {
        self.programs().next().is_some()
    }

    /// Whether some subject's failures take long to confirm.
    pub fn is_costly(&self) -> bool {
        self.states.iter().any(|state| state.costly_confirming().is_some())
    }

    pub fn is_disputed(&self) -> bool {
        self.states.iter().any(|state| state.is_disputed())
    }

    /// The inputs on which a fresh process disagreed with an engine.
    pub fn take_disputes(&self) -> Vec<T::Case> {
        self.states.iter().filter_map(|state| lock(&state.dispute).take()).collect()
    }

    pub fn reset_pace(&self) {
        for state in &self.states {
            state.pace.reset();
            state.has_unsanitized.store(false, Relaxed);
        }
        // A stricter engine must prove itself too.
        self.threads.iter().for_each(|thread| lock(thread).rechecking = Duration::ZERO);
    }
}

/// Ctrl-C ends a piece of work early, and what was done before it stands.
pub fn unless_interrupted<V: Default>(result: Result<V>) -> Result<V> {
    match result {
        Err(error) if matches!(error.downcast_ref(), Some(run::Error::Interrupted)) => {
            Ok(V::default())
        }
        other => other,
    }
}

/// One thread's time in a round.
struct RoundTime {
    timer: Timer,
    time: Duration,
    /// What it has spent on work that comes on top.
    on_top: Duration,
}

impl RoundTime {
    fn start(clock: &Clock, time: Duration) -> RoundTime {
        RoundTime { timer: clock.start(), time, on_top: Duration::ZERO }
    }

    fn spent(&self) -> Duration {
        self.timer.elapsed().saturating_sub(self.on_top)
    }

    fn is_over(&self, stop: &AtomicBool) -> bool {
        stop.load(Relaxed) || sys::interrupted() || self.spent() >= self.time
    }

    /// Establishing that a program passes a limit takes several whole runs to that limit. That is
    /// confirming, and must not leave a short budget with no time for the cases that it can finish.
    fn judge<T: Task>(
        &mut self,
        worker: &mut Worker<T>,
        cases: &[T::Case],
        is_unsanitized: bool,
    ) -> Result<Vec<Verdict>> {
        let timer = worker.state.clock.start();
        let cutoff = Cutoff { is_unsanitized, ..worker.state.pace.cutoff() };
        if is_unsanitized {
            worker.state.has_unsanitized.store(true, Relaxed);
        }
        let verdicts = worker.judge(cases, cutoff)?;
        let establishes =
            |kind: Kind| kind == Kind::TimeLimit || (kind.is_limit() && !cutoff.is_slow);
        if verdicts.iter().filter_map(Verdict::kind).any(establishes) {
            self.on_top += timer.elapsed();
        }
        Ok(verdicts)
    }
}

struct Thread<'a, T: Task> {
    task: &'a T,
    workers: Vec<Worker<'a, T>>,
    batch_size: u64,
    /// The time that this thread has spent on each.
    rechecking: Duration,
    sanitizing: Duration,
    clock: &'a Clock,
    time: RoundTime,
}

impl<T: Task> Thread<'_, T> {
    /// Runs the first of the claimed cases on every subject, and returns how many.
    fn run(
        &mut self,
        round: &Round<T>,
        claimed: Range<u64>,
        stop: &AtomicBool,
        mut record: impl FnMut(Judged<T>),
    ) -> Result<u64> {
        let started = self.clock.start();
        let mut cases = self.generate(round, claimed.clone())?;
        let mut programs = self.workers.iter().filter_map(|it| it.state.subject.program());
        let sanitizes = round.limits_sanitizer && programs.any(|it| it.sanitizes());
        let is_unsanitized = sanitizes
            && round.account.is_some_and(|account| self.sanitizing > account.for_sanitizer());
        let mut all = Vec::new();
        for worker in &mut self.workers {
            let mut verdicts = self.time.judge(worker, &cases, is_unsanitized)?;
            // Later subjects catch up with the first, so that its work is not thrown away.
            while !all.is_empty() && verdicts.len() < cases.len() && !self.time.is_over(stop) {
                let rest = &cases[verdicts.len()..];
                verdicts.extend(self.time.judge(worker, rest, is_unsanitized)?);
            }
            cases.truncate(verdicts.len());
            all.push(verdicts);
        }
        let done = cases.len() as u64;
        self.batch_size = match started.elapsed() < QUICK_BATCH {
            _ if round.is_large => self.batch_size,
            true => self.batch_size.max(2 * done).min(MOST_BATCH_CASES),
            false => done.div_ceil(2),
        };
        if sanitizes && !is_unsanitized {
            self.sanitizing += started.elapsed();
        }
        // Where one run is this slow, confirming its failure is all that there is time for.
        let is_slow =
            round.account.is_some_and(|account| started.elapsed() > account.for_rechecks())
                && all.iter().flatten().any(|verdict| verdict.serious_failure().is_some());
        let took = self.workers[0].last_took;
        // Each checking build would take several times as long again.
        let is_too_slow_to_check =
            round.is_large && took > self.workers[0].state.pace.full().time / 2;
        if !is_unsanitized && !is_slow && !is_too_slow_to_check {
            self.recheck(round, claimed.start, &cases, &mut all)?;
        }
        let mut all = Vec::from_iter(all.into_iter().map(Vec::into_iter));
        for (index, case) in claimed.zip(&cases) {
            record(Judged {
                index,
                case,
                is_unsanitized,
                took,
                verdicts: &mut all.iter_mut().filter_map(Iterator::next),
            });
        }
        Ok(done)
    }

    /// `first` is the index of the first case, and `all` holds each subject's verdicts.
    fn recheck(
        &mut self,
        round: &Round<T>,
        first: u64,
        cases: &[T::Case],
        all: &mut [Vec<Verdict>],
    ) -> Result<()> {
        let programs = self.workers.iter_mut().zip(all).filter(|(it, _)| it.runner.is_some());
        for (worker, verdicts) in programs {
            for ((index, case), verdict) in (first..).zip(cases).zip(verdicts) {
                let how = (round.recheck)(index);
                if how == Recheck::No
                    || round.account.is_some_and(|account| self.rechecking > account.for_rechecks())
                {
                    continue;
                }
                let started = self.clock.start();
                // What the engine saw must outlast Ctrl-C.
                unless_interrupted(recheck(worker, case, verdict, how))?;
                self.rechecking += started.elapsed();
                if round.rechecks_on_top {
                    self.time.on_top += started.elapsed();
                }
            }
        }
        Ok(())
    }

    fn generate(&self, round: &Round<T>, indices: Range<u64>) -> Result<Vec<T::Case>> {
        let (mut cases, mut weight) = (Vec::with_capacity(self.batch_size as usize), 0);
        for case in indices.map(round.source) {
            let case = case?;
            weight += self.task.measure(&case).items;
            cases.push(case);
            if weight >= MOST_BATCH_WEIGHT {
                break;
            }
        }
        Ok(cases)
    }
}
