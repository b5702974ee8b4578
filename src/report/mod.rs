//! Renderers: results in, text out. Nothing here prints or runs anything.

pub mod audit;
pub mod campaign;
pub mod explain;
pub mod terminal;
