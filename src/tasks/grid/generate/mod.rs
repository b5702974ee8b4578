//! Where cases come from. Each source maps an index to a case, and to nothing else.

mod bytes;
mod counted;
mod domain;
mod pretests;
mod random;
mod rng;
mod shape;
#[cfg(test)]
mod tests;

pub use bytes::test_from_bytes;
pub use domain::Domain;
pub use pretests::{CHEAP_CELLS, EdgeCases};
pub use random::random_case;
