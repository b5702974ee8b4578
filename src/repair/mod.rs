//! Looks for a small edit that makes a failing source pass the whole check.
//!
//! `edits` lists the candidates, and `order` puts the likeliest first. `draft` builds hundreds at
//! a time, and `screen` rejects nearly all on a few inputs. Only `verify` can accept one.
//! What differs between languages is in `languages`.

mod aim;
mod candidate;
mod draft;
mod edits;
mod error;
mod file;
mod fix;
mod job;
mod languages;
mod mutants;
mod order;
mod queue;
mod schema;
mod screen;
mod search;
mod syntax;
mod verify;

pub use error::RepairError;
pub use file::SourceFile;
pub use fix::Fix;
pub use job::RepairJob;
pub use mutants::with_mutants;
pub use search::{Repair, repair};
