//! What a process group may use, and has used.

use std::time::Duration;

/// What the kernel enforces on a user's program. Time and memory are watched from outside.
#[derive(Clone, Copy, Debug)]
pub struct Confinement {
    pub stack_bytes: u64,
    pub file_bytes: u64,
    /// Turns address randomisation off, which older ASan runtimes need on newer kernels.
    pub fixed_addresses: bool,
}

/// What a running group has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// The highest resident size that any one member has reached.
    pub peak_bytes: u64,
    pub processes: usize,
    /// Whether some thread is running or waiting for a core. `None` where the OS does not say.
    pub runnable: Option<bool>,
}
