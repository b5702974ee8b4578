//! The kinds of problem that gridfuzz can test.

pub mod custom;
pub mod grid;
