//! Renderers: results in, text out. Nothing here prints or runs anything.

pub mod audit;
mod brief;
pub mod campaign;
pub mod caption;
pub mod claim;
mod explain;
pub mod list;
pub mod terminal;
pub mod test_set;
pub mod writeup;
