//! Counting right-and-down paths on a board with obstacles.

pub mod audit;
pub mod blog;
mod board;
pub mod causes;
mod conditions;
pub mod diagnose;
pub mod figure;
pub mod generate;
mod growth;
mod histograms;
pub mod oracle;
mod paths;
pub mod problem;
mod shrink;
pub mod solver;
pub mod subject;
mod task;
#[cfg(test)]
mod tests;
pub mod testset;

pub use board::{Board, Cell};
pub use diagnose::{Fault, Model, Width};
pub use histograms::{FailureMap, Spread};
pub use problem::{Case, Definition, Layout, Marks, Problem, Rules, Scope, Test};
pub use solver::{Answer, Budget, Solver};
