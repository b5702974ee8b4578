//! A child process and its descendants, started under limits and killed together.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::libc;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use super::cleaner::Cleaner;
use super::os;
use super::resources::{Confinement, Permissions, Usage};
use super::sandbox::Sandbox;

const MOST_INHERITED: usize = 8;
/// One byte is too little for a file. Unlike 0, it also stops a dump that Linux would pipe to a
/// collector, as under systemd, Ubuntu's Apport and WSL 2.
const NO_CORE_DUMP: u64 = 1;

/// How a group's first process ended.
#[derive(Clone, Copy, Debug)]
pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    /// Zero where the kernel's figure cannot be told from our own size.
    pub peak_bytes: u64,
    pub page_faults: u64,
}

/// A process group. Dropping it kills every member.
pub struct ProcessGroup {
    leader: Pid,
    reaped: bool,
    cleaner: Arc<Cleaner>,
}

impl ProcessGroup {
    /// Moves their first processes to the core that this thread is on.
    pub fn share_our_core(groups: [&ProcessGroup; 2]) {
        os::keep_on_our_core(&groups.map(|group| group.leader));
    }

    /// Starts `command` in a new group, with each of `inherited` open under the given number.
    pub fn start(
        command: &mut Command,
        inherited: &[(BorrowedFd, RawFd)],
        confinement: Option<Confinement>,
        permissions: Option<&Permissions>,
    ) -> io::Result<ProcessGroup> {
        assert!(inherited.len() <= MOST_INHERITED);
        let cleaner = Cleaner::shared()?;
        // Its own group also keeps the terminal's Ctrl-C from reaching the child.
        command.process_group(0);
        let mut sandbox = permissions.map(Sandbox::new).transpose()?;
        if confinement.is_some() || sandbox.is_some() || !inherited.is_empty() {
            let moves: Vec<_> = inherited.iter().map(|(fd, to)| (fd.as_raw_fd(), *to)).collect();
            let prepare = move || {
                // First, because renumbering may close the sandbox's own descriptor.
                sandbox.as_mut().map_or(Ok(()), Sandbox::enter)?;
                renumber(&moves)?;
                confinement.inspect(confine);
                Ok(())
            };
            // SAFETY: `prepare` neither allocates nor takes a lock.
            unsafe { command.pre_exec(prepare) };
        }
        let leader = Pid::from_raw(command.spawn()?.id().cast_signed());
        // Our copy of a pipe would hide that the child has closed it.
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        cleaner.remember(leader);
        Ok(ProcessGroup { leader, reaped: false, cleaner })
    }

    /// Leaves the leader unreaped, so that its number cannot be reused before the group is killed.
    pub fn has_ended(&self) -> bool {
        os::has_ended(self.leader)
    }

    pub fn usage(&self) -> Usage {
        os::group_usage(self.leader)
    }

    /// Whether it does nothing until it is given more input. False may mean "unsure".
    pub fn waits_for_input(&self) -> bool {
        os::waits_for_pipe(self.leader) && self.usage().runnable == Some(false)
    }

    /// Kills whatever still runs, and collects the leader.
    pub fn finish(mut self) -> io::Result<Reaped> {
        self.kill_and_reap()
    }

    fn kill_and_reap(&mut self) -> io::Result<Reaped> {
        self.reaped = true;
        // The leader is our unreaped child, so the number still names its group.
        let _ = killpg(self.leader, Signal::SIGKILL);
        self.cleaner.forget(self.leader);
        let mut status = 0;
        // SAFETY: a zeroed `rusage` is valid, and both pointers outlive the call.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        while unsafe { libc::wait4(self.leader.as_raw(), &mut status, 0, &mut usage) } < 0 {
            if Errno::last() != Errno::EINTR {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(Reaped {
            status: ExitStatus::from_raw(status),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_bytes: os::peak_bytes(&usage),
            page_faults: usage.ru_minflt as u64,
        })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
        }
    }
}

/// The largest stack that a child may be given, which `ulimit -s` can lower for good.
pub fn largest_stack_bytes() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(0, |(_, hard)| hard)
}

/// Waits until reading `fd` would not block, and says whether that happened in time.
pub fn wait_readable(fd: BorrowedFd, timeout: Duration) -> bool {
    let timeout = PollTimeout::try_from(timeout).unwrap_or(PollTimeout::MAX);
    poll(&mut [PollFd::new(fd, PollFlags::POLLIN)], timeout).is_ok_and(|ready| ready > 0)
}

/// Waits until one of them can be read, or one of the others written, or the time is up.
pub fn wait_for_any<'a>(
    readable: impl Iterator<Item = BorrowedFd<'a>>,
    writable: impl Iterator<Item = BorrowedFd<'a>>,
    timeout: Duration,
) {
    let readable = readable.map(|fd| PollFd::new(fd, PollFlags::POLLIN));
    let mut all =
        Vec::from_iter(readable.chain(writable.map(|fd| PollFd::new(fd, PollFlags::POLLOUT))));
    let _ = poll(&mut all, PollTimeout::try_from(timeout).unwrap_or(PollTimeout::MAX));
}

pub fn never_block(fd: BorrowedFd) -> io::Result<()> {
    Ok(fcntl(fd, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).map(drop)?)
}

/// Goes by way of higher numbers, because one move's source may be another's target.
fn renumber(moves: &[(RawFd, RawFd)]) -> io::Result<()> {
    let above = moves.iter().map(|&(_, to)| to + 1).max().unwrap_or(0);
    let mut parked = [0; MOST_INHERITED];
    for (slot, &(from, _)) in parked.iter_mut().zip(moves) {
        // SAFETY: only changes the descriptors of the child, which is about to exec.
        *slot = Errno::result(unsafe { libc::fcntl(from, libc::F_DUPFD_CLOEXEC, above) })?;
    }
    for (&from, &(_, to)) in parked.iter().zip(moves) {
        // SAFETY: as above.
        Errno::result(unsafe { libc::dup2(from, to) })?;
    }
    Ok(())
}

fn confine(confinement: &Confinement) {
    let limits = [
        (Resource::RLIMIT_STACK, confinement.stack_bytes),
        (Resource::RLIMIT_FSIZE, confinement.file_bytes),
        (Resource::RLIMIT_CORE, NO_CORE_DUMP),
    ];
    for (resource, wanted) in limits {
        let _ =
            getrlimit(resource).and_then(|(_, hard)| setrlimit(resource, hard.min(wanted), hard));
    }
    os::confine(confinement);
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
