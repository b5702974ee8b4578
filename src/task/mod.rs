//! What the search needs to know of a problem.

pub mod judge;
pub mod token;
