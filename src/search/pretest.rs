//! Runs the samples and edge cases that every search starts with.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::account::TimeAccount;
use super::confirm::Recheck;
use super::indices::Indices;
use super::sweep::{Judged, Round, Sweeper};
use crate::run::sys::interrupted;
use crate::task::{Failure, FaultModel, Inputs, Kind, Pretests, Task, Verdict};

/// Pretests that go through the checks too slow for every case.
const THOROUGH_CASES: usize = 24;
/// Where there are no such checks, a few still show whether the engine is sound.
const SOUNDNESS_CASES: usize = 6;
/// A wrong answer seen in a short run is worth this much more time to find its cause.
const TIME_TO_DIAGNOSE: Duration = Duration::from_secs(3);
/// Where the search ends at its first finding. A quick program still runs all the small pretests.
const TIME_AFTER_FAILURE: Duration = Duration::from_millis(300);
/// Only a very slow program needs this long.
const TIME_FOR_EXAMPLES: Duration = Duration::from_secs(60);
const TIME_FOR_EVIDENCE: Duration = Duration::from_secs(5);

/// What the pretests are to a search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PretestRole {
    /// Cases like any other, within the goal.
    Counted,
    /// Their failures may become findings, but count nothing, since every shard runs them.
    Examples,
    /// They tell which causes stand, and their failures are no findings.
    Evidence,
    Unused,
}

/// One subject's verdicts, by index.
pub type Verdicts = Vec<(u64, Verdict)>;

/// What the pretests showed.
pub struct Pretested {
    /// One a subject, in order.
    pub verdicts: Vec<Verdicts>,
    pub took: Duration,
    /// How many the role asks for.
    pub wanted: u64,
}

/// How far the pretests go.
pub struct PretestGoal<'a> {
    pub role: PretestRole,
    /// For counted pretests.
    pub cases: u64,
    pub time: Duration,
    pub account: &'a TimeAccount,
    /// A small problem has fewer inputs than pretests, and each needs only one run.
    pub skips_repeats: bool,
    /// The search ends at its first finding.
    pub fail_fast: bool,
}

/// Is given the first failure that is seen, while the other pretests wait.
pub type OnFailure<'a, T> = &'a mut dyn FnMut(&<T as Inputs>::Case, &Failure) -> Result<()>;

