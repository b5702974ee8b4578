//! All that the search knows of a problem, and how a run is judged.

mod cause;
mod compare;
pub mod judge;
mod message;
mod one_or_many;
mod shrinker;
pub mod token;

use std::fmt::Debug;
use std::hash::Hash;

use anyhow::Result;

use crate::run::{Limits, Run};
pub use cause::{Attribution, Basis, Cause, Counts, Evidence, add_counts};
pub use compare::{Compare, CompareMode, CompareRule, Likeness};
pub use judge::{AnswerText, Clue, Failure, Kind, Verdict};
pub use message::{Message, Note, Overrun};
pub use one_or_many::one_or_many;
pub use shrinker::{Predicate, Reply, Shrinker};
pub use token::{Token, Tokens};

/// In [`Task::growing`], sizes grow by one for this many steps. No exponential search outlasts them.
pub const SINGLE_STEPS: usize = 40;

/// Spreads neighbouring indices evenly over the high bits. Campaigns depend on its values.
pub fn scrambled(index: u64) -> u64 {
    index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A problem to test programs on. Every case that a task makes is one that it allows.
pub trait Task: Clone + Send + Sync {
    /// One whole input. The order says which of two is smaller.
    type Case: Clone + Debug + Ord + Hash + Send + Sync;
    type Model: FaultModel<Self>;
    /// Where the failures of one finding lie.
    type Map: Histogram<Self>;
    /// How the cases of a campaign are spread.
    type Spread: Histogram<Self>;
    /// What a renderer needs to draw one test.
    type Figure: Send + Sync;

    fn limits(&self) -> Limits;

    /// The cases that every search starts with, `first` first. `several` adds inputs of several tests.
    fn pretests(&self, first: &[Self::Case], several: bool) -> impl Pretests<Self::Case>;
    /// Small inputs from the smallest, which can prove a failure the smallest.
    fn in_order(&self) -> impl Enumeration<Self::Case>;
    /// Small inputs to run where `in_order` is not complete.
    fn tiny(&self) -> impl Enumeration<Self::Case>;
    /// Series of inputs whose size grows by one at first, on which a naive program is slowest.
    fn growing(&self) -> Vec<Vec<Self::Case>>;
    /// Campaigns store indices, so this must be the same in every release.
    fn random(&self, seed: u64, index: u64) -> Self::Case;

    /// Appends to `input`, so that a batch can share one buffer.
    fn write(&self, case: &Self::Case, input: &mut String);
    fn input(&self, case: &Self::Case) -> String {
        let mut input = String::new();
        self.write(case, &mut input);
        input
    }

    /// Called before a batch runs, so that its answers can be worked out together.
    fn prepare(&self, _cases: &[Self::Case]) -> Result<()> {
        Ok(())
    }
    /// The verdict on a program's run of a case that has been prepared.
    fn judge(&self, case: &Self::Case, run: &Run) -> Result<Verdict>;
    /// Checks the answer again, as far as the task can, and returns whether a finding may rest on it.
    /// `has_answer` is false for a failure that was seen without one.
    fn verify(&self, case: &Self::Case, has_answer: bool) -> Result<bool>;

    /// What a wrong answer must say of the expected one, where `verify` could do less than usual.
    fn doubt(&self, _: &Self::Case) -> Option<Message> {
        None
    }

    /// Offers smaller cases until none is accepted.
    fn reduce(&self, shrinker: &mut Shrinker<Self::Case>);
    /// Smaller inputs of several tests, in order, and whether those are all that there are.
    fn several_tests_below(&self, case: &Self::Case) -> (Vec<Self::Case>, bool);

    fn test_count(&self, case: &Self::Case) -> usize;
    /// One test of a case, as an input of its own.
    fn test(&self, case: &Self::Case, at: usize) -> Self::Case;
    /// Whether the statement allows it. A run may go past the statement.
    fn is_legal(&self, case: &Self::Case) -> bool;
    /// The least bound on its size that allows it.
    fn size_needed(&self, case: &Self::Case) -> u32;
    /// About how many items it holds, which bounds a batch.
    fn weight(&self, case: &Self::Case) -> u64;
    /// A class that grows with the work that a slow program does on it.
    fn difficulty(&self, case: &Self::Case) -> u32;
    /// Its size in a few words, for the progress bar.
    fn describe(&self, case: &Self::Case) -> String;

    /// What limits every claim about this task.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }
    /// What a subject is known to be right on, once it has passed that many of the `tiny` inputs.
    fn claim(&self, _passed: u64) -> Option<Note> {
        None
    }
}

/// Cases in ascending order.
pub trait Enumeration<C: Ord>: Sync {
    fn len(&self) -> u64;
    fn case(&self, index: u64) -> C;
    /// Whether no larger case exists.
    fn is_complete(&self) -> bool;

    /// How many of these are smaller than `case`: its index, if it is one of them.
    fn rank(&self, case: &C) -> u64 {
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.case(middle) < *case { low = middle + 1 } else { high = middle }
        }
        low
    }

    /// Whether no input below `case` is missing here, given that `case` is within their range.
    fn has_all_below(&self, _case: &C) -> bool {
        true
    }
}

/// Samples and edge cases. They depend on the problem alone.
pub trait Pretests<C>: Sync {
    fn len(&self) -> u64;
    fn case(&self, index: u64) -> C;
    /// Whether it is a single test that any reasonable program finishes at once.
    fn is_cheap(&self, index: u64) -> bool;
    /// Up to `most` cases on which to spend the slow checks.
    fn most_telling(&self, most: usize) -> Vec<u64>;
}

/// The faults that a subject seems to have. It is fitted on the pretests, and later cases test it.
pub trait FaultModel<T: Task>: Clone + Default + Send + Sync {
    fn fit(task: &T, verdicts: &[(T::Case, &Verdict)]) -> Self;
    /// Weighs a right answer, which a fault may rule out.
    fn passed(&self, task: &T, case: &T::Case, answers: &[Token], evidence: &mut Evidence);
    /// The cause that predicts this failure.
    fn explain(
        &self,
        task: &T,
        case: &T::Case,
        failure: &Failure,
        evidence: &mut Evidence,
    ) -> Option<Attribution>;
    fn only(&self, keep: impl Fn(Cause) -> bool) -> Self;
}

/// Counts of cases by some property, which add up in any order.
pub trait Histogram<T: Task>: Clone + Default + Send + Sync {
    fn add(&mut self, task: &T, case: &T::Case);
    fn merge(&mut self, other: &Self);
}

impl<T: Task> Histogram<T> for () {
    fn add(&mut self, _: &T, _: &T::Case) {}

    fn merge(&mut self, _: &()) {}
}
