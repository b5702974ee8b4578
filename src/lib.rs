//! Differential testing for programs that count right-and-down paths on a board with obstacles.

mod program;
mod sys;
mod text;
