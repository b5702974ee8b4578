//! Long runs of seeded random cases, kept in a folder so that they can stop, resume and be merged.

mod folder;
mod merge;
mod run;
mod state;

pub use folder::results_in;
pub use merge::merge;
pub use run::{Goal, Progress, Request, run};
pub use state::{Shard, State};
