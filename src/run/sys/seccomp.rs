//! The system calls that a confined process may not make, for all that Landlock does not cover.

use std::collections::BTreeMap;
use std::io;

use nix::errno::Errno;
use nix::libc::{self, c_long};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::landlock::Abilities;

/// A call is matched if any rule holds, or if it has none.
type Rules = BTreeMap<c_long, Vec<SeccompRule>>;

/// Calls from Linux 5.1 on have one number on every processor.
const FCHMODAT2: c_long = 452;
const SETXATTRAT: c_long = 463;
const REMOVEXATTRAT: c_long = 466;
const FILE_SETATTR: c_long = 469;
/// x86-64 may offer each call again with this bit set, under the same architecture's name.
const X32_BIT: c_long = 0x4000_0000;
const SOCKET_TYPE_MASK: u64 = 0xF;
/// Sets a file's flags, as `FS_IOC_SETFLAGS` does.
const FS_IOC_FSSETXATTR: u64 = 0x401C_5820;

/// They reach the network or other processes, or hold data that no limit counts.
const DENIED: [c_long; 21] = [
    libc::SYS_socket,
    libc::SYS_connect,
    libc::SYS_io_uring_setup,
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_pidfd_getfd,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_memfd_create,
    libc::SYS_setpriority,
];

/// Landlock lets a file's mode, owner and times be changed wherever the file is.
const ATTRIBUTE_CALLS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    FCHMODAT2,
    SETXATTRAT,
    REMOVEXATTRAT,
    FILE_SETATTR,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// Each filter kills a process that makes a call of another architecture.
pub struct Filters {
    denying: BpfProgram,
    /// Makes some calls succeed without effect, since honest library code makes them too.
    ignoring: BpfProgram,
}

impl Filters {
    /// `None` where the kernel or the processor has no filters. A compiler may set attributes and
    /// allocate files, as a linker must.
    pub fn new(landlock: Abilities, is_compiler: bool) -> Option<Filters> {
        // SAFETY: with no filter given, the call only fails, and says whether it knows filters.
        let probe = unsafe { set_filter(std::ptr::null()) };
        if probe != Err(Errno::EFAULT) {
            return None;
        }
        // A process that left its group would outlive its run.
        let mut ignored = vec![libc::SYS_setsid, libc::SYS_setpgid];
        let mut denied = denied_calls(landlock)?;
        if !is_compiler {
            ignored.extend(ATTRIBUTE_CALLS);
            // It can take a whole disk between two looks at the scratch folder.
            denied.insert(libc::SYS_fallocate, Vec::new());
        }
        let ignored = ignored.into_iter().map(|call| (call, Vec::new())).collect();
        Some(Filters { denying: compile(denied, libc::EPERM)?, ignoring: compile(ignored, 0)? })
    }

    /// Runs between fork and exec, so it must not allocate.
    pub fn install(&self) -> io::Result<()> {
        for steps in [&self.denying, &self.ignoring] {
            let filter = steps.as_ptr().cast_mut().cast();
            // SAFETY: both crates' `sock_filter` is the kernel's, and the call only copies the steps.
            unsafe { set_filter(&libc::sock_fprog { len: steps.len() as u16, filter }) }?;
        }
        Ok(())
    }
}

/// seccompiler's own call lacks the flag that keeps some kernels from slowing the process down.
unsafe fn set_filter(filter: *const libc::sock_fprog) -> nix::Result<()> {
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel checks the pointer.
    let result =
        unsafe { libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, filter) };
    Errno::result(result).map(drop)
}

fn denied_calls(landlock: Abilities) -> Option<Rules> {
    let mut rules: Rules = DENIED.into_iter().map(|call| (call, Vec::new())).collect();
    // A datagram socket can send to a name with no `connect`.
    let is_datagram = rule(1, MaskedEq(SOCKET_TYPE_MASK), libc::SOCK_DGRAM as u64)?;
    rules.insert(libc::SYS_socketpair, vec![is_datagram]);
    rules.insert(libc::SYS_prlimit64, vec![rule(0, Ne, 0)?]);
    let requests = [libc::TIOCSTI as _, libc::FS_IOC_SETFLAGS as _, FS_IOC_FSSETXATTR];
    let requests = requests.into_iter().map(|request| rule(1, Eq, request));
    rules.insert(libc::SYS_ioctl, requests.collect::<Option<_>>()?);
    if !landlock.signals {
        // `abort` and threads need `tgkill`, which is why such a sandbox is only partial.
        let calls = [libc::SYS_rt_sigqueueinfo, libc::SYS_pidfd_send_signal];
        rules.extend(calls.map(|call| (call, Vec::new())));
        rules.insert(libc::SYS_kill, vec![rule(0, Ne, 0)?]);
    }
    if !landlock.truncation {
        let mask = (libc::O_ACCMODE | libc::O_TRUNC) as u64;
        let truncates_unwritten = |flags| rule(flags, MaskedEq(mask), libc::O_TRUNC as u64);
        rules.extend([libc::SYS_truncate, libc::SYS_openat2].map(|call| (call, Vec::new())));
        rules.insert(libc::SYS_openat, vec![truncates_unwritten(2)?]);
        #[cfg(target_arch = "x86_64")]
        rules.insert(libc::SYS_open, vec![truncates_unwritten(1)?]);
    }
    Some(rules)
}

fn rule(argument: u8, test: SeccompCmpOp, value: u64) -> Option<SeccompRule> {
    let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value).ok()?;
    SeccompRule::new(vec![condition]).ok()
}

fn compile(mut rules: Rules, errno: i32) -> Option<BpfProgram> {
    if has_x32_calls() {
        rules.extend(rules.clone().into_iter().map(|(call, rules)| (call | X32_BIT, rules)));
    }
    let processor = std::env::consts::ARCH.try_into().ok()?;
    let matched = SeccompAction::Errno(errno as u32);
    SeccompFilter::new(rules, SeccompAction::Allow, matched, processor).ok()?.try_into().ok()
}

/// Few kernels have them, and a filter twice as long would slow the start of every process.
fn has_x32_calls() -> bool {
    // SAFETY: `getpid` takes no arguments.
    cfg!(target_arch = "x86_64") && unsafe { libc::syscall(libc::SYS_getpid | X32_BIT) } > 0
}
