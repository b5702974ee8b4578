//! Runs the samples and edge cases that every search starts with.

use std::time::Duration;

use anyhow::Result;

use super::confirm::Recheck;
use super::indices::Indices;
use super::sweep::{Judged, Round, Sweeper};
use crate::run::sys::interrupted;
use crate::task::{FaultModel, Kind, Pretests, Task, Verdict};

/// Pretests that go through the checks too slow for every case.
const THOROUGH_CASES: usize = 24;
/// Where there are no such checks, a few still show whether the engine is sound.
const SOUNDNESS_CASES: usize = 6;
/// A wrong answer seen in a short run is worth this much more time to find its cause.
const TIME_TO_DIAGNOSE: Duration = Duration::from_secs(3);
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

/// Counted pretests keep within `most` cases and `time`.
pub fn run<T: Task>(
    sweeper: &Sweeper<T>,
    pretests: &impl Pretests<T::Case>,
    role: PretestRole,
    most: u64,
    time: Duration,
) -> Result<Pretested> {
    let has_slow_checks = sweeper.programs().any(|program| program.has_sampled_checks());
    let telling = pretests.most_telling(THOROUGH_CASES);
    let rechecked =
        if has_slow_checks { &telling } else { &pretests.most_telling(SOUNDNESS_CASES) };
    let (time, is_wanted): (_, &dyn Fn(u64) -> bool) = match role {
        PretestRole::Counted => (time, &|_| true),
        PretestRole::Examples => {
            (TIME_FOR_EXAMPLES, &|index| pretests.is_cheap(index) || telling.contains(&index))
        }
        PretestRole::Evidence => (TIME_FOR_EVIDENCE, &|index| pretests.is_cheap(index)),
        PretestRole::Unused => (time, &|_| false),
    };
    let select = |keep: &dyn Fn(u64) -> bool| {
        Indices::of((0..pretests.len()).filter(|&index| keep(index)).map(|index| index..index + 1))
    };
    let end = if role == PretestRole::Counted { most } else { u64::MAX };
    let mut all = vec![Verdicts::new(); sweeper.states.len()];
    let sweep = |pending: &mut Indices, time, all: &mut [Verdicts]| {
        let recheck = &|at| if rechecked.contains(&at) { Recheck::Extending } else { Recheck::No };
        let source = &|index| pretests.case(index);
        let round = Round { source, recheck, end, time, rechecks_on_top: true };
        let keep = |kept: &mut Vec<_>, judged: Judged<T>| {
            kept.extend(judged.verdicts.enumerate().map(|(at, it)| (at, judged.index, it)));
            false
        };
        let (parts, took) = sweeper.sweep(&round, pending, Vec::new(), keep)?;
        parts.into_iter().flatten().for_each(|(at, index, it)| all[at].push((index, it)));
        anyhow::Ok(took)
    };

    let mut pending = select(is_wanted);
    let wanted = pending.count_below(u64::MAX);
    let took = sweep(&mut pending, time, &mut all)?;
    if all.iter().any(has_wrong_answer) && !sweeper.is_disputed() && !interrupted() {
        let is_left = |index| pending.0.contains(&index) && pretests.is_cheap(index);
        sweep(&mut select(&is_left), TIME_TO_DIAGNOSE, &mut all)?;
    }
    all.iter_mut().for_each(|verdicts| verdicts.sort_by_key(|(index, _)| *index));
    Ok(Pretested { verdicts: all, took, wanted })
}

pub fn fit<T: Task>(task: &T, pretests: &impl Pretests<T::Case>, verdicts: &Verdicts) -> T::Model {
    if !has_wrong_answer(verdicts) {
        return T::Model::default();
    }
    let cheap = verdicts.iter().filter(|(index, _)| pretests.is_cheap(*index));
    T::Model::fit(task, &Vec::from_iter(cheap.map(|(index, it)| (pretests.case(*index), it))))
}

fn has_wrong_answer(verdicts: &Verdicts) -> bool {
    verdicts.iter().any(|(_, verdict)| verdict.kind() == Some(Kind::WrongAnswer))
}