pub fn run<T: Task>(
    sweeper: &Sweeper<T>,
    pretests: &impl Pretests<T::Case>,
    PretestGoal { role, cases, time, account, skips_repeats, fail_fast }: PretestGoal,
    on_failure: Option<OnFailure<T>>,
) -> Result<Pretested> {
    let has_slow_checks = sweeper.programs().any(|program| program.has_sampled_checks());
    let telling = pretests.most_telling(THOROUGH_CASES);
    let rechecked =
        if has_slow_checks { telling.clone() } else { pretests.most_telling(SOUNDNESS_CASES) };
    let mut seen = HashMap::new();
    let first_alike =
        |at| Ok(if skips_repeats { *seen.entry(pretests.case(at)?).or_insert(at) } else { at });
    let first_alike = (0..pretests.len()).map(first_alike).collect::<Result<Vec<_>>>()?;
    let rechecked = Vec::from_iter(rechecked.into_iter().map(|at| first_alike[at as usize]));
    let (time, is_wanted): (_, &dyn Fn(u64) -> bool) = match role {
        PretestRole::Counted => (time, &|index| first_alike[index as usize] == index),
        PretestRole::Examples => (TIME_FOR_EXAMPLES.min(time), &|index| {
            first_alike[index as usize] == index
                && (pretests.is_cheap(index) || telling.contains(&index))
        }),
        PretestRole::Evidence => (TIME_FOR_EVIDENCE, &|index| pretests.is_cheap(index)),
        PretestRole::Unused => (time, &|_| false),
    };
    let select = |keep: &dyn Fn(u64) -> bool| {
        Indices::of((0..pretests.len()).filter(|&index| keep(index)).map(|index| index..index + 1))
    };
    let mut pending = select(is_wanted);
    let mut wanted = pending.count_below(u64::MAX);
    let end = if role == PretestRole::Counted { pending.nth(cases) } else { u64::MAX };
    let mut large = select(&|index| index >= pretests.first_large() && is_wanted(index));
    pending = select(&|index| index < pretests.first_large() && is_wanted(index));
    let mut all = vec![Verdicts::new(); sweeper.states.len()];
    let sweep = |pending: &mut Indices, time, all: &mut [Verdicts], stops_at_failure: bool| {
        let recheck = &|at| if rechecked.contains(&at) { Recheck::Extending } else { Recheck::No };
        let source = &|index| pretests.case(index);
        let (rechecks_on_top, limits_sanitizer) = (true, false);
        let round = Round {
            source,
            recheck,
            end,
            time,
            rechecks_on_top,
            account: Some(account),
            limits_sanitizer,
            is_large: pending.first() >= pretests.first_large(),
        };
        let keep = |kept: &mut Vec<(usize, u64, Verdict)>, judged: Judged<T>| {
            kept.extend(judged.verdicts.enumerate().map(|(at, it)| (at, judged.index, it)));
            stops_at_failure && kept.last().is_some_and(|it| it.2.serious_failure().is_some())
        };
        let (parts, took) = sweeper.sweep(&round, pending, Vec::new(), keep)?;
        parts.into_iter().flatten().for_each(|(at, index, it)| all[at].push((index, it)));
        anyhow::Ok(took)
    };
    let can_go_on = || !sweeper.is_disputed() && !interrupted();
    // Without a fault model, more failures would explain little.
    let is_hurried = fail_fast && pretests.first_large() < pretests.len();
    let after_failure = if is_hurried { TIME_AFTER_FAILURE } else { Duration::MAX };
    let has_failed =
        |all: &[Verdicts]| all[0].iter().any(|(_, verdict)| verdict.serious_failure().is_some());
    let pauses = on_failure.is_some() || is_hurried;
    let mut took = sweep(&mut pending, time, &mut all, pauses)?;
    let failures =
        all[0].iter().filter_map(|(at, verdict)| Some((*at, verdict.serious_failure()?)));
    let failures = failures.map(|(at, failure)| anyhow::Ok((pretests.case(at)?, failure)));
    if pauses
        && can_go_on()
        && let Some((case, failure)) =
            failures.process_results(|failures| failures.min_by(|a, b| a.0.cmp(&b.0)))?
    {
        on_failure.map_or(Ok(()), |on_failure| on_failure(&case, failure))?;
        let left = time.saturating_sub(took).min(account.left_before_findings(sweeper.is_costly()));
        if can_go_on() && !left.is_zero() {
            took += sweep(&mut pending, left.min(after_failure), &mut all, false)?;
        }
    }
    if all.iter().any(has_wrong_answer) && can_go_on() && !is_hurried {
        let is_left = |index| pending.0.contains(&index) && pretests.is_cheap(index);
        sweep(&mut select(&is_left), TIME_TO_DIAGNOSE.min(account.goal / 2), &mut all, false)?;
    }
    if large.first() < end && can_go_on() && !(is_hurried && has_failed(&all)) {
        sweep(&mut large, account.goal.min(TIME_FOR_EXAMPLES), &mut all, is_hurried)?;
    }
    if is_hurried && has_failed(&all) {
        wanted = all[0].len() as u64;
    }
    all.iter_mut().for_each(|verdicts| verdicts.sort_by_key(|(index, _)| *index));
    Ok(Pretested { verdicts: all, took, wanted })
}

pub fn fit<T: Task>(
    task: &T,
    pretests: &impl Pretests<T::Case>,
    verdicts: &Verdicts,
) -> Result<T::Model> {
    let is_also_wrong =
        |(_, verdict): &(u64, Verdict)| verdict.failure().is_some_and(|failure| failure.also_wrong);
    if !has_wrong_answer(verdicts) && !verdicts.iter().any(is_also_wrong) {
        return Ok(T::Model::default());
    }
    let cheap = verdicts.iter().filter(|(index, _)| pretests.is_cheap(*index));
    let as_answer =
        |verdict: &Verdict| verdict.forgiven().or_else(|| verdict.failure()?.behind_bad_index());
    let forgiven = Vec::from_iter(cheap.clone().map(|(_, verdict)| as_answer(verdict)));
    let observed = cheap.zip(&forgiven).map(|((index, verdict), forgiven)| {
        Ok((pretests.case(*index)?, forgiven.as_ref().unwrap_or(verdict)))
    });
    Ok(T::Model::fit(task, &observed.collect::<Result<Vec<_>>>()?))
}

fn has_wrong_answer(verdicts: &Verdicts) -> bool {
    verdicts.iter().any(|(_, verdict)| matches!(verdict.claim(), Some((Kind::WrongAnswer, _))))
}
