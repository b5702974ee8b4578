//! What explains a task's failures. A task that has nothing to say uses `()`.

use super::cause::Cause;
use super::evidence::{Attribution, Evidence};
use super::inputs::Inputs;
use super::judge::{Failure, Verdict};
use super::token::Token;

/// The faults that a subject seems to have. It is fitted on the pretests, and later cases test it.
pub trait FaultModel<T: Inputs>: Clone + Default + Send + Sync {
    fn fit(_: &T, _verdicts: &[(T::Case, &Verdict)]) -> Self {
        Self::default()
    }

    /// Weighs a right answer, which a fault may rule out.
    fn passed(&self, _: &T, _: &T::Case, _answers: &[Token], evidence: &mut Evidence) {
        evidence.passing += 1;
    }

    /// The cause that predicts this failure.
    fn explain(&self, _: &T, _: &T::Case, _: &Failure, _: &mut Evidence) -> Option<Attribution> {
        None
    }

    /// With only the faults whose causes are kept.
    fn only(&self, _keep: impl Fn(Cause) -> bool) -> Self {
        self.clone()
    }
}

impl<T: Inputs> FaultModel<T> for () {}

/// Counts of cases by some property, which add up in any order.
pub trait Histogram<T: Inputs>: Clone + Default + Send + Sync {
    fn add(&mut self, task: &T, case: &T::Case);
    fn merge(&mut self, other: &Self);
}

impl<T: Inputs> Histogram<T> for () {
    fn add(&mut self, _: &T, _: &T::Case) {}

    fn merge(&mut self, _: &()) {}
}
