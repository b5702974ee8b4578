//! Processes, limits and signals: all of the crate's unsafe and OS-specific Rust.

#![allow(unsafe_code)]

mod cleaner;
mod group;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod os;
mod resources;
mod signals;

pub use cleaner::Scratch;
pub use group::{ProcessGroup, Reaped, largest_stack_bytes, wait_readable};
pub use os::{HAS_SHIMS, memory_file};
pub use resources::{Confinement, Usage};
pub use signals::{despite_interrupt, interrupted, signal_name, watch_signals};
