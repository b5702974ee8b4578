//! Renderers: results in, text out. Nothing here prints or runs anything.

pub mod audit;
pub mod campaign;
pub mod caption;
mod claim;
pub mod explain;
mod lang;
pub mod terminal;
pub mod writeup;

pub use lang::Lang;
