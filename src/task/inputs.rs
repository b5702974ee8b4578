//! Where a task's inputs come from, and how one is made smaller.

use std::fmt::Debug;
use std::hash::Hash;

use anyhow::Result;

use super::conditions::Conditions;
use super::message::Note;
use super::recipes::Recipes;
use super::shrinker::Shrinker;
use crate::run::Hints;

/// In [`Inputs::growing`], sizes grow by one for this many steps. No exponential search outlasts them.
pub const SINGLE_STEPS: usize = 40;

/// Spreads neighbouring indices evenly over the high bits. Grid campaigns depend on its values.
pub fn scrambled(index: u64) -> u64 {
    index.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// How large a case is.
#[derive(Clone, Copy)]
pub struct Measure {
    /// About how many values it holds or implies, which bounds a batch.
    pub items: u64,
    /// The least bound on the problem's size that allows it.
    pub size: u32,
}

/// The inputs of a problem. Every case that is made here is one that the run allows.
pub trait Inputs: Clone + Send + Sync {
    /// One whole input. The order says which of two is smaller.
    type Case: Clone + Debug + Ord + Hash + Send + Sync;

    /// Goes up whenever [`Inputs::random`] changes. Campaigns store it.
    const GENERATOR_VERSION: u32 = 1;

    /// The cases that every search starts with, `first` first. `several` adds inputs of several tests.
    fn pretests(&self, first: &[Self::Case], several: bool) -> impl Pretests<Self::Case>;
    /// Small inputs from the smallest, which can prove a failure the smallest.
    fn in_order(&self) -> impl Enumeration<Self::Case>;
    /// Series of inputs whose size grows by one at first, on which a naive program is slowest.
    fn growing(&self) -> Vec<Vec<Self::Case>>;
    /// It fails where the user's generator does.
    fn random(&self, seed: u64, index: u64) -> Result<Self::Case>;
    /// Offers smaller cases until none is accepted.
    fn reduce(&self, shrinker: &mut Shrinker<Self::Case>);
    /// Appends to `input`, so that a batch can share one buffer.
    fn write(&self, case: &Self::Case, input: &mut String);
    fn measure(&self, case: &Self::Case) -> Measure;

    fn input(&self, case: &Self::Case) -> String {
        let mut input = String::new();
        self.write(case, &mut input);
        input
    }

    /// The same problem, whose random inputs are chosen with a program in view.
    fn aimed_at(&self, _: &Hints) -> Self {
        self.clone()
    }

    fn recipes(&self) -> Option<&dyn Recipes<Self::Case>> {
        None
    }

    fn conditions(&self) -> Option<&dyn Conditions<Self::Case>> {
        None
    }

    /// Small inputs to run where `in_order` is not complete.
    fn tiny(&self) -> impl Enumeration<Self::Case> {
        self.in_order()
    }

    /// What a subject is known to be right on, once it has passed that many of the `tiny` inputs.
    fn claim(&self, _passed: u64) -> Option<Note> {
        None
    }

    /// Whether the statement allows it. A run may go past the statement.
    fn is_legal(&self, _: &Self::Case) -> bool {
        true
    }

    /// It grows with the work that a slow program does. Only such a program's cases are asked
    /// about, so it may cost more than a measure.
    fn cost_class(&self, case: &Self::Case) -> u32 {
        ((self.measure(case).items.max(1) as f64).log2() * 2.0) as u32
    }

    /// The tests of an input of several, each as an input of its own. Empty for any other.
    fn tests(&self, _: &Self::Case) -> impl ExactSizeIterator<Item = Self::Case> {
        std::iter::empty()
    }

    /// Smaller inputs of several tests, in order, and whether those are all that there are.
    fn several_tests_below(&self, _: &Self::Case) -> (Vec<Self::Case>, bool) {
        (Vec::new(), true)
    }

    fn has_several_tests(&self, case: &Self::Case) -> bool {
        self.tests(case).len() > 1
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
    /// It fails where the user's generator does.
    fn case(&self, index: u64) -> Result<C>;
    /// Whether it is a single test that any reasonable program finishes at once.
    fn is_cheap(&self, index: u64) -> bool;
    /// Up to `most` cases on which to spend the slow checks.
    fn most_telling(&self, most: usize) -> Vec<u64>;

    /// The last ones lead up to the largest inputs, from this index on. They have time of their own.
    fn first_large(&self) -> u64 {
        self.len()
    }
}
