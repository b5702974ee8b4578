//! What a search for a fix is given.

use std::time::Duration;

use super::file::SourceFile;
use crate::run::Options;
use crate::search::{Pool, Subject};
use crate::task::Task;

/// A source to mend, and how.
pub struct RepairJob<'a, T: Task> {
    pub pool: &'a Pool,
    pub task: &'a T,
    pub file: &'a SourceFile,
    /// The file as it is, built.
    pub subject: &'a Subject<T>,
    pub options: &'a Options,
    pub seed: u64,
    /// No candidate is started this long after the first check. A check that is under way goes on to its end.
    pub time: Duration,
    /// Bounds each check.
    pub cases: Option<u64>,
}
