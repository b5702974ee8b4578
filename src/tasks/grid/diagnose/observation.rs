//! What a model is fitted to.

use crate::task::{Token, Tokens};
use crate::tasks::grid::Test;

/// A finished run on one test.
pub struct Observation {
    pub test: Test,
    pub actual: Tokens,
    pub expected: Token,
}
