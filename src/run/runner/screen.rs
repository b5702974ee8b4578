//! Runs a batch through the builds that the plan asks for, on the fast engines.

use std::time::{Duration, Instant};

use super::examine::Examiner;
use super::{differ, generous_budget, is_disturbed, screening_budget, uninitialised};
use crate::run::build::Build;
use crate::run::engine::{BATCH_TIME, Budget, Engine, Lane};
use crate::run::error::{Error, stop_if_interrupted};
use crate::run::outcome::{End, Run};

pub struct Lanes {
    /// The checked build where there is one, else the ordinary one.
    first: Lane,
    zeroed: Option<Lane>,
    on_filled_stacks: Option<[Lane; 2]>,
    sanitized: Option<Lane>,
}

impl Lanes {
    pub fn new(build: &Build) -> Lanes {
        Lanes {
            first: Lane::new(build.checked.as_ref().unwrap_or(&build.ordinary).clone()),
            zeroed: None,
            on_filled_stacks: build.on_filled_stacks.clone().map(|both| both.map(Lane::new)),
            sanitized: build.sanitized.clone().map(Lane::new),
        }
    }

    pub fn screen(
        &mut self,
        examiner: &Examiner,
        inputs: &[&[u8]],
        time: Duration,
    ) -> Result<Vec<Run>, Error> {
        let program = examiner.program;
        let plan = program.plan();
        if plan.examines {
            return one_by_one(inputs, |input| examiner.examine(input, time));
        }
        if plan.engine == Engine::Spawn && program.build.checked.is_none() {
            return one_by_one(inputs, |input| examiner.ordinary(input, time));
        }
        let mut runs =
            run_lane(&mut self.first, examiner, inputs, screening_budget(program, time))?;
        settle_first_limit(examiner, inputs, &mut runs, time)?;
        let budget = generous_budget(program, time);
        let were_stopped: Vec<bool> = runs.iter().map(Run::is_undefined).collect();
        if plan.compares_zeroed {
            self.compare_zeroed(examiner, inputs, &mut runs, budget)?;
            self.compare_stacks(examiner, inputs, &mut runs, budget)?;
        }
        // As in examining, a memory error outranks the unset values that it may read.
        if let Some(lane) = self.sanitized.as_mut().filter(|_| plan.sanitizes) {
            let opinions = second_opinions(lane, examiner, inputs, &mut runs, budget)?;
            for ((run, sanitized), was_stopped) in opinions.zip(were_stopped) {
                if sanitized.is_undefined() && !was_stopped {
                    run.fault = sanitized.fault;
                }
            }
        }
        // An interrupt may have cut a line lookup short.
        stop_if_interrupted()?;
        Ok(runs)
    }

    fn compare_zeroed(
        &mut self,
        examiner: &Examiner,
        inputs: &[&[u8]],
        runs: &mut Vec<Run>,
        budget: Budget,
    ) -> Result<(), Error> {
        if self.zeroed.is_none() {
            self.zeroed = examiner.program.zeroed()?.map(Lane::new);
        }
        let Some(lane) = &mut self.zeroed else { return Ok(()) };
        for (run, zeroed) in second_opinions(lane, examiner, inputs, runs, budget)? {
            if differ(run, &zeroed) {
                run.fault = Some(uninitialised());
            }
        }
        Ok(())
    }

    fn compare_stacks(
        &mut self,
        examiner: &Examiner,
        inputs: &[&[u8]],
        runs: &mut Vec<Run>,
        budget: Budget,
    ) -> Result<(), Error> {
        let Some([on_marks, on_zeros]) = &mut self.on_filled_stacks else { return Ok(()) };
        if runs.iter().all(Run::is_undefined) {
            return Ok(());
        }
        let marked = second_opinions(on_marks, examiner, inputs, runs, budget)?;
        let marked: Vec<Run> = marked.map(|(_, marked)| marked).collect();
        let blank = second_opinions(on_zeros, examiner, inputs, runs, budget)?;
        for ((run, blank), marked) in blank.zip(marked) {
            if is_disturbed(&marked, run) && differ(&marked, &blank) {
                run.fault = Some(uninitialised());
            }
        }
        Ok(())
    }
}

fn one_by_one(
    inputs: &[&[u8]],
    run: impl Fn(&[u8]) -> Result<Run, Error>,
) -> Result<Vec<Run>, Error> {
    let started = Instant::now();
    let mut runs = Vec::new();
    for input in inputs {
        runs.push(run(input)?);
        if started.elapsed() > BATCH_TIME || runs.last().is_some_and(|run| run.end.is_limit()) {
            break;
        }
    }
    Ok(runs)
}

fn run_lane(
    lane: &mut Lane,
    examiner: &Examiner,
    inputs: &[&[u8]],
    budget: Budget,
) -> Result<Vec<Run>, Error> {
    let outcomes = lane.run(examiner.program, examiner.room, inputs, budget)?;
    Ok(outcomes.into_iter().map(|outcome| examiner.interpret(outcome, &lane.launch)).collect())
}

/// Ends the batch at the first case that passed a limit, and has the ordinary build decide it.
fn settle_first_limit(
    examiner: &Examiner,
    inputs: &[&[u8]],
    runs: &mut Vec<Run>,
    time: Duration,
) -> Result<(), Error> {
    let Some(index) = runs.iter().position(|run| run.end.is_limit()) else { return Ok(()) };
    runs.truncate(index + 1);
    if !(runs[index].end == End::TimeLimit && examiner.program.budget(time).is_leash) {
        runs[index] = examiner.settle(inputs[index], time)?;
    }
    Ok(())
}

/// Pairs runs with another build's, and drops those that this one had no time for.
fn second_opinions<'a>(
    lane: &mut Lane,
    examiner: &Examiner,
    inputs: &[&[u8]],
    runs: &'a mut Vec<Run>,
    budget: Budget,
) -> Result<impl Iterator<Item = (&'a mut Run, Run)> + use<'a>, Error> {
    let finished = runs.iter().take_while(|run| !run.end.is_limit()).count();
    let others = run_lane(lane, examiner, &inputs[..finished], budget)?;
    if others.len() < finished {
        runs.truncate(others.len());
    }
    Ok(runs.iter_mut().zip(others))
}
