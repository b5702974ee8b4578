//! The kinds of problem that gridfuzz can test.

mod any;
pub mod custom;
pub mod grid;
pub mod results;
mod statement;

pub use any::{AnyCase, AnyProblem};
pub use statement::Statement;

/// `-p` and its value. A file name that starts with a hyphen would be read as a flag.
pub fn problem_arguments(name: &str) -> Vec<String> {
    vec!["-p".to_owned(), if name.starts_with('-') { format!("./{name}") } else { name.to_owned() }]
}
