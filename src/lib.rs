//! Differential testing for programs that count right-and-down paths on a board with obstacles.
//!
//! Most of gridfuzz is its command line. The library has one call, [`check`], which tests a
//! closure against a problem from your own `cargo test`.

#![warn(missing_docs)]

mod api;
mod cli;
mod describe;
mod repair;
mod report;
mod run;
mod search;
mod store;
mod support;
mod task;
mod tasks;
mod wording;

pub use api::closure::{Error, Verified, check};
#[doc(hidden)]
pub use api::internals;
pub use tasks::grid::Board;
