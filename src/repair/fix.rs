//! An edit that passed the whole check.

use super::candidate::Splice;
use crate::search::SubjectResult;
use crate::task::Task;

/// An edit that passed, and all that it was run on.
pub struct Fix<T: Task> {
    pub edits: Vec<TextEdit>,
    /// The whole mended text.
    pub source: String,
    /// The inputs of the findings, which all pass now.
    pub known_inputs: usize,
    /// Those of them that have no known answer, and only end well.
    pub unanswered_inputs: usize,
    pub seed: u64,
    pub check: SubjectResult<T>,
    pub(super) splices: Vec<Splice>,
}

/// One part of a fix. `line` is where `before` starts in the source as it was.
pub struct TextEdit {
    pub line: usize,
    pub before: String,
    pub after: String,
}
