//! What a process group may use, and has used.

use std::path::PathBuf;
use std::time::Duration;

/// What the kernel enforces on a user's program. Time and memory are watched from outside.
#[derive(Clone, Copy, Debug)]
pub struct Confinement {
    pub stack_bytes: u64,
    pub file_bytes: u64,
    /// Turns address randomisation off, which older ASan runtimes need on newer kernels.
    pub fixed_addresses: bool,
}

/// What the sandbox lets one process reach.
#[derive(Clone, Debug)]
pub struct Permissions {
    /// Folders, with all that is under them.
    pub writable: Vec<PathBuf>,
    /// `None` lets it read whatever the user can.
    pub reading: Option<Reading>,
    pub is_compiler: bool,
    /// Filters of system calls suit only programs for our own architecture.
    pub is_filtered: bool,
}

/// What may be read, beside what may be written.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Files, and folders with all that is under them.
    pub readable: Vec<PathBuf>,
    /// Folders under which only names can be seen.
    pub listable: Vec<PathBuf>,
}

/// How much of the sandbox held. The names are part of the JSON.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum SandboxLevel {
    #[default]
    None,
    Partial,
    Full,
}

/// What a running group has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The highest resident size that any one member has reached.
    pub peak_bytes: u64,
    pub processes: usize,
    /// What the files take that its members hold open and have removed.
    pub removed_file_bytes: u64,
    /// Whether some thread is running or waiting for a core. `None` where the OS does not say.
    pub runnable: Option<bool>,
}
