//! Stand-ins for `linux.rs` on other Unix systems, where a program is measured once it has ended.

use std::fs::File;
use std::io;

use nix::libc;
use nix::unistd::Pid;

use super::resources::{Confinement, Usage};

/// Whether our shims work here: they need `LD_PRELOAD` and `/proc`.
pub const HAS_SHIMS: bool = false;

/// A file with no name, which disappears with its last descriptor.
pub fn memory_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// nix has no `waitid` for macOS.
pub(super) fn has_ended(child: Pid) -> bool {
    let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: `info` is a valid place for the result.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        libc::waitid(libc::P_PID, child.as_raw() as _, &mut info, flags) != 0 || info.si_signo != 0
    }
}

pub(super) fn keep_on_our_core(_: &[Pid]) {}

pub(super) fn confine(_: &Confinement) {}

pub(super) fn peak_bytes(child: &libc::rusage) -> u64 {
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    child.ru_maxrss as u64 * unit
}

pub(super) fn group_usage(_: Pid) -> Usage {
    Usage::default()
}

pub(super) fn waits_for_pipe(_: Pid) -> bool {
    false
}
