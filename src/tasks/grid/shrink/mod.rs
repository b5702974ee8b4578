//! Makes a failing input smaller. It knows only the order of cases, the rules, and a predicate.

mod gate;
mod marks;
mod scan;
mod size;
#[cfg(test)]
mod tests;

use crate::tasks::grid::problem::{Case, Rules};
use gate::Gate;

const FIRST_GLANCE: u64 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The case fails in the same way.
    Same,
    Other,
    /// The case was skipped, so nothing above it can be proven the smallest.
    Unknown,
}

/// Replies for the first of the cases. No reply at all means that shrinking must stop.
pub type Ask<'a> = dyn FnMut(&[Case]) -> Vec<Reply> + 'a;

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shrunk {
    pub case: Case,
    /// Every smaller input was run.
    pub proven: bool,
}

/// `start` must be allowed by `rules`. So is the result, which fails in the same way and is no larger.
pub fn shrink(rules: &Rules, start: Case, effort: Effort, ask: &mut Ask) -> Shrunk {
    let smallest = scan::smallest_inputs(rules);
    let mut gate = Gate::new(rules, start, effort.steps, ask);

    // Where each failing run is slow, a failure on the very first inputs must not wait for the steps.
    let glance = Effort { proof: effort.proof.min(FIRST_GLANCE), ..effort };
    if gate.best.single().is_some() && scan::in_order(&mut gate, &smallest, glance) {
        return Shrunk { case: gate.best, proven: true };
    }
    descend(&mut gate);
    let before_scan = gate.best.clone();
    let proven = scan::in_order(&mut gate, &smallest, effort);
    if !proven && gate.best != before_scan {
        descend(&mut gate);
    }
    Shrunk { case: gate.best, proven }
}

/// Cheap passes run until they stall, and only then the costly ones that leave a local minimum.
fn descend(gate: &mut Gate) {
    let cheap: [fn(&mut Gate, usize); 3] =
        [marks::drop_large_runs, size::delete_lines, marks::lower];
    let costly: [fn(&mut Gate, usize); 2] = [size::reshape, marks::drop_every_run];
    loop {
        let before = gate.best.clone();
        drop_tests(gate);
        for passes in [&cheap[..], &costly[..]] {
            if gate.best == before {
                for at in 0..gate.best.tests.len() {
                    passes.iter().for_each(|pass| pass(gate, at));
                }
            }
        }
        if gate.best == before {
            return;
        }
    }
}

fn drop_tests(gate: &mut Gate) {
    drop_runs(
        gate,
        1,
        |gate| gate.best.tests.len(),
        |gate, run| {
            let mut case = gate.best.clone();
            case.tests.drain(run);
            !case.tests.is_empty() && gate.try_case(case)
        },
    );
    let mut reversed = gate.best.clone();
    reversed.tests.reverse();
    gate.try_case(reversed);
}

/// Tries to drop runs of items, halving their length from all of them down to `shortest`.
fn drop_runs(
    gate: &mut Gate,
    shortest: usize,
    len: impl Fn(&Gate) -> usize,
    try_without: impl Fn(&mut Gate, std::ops::Range<usize>) -> bool,
) {
    let mut length = len(gate);
    while length >= shortest.max(1) {
        let mut from = 0;
        while from < len(gate) && !gate.is_spent() {
            if !try_without(gate, from..len(gate).min(from + length)) {
                from += length;
            }
        }
        length = if length == 1 { 0 } else { length.div_ceil(2) };
    }
}
