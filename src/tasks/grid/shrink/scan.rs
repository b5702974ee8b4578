//! Runs the inputs below the best case in order: the only way to prove it the smallest.

use super::gate::Gate;
use super::{Effort, Reply};
use crate::tasks::grid::generate::Domain;
use crate::tasks::grid::problem::{Case, Rules};

/// How far a proof is attempted on a problem that cannot be enumerated.
const PROVABLE_PREFIX: u64 = 20_000;
/// Inputs tried although no proof is in reach, in case a tiny one fails too.
const HOPEFUL_RUNS: u64 = 400;
/// Pairs are made from this many of the smallest tests.
const PAIRED_TESTS: u64 = 100;
const BATCH: u64 = 256;

pub fn smallest_inputs(rules: &Rules) -> Domain {
    Domain::whole(rules).unwrap_or_else(|| Domain::smallest(rules, PROVABLE_PREFIX))
}

/// Returns whether the best case is proven the smallest.
pub fn in_order(gate: &mut Gate, singles: &Domain, effort: Effort) -> bool {
    let smaller = singles.rank(&gate.best);
    let reaches_best = smaller < singles.len() || singles.is_complete();
    let from = effort.cleared.min(smaller);
    let in_reach = reaches_best && smaller - from <= effort.proof;
    let to = if in_reach { smaller } else { smaller.min(from + HOPEFUL_RUNS.min(effort.proof)) };
    let outcome = scan(gate, from..to, &|index| singles.case(index));
    let singles_cleared = outcome.all_known && (in_reach || outcome.found);
    match gate.best.single() {
        Some(_) => singles_cleared,
        None => pairs_in_order(gate, singles, effort) && singles_cleared,
    }
}

fn pairs_in_order(gate: &mut Gate, singles: &Domain, effort: Effort) -> bool {
    let tests: Vec<_> =
        (0..singles.len().min(PAIRED_TESTS)).map(|index| singles.test(index)).collect();
    let mut pairs: Vec<Case> = (tests.iter())
        .flat_map(|first| {
            tests
                .iter()
                .map(move |second| Case { tests: [first, second].into_iter().cloned().collect() })
        })
        .filter(|pair| *pair < gate.best)
        .collect();
    pairs.sort_unstable();
    let tried = (pairs.len() as u64).min(effort.proof);
    let outcome = scan(gate, 0..tried, &|index| pairs[index as usize].clone());
    let none_left_out = singles.len() <= PAIRED_TESTS
        || singles.test(0).cells() + singles.test(PAIRED_TESTS).cells() > gate.best.cells();
    let reached_best = outcome.found || tried == pairs.len() as u64;
    outcome.all_known && reached_best && none_left_out && gate.best.tests.len() == 2
}

struct Outcome {
    found: bool,
    /// No case before the one found, or before the end, was skipped or left unrun.
    all_known: bool,
}

fn scan(gate: &mut Gate, mut indices: std::ops::Range<u64>, case: &dyn Fn(u64) -> Case) -> Outcome {
    let mut outcome = Outcome { found: false, all_known: true };
    while !indices.is_empty() && !outcome.found {
        let batch: Vec<Case> = indices.clone().take(BATCH as usize).map(case).collect();
        let replies = gate.offer(&batch);
        if replies.is_empty() {
            return Outcome { found: false, all_known: false };
        }
        outcome.found = replies.contains(&Reply::Same);
        outcome.all_known &= !replies.contains(&Reply::Unknown);
        indices.start += replies.len() as u64;
    }
    outcome
}
