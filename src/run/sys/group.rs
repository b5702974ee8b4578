//! A child process and its descendants, started under limits and killed together.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

use libc::{c_int, pid_t};

use super::keeper::Keeper;
use super::os;

const MOST_INHERITED: usize = 8;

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

/// How a group's first process ended.
#[derive(Clone, Copy, Debug)]
pub struct Ended {
    pub status: ExitStatus,
    pub cpu: Duration,
    /// Zero where the kernel's figure cannot be told from our own size.
    pub peak_bytes: u64,
}

/// A process group. Dropping it kills every member.
pub struct Group {
    leader: pid_t,
    reaped: bool,
    keeper: Arc<Keeper>,
}

impl Group {
    /// Starts `command` in a new group, with each of `inherited` open under the given number.
    pub fn start(
        mut command: Command,
        inherited: &[(BorrowedFd, RawFd)],
        confinement: Option<Confinement>,
    ) -> io::Result<Group> {
        assert!(inherited.len() <= MOST_INHERITED);
        let keeper = Keeper::shared()?;
        // Its own group also keeps the terminal's Ctrl-C from reaching the child.
        command.process_group(0);
        if confinement.is_some() || !inherited.is_empty() {
            let moves: Vec<_> = inherited.iter().map(|(fd, to)| (fd.as_raw_fd(), *to)).collect();
            let prepare = move || {
                renumber(&moves)?;
                confinement.inspect(confine);
                Ok(())
            };
            // SAFETY: `prepare` neither allocates nor takes a lock.
            unsafe { command.pre_exec(prepare) };
        }
        let leader = command.spawn()?.id() as pid_t;
        keeper.remember(leader);
        Ok(Group { leader, reaped: false, keeper })
    }

    /// Leaves the leader unreaped, so that its number cannot be reused before the group is killed.
    pub fn has_ended(&self) -> bool {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: `info` is a valid place for the result.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            libc::waitid(libc::P_PID, self.leader as libc::id_t, &mut info, options) != 0
                || info.si_signo != 0
        }
    }

    pub fn usage(&self) -> Usage {
        os::group_usage(self.leader)
    }

    /// Kills whatever still runs, and collects the leader.
    pub fn finish(mut self) -> io::Result<Ended> {
        self.kill_and_reap()
    }

    fn kill_and_reap(&mut self) -> io::Result<Ended> {
        self.reaped = true;
        // SAFETY: the leader is our unreaped child, so the number still names its group.
        unsafe { libc::kill(-self.leader, libc::SIGKILL) };
        self.keeper.forget(self.leader);
        let mut status = 0;
        // SAFETY: a zeroed `rusage` is valid, and both pointers outlive the call.
        let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
        while unsafe { libc::wait4(self.leader, &mut status, 0, &mut usage) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(Ended {
            status: ExitStatus::from_raw(status),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_bytes: os::peak_bytes(&usage),
        })
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
        }
    }
}

/// The largest stack that a child may be given, which `ulimit -s` can lower for good.
pub fn largest_stack_bytes() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: `limit` is a valid place for the result.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit.rlim_max
}

/// Waits until reading `fd` would not block, and says whether that happened in time.
pub fn wait_readable(fd: BorrowedFd, timeout: Duration) -> bool {
    let mut entry = libc::pollfd { fd: fd.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: `entry` is one valid element.
    unsafe { libc::poll(&mut entry, 1, timeout.as_millis() as c_int) > 0 }
}

/// Goes by way of higher numbers, because one move's source may be another's target.
fn renumber(moves: &[(RawFd, RawFd)]) -> io::Result<()> {
    let checked = |result| if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) };
    let above = moves.iter().map(|&(_, to)| to + 1).max().unwrap_or(0);
    let mut parked = [0; MOST_INHERITED];
    for (slot, &(from, _)) in parked.iter_mut().zip(moves) {
        // SAFETY: only changes the descriptors of the child, which is about to exec.
        *slot = checked(unsafe { libc::fcntl(from, libc::F_DUPFD_CLOEXEC, above) })?;
    }
    for (&from, &(_, to)) in parked.iter().zip(moves) {
        // SAFETY: as above.
        checked(unsafe { libc::dup2(from, to) })?;
    }
    Ok(())
}

fn confine(confinement: &Confinement) {
    let limits = [
        (libc::RLIMIT_STACK, confinement.stack_bytes),
        (libc::RLIMIT_FSIZE, confinement.file_bytes),
        (libc::RLIMIT_CORE, 0),
    ];
    for (resource, wanted) in limits {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: `limit` is valid for both calls.
        unsafe {
            libc::getrlimit(resource, &mut limit);
            limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
            libc::setrlimit(resource, &limit);
        }
    }
    os::confine(confinement);
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
