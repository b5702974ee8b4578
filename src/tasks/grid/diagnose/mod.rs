//! Names the cause of a failure from behaviour and from checking builds, never from source text.
//!
//! A model is fitted to the subject's answers on the pretests. Every later case then tests
//! that model, and a cause is named only if it still stands when the run ends.

mod candidates;
mod evidence;
mod fault;
mod fit;
mod infer;
mod model;
mod observation;
mod presentation;
mod seen;
mod table;
#[cfg(test)]
mod tests;
mod unsorted;

pub use candidates::{known_faults, remainder_faults};
pub use fault::{Fault, Overlooked, SideUse, Width};
pub use model::Model;
