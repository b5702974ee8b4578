//! Names the cause of a failure from behaviour and from checking builds, never from source text.
//!
//! A model is fitted to the subject's answers on the pretests. Every later case then tests
//! that model, and a cause is named only if it still stands when the run ends.

mod evidence;
mod fault;
mod fit;
mod model;
mod presentation;
mod table;
#[cfg(test)]
mod tests;

pub use fault::{Fault, Width, known_faults};
pub use model::Model;
