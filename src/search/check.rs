//! Tests one subject on every input of a task, or on as many as the goal allows.

use std::time::Duration;

use anyhow::Result;

use super::climb::{ClimbGoal, Costed};
use super::confirm::{Recheck, THOROUGH_STRIDE};
use super::driver::Driver;
use super::findings;
use super::gaps::Gaps;
use super::plan::{Goal, Plan, Watching};
use super::policy::Policy;
use super::results::{Sampled, Slowest, SubjectResult};
use super::subject::{Subject, hints};
use super::sweep::{Pool, unless_interrupted};
use super::tally::Tally;
use crate::task::{Enumeration, Kind, Note, Task};

const TIME_TO_ENUMERATE: Duration = Duration::from_secs(30);
/// A check's usual time, unless it can try every input.
pub const TIME_TO_SAMPLE: Duration = Duration::from_secs(10);
/// Passing cases of an enumeration that a fresh process runs again.
const ORDINARY_RECHECKS: u64 = 48;
/// Later cases are larger, and a busy machine is slower.
const ESTIMATE_MARGIN: f64 = 2.0;

/// How far a check goes.
#[derive(Clone, Copy, Debug)]
pub struct CheckOptions {
    pub seed: u64,
    /// The default time depends on whether the task can be enumerated.
    pub goal: Goal,
    pub focus: Focus,
}

/// What a check is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    EveryFinding,
    /// It stops at the first confirmed failure.
    FirstFinding,
    /// After the pretests, it only looks for the slowest input.
    RunningTime,
}

/// A check's result, the tally behind it, and what it left open.
pub struct Checked<T: Task> {
    pub result: SubjectResult<T>,
    pub tally: Tally<T>,
    pub gaps: Gaps,
}

pub fn check<T: Task>(
    pool: &Pool,
    task: &T,
    subject: &Subject<T>,
    options: CheckOptions,
) -> Result<Checked<T>> {
    check_watched(pool, task, subject, options, Watching::default())
}

pub fn check_watched<T: Task>(
    pool: &Pool,
    task: &T,
    subject: &Subject<T>,
    options: CheckOptions,
    watching: Watching<T>,
) -> Result<Checked<T>> {
    let CheckOptions { seed, goal, focus } = options;
    let task = &task.aimed_at(&hints(std::slice::from_ref(subject)));
    let is_whole_search = focus == Focus::RunningTime;
    let (in_order, tiny) = (task.in_order(), task.tiny());
    let size = (in_order.is_complete() && !is_whole_search).then(|| in_order.len());
    let time = goal.time.unwrap_or(if size.is_some() { TIME_TO_ENUMERATE } else { TIME_TO_SAMPLE });
    // Taking turns, so that a slow program reaches large inputs too.
    let is_tiny = |index: u64| index.is_multiple_of(2) && index / 2 < tiny.len();
    let plan = Plan {
        policy: Policy::CHECK,
        source: &|index| match size {
            Some(_) => Ok(in_order.case(index)),
            None if is_tiny(index) => Ok(tiny.case(index / 2)),
            None => task.recipes().map_or_else(
                || task.random(seed, index),
                |recipes| recipes.cheap_random(seed, index),
            ),
        },
        domain: size.map(|_| &in_order as _),
        is_in_order: &|index| size.is_some() || is_tiny(index),
        recheck: &|index| match size {
            Some(size) => Recheck::Ordinary.one_in((size / ORDINARY_RECHECKS).max(16), index),
            None => Recheck::Extending.one_in(THOROUGH_STRIDE, index),
        },
        goal: Goal { time: Some(time), ..goal },
        climb: size.is_none().then_some(ClimbGoal { seed, is_whole_search }),
        fail_fast: focus != Focus::EveryFinding,
        watching,
    };
    pool.bar.reset();
    match size.into_iter().chain(goal.cases).min() {
        Some(cases) => pool.bar.set_length(cases),
        None => pool.bar.unset_length(),
    }
    let mut driver =
        Driver::new(pool, task, std::slice::from_ref(subject), plan, size.unwrap_or(u64::MAX));
    driver.run(|_| Ok(()))?;

    let time_to_finish =
        size.filter(|_| driver.has_cases_left() && driver.time_left().is_zero()).map(|size| {
            let (cases, took) = driver.pretest_rate.max(driver.sweep_rate);
            took.mul_f64(ESTIMATE_MARGIN * size as f64 / cases.max(1) as f64)
                + driver.pretest_rate.1
        });
    let gaps = driver.gaps();
    let tally = driver.progress.tallies.swap_remove(0);
    let mut result = findings::result(task, &subject.name, &tally);
    result.samples = driver.samples;
    driver.explain(&mut result.findings, seed, goal);
    if result.serious_findings().next().is_none() {
        let limit = subject.program().map(|program| program.limits().time);
        let slowest = unless_interrupted(driver.slowest())?.zip(limit);
        result.slowest = slowest.map(|(Costed { case, cost }, limit)| {
            Slowest::new(task.input(&case), task.measure(&case).items, cost.time, limit)
        });
    }
    if is_whole_search && result.findings.is_empty() {
        result.notes.push(Note::OnlyTimed { count: driver.timed_probes() });
    }
    (result.domain, result.exhaustive) = (size, size == Some(result.compared));
    // More time would not finish the inputs that a slow program cannot.
    let is_slow = result.findings.iter().any(|it| it.kind == Kind::TimeLimit);
    result.seconds_to_finish =
        time_to_finish.filter(|_| !is_slow).map(|needed| needed.max(2 * time).as_secs() + 1);
    if size.is_none() {
        let (pretests, swept) = (driver.pretest_rate.0, driver.sweep_rate.0);
        let tiny = driver.progress.pending.first().div_ceil(2).min(tiny.len());
        result.sampled = Some(Sampled { pretests, tiny, random: swept - tiny });
        // A failure that could not be confirmed may be among them.
        let passed = driver.cleared().div_ceil(2).min(tiny);
        result.notes.splice(..0, tally.buckets.is_empty().then(|| task.claim(passed)).flatten());
        if let Some(needed) = gaps.time_for_pretests() {
            result.seconds_to_finish = Some(needed.max(2 * time).as_secs());
        }
    }
    Ok(Checked { result, tally, gaps })
}
