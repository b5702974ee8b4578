//! Renderers: results in, text out. Nothing here prints, reads a file, runs or solves anything.

pub mod audit;
pub mod brief;
pub mod campaign;
pub mod caption;
pub mod claim;
pub mod class;
pub mod command;
pub mod csv;
mod custom;
mod diagnostic;
mod difference;
mod explain;
mod faults;
pub mod fix;
pub mod grid;
mod layout;
pub mod list;
mod map;
pub mod notes;
mod order;
mod problem;
mod scores;
pub mod terminal;
pub mod test_set;
mod values;
pub mod writeup;

pub use layout::Detail;
