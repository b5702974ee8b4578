//! Names the cause of a failure from behaviour and from checking builds, never from source text.
//!
//! A model is fitted to the subject's answers on the opening cases. Every later case then tests
//! that model, and a cause is named only if it still stands when the run ends.

mod cause;
mod disguise;
mod evidence;
mod fault;
mod fit;
mod model;
mod table;
#[cfg(test)]
mod tests;

pub use cause::Cause;
pub use evidence::{Attribution, Basis, Evidence};
pub use fault::{Fault, Width, known_faults};
pub use fit::{Observation, fit};
pub use model::Model;
