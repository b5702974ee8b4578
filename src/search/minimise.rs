//! Turns the smallest failure of each signature into one that may be shown: confirmed, then shrunk.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use tracing::info;

use super::account::TimeAccount;
use super::confirm::{Recheck, confirm};
use super::findings::upheld;
use super::pace::Cutoff;
use super::shrink::{Effort, Shrunk, shrink};
use super::sweep::unless_interrupted;
use super::tally::{Bucket, Confirmed, Example, Signature, Tally};
use super::timing::{Stopwatch, Timings};
use super::worker::Worker;
use crate::run::Engine;
use crate::run::sys::interrupted;
use crate::task::{Evidence, Failure, Inputs, Kind, Message, Reply, Task, Verdict};
use crate::wording::{Lang, say};

/// Each step of shrinking a failure at a limit costs a whole run to that limit.
const TIME_FOR_LIMITS: Duration = Duration::from_secs(4);
/// Where the user asked for shrinking. Each value of a large input could cost one such run.
const RUNS_TO_THE_LIMIT: u32 = 30;
const TIME_TO_SHRINK: Duration = Duration::from_secs(5);

/// How long shrinking may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShrinkLimit {
    Seconds,
    /// A number of runs, so that the result does not depend on the machine's speed.
    Runs,
    /// Until it is done, or Ctrl-C.
    None,
}

/// Confirms and shrinks the failures of one subject.
pub struct Minimiser<'a, 'b, T: Task> {
    pub worker: &'a mut Worker<'b, T>,
    pub how: Recheck,
    /// Pretests that tell which causes stand, and so which failures are the same failure.
    pub evidence: Option<&'a Tally<T>>,
    pub bar: &'a ProgressBar,
    pub account: &'a TimeAccount,
    pub runs: &'a mut u64,
}

/// How far one failure is shrunk.
#[derive(Clone, Copy)]
struct Reach {
    limit: ShrinkLimit,
    cleared: u64,
    /// Its share of what is left of the budget.
    time: Duration,
}

type IsSame<'a, T> = &'a dyn Fn(&<T as Inputs>::Case, &Failure) -> bool;

impl<T: Task> Minimiser<'_, '_, T> {
    pub fn confirm_new(&mut self, tally: &mut Tally<T>) -> Result<()> {
        for (signature, bucket) in tally.buckets.iter_mut().filter(|it| it.1.confirmed.is_none()) {
            bucket.confirmed = self.confirm(signature, &bucket.smallest)?;
        }
        let state = &self.worker.state;
        let is_doubtful =
            |it: &Signature, bucket: &Bucket<T>| it.also_wrong && bucket.confirmed.is_none();
        if tally.buckets.iter().any(|(it, bucket)| is_doubtful(it, bucket))
            && !state.is_disputed()
            && !state.spawns_ordinary.swap(true, Relaxed)
        {
            info!("undefined behaviour prints something else in a fresh process");
            tally.buckets.retain(|it, bucket| !is_doubtful(it, bucket));
            state.ordinary_pace.note_skip();
        }
        Ok(())
    }

    /// `cleared` of the smallest inputs are known to have been tallied.
    pub fn minimise_all(
        &mut self,
        tally: &mut Tally<T>,
        limit: ShrinkLimit,
        cleared: u64,
    ) -> Result<()> {
        let (task, model) = (self.worker.state.task, &tally.model);
        let evidence = self.evidence.map(|evidence| evidence.clone().merged(tally.clone()));
        for (to_go, (start, bucket)) in (1..=tally.buckets.len()).rev().zip(&mut tally.buckets) {
            let is_same = |case: &T::Case, failure: &Failure| {
                let other = Signature::of(task, model, case, failure, &mut Evidence::default());
                let twin = || other.twin(task, model, (case, failure), &mut Evidence::default());
                let other = start.also_wrong.then(twin).flatten().unwrap_or(other);
                let Some(evidence) = &evidence else { return other == *start };
                let cause = |signature| upheld(evidence, signature).map(|it| it.cause);
                // A legal input stays legal. One past the statement may come back inside it.
                let essence = |it| (cause(it), it.kind, it.line, it.also_wrong);
                essence(&other) == essence(start) && (other.legal || !start.legal)
            };
            let shrunk_from = bucket.confirmed.as_ref().and_then(|it| it.shrunk_from.as_ref());
            if shrunk_from != Some(&bucket.smallest.case) {
                let reach = Reach { limit, cleared, time: self.account.for_shrinking(to_go) };
                self.minimise((start, bucket), reach, &is_same)?;
            }
        }
        Ok(())
    }

