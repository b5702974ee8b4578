//! Says why a finding fails, after the search: a cause that the outputs show, the condition under
//! which it fails, and the nearest input that passes.

mod comparison;
mod condition;
mod guess;
mod seen;
mod trials;

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use tracing::info;

use seen::MOST_ITEMS;
pub use seen::Seen;
use trials::{Outcome, Trial, Trials};

use super::plan::Goal;
use super::results::{Diagnosis, Finding, NearestPass};
use super::worker::Worker;
use crate::task::judge::MOST_PRINTED_CHARS;
use crate::task::relations::{Outputs, Relation, WrongOutput};
use crate::task::{Basis, Kind, Task};

/// One slow batch may come on top, and the whole must stay within a second.
const LEAST_TIME: Duration = Duration::from_millis(600);
const MOST_TIME: Duration = Duration::from_secs(5);
/// A longer search may explain for this part of its time.
const TIME_SHARE: u32 = 16;
const MOST_FINDINGS: usize = 3;
/// How many inputs test one guess.
const LEAST_RUNS: u64 = 80;
const MOST_RUNS: u64 = 400;
/// Random inputs are run first, as a search may have ended at its first failure. They may take this
/// part of the time.
const SURVEY_SHARE: u32 = 3;
const MOST_NEIGHBOURS: usize = 96;

/// `goal` is what the user gave the search. A small one makes explaining brief too.
pub fn explain<T: Task>(
    worker: &mut Worker<T>,
    seen: Seen<T>,
    findings: &mut [Finding<T>],
    seed: u64,
    goal: Goal,
) {
    let task = worker.state.task;
    let is_open = |finding: &&mut Finding<T>| {
        let is_modelled =
            finding.diagnosis.as_ref().is_some_and(|found| found.basis == Basis::Model);
        matches!(finding.kind, Kind::WrongAnswer | Kind::Crash | Kind::UndefinedBehaviour)
            && !finding.is_presentation()
            && !is_modelled
            // A task that cannot aim at a condition finds only the plainest, which a cause beats.
            && (finding.cause.is_none()
                || task.conditions().is_some_and(|conditions| conditions.reads_conditions()))
    };
    let open = findings.iter_mut().filter(is_open).sorted_by_key(|finding| finding.kind);
    let mut open = open.take(MOST_FINDINGS).collect_vec();
    if open.is_empty() {
        return;
    }
    let time = (goal.time.unwrap_or_default() / TIME_SHARE).clamp(LEAST_TIME, MOST_TIME);
    let runs = goal.cases.map_or(MOST_RUNS, |cases| (cases / 4).clamp(LEAST_RUNS, MOST_RUNS));
    let timer = worker.state.clock.start();
    let mut trials = Trials::new(worker, seen, time, runs);
    let mut explain_each = || {
        for finding in &mut open {
            explain_by_inputs(&mut trials, finding, seed)?;
        }
        anyhow::Ok(())
    };
    // The findings are confirmed, and must not be lost to a reference that fails on a later input.
    if let Err(error) = explain_each() {
        info!(%error, "stopped explaining");
    }
    let unexplained = open.into_iter().filter(|finding| finding.cause.is_none());
    for finding in unexplained.filter(|finding| finding.kind == Kind::WrongAnswer) {
        name_cause(&trials, finding);
    }
    let seconds = timer.elapsed().as_secs_f64();
    info!(inputs = trials.all.len(), "explained the findings in {seconds:.4} s");
}

fn explain_by_inputs<T: Task>(
    trials: &mut Trials<T>,
    finding: &mut Finding<T>,
    seed: u64,
) -> Result<()> {
    let task = trials.task();
    let Some(conditions) = task.conditions() else { return Ok(()) };
    if task.measure(&finding.case).items > MOST_ITEMS {
        return Ok(());
    }
    trials.run([finding.case.clone()], false, |_| false)?;
    // Some failures only a checking build sees, and that is too slow for many inputs.
    if trials.get(&finding.case).is_none_or(|shown| shown.outcome(finding) != Outcome::FailsAlike) {
        return Ok(());
    }
    finding.nearest_pass = nearest_pass(trials, conditions.neighbours(&finding.case), finding)?;
    let Some(source) = conditions.source(None, seed) else { return Ok(()) };
    let deadline = trials.worker.state.clock.deadline(trials.time / SURVEY_SHARE);
    let survey = (0..5 * trials.runs / 2).take_while(|_| !deadline.has_passed()).filter_map(source);
    trials.run(survey.unique(), false, |_| false)?;
    finding.condition = condition::find(trials, conditions, finding, seed)?;
    Ok(())
}

fn nearest_pass<T: Task>(
    trials: &mut Trials<T>,
    neighbours: Vec<T::Case>,
    finding: &Finding<T>,
) -> Result<Option<NearestPass>> {
    let task = trials.task();
    let passes = |trial: &Trial<T>| trial.seen.failure.is_none();
    let is_as_legal = |case: &T::Case| task.is_legal(case) || !finding.legal;
    let neighbours = neighbours.into_iter().filter(is_as_legal).take(MOST_NEIGHBOURS);
    let places = trials.run(neighbours, false, passes)?;
    let Some(place) = places.into_iter().find(|&place| passes(&trials.all[place])) else {
        return Ok(None);
    };
    let input = task.input(&trials.all[place].seen.case);
    Ok(trials.is_confirmed(place, finding)?.then_some(NearestPass { input }))
}

/// Every wrong answer that was seen has its say.
fn name_cause<T: Task>(trials: &Trials<T>, finding: &mut Finding<T>) {
    let task = trials.task();
    let shown = task.only_answer(&finding.case);
    let Some((expected, printed)) = shown.as_deref().zip(finding.actual.as_deref()) else { return };
    let others = trials.all.iter().filter(|trial| trial.seen.case != finding.case);
    let answered = others.filter_map(|trial| Some((trial, task.only_answer(&trial.seen.case)?)));
    let answered = answered.collect_vec();
    let program = trials.worker.state.subject.program();
    let constants = program.map(|program| program.hints().numbers).unwrap_or_default();
    let shown = WrongOutput { expected, printed };
    let mut outputs = Outputs { wrong: vec![shown], right: Vec::new(), constants: &constants };
    for (trial, expected) in &answered {
        match &trial.seen.failure {
            None => outputs.right.push(expected.get(..MOST_PRINTED_CHARS).unwrap_or(expected)),
            Some(failure) if failure.kind == Kind::WrongAnswer => {
                let wrong =
                    failure.printed.as_deref().map(|printed| WrongOutput { expected, printed });
                outputs.wrong.extend(wrong.filter(WrongOutput::is_whole));
            }
            Some(_) => {}
        }
    }
    let relation = shown.is_whole().then(|| outputs.relation()).flatten();
    let Some(Relation { cause, message, failing }) = relation else { return };
    let diagnosis = Diagnosis {
        basis: Basis::Output,
        faults: T::Model::default(),
        failing: failing as u64,
        passing: outputs.right.len() as u64,
        misses: (outputs.wrong.len() - failing) as u64,
        message: Some(message),
    };
    (finding.cause, finding.diagnosis) = (Some(cause), Some(diagnosis));
}
