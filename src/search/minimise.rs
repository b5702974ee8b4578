//! Turns the smallest failure of each sort into one that may be shown: confirmed, then shrunk.

use std::time::{Duration, Instant};

use super::tally::{Bucket, Example, Shown, Sort};
use super::trial::Trial;
use super::worker::Worker;
use super::{Error, Recheck, Search, lock, unless_interrupted};
use crate::run::Engine;
use crate::run::sys;
use crate::task::judge::{Failure, Kind, Verdict};
use crate::tasks::grid::diagnose::{Evidence, Model};
use crate::tasks::grid::problem::Case;
use crate::tasks::grid::shrink::{Effort, Reply, Shrunk, shrink};

/// Each step of shrinking a failure at a limit costs a whole run to that limit.
const TIME_FOR_LIMITS: Duration = Duration::from_secs(4);
const TIME_IN_A_CHECK: Duration = Duration::from_secs(5);

/// How long shrinking may go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// Seconds. `cleared` of the smallest inputs are known not to fail in this way.
    Check { cleared: u64 },
    /// A number of runs, so that the result does not depend on the machine's speed.
    Campaign,
    /// Until it is done, or Ctrl-C.
    Unbounded,
}

impl Search<'_> {
    /// Confirms one failure of each new sort, so that an interrupted run has something to report.
    pub fn confirm_new_sorts(&mut self, how: Recheck) -> Result<(), Error> {
        self.for_each_bucket(|minimiser, bucket| {
            if bucket.shown.is_none() {
                bucket.shown = minimiser.confirm(&bucket.smallest, how)?;
            }
            Ok(())
        })
    }

    /// Shrinks each sort's smallest failure, unless that has been done.
    pub fn minimise(&mut self, patience: Patience, how: Recheck) -> Result<(), Error> {
        self.for_each_bucket(|minimiser, bucket| {
            let is_done =
                |shown: &Shown| shown.minimised_from.as_ref() == Some(&bucket.smallest.case);
            if bucket.shown.as_ref().is_some_and(is_done) {
                return Ok(());
            }
            let sort = bucket.sort.clone();
            minimiser.minimise(bucket, patience, how, &|other| *other == sort)
        })
    }

    pub(super) fn for_each_bucket(
        &mut self,
        mut work: impl FnMut(&mut Minimiser, &mut Bucket) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut hand = lock(&self.hands[0]);
        for ((worker, trial), tally) in
            hand.workers.iter_mut().zip(&self.trials).zip(&mut self.tallies)
        {
            let mut minimiser =
                Minimiser { worker, trial, model: &tally.model, on_progress: &|_, _| {} };
            for bucket in &mut tally.buckets {
                if trial.is_disputed()
                    || unless_interrupted(work(&mut minimiser, bucket))?.is_none()
                {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

pub struct Minimiser<'a> {
    pub worker: &'a mut Worker,
    pub trial: &'a Trial<'a>,
    pub model: &'a Model,
    /// Told of each batch of runs, and of a smaller failure if the batch held one.
    pub on_progress: &'a dyn Fn(u64, Option<&Case>),
}

impl Minimiser<'_> {
    pub fn confirm(&mut self, example: &Example, how: Recheck) -> Result<Option<Shown>, Error> {
        Ok(match self.worker.confirm(self.trial, &example.case, example.failure(), how)? {
            Verdict::Failed(mut failure) => {
                failure.message = self.trial.limit_passed(failure.kind).or(failure.message);
                let example = Example::new(example.case.clone(), *failure);
                Some(Shown { example, proven: false, minimised_from: None })
            }
            _ => None,
        })
    }

    pub fn minimise(
        &mut self,
        bucket: &mut Bucket,
        patience: Patience,
        how: Recheck,
        is_same: &dyn Fn(&Sort) -> bool,
    ) -> Result<(), Error> {
        let start = &bucket.smallest;
        let known = bucket.shown.clone().filter(|shown| shown.example.case == start.case);
        let confirmed = if known.is_some() { known } else { self.confirm(start, how)? };
        let Some(mut shown) = confirmed else { return Ok(()) };
        if shown.example.kind == start.kind && start.kind != Kind::Unstable {
            let (shrunk, failure) = self.shrink(start, patience, is_same)?;
            let smaller = failure.map(|failure| Example::new(shrunk.case, failure));
            if sys::interrupted() {
                // Nothing can be run now. Only `shrink` was asked for its best so far.
                let best = smaller.filter(|_| patience == Patience::Unbounded);
                bucket.shown = Some(Shown { example: best.unwrap_or(shown.example), ..shown });
                return Ok(());
            }
            match smaller.map(|smaller| self.confirm(&smaller, how)).transpose()? {
                None => shown.proven = shrunk.proven,
                Some(Some(smaller)) if smaller.example.kind == start.kind => {
                    shown = Shown { proven: shrunk.proven, ..smaller };
                }
                Some(_) => {}
            }
        }
        bucket.shown = Some(Shown { minimised_from: Some(start.case.clone()), ..shown });
        Ok(())
    }

    /// Returns the failure of the shrunk case too, unless nothing smaller failed.
    fn shrink(
        &mut self,
        start: &Example,
        patience: Patience,
        is_same: &dyn Fn(&Sort) -> bool,
    ) -> Result<(Shrunk, Option<Failure>), Error> {
        let kind = start.kind;
        let engine_sees_it = kind != Kind::UndefinedBehaviour
            || self.worker.judge_one(self.trial, &start.case, self.trial.pace.full())?.kind()
                == Some(kind);
        let (effort, time) = self.allowance(patience, kind, engine_sees_it);
        let started = Instant::now();
        let (mut error, mut smallest_failure) = (None, None);
        let shrunk = shrink(self.trial.problem.rules(), start.case.clone(), effort, &mut |cases| {
            if sys::interrupted() || started.elapsed() > time {
                return Vec::new();
            }
            let leash =
                if kind.is_limit() { self.trial.pace.full() } else { self.trial.pace.leash() };
            let verdicts = match engine_sees_it {
                true => self.worker.judge(self.trial, cases, leash),
                false => self.worker.examine(self.trial, &cases[0]).map(|verdict| vec![verdict]),
            };
            let verdicts = verdicts.map_err(|trouble| error = Some(trouble)).unwrap_or_default();
            let replies: Vec<Reply> = cases
                .iter()
                .zip(&verdicts)
                .map(|(case, verdict)| self.reply(case, verdict, is_same))
                .collect();
            // The shrinker takes the first case of a batch that fails in the same way.
            let taken = replies.iter().position(|&reply| reply == Reply::Same);
            if let Some(at) = taken {
                smallest_failure = verdicts[at].failure().cloned();
            }
            (self.on_progress)(replies.len() as u64, taken.map(|at| &cases[at]));
            replies
        });
        unless_interrupted(error.map_or(Ok(()), Err))?;
        Ok((shrunk, smallest_failure))
    }

    fn reply(&self, case: &Case, verdict: &Verdict, is_same: &dyn Fn(&Sort) -> bool) -> Reply {
        let sort = |failure| {
            Sort::of(self.trial.problem, self.model, case, failure, &mut Evidence::default())
        };
        match verdict {
            Verdict::Skipped => Reply::Unknown,
            Verdict::Failed(failure) if failure.culprit.is_none() && is_same(&sort(failure)) => {
                Reply::Same
            }
            _ => Reply::Other,
        }
    }

    fn allowance(
        &self,
        patience: Patience,
        kind: Kind,
        engine_sees_it: bool,
    ) -> (Effort, Duration) {
        let is_fast = engine_sees_it
            && self
                .trial
                .subject
                .program()
                .is_none_or(|program| program.engine() == Engine::Snapshot);
        let (effort, time) = match patience {
            Patience::Check { cleared } if engine_sees_it => {
                (Effort { cleared, ..Effort::THOROUGH }, TIME_IN_A_CHECK)
            }
            Patience::Check { .. } => (Effort::THOROUGH, TIME_IN_A_CHECK),
            Patience::Campaign if is_fast => (Effort::BOUNDED, Duration::MAX),
            Patience::Campaign => (Effort::FRUGAL, Duration::MAX),
            Patience::Unbounded => return (Effort::THOROUGH, Duration::MAX),
        };
        (effort, if kind.is_limit() { TIME_FOR_LIMITS } else { time })
    }
}