    fn confirm(
        &mut self,
        signature: &Signature,
        example: &Example<T>,
    ) -> Result<Option<Confirmed<T>>> {
        if self.worker.state.is_disputed() {
            return Ok(None);
        }
        let verdict = confirm(self.worker, &example.case, example.failure(signature), self.how)?;
        info!(claimed = ?example.kind, confirmed = ?verdict.kind(), "ran a failure again");
        let Verdict::Failed(mut failure) = verdict else { return Ok(None) };
        if signature.also_wrong && !failure.also_wrong {
            return Ok(None);
        }
        let both = signature.presentation().zip(failure.presentation());
        if both.is_some_and(|(claimed, seen)| claimed != seen) {
            return Ok(None);
        }
        failure.message = failure.message.or(self.worker.state.limit_passed(failure.kind));
        let example = Example::new(example.case.clone(), *failure);
        Ok(Some(Confirmed::new(example)))
    }

    fn minimise(
        &mut self,
        (signature, bucket): (&Signature, &mut Bucket<T>),
        reach @ Reach { limit, .. }: Reach,
        is_same: IsSame<T>,
    ) -> Result<()> {
        // A smaller failure would have to be confirmed too.
        let cost = self.worker.state.costly_confirming().filter(|_| limit == ShrinkLimit::Seconds);
        let start = &bucket.smallest;
        let is_late = cost.is_some_and(|cost| 2 * cost > self.account.left());
        if is_late && bucket.confirmed.is_some() && !start.kind.is_limit() {
            return Ok(());
        }
        let known = bucket.confirmed.clone().filter(|it| it.example.case == start.case);
        let confirmed = if known.is_some() { known } else { self.confirm(signature, start)? };
        let Some(mut best) = confirmed.filter(|_| !self.worker.state.is_disputed()) else {
            return Ok(());
        };
        let kind = start.kind;
        if best.example.kind == kind && kind != Kind::Unstable {
            let (mut exponential, mut timings) = (None, Timings::new());
            if matches!(kind, Kind::TimeLimit | Kind::MemoryLimit)
                && let Some(growth) = Stopwatch::new(self.worker, &mut timings).grow(&start.case)?
            {
                let is_alike =
                    self.worker.state.task.is_legal(&growth.example.case) == signature.legal;
                if is_alike && growth.example.kind == kind && growth.example.case < start.case {
                    best.example = growth.example.clone();
                }
                exponential = growth.exponential.map(|times| (growth.example.case, times));
            }
            // Each step costs a run to the limit, and growing has found a small input already.
            if exponential.is_none() || limit == ShrinkLimit::None {
                let (shrunk, failure) = self.shrink(&best.example, reach, is_same, &mut timings)?;
                let smaller = failure.map(|failure| Example::new(shrunk.case, failure));
                if interrupted() {
                    // Only `shrink` was asked for its best so far.
                    best.example =
                        smaller.filter(|_| limit == ShrinkLimit::None).unwrap_or(best.example);
                    bucket.confirmed = Some(best);
                    return Ok(());
                }
                match smaller.map(|smaller| self.confirm(signature, &smaller)).transpose()? {
                    None => best.proven = shrunk.proven,
                    Some(Some(smaller)) if self.still_fails(&smaller, kind, &mut timings)? => {
                        best = Confirmed { proven: shrunk.proven, ..smaller };
                    }
                    Some(_) => {}
                }
            }
            if kind == Kind::TimeLimit {
                let mut stopwatch = Stopwatch::new(self.worker, &mut timings);
                let slower =
                    stopwatch.well_over_the_limit(&best.example.case, &start.case, self.account);
                best = unless_interrupted(slower)?.map_or(best, Confirmed::new);
            }
            best.is_exponential = exponential.is_some();
            if let Some((_, times)) = exponential.filter(|it| it.0 == best.example.case) {
                best.example.message = Some(times);
            } else if kind == Kind::TimeLimit {
                let mut stopwatch = Stopwatch::new(self.worker, &mut timings);
                let described = stopwatch.describe(&best.example.case, self.account).map(Some);
                best.example.message = unless_interrupted(described)?.or(best.example.message);
            }
            let shape = unless_interrupted(self.shape_behind(&best.example))?;
            best.example.message =
                best.example.message.into_iter().chain(shape).reduce(Message::and);
        }
        bucket.confirmed = Some(Confirmed { shrunk_from: Some(start.case.clone()), ..best });
        Ok(())
    }

    /// A shape is named only if an input that lacks nothing else passes.
    fn shape_behind(&mut self, example: &Example<T>) -> Result<Option<Message>> {
        let recipes = self.worker.state.task.recipes();
        let Some(shaped) = recipes.and_then(|recipes| recipes.shape_of(&example.case)) else {
            return Ok(None);
        };
        let passes = match self
            .worker
            .judge_fresh(&shaped.plain, example.kind == Kind::UndefinedBehaviour)?
        {
            Verdict::Passed(_) => true,
            Verdict::Uncompared => example.kind != Kind::WrongAnswer,
            _ => false,
        };
        Ok(passes.then_some(shaped.words))
    }

