//! Ways to run one build of a program on many inputs.

mod lane;
mod protocol;
mod room;
mod server;
mod spawn;
mod watch;

use std::time::Duration;

pub use lane::{BATCH_TIME, Lane, Traffic};
pub use room::Room;
pub use spawn::spawn;

/// More than any answer needs, and little enough to hold in memory.
pub const MOST_OUTPUT_BYTES: u64 = 16 << 20;

/// How a program is run, from fastest to slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// One process, whose memory is put back after each case. For Java, one JVM.
    Snapshot,
    /// A fork for each case, of a process that is already loaded.
    Fork,
    /// A fresh process for each case.
    Spawn,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Engine::Snapshot => "snapshot",
            Engine::Fork => "fork",
            Engine::Spawn => "spawn",
        }
    }
}

/// What one case may use.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub cpu: Duration,
    pub memory_bytes: u64,
    /// The time is less than the program's limit: running out skips the case and proves nothing.
    pub is_leash: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Exited(i32),
    Signalled(i32),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// What a process did with one input, before any of it is interpreted.
#[derive(Debug)]
pub struct Outcome {
    pub status: Status,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    /// What our checks wrote.
    pub report: Vec<u8>,
}

impl Outcome {
    fn bare(status: Status) -> Outcome {
        Outcome { status, output: Vec::new(), errors: Vec::new(), report: Vec::new() }
    }

    fn hit_limit(&self) -> bool {
        !matches!(self.status, Status::Exited(_) | Status::Signalled(_))
    }
}
