//! Runs a batch through the builds that the program's strictness asks for, on the fast engines.

use std::time::{Duration, Instant};

use super::compare::{UNINITIALISED, differ, is_disturbed};
use super::examine::Examiner;
use super::pool::{BATCH_TIME, ServerPool};
use crate::run::build::Launch;
use crate::run::engine::Allowance;
use crate::run::error::{Error, stop_if_interrupted};
use crate::run::options::Engine;
use crate::run::outcome::{End, Run};
use crate::run::strictness::Strictness;

pub fn screen(
    examiner: &Examiner,
    pool: &mut ServerPool,
    strictness: Strictness,
    inputs: &[&[u8]],
    time: Duration,
) -> Result<Vec<Run>, Error> {
    let program = examiner.program;
    let build = &program.build;
    if strictness.examines {
        return one_by_one(inputs, |input| examiner.examine(input, time));
    }
    let Some(checked) = &build.checked else { return ordinary(examiner, pool, inputs, time) };
    let allowance = program.allowance(time);
    let mut runs = pool.run(examiner, checked, inputs, allowance.for_screening())?;
    settle_first_limit(&mut runs, allowance, |index| examiner.settle(inputs[index], time))?;
    let were_stopped: Vec<bool> = runs.iter().map(Run::is_undefined).collect();
    // Another build's runs of the same inputs. Those that it has no time for leave the batch.
    let mut rerun = |launch: &Launch, runs: &mut Vec<Run>| {
        let finished = runs.iter().take_while(|run| !run.end.is_limit()).count();
        let others = pool.run(examiner, launch, &inputs[..finished], allowance.for_checking())?;
        if others.len() < finished {
            runs.truncate(others.len());
        }
        Ok::<_, Error>(others.into_iter())
    };
    if strictness.compares_zeroed {
        compare_locals(examiner, &mut runs, &mut rerun)?;
    }
    // As in examining, a memory error outranks the unset values that it may read.
    if let Some(launch) = build.sanitized.as_ref().filter(|_| strictness.sanitizes) {
        for ((sanitized, run), was_stopped) in
            rerun(launch, &mut runs)?.zip(&mut runs).zip(were_stopped)
        {
            if sanitized.is_undefined() && !was_stopped {
                run.fault = sanitized.fault;
            }
        }
    }
    // An interrupt may have cut a line lookup short.
    stop_if_interrupted()?;
    Ok(runs)
}

pub fn ordinary(
    examiner: &Examiner,
    pool: &mut ServerPool,
    inputs: &[&[u8]],
    time: Duration,
) -> Result<Vec<Run>, Error> {
    let program = examiner.program;
    if program.strictness().engine == Engine::Spawn {
        return one_by_one(inputs, |input| examiner.ordinary(input, time));
    }
    let allowance = program.allowance(time);
    let mut runs =
        pool.run(examiner, &program.build.ordinary, inputs, allowance.for_screening())?;
    settle_first_limit(&mut runs, allowance, |index| examiner.ordinary(inputs[index], time))?;
    stop_if_interrupted()?;
    Ok(runs)
}

/// Ends the batch at the first case that passed a limit, and has a fresh process decide that.
fn settle_first_limit(
    runs: &mut Vec<Run>,
    allowance: Allowance,
    settle: impl Fn(usize) -> Result<Run, Error>,
) -> Result<(), Error> {
    let Some(index) = runs.iter().position(|run| run.end.is_limit()) else { return Ok(()) };
    runs.truncate(index + 1);
    if !(runs[index].end == End::TimeLimit && allowance.is_cutoff) {
        runs[index] = settle(index)?;
    }
    Ok(())
}

fn compare_locals<Runs: Iterator<Item = Run>>(
    examiner: &Examiner,
    runs: &mut Vec<Run>,
    mut rerun: impl FnMut(&Launch, &mut Vec<Run>) -> Result<Runs, Error>,
) -> Result<(), Error> {
    let Some(launch) = examiner.program.zeroed()? else { return Ok(()) };
    for (zeroed, run) in rerun(&launch, runs)?.zip(&mut *runs) {
        if differ(run, &zeroed) {
            run.fault = Some(UNINITIALISED);
        }
    }
    if let Some([on_marks, on_zeros]) = &examiner.program.build.on_filled_stacks
        && !runs.iter().all(Run::is_undefined)
    {
        for ((marked, blank), run) in rerun(on_marks, runs)?.zip(rerun(on_zeros, runs)?).zip(runs) {
            if is_disturbed(&marked, run) && differ(&marked, &blank) {
                run.fault = Some(UNINITIALISED);
            }
        }
    }
    Ok(())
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
