//! Stand-ins for `linux.rs` on other Unix systems, where a program is measured once it has ended.

use std::fs::File;
use std::io;

use super::{Confinement, Usage};

/// Whether our shims work here: they need `LD_PRELOAD` and `/proc`.
pub const HAS_SHIMS: bool = false;

/// A file with no name, which disappears with its last descriptor.
pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn confine(_: &Confinement) {}

pub(super) fn peak_bytes(child: &libc::rusage) -> u64 {
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    child.ru_maxrss as u64 * unit
}

pub(super) fn group_usage(_: libc::pid_t) -> Usage {
    Usage::default()
}
