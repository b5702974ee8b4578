//! Counting right-and-down paths on a board with obstacles.

pub mod audit;
pub mod blog;
pub mod board;
pub mod diagnose;
pub mod figure;
pub mod generate;
pub mod histograms;
pub mod oracle;
pub mod problem;
mod shrink;
pub mod solver;
pub mod subject;
mod task;
#[cfg(test)]
mod tests;
pub mod testset;
