//! The kinds of problem that gridfuzz can test.

mod any;
mod causes;
pub mod custom;
pub mod grid;
pub mod results;
mod statement;

pub use any::{AnyCase, AnyProblem};
pub use causes::all_causes;
pub use statement::Statement;

/// `-p` and its value. A file name that starts with a hyphen would be read as a flag.
pub fn problem_arguments(name: &str) -> Vec<String> {
    vec!["-p".to_owned(), if name.starts_with('-') { format!("./{name}") } else { name.to_owned() }]
}
