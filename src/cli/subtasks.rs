//! Which subtasks a program that fails a check would still earn.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::subjects::prepare;
use crate::run::{Options, sys};
use crate::search::{CheckOptions, Focus, Goal, Pool, TIME_TO_SAMPLE, check};
use crate::tasks::custom::CustomProblem;
use crate::tasks::results::{SubjectResult, SubtaskOutcome};

const LEAST_TIME: Duration = Duration::from_secs(2);

/// The subtasks share the time of one search.
pub fn time_for_each(all: Option<Duration>, count: usize) -> Duration {
    let all = all.unwrap_or(TIME_TO_SAMPLE);
    (all / count as u32).max(LEAST_TIME.min(all))
}

/// Gives each result its points on each subtask.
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
    let searcher = Searcher { pool, whole: &whole, problems, options, plan };
    for (result, path) in results.iter_mut().zip(subjects) {
        let standings = searcher.standings(result, path)?;
        if sys::interrupted() {
            break;
        }
        let outcome = |(at, standing): (usize, Standing)| {
            let score = subtasks[at].score.into();
            let earned = if standing == Standing::Passed { score } else { 0 };
            let untested = standing == Standing::Untested;
            SubtaskOutcome { name: (at + 1).to_string(), score, earned, untested }
        };
        result.subtasks = standings.into_iter().enumerate().map(outcome).collect();
    }
    Ok(())
}

/// What is known of a subject on one subtask.
#[derive(PartialEq)]
enum Standing {
    Passed,
    Lost,
    Untested,
}

struct Searcher<'a> {
    pool: &'a Pool,
    whole: &'a CustomProblem,
    /// One for each subtask, or none where no subject has failed.
    problems: Vec<CustomProblem>,
    options: &'a Options,
    plan: CheckOptions,
}

impl Searcher<'_> {
    /// Each subtask that holds none of the failing inputs gets a search of its own.
    fn standings(&self, result: &SubjectResult, path: &Path) -> Result<Vec<Standing>> {
        let Searcher { pool, whole, options, plan, .. } = *self;
        let mut failing = result.findings.iter().map(|finding| finding.input.clone()).collect_vec();
        let mut has_compared = vec![result.compared > 0; whole.definition().subtasks.len()];
        let is_lost =
            |at, failing: &[String]| failing.iter().any(|input| whole.is_in_subtask(at, input));
        for (at, problem) in self.problems.iter().enumerate() {
            if !failing.is_empty() && !is_lost(at, &failing) && !sys::interrupted() {
                let subject = prepare(pool, problem, path, options)?;
                let own = check(pool, problem, &subject, plan)?.result;
                has_compared[at] = own.compared > 0;
                failing.extend(own.findings.into_iter().map(|finding| finding.input));
            }
        }
        let standing = |(at, has_compared)| match has_compared {
            _ if result.error.is_some() || is_lost(at, &failing) => Standing::Lost,
            true => Standing::Passed,
            false => Standing::Untested,
        };
        Ok(has_compared.into_iter().enumerate().map(standing).collect())
    }
}
