//! Processes, limits and signals: all of the crate's unsafe and OS-specific Rust.

#![allow(unsafe_code)]

mod group;
mod keeper;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod os;
mod signals;

pub use group::{Confinement, Ended, Group, Usage, largest_stack_bytes, wait_readable};
pub use keeper::Scratch;
pub use os::{HAS_SHIMS, memory_file};
pub use signals::{interrupted, signal_name, watch_signals};
