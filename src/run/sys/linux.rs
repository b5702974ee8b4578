//! What only Linux offers: memory files, `/proc` and fixed addresses.

use std::fs::{self, File};
use std::io;
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use nix::libc;
use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
use nix::sys::personality::{self, Persona};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::wait::{Id, WaitPidFlag, WaitStatus, waitid};
use nix::time::ClockId;
use nix::unistd::{Pid, getpgid};

use super::disk::bytes_of;
use super::resources::{Confinement, Usage};
use crate::support::text::decode;

/// Whether our shims work here: they need `LD_PRELOAD` and `/proc`.
pub const HAS_SHIMS: bool = true;

// Positions in /proc/PID/stat, counted from the field after the command's name.
const STAT_STATE: usize = 0;
const STAT_REAPED_USER_TICKS: usize = 13;
const STAT_REAPED_SYSTEM_TICKS: usize = 14;
const STAT_TICK: Duration = Duration::from_millis(10);

/// The kernel's counters of resident memory are only approximate.
const RESIDENT_SLACK_BYTES: u64 = 8 << 20;

/// A file with no name, which disappears with its last descriptor.
pub fn memory_file() -> io::Result<File> {
    // A raw call, because the wheel is linked against a glibc that has no wrapper for it.
    // SAFETY: the name is a C string, and a descriptor that comes back has no other owner.
    unsafe {
        match libc::syscall(libc::SYS_memfd_create, c"gridfuzz".as_ptr(), libc::MFD_CLOEXEC) {
            -1 => tempfile::tempfile(),
            fd => Ok(File::from_raw_fd(fd as RawFd)),
        }
    }
}

/// It only saves time, so a refusal does not matter.
pub(super) fn keep_on_our_core(processes: &[Pid]) {
    let mut cores = CpuSet::new();
    if sched_getcpu().and_then(|core| cores.set(core)).is_ok() {
        for &process in processes {
            _ = sched_setaffinity(process, &cores);
        }
    }
}

pub(super) fn has_ended(child: Pid) -> bool {
    let flags = WaitPidFlag::WEXITED | WaitPidFlag::WNOHANG | WaitPidFlag::WNOWAIT;
    waitid(Id::Pid(child), flags) != Ok(WaitStatus::StillAlive)
}

/// Runs between fork and exec, so it must not allocate.
pub(super) fn confine(confinement: &Confinement) {
    if confinement.fixed_addresses {
        let _ = personality::set(Persona::ADDR_NO_RANDOMIZE);
    }
}

/// A child's peak starts from its parent's size at the fork, so only a larger one is its own.
pub(super) fn peak_bytes(child: &libc::rusage) -> u64 {
    let own = getrusage(UsageWho::RUSAGE_SELF).map_or(0, |usage| usage.max_rss());
    let [own, child] = [own, child.ru_maxrss].map(|kilobytes| kilobytes as u64 * 1024);
    if child > own + RESIDENT_SLACK_BYTES { child } else { 0 }
}

pub(super) fn group_usage(group: Pid) -> Usage {
    let mut usage = Usage::default();
    for pid in numbers_in("/proc").filter(|&pid| getpgid(Some(pid)) == Ok(group)) {
        usage.processes += 1;
        let own_cpu = ClockId::pid_cpu_clock_id(pid).and_then(ClockId::now);
        usage.cpu +=
            own_cpu.map_or(Duration::ZERO, Duration::from) + reaped_cpu(pid).unwrap_or_default();
        usage.peak_bytes = usage.peak_bytes.max(resident_peak(pid).unwrap_or(0));
        usage.removed_file_bytes = usage.removed_file_bytes.max(removed_file_bytes(pid));
        usage.runnable = Some(usage.runnable == Some(true) || is_runnable(pid));
    }
    usage
}

fn numbers_in(folder: &str) -> impl Iterator<Item = Pid> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok().map(Pid::from_raw))
}

/// The time of children that the process has already waited for.
fn reaped_cpu(pid: Pid) -> Option<Duration> {
    let stat = read_stat(&format!("/proc/{pid}/stat"))?;
    let ticks = |field| stat.split(' ').nth(field)?.parse::<u32>().ok();
    Some(STAT_TICK * (ticks(STAT_REAPED_USER_TICKS)? + ticks(STAT_REAPED_SYSTEM_TICKS)?))
}

fn resident_peak(pid: Pid) -> Option<u64> {
    let status = fs::read(format!("/proc/{pid}/status")).ok()?;
    let status = decode(&status);
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<u64>().ok()? * 1024)
}

/// Our own memory files have no name either, and are left out.
fn removed_file_bytes(pid: Pid) -> u64 {
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).into_iter().flatten().flatten();
    let size = |link: fs::DirEntry| {
        let file = fs::metadata(link.path()).ok().filter(|file| file.nlink() == 0)?;
        let is_ours = fs::read_link(link.path()).ok()?.to_string_lossy().starts_with("/memfd:");
        (file.is_file() && !is_ours).then(|| bytes_of(&file))
    };
    descriptors.filter_map(size).sum()
}

/// Waiting for the disk counts as runnable: that is the machine's doing, not the program's.
fn is_runnable(pid: Pid) -> bool {
    numbers_in(&format!("/proc/{pid}/task"))
        .filter_map(|thread| read_stat(&format!("/proc/{pid}/task/{thread}/stat")))
        .any(|stat| matches!(stat.split(' ').nth(STAT_STATE), Some("R" | "D")))
}

/// Whether a thread of the group is blocked reading a pipe. Some kernels do not say.
pub(super) fn waits_for_pipe(group: Pid) -> bool {
    let members = numbers_in("/proc").filter(|&pid| getpgid(Some(pid)) == Ok(group));
    let threads = members
        .flat_map(|pid| numbers_in(&format!("/proc/{pid}/task")).map(move |thread| (pid, thread)));
    let mut places = threads.filter_map(|(pid, thread)| {
        fs::read_to_string(format!("/proc/{pid}/task/{thread}/wchan")).ok()
    });
    places.any(|place| place.ends_with("pipe_read") || place == "pipe_wait")
}

/// The fields after the command's name, which may itself hold spaces and brackets.
fn read_stat(path: &str) -> Option<String> {
    Some(decode(&fs::read(path).ok()?).rsplit_once(") ")?.1.to_owned())
}
