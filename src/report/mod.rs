//! Renderers: results in, text out. Nothing here prints or runs anything.

pub mod audit;
pub mod campaign;
pub mod caption;
pub mod explain;
mod lang;
pub mod terminal;

pub use lang::Lang;
