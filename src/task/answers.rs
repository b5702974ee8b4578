//! What says whether a run is right.

use std::sync::Arc;

use anyhow::Result;

use super::inputs::Inputs;
use super::judge::Verdict;
use super::message::{Message, Note};
use crate::run::{Limits, Run};

/// A problem's limits and answers.
pub trait Judge: Inputs {
    fn limits(&self) -> Limits;
    /// The verdict on a program's run of a case that has been prepared.
    fn judge(&self, case: &Self::Case, run: &Run) -> Result<Verdict>;
    /// Checks the answer again, as far as the task can, and returns whether a finding may rest on it.
    /// `has_answer` is false for a failure that was seen without one.
    fn verify(&self, case: &Self::Case, has_answer: bool) -> Result<bool>;

    /// Called before a batch runs, so that its answers can be worked out together.
    fn prepare(&self, _cases: &[Self::Case]) -> Result<()> {
        Ok(())
    }

    /// What a wrong answer must say of the expected one, where `verify` could do less than usual.
    fn doubt(&self, _: &Self::Case) -> Option<Message> {
        None
    }

    /// The one right output of a case that has been run, for [`super::relations`]. A task whose
    /// fault model knows better gives none.
    fn only_answer(&self, _: &Self::Case) -> Option<Arc<str>> {
        None
    }

    /// What limits every claim about this task.
    fn notes(&self) -> Vec<Note> {
        Vec::new()
    }
}
