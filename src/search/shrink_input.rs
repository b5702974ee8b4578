//! Minimises one failing input that the user gave.

use anyhow::Result;

use super::confirm::Recheck;
use super::driver::Driver;
use super::findings;
use super::plan::{Goal, Plan, Watching};
use super::policy::Policy;
use super::pretest::PretestRole;
use super::results::SubjectResult;
use super::subject::Subject;
use super::sweep::{Pool, unless_interrupted};
use super::worker::Worker;
use crate::task::Task;

/// The result has no finding where the input passes, and nothing compared where it was skipped.
pub fn shrink_input<T: Task>(
    pool: &Pool,
    task: &T,
    subject: &Subject<T>,
    case: &T::Case,
) -> Result<SubjectResult<T>> {
    // A pass or a failure at a limit has no cause to keep, and the pretests would be slow.
    let kind = unless_interrupted(
        Worker::new(task, subject, &pool.clock).judge_fresh(case, true).map(|it| it.kind()),
    )?;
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
        fail_fast: false,
        watching: Watching::default(),
    };
    let mut driver = Driver::new(pool, task, std::slice::from_ref(subject), plan, 1);
    driver.run(|_| Ok(()))?;

    let tally = driver.progress.tallies.swap_remove(0);
    let mut result = findings::result(task, &subject.name, &tally);
    if let Some(evidence) = driver.evidence.pop() {
        result = result.with_findings(&evidence.merged(tally));
    }
    result.compared += driver.shrink_runs;
    for finding in &mut result.findings {
        finding.also_wrong.iter_mut().for_each(|it| it.count = 1);
        (finding.count, finding.legal, finding.map) =
            (1, task.is_legal(&finding.case), Default::default());
    }
    Ok(result)
}
