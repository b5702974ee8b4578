//! Processes, limits and signals: all of the crate's unsafe and OS-specific Rust.

#![allow(unsafe_code)]

mod cleaner;
mod disk;
mod group;
#[cfg(target_os = "linux")]
mod landlock;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod os;
mod resources;
#[cfg_attr(not(target_os = "linux"), path = "no_sandbox.rs")]
mod sandbox;
#[cfg(target_os = "linux")]
mod seccomp;
mod signals;

pub use cleaner::Scratch;
pub use disk::{LEAST_ROOM_BYTES, bytes_under, has_less_room_than};
pub use group::{
    ProcessGroup, Reaped, largest_stack_bytes, never_block, wait_for_any, wait_readable,
};
pub use os::{HAS_SHIMS, memory_file};
pub use resources::{Confinement, Permissions, Reading, SandboxLevel, Usage};
pub use sandbox::{confines_files, sandbox_level};
pub use signals::{despite_interrupt, interrupted, signal_name, watch_signals};
