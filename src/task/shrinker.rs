//! The one test of every candidate in shrinking: it must be smaller, and fail in the same way.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// What running a candidate showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It fails in the same way.
    Same,
    Other,
    /// It was skipped, so nothing above it can be proven the smallest.
    Unknown,
}

/// Runs the first of some cases. No reply at all means that shrinking must stop.
pub type Predicate<'a, C> = dyn FnMut(&[C]) -> Vec<Reply> + 'a;

/// The smallest failing case so far, and the means to try others.
pub struct Shrinker<'a, C> {
    pub best: C,
    predicate: &'a mut Predicate<'a, C>,
    steps_left: u64,
    stopped: bool,
    /// Hashes of the candidates tried. A collision only loses a step: proofs do not look here.
    tried: HashSet<u64>,
}

impl<'a, C: Clone + Ord + Hash> Shrinker<'a, C> {
    pub fn new(best: C, steps: u64, predicate: &'a mut Predicate<'a, C>) -> Self {
        Shrinker { best, predicate, steps_left: steps, stopped: false, tried: HashSet::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.stopped || self.steps_left == 0
    }

    /// Whether `case`, which the task must allow, became the best.
    pub fn try_case(&mut self, case: C) -> bool {
        let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(&case);
        if self.is_spent() || case >= self.best || !self.tried.insert(hash()) {
            return false;
        }
        self.steps_left -= 1;
        self.offer(&[case]) == [Reply::Same]
    }

    /// Runs the first of some cases, which must be ascending and smaller than the best.
    /// The replies end with the first that fails in the same way, which becomes the best.
    pub fn offer(&mut self, cases: &[C]) -> Vec<Reply> {
        let mut replies = if self.stopped { Vec::new() } else { (self.predicate)(cases) };
        self.stopped = replies.is_empty();
        if let Some(at) = replies.iter().position(|&reply| reply == Reply::Same) {
            self.best = cases[at].clone();
            replies.truncate(at + 1);
        }
        replies
    }
}
