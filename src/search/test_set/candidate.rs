//! A case that a set may hold, and what it would be there for.

use std::collections::BTreeSet;

/// A case's answer, and what is known to fail on it.
#[derive(Default)]
pub struct Candidate {
    pub(super) answer: Option<String>,
    pub(super) victims: BTreeSet<Victim>,
}

impl Candidate {
    /// `faults` are the positions of the targets that it defeats.
    pub fn new(answer: String, faults: impl IntoIterator<Item = usize>) -> Candidate {
        Candidate { answer: Some(answer), victims: faults.into_iter().map(Victim::Fault).collect() }
    }

    pub fn defeats_fault(&self, at: usize) -> bool {
        self.victims.contains(&Victim::Fault(at))
    }
}

/// What a case defeats.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Victim {
    Fault(usize),
    Opponent(usize),
    Mutant(usize),
    /// A program whose "infinity", or whose mark for nothing, is within the range of the answers.
    BoundTooLow,
    BoundTooHigh,
}

impl Victim {
    pub fn is_bound(&self) -> bool {
        matches!(self, Victim::BoundTooLow | Victim::BoundTooHigh)
    }

    pub fn is_mutant(&self) -> bool {
        matches!(self, Victim::Mutant(_))
    }
}

pub(super) fn victims<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> BTreeSet<Victim> {
    candidates.flat_map(|candidate| &candidate.victims).copied().collect()
}
