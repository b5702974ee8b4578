//! Differential testing for programs that count right-and-down paths on a board with obstacles.
//!
//! Most of gridfuzz is its command line. The library has one call, [`check`], which tests a
//! closure against a problem from your own `cargo test`.

#![warn(missing_docs)]

mod audit;
mod blog;
mod board;
mod campaign;
mod cli;
mod closure;
mod diagnose;
mod figure;
mod files;
mod generate;
#[doc(hidden)]
pub mod internals;
mod judge;
mod lock;
mod oracle;
mod problem;
mod program;
mod report;
mod results;
mod search;
mod shrink;
mod solver;
mod subject;
mod sys;
mod testset;
mod text;
mod token;

pub use board::Board;
pub use closure::{Error, Verified, check};

const DEFAULT_SEED: u64 = 1002;
