//! The one gate for every candidate: it must be allowed, smaller, and fail in the same way.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Ask, Reply};
use crate::tasks::grid::problem::{Case, Rules, Test};

pub struct Gate<'a, 'b> {
    pub rules: &'a Rules,
    /// Always allowed and failing, and never replaced by anything larger.
    pub best: Case,
    ask: &'a mut Ask<'b>,
    steps_left: u64,
    stopped: bool,
    /// Hashes of the candidates tried. A collision only loses a step: proofs do not look here.
    tried: HashSet<u64>,
}

impl<'a, 'b> Gate<'a, 'b> {
    pub fn new(rules: &'a Rules, best: Case, steps: u64, ask: &'a mut Ask<'b>) -> Self {
        Gate { rules, best, ask, steps_left: steps, stopped: false, tried: HashSet::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.stopped || self.steps_left == 0
    }

    pub fn test(&self, at: usize) -> &Test {
        &self.best.tests[at]
    }

    /// Tries the best case with another test at that position, mended to fit the rules.
    pub fn try_test(&mut self, at: usize, test: Test) -> bool {
        if self.is_spent() {
            return false;
        }
        let Some(test) = self.rules.repair(test) else { return false };
        let others = |range: std::ops::Range<usize>| self.best.tests[range].iter().cloned();
        let tests =
            others(0..at).chain([test]).chain(others(at + 1..self.best.tests.len())).collect();
        self.try_case(Case { tests })
    }

    /// `case` must consist of allowed tests.
    pub fn try_case(&mut self, case: Case) -> bool {
        if self.is_spent() || case >= self.best || !self.tried.insert(hash(&case)) {
            return false;
        }
        self.steps_left -= 1;
        self.offer(&[case]) == [Reply::Same]
    }

    /// Runs the first of some cases, which must be allowed, ascending and smaller than the best.
    /// The replies end with the first that fails in the same way, which becomes the best.
    pub fn offer(&mut self, cases: &[Case]) -> Vec<Reply> {
        let mut replies = if self.stopped { Vec::new() } else { (self.ask)(cases) };
        self.stopped = replies.is_empty();
        if let Some(at) = replies.iter().position(|&reply| reply == Reply::Same) {
            self.best = cases[at].clone();
            replies.truncate(at + 1);
        }
        replies
    }
}

fn hash(case: &Case) -> u64 {
    let mut hasher = DefaultHasher::new();
    for test in &case.tests {
        (test.rows, test.cols, &test.marks[..]).hash(&mut hasher);
    }
    hasher.finish()
}
