//! Minimises one failing input that the user gave.

use std::time::Duration;

use anyhow::Result;

use super::confirm::Recheck;
use super::driver::Driver;
use super::findings;
use super::plan::{DEFAULT_SEED, Goal, Plan, Watching};
use super::policy::Policy;
use super::pretest::PretestRole;
use super::results::SubjectResult;
use super::subject::Subject;
use super::sweep::{Pool, unless_interrupted};
use super::worker::Worker;
use crate::task::Task;

const TIME_FOR_PARTS: Duration = Duration::from_secs(10);

/// The result has no finding where the input passes, and nothing compared where it was skipped.
/// `on_slow_answer` is called if the input's answer does not come soon.
pub fn shrink_input<T: Task>(
    pool: &Pool,
    task: &T,
    subject: &Subject<T>,
    case: &T::Case,
    on_slow_answer: impl FnOnce(),
) -> Result<SubjectResult<T>> {
    let mut worker = Worker::new(task, subject, &pool.clock);
    let stand_in = unless_interrupted(failing_stand_in(&mut worker, case, on_slow_answer))?;
    let case = stand_in.as_ref().unwrap_or(case);
    // A pass or a failure at a limit has no cause to keep, and the pretests would be slow.
    let kind = unless_interrupted(worker.judge_fresh(case, true).map(|verdict| verdict.kind()))?;
    drop(worker);
    let has_cause = kind.is_some_and(|kind| !kind.is_limit());
    let plan = Plan {
        policy: if has_cause {
            Policy::ONE_INPUT
        } else {
            Policy { pretests: PretestRole::Unused, ..Policy::ONE_INPUT }
        },
        source: &|_| Ok(case.clone()),
        domain: None,
        is_in_order: &|_| false,
        recheck: &|_| Recheck::Extending,
        goal: Goal::default(),
        climb: None,
        fail_fast: false,
        watching: Watching { explains: true, ..Watching::default() },
    };
    let mut driver = Driver::new(pool, task, std::slice::from_ref(subject), plan, 1);
    driver.run(|_| Ok(()))?;

    let tally = driver.progress.tallies.swap_remove(0);
    let mut result = findings::result(task, &subject.name, &tally);
    if let Some(evidence) = driver.evidence.pop() {
        result = result.with_findings(&evidence.merged(tally));
    }
    driver.explain(&mut result.findings, DEFAULT_SEED, Goal::default());
    result.compared += driver.shrink_runs;
    for finding in &mut result.findings {
        finding.also_wrong.iter_mut().for_each(|it| it.count = 1);
        (finding.count, finding.legal, finding.map) =
            (1, task.is_legal(&finding.case), Default::default());
    }
    Ok(result)
}

fn failing_stand_in<T: Task>(
    worker: &mut Worker<T>,
    case: &T::Case,
    on_slow_answer: impl FnOnce(),
) -> Result<Option<T::Case>> {
    let state = worker.state.clone();
    let stand_ins = state.task.recipes().map(|recipes| recipes.stand_ins(case)).transpose()?;
    let Some(stand_ins) = stand_ins.filter(|cases| !cases.is_empty()) else { return Ok(None) };
    on_slow_answer();
    let deadline = state.clock.deadline(TIME_FOR_PARTS);
    for stand_in in stand_ins.into_iter().take_while(|_| !deadline.has_passed()) {
        if worker.judge_one(&stand_in, state.pace.full())?.serious_failure().is_some() {
            return Ok(Some(stand_in));
        }
    }
    Ok(None)
}
