//! What other crates call.

pub mod closure;
pub mod internals;
