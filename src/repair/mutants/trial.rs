//! Runs a mutant on cases that the reference passes when it is built in the same way.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::repair::draft::Draft;
use crate::repair::search::must_stop;
use crate::support::clock::{Clock, Deadline};
use crate::support::pacer::CutoffRule;
use crate::task::{Kind, Verdict};
use crate::tasks::Statement;

/// The time that is measured is the reference's.
const CUTOFF: CutoffRule = CutoffRule {
    least: Duration::from_millis(30),
    an_item: Duration::from_micros(3),
    most: Duration::from_secs(10),
    times_measured: 5,
};

/// A case that the reference passes as a draft.
pub struct Trial<'c, C> {
    /// Among the cases that were given.
    at: usize,
    case: &'c C,
    input: String,
    cutoff: Duration,
}

/// What a mutant made of the first of some trials.
#[derive(Clone, Default)]
pub struct Outcome {
    pub met: usize,
    /// Places among the cases that were given.
    pub failed: Vec<usize>,
    /// Whether it passed a limit on the last of those.
    pub is_slow: bool,
}

/// How cases are given to a draft.
#[derive(Clone, Copy)]
pub struct Batches<'a, T> {
    pub task: &'a T,
    pub size: usize,
    pub deadline: &'a Deadline,
}

impl<T: Statement> Batches<'_, T> {
    /// The cases on which a schema is right with no edit. A batch's time gives each of its cases a cutoff.
    pub fn trials<'c>(
        &self,
        clock: &Clock,
        schema: &mut Draft,
        cases: &'c [T::Case],
    ) -> Result<Vec<Trial<'c, T::Case>>> {
        let (task, mut trials, mut first) = (self.task, Vec::new(), 0);
        while first < cases.len() && !must_stop(self.deadline) {
            let batch = cases[first..].iter().take(self.size);
            let inputs = batch.map(|case| task.input(case)).collect_vec();
            let bytes = inputs.iter().map(String::as_bytes).collect_vec();
            let (runs, took) = clock.time(|| schema.run(None, &bytes, task.limits().time));
            let Some(runs) = runs? else { break };
            for ((at, run), input) in (first..).zip(&runs).zip(inputs) {
                let case = &cases[at];
                if let Verdict::Passed(_) = task.judge(case, run)? {
                    let cutoff = CUTOFF.cutoff(task.measure(case).items, took);
                    trials.push(Trial { at, case, input, cutoff });
                }
            }
            first += runs.len();
        }
        Ok(trials)
    }

    /// Runs the mutant at `place` until it passes a limit, or what is known `is_enough`.
    pub fn outcome(
        &self,
        (draft, place): (&mut Draft, usize),
        trials: &[Trial<T::Case>],
        is_enough: impl Fn(&Outcome) -> bool,
    ) -> Result<Outcome> {
        let mut outcome = Outcome::default();
        while outcome.met < trials.len() && !is_enough(&outcome) && !must_stop(self.deadline) {
            let batch = trials[outcome.met..].iter().take(self.size);
            let inputs = batch.clone().map(|trial| trial.input.as_bytes()).collect_vec();
            let cutoff = batch.clone().map(|trial| trial.cutoff).max().unwrap_or_default();
            let Some(runs) = draft.run(Some(place), &inputs, cutoff)? else { break };
            for (trial, run) in batch.zip(&runs) {
                // A checker may well fail on what a mutant prints. That says nothing of the test.
                let kind = self.task.judge(trial.case, run).ok().and_then(|verdict| verdict.kind());
                let kind = kind.filter(|&kind| kind != Kind::UndefinedBehaviour);
                outcome.met += 1;
                outcome.failed.extend(kind.map(|_| trial.at));
                if kind.is_some_and(Kind::is_limit) {
                    return Ok(Outcome { is_slow: true, ..outcome });
                }
            }
        }
        Ok(outcome)
    }
}