    /// Shrinking a timeout ends near the limit, where the user's next run may pass.
    fn still_fails(
        &mut self,
        Confirmed { example, .. }: &Confirmed<T>,
        kind: Kind,
        timings: &mut Timings<T::Case>,
    ) -> Result<bool> {
        let mut is_near = || Stopwatch::new(self.worker, timings).is_near_the_limit(&example.case);
        Ok(example.kind == kind && !(kind == Kind::TimeLimit && unless_interrupted(is_near())?))
    }

    /// Returns the failure of the shrunk case too, unless nothing smaller failed.
    fn shrink(
        &mut self,
        Example { case: start, kind, .. }: &Example<T>,
        Reach { limit, cleared, time: share }: Reach,
        is_same: IsSame<T>,
        timings: &mut Timings<T::Case>,
    ) -> Result<(Shrunk<T::Case>, Option<Failure>)> {
        let state = self.worker.state.clone();
        // The time of a program that waits is no measure of how far over the limit it is.
        let must_stay_well_over = *kind == Kind::TimeLimit
            && unless_interrupted(Stopwatch::new(self.worker, timings).is_busy(start))?;
        let engine_sees_it = *kind != Kind::UndefinedBehaviour
            || self.worker.judge_one(start, state.pace.full())?.kind() == Some(*kind);
        let is_fast = state.subject.program().is_none_or(|it| it.engine() == Engine::Snapshot);
        let (effort, time) = match limit {
            ShrinkLimit::Runs if engine_sees_it && is_fast => (Effort::BOUNDED, Duration::MAX),
            ShrinkLimit::Runs => (Effort::FRUGAL, Duration::MAX),
            ShrinkLimit::Seconds => (Effort::THOROUGH, TIME_TO_SHRINK),
            ShrinkLimit::None => (Effort::THOROUGH, Duration::MAX),
        };
        let effort = Effort { cleared: if engine_sees_it { cleared } else { 0 }, ..effort };
        let time = match kind.is_limit() && limit != ShrinkLimit::None {
            // The last run may start just in time, and take a few times the limit.
            true => {
                TIME_FOR_LIMITS.min(self.account.left().saturating_sub(3 * state.pace.full().time))
            }
            false if kind.is_limit() => RUNS_TO_THE_LIMIT * state.pace.full().time,
            false => time.min(share),
        };
        let deadline = state.clock.deadline(time);
        let (mut trouble, mut smallest_failure) = (Ok(()), None);
        let shrunk = shrink(state.task, start.clone(), effort, &mut |cases| {
            let cutoff = if kind.is_limit() { state.pace.full() } else { state.pace.cutoff() };
            let verdicts = match engine_sees_it {
                _ if interrupted() || deadline.has_passed() => return Vec::new(),
                true if must_stay_well_over => judge_by_time(self.worker, cases, timings),
                true => self.worker.judge(cases, cutoff),
                false => self.worker.judge_fresh(&cases[0], true).map(|verdict| vec![verdict]),
            };
            let verdicts = verdicts.map_err(|error| trouble = Err(error)).unwrap_or_default();
            let reply = |(case, verdict): (_, &Verdict)| match verdict {
                Verdict::Skipped => Reply::Unknown,
                Verdict::Uncompared if *kind == Kind::WrongAnswer => Reply::Unknown,
                Verdict::Failed(it) if it.culprit.is_none() && is_same(case, it) => Reply::Same,
                _ => Reply::Other,
            };
            let replies: Vec<Reply> = cases.iter().zip(&verdicts).map(reply).collect();
            *self.runs += replies.len() as u64;
            // The shrinker takes the first case of a batch that fails in the same way.
            if let Some(at) = replies.iter().position(|&reply| reply == Reply::Same) {
                smallest_failure = verdicts[at].failure().cloned();
                if limit == ShrinkLimit::None {
                    let size = state.task.measure(&cases[at]).items;
                    self.bar.set_message(say!(Lang::current(), "smallest-so-far", size));
                    self.bar.set_position(*self.runs);
                }
            }
            replies
        });
        info!(?kind, proven = shrunk.proven, "shrank a failure");
        unless_interrupted(trouble)?;
        Ok((shrunk, smallest_failure))
    }
}

/// The engine passes the quick cases. The first that is not quick is timed, and ends the batch.
fn judge_by_time<T: Task>(
    worker: &mut Worker<T>,
    cases: &[T::Case],
    timings: &mut Timings<T::Case>,
) -> Result<Vec<Verdict>> {
    let full = worker.state.pace.full();
    let mut verdicts = worker.judge(cases, Cutoff { time: full.time / 16, ..full })?;
    if let Some(slow) = verdicts.iter().position(|verdict| *verdict == Verdict::Skipped) {
        verdicts.truncate(slow);
        verdicts.push(Stopwatch::new(worker, timings).judge_by_time(&cases[slow])?);
    }
    Ok(verdicts)
}
