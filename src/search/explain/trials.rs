//! Runs further inputs after a search, within the time for explaining, and keeps what they show.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

use super::seen::{MOST_ITEMS, Observation, Seen};
use crate::run::sys::interrupted;
use crate::search::pace::Cutoff;
use crate::search::results::Finding;
use crate::search::worker::Worker;
use crate::support::clock::Deadline;
use crate::task::{Kind, Task, Verdict};

const MOST_BATCH_CASES: usize = 64;
/// Batches grow while they take less than this, so that the deadline is met closely.
const QUICK_BATCH: Duration = Duration::from_millis(15);
/// No one run may take more than this part of the time.
const SLOW_RUNS: u32 = 12;
/// A program that is slow on smaller numbers is slow on every input.
const LEAST_SLOW_NUMBER: u128 = 1000;

/// How an input's run stands to one finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passes,
    FailsAlike,
    FailsOtherwise,
}

/// One distinct input.
pub struct Trial<T: Task> {
    pub seen: Observation<T>,
    /// Those of the task's terms, where it has them.
    pub values: Option<Vec<Option<i128>>>,
    /// It was made to test a guess, so it says nothing of how common such inputs are.
    pub is_aimed: bool,
}

/// All the inputs that are known, and the means to run more.
pub struct Trials<'a, 'b, T: Task> {
    pub worker: &'a mut Worker<'b, T>,
    pub all: Vec<Trial<T>>,
    pub has_lost_failures: bool,
    pub time: Duration,
    /// How many inputs test one guess.
    pub runs: u64,
    /// An input with a number this large has proved slow, so such inputs are left out.
    slow_from: u128,
    places: HashMap<T::Case, usize>,
    deadline: Deadline,
    cutoff: Cutoff,
    batch_size: usize,
}

impl<T: Task> Trial<T> {
    pub fn outcome(&self, finding: &Finding<T>) -> Outcome {
        match &self.seen.failure {
            None => Outcome::Passes,
            Some(failure) if failure.kind != finding.kind => Outcome::FailsOtherwise,
            Some(failure) if failure.kind == Kind::WrongAnswer => Outcome::FailsAlike,
            Some(failure) if failure.line == finding.line => Outcome::FailsAlike,
            Some(_) => Outcome::FailsOtherwise,
        }
    }
}

impl<'a, 'b, T: Task> Trials<'a, 'b, T> {
    pub fn new(worker: &'a mut Worker<'b, T>, seen: Seen<T>, time: Duration, runs: u64) -> Self {
        let full = worker.state.pace.full();
        let mut trials = Trials {
            deadline: worker.state.clock.deadline(time),
            cutoff: Cutoff { time: (time / SLOW_RUNS).min(full.time / 2), ..full },
            worker,
            time,
            runs,
            slow_from: u128::MAX,
            all: Vec::new(),
            has_lost_failures: seen.has_lost_failures,
            places: HashMap::new(),
            batch_size: 2,
        };
        for observation in seen.observations {
            trials.keep(observation, false);
        }
        trials
    }

    pub fn task(&self) -> &'b T {
        self.worker.state.task
    }

    pub fn is_out_of_time(&self) -> bool {
        self.deadline.has_passed() || interrupted()
    }

    pub fn get(&self, case: &T::Case) -> Option<&Trial<T>> {
        self.places.get(case).map(|&place| &self.all[place])
    }

    /// Runs the cases in batches, until the time ends or one is `enough`. Returns the places in
    /// `all` of those that were compared.
    pub fn run(
        &mut self,
        cases: impl IntoIterator<Item = T::Case>,
        is_aimed: bool,
        is_enough: impl Fn(&Trial<T>) -> bool,
    ) -> Result<Vec<usize>> {
        let (task, mut cases) = (self.task(), cases.into_iter());
        let (mut batch, mut places) = (Vec::new(), Vec::new());
        while !self.is_out_of_time() && !places.iter().any(|&place| is_enough(&self.all[place])) {
            let timer = self.worker.state.clock.start();
            while batch.len() < self.batch_size
                && !self.is_out_of_time()
                && let Some(case) = cases.next()
            {
                if (self.slow_from == u128::MAX || self.magnitude(&case) < self.slow_from)
                    && task.conditions().is_none_or(|conditions| conditions.allows(&case))
                {
                    batch.push(case);
                }
            }
            if batch.is_empty() {
                break;
            }
            let size = batch.len().min(self.batch_size);
            let verdicts = self.worker.judge(&batch[..size], self.cutoff)?;
            if timer.elapsed() >= self.cutoff.time / 2 {
                let suspects = batch.iter().zip(&verdicts);
                let suspects = suspects.filter(|(_, verdict)| size == 1 || verdict.is_skipped());
                let least = suspects.map(|(case, _)| self.magnitude(case) / 4).min();
                self.slow_from =
                    self.slow_from.min(least.unwrap_or(u128::MAX).max(LEAST_SLOW_NUMBER));
            }
            for (case, verdict) in batch.drain(..verdicts.len()).zip(&verdicts) {
                places.extend(self.record(&case, verdict, is_aimed));
            }
            self.batch_size = match timer.elapsed() < QUICK_BATCH {
                true => (2 * self.batch_size).min(MOST_BATCH_CASES),
                false => self.batch_size.div_ceil(2),
            };
        }
        Ok(places)
    }

    /// An engine is only a filter, so what is shown is run in a fresh process too.
    pub fn is_confirmed(&mut self, place: usize, finding: &Finding<T>) -> Result<bool> {
        let Observation { case, failure } = self.all[place].seen.clone();
        let with_checks = finding.kind == Kind::UndefinedBehaviour;
        Ok(match self.worker.judge_fresh(&case, with_checks)? {
            Verdict::Passed(_) => failure.is_none(),
            verdict => verdict.serious_failure().is_some() && failure.is_some(),
        })
    }

    fn magnitude(&self, case: &T::Case) -> u128 {
        let values = self.task().conditions().and_then(|conditions| conditions.values(case));
        values.into_iter().flatten().flatten().map(i128::unsigned_abs).max().unwrap_or(0)
    }

    fn record(&mut self, case: &T::Case, verdict: &Verdict, is_aimed: bool) -> Option<usize> {
        let observations = Observation::of(self.task(), case, verdict).into_iter();
        let places = Vec::from_iter(observations.map(|seen| self.keep(seen, is_aimed)));
        places.first().copied()
    }

    fn keep(&mut self, seen: Observation<T>, is_aimed: bool) -> usize {
        if let Some(&place) = self.places.get(&seen.case) {
            // Where two runs differ the pass is kept, as it is what refutes a guess.
            if seen.failure.is_none() && self.all[place].seen.failure.take().is_some() {
                self.has_lost_failures = true;
            }
            return place;
        }
        let task = self.task();
        let conditions = task.conditions().filter(|_| task.measure(&seen.case).items <= MOST_ITEMS);
        let values = conditions.and_then(|conditions| conditions.values(&seen.case));
        self.places.insert(seen.case.clone(), self.all.len());
        self.all.push(Trial { seen, values, is_aimed });
        self.all.len() - 1
    }
}
