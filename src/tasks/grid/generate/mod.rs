//! Where cases come from. Each source maps an index to a case, and to nothing else.

mod bytes;
mod dice;
mod domain;
mod opening;
mod random;
mod shape;
#[cfg(test)]
mod tests;

pub use bytes::test_from_bytes;
pub use dice::scramble;
pub use domain::Domain;
pub use opening::{LIGHT_CELLS, Opening};
pub use random::random_case;
