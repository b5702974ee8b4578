//! Makes a failing input smaller: by the task's steps, and by running the smaller inputs in order,
//! which is the only way to prove it the smallest.

use std::ops::Range;

use crate::task::{Enumeration, Predicate, Reply, Shrinker, Task};

/// Where each failing run is slow, a failure on this many first inputs must not wait for the steps.
const FIRST_INPUTS: u64 = 24;
/// Inputs tried although no proof is in reach, in case a tiny one fails too.
const HOPEFUL_RUNS: u64 = 400;
const BATCH: usize = 256;

/// How many runs shrinking may take.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Runs for changing the case step by step.
    pub steps: u64,
    /// Runs for trying, in order, every input that is smaller than the result of those steps.
    pub proof: u64,
    /// How many of the smallest inputs are already known not to fail in this way.
    pub cleared: u64,
}

impl Effort {
    pub const THOROUGH: Effort = Effort { steps: 50_000, proof: u64::MAX, cleared: 0 };
    pub const BOUNDED: Effort = Effort { steps: 10_000, proof: 200_000, cleared: 0 };
    pub const FRUGAL: Effort = Effort { steps: 2000, proof: 2000, cleared: 0 };
}

/// Where shrinking ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk<C> {
    pub case: C,
    /// Every smaller input was run.
    pub proven: bool,
}

/// The task must allow `start`. It allows the result, which fails in the same way and is no larger.
pub fn shrink<'a, T: Task>(
    task: &T,
    start: T::Case,
    effort: Effort,
    predicate: &'a mut Predicate<'a, T::Case>,
) -> Shrunk<T::Case> {
    let (singles, mut shrinker) = (task.in_order(), Shrinker::new(start, effort.steps, predicate));
    let first = Effort { proof: effort.proof.min(FIRST_INPUTS), ..effort };
    if !task.has_several_tests(&shrinker.best) && in_order(task, &mut shrinker, &singles, first) {
        return Shrunk { case: shrinker.best, proven: true };
    }
    task.reduce(&mut shrinker);
    let reduced = shrinker.best.clone();
    let proven = in_order(task, &mut shrinker, &singles, effort);
    if !proven && shrinker.best != reduced {
        task.reduce(&mut shrinker);
    }
    Shrunk { case: shrinker.best, proven }
}

/// Returns whether the best case is proven the smallest.
fn in_order<T: Task>(
    task: &T,
    shrinker: &mut Shrinker<T::Case>,
    singles: &impl Enumeration<T::Case>,
    effort: Effort,
) -> bool {
    let smaller = singles.rank(&shrinker.best);
    let from = effort.cleared.min(smaller);
    let in_reach =
        (smaller < singles.len() || singles.is_complete()) && smaller - from <= effort.proof;
    let to = if in_reach { smaller } else { smaller.min(from + HOPEFUL_RUNS.min(effort.proof)) };
    let singles_cleared = scan::<T>(shrinker, from..to, in_reach, &|index| singles.case(index))
        && singles.has_all_below(&shrinker.best);
    if !task.has_several_tests(&shrinker.best) {
        return singles_cleared;
    }
    let (several, _) = task.several_tests_below(&shrinker.best);
    let (count, case) = (several.len() as u64, |index| several[index as usize].clone());
    scan::<T>(shrinker, 0..count.min(effort.proof), count <= effort.proof, &case)
        && singles_cleared
        && task.several_tests_below(&shrinker.best).1
}

/// Stops at the first failure. Returns whether nothing below the best case was left unknown.
fn scan<T: Task>(
    shrinker: &mut Shrinker<T::Case>,
    mut indices: Range<u64>,
    reaches_best: bool,
    case: &dyn Fn(u64) -> T::Case,
) -> bool {
    let mut all_known = true;
    while !indices.is_empty() {
        let replies = shrinker.offer(&Vec::from_iter(indices.clone().take(BATCH).map(case)));
        all_known &= !replies.is_empty() && !replies.contains(&Reply::Unknown);
        if replies.is_empty() || replies.contains(&Reply::Same) {
            return all_known;
        }
        indices.start += replies.len() as u64;
    }
    all_known && reaches_best
}
