//! What the search needs to guess why an input fails: things to measure, and the inputs next to it.

mod neighbours;
mod terms;

pub use terms::TermKind;
