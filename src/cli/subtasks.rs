//! Which subtasks a program that fails a check would still earn.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::subjects::prepare;
use crate::run::{Options, sys};
use crate::search::{CheckOptions, Focus, Goal, Pool, check};
use crate::tasks::custom::CustomProblem;
use crate::tasks::results::{SubjectResult, SubtaskOutcome};

const USUAL_TIME: Duration = Duration::from_secs(10);
const LEAST_TIME: Duration = Duration::from_secs(2);

/// The subtasks share the time of one search.
pub fn time_for_each(all: Option<Duration>, count: usize) -> Duration {
    let all = all.unwrap_or(USUAL_TIME);
    (all / count as u32).max(LEAST_TIME.min(all))
}

/// Each subtask that holds none of the failing inputs gets a search of its own.
pub fn score(
    pool: &Pool,
    results: &mut [SubjectResult],
    subjects: &[PathBuf],
    options: &Options,
    plan: CheckOptions,
) -> Result<()> {
    let Some(whole) = results.first().and_then(|first| first.task.custom()).cloned() else {
        return Ok(());
    };
    let subtasks = &whole.definition().subtasks;
    if subtasks.is_empty() || !whole.has_answers() || plan.focus == Focus::RunningTime {
        return Ok(());
    }
    let has_finding = results.iter().any(|result| !result.findings.is_empty());
    let problems: Vec<_> = whole
        .subtask_problems()
        .take(if has_finding { subtasks.len() } else { 0 })
        .try_collect()?;
    let goal = Goal { time: Some(time_for_each(plan.goal.time, subtasks.len())), ..plan.goal };
    let plan = CheckOptions { goal, focus: Focus::FirstFinding, ..plan };
    for (result, path) in results.iter_mut().zip(subjects) {
        let mut failing = result.findings.iter().map(|finding| finding.input.clone()).collect_vec();
        let mut has_compared = vec![result.compared > 0; subtasks.len()];
        let is_lost =
            |at, failing: &[String]| failing.iter().any(|input| whole.is_in_subtask(at, input));
        for (at, problem) in problems.iter().enumerate() {
            if !failing.is_empty() && !is_lost(at, &failing) {
                let (compared, inputs) = search(pool, problem, path, options, plan)?;
                has_compared[at] = compared > 0;
                failing.extend(inputs);
            }
        }
        if sys::interrupted() {
            break;
        }
        let outcome = |at: usize| {
            let (score, is_lost) =
                (subtasks[at].score.into(), result.error.is_some() || is_lost(at, &failing));
            let earned = if has_compared[at] && !is_lost { score } else { 0 };
            let untested = !has_compared[at] && !is_lost;
            SubtaskOutcome { name: (at + 1).to_string(), score, earned, untested }
        };
        result.subtasks = (0..subtasks.len()).map(outcome).collect();
    }
    Ok(())
}

/// How many inputs were compared, and those that fail.
fn search(
    pool: &Pool,
    problem: &CustomProblem,
    path: &Path,
    options: &Options,
    plan: CheckOptions,
) -> Result<(u64, Vec<String>)> {
    if sys::interrupted() {
        return Ok((0, Vec::new()));
    }
    let result = check(pool, problem, &prepare(pool, problem, path, options)?, plan)?.result;
    Ok((result.compared, result.findings.into_iter().map(|finding| finding.input).collect()))
}
