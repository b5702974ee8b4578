//! Puts a new process into the sandbox, with as much of it as this kernel has.

use std::io;
use std::sync::LazyLock;

use landlock::RulesetCreated;
use nix::errno::Errno;
use nix::libc;

use super::landlock::{Abilities, abilities, ruleset};
use super::resources::{Permissions, SandboxLevel};
use super::seccomp::Filters;

const CAPABILITIES_VERSION_3: u32 = 0x2008_0522;
/// `CAP_DAC_OVERRIDE` and `CAP_DAC_READ_SEARCH`, by which root reaches other users' files.
const KEPT_CAPABILITIES: u32 = 0b110;

static LANDLOCK: LazyLock<Abilities> = LazyLock::new(abilities);
static PROGRAM_FILTERS: LazyLock<Option<Filters>> =
    LazyLock::new(|| Filters::new(*LANDLOCK, false));
static COMPILER_FILTERS: LazyLock<Option<Filters>> =
    LazyLock::new(|| Filters::new(*LANDLOCK, true));

/// Whether the kernel can keep a process from files.
pub fn confines_files() -> bool {
    LANDLOCK.files
}

/// How much of the sandbox holds for a program, which may be one that no filter suits.
pub fn sandbox_level(is_filtered: bool) -> SandboxLevel {
    let is_filtered = is_filtered && PROGRAM_FILTERS.is_some();
    match (LANDLOCK.files, is_filtered) {
        (true, true) if LANDLOCK.signals => SandboxLevel::Full,
        (false, false) => SandboxLevel::None,
        _ => SandboxLevel::Partial,
    }
}

/// A sandbox that is made before the fork, so that entering it needs no allocation.
pub(super) struct Sandbox {
    ruleset: Option<RulesetCreated>,
    filters: Option<&'static Filters>,
}

impl Sandbox {
    pub fn new(permissions: &Permissions) -> io::Result<Sandbox> {
        let filters = if permissions.is_compiler { &COMPILER_FILTERS } else { &PROGRAM_FILTERS };
        Ok(Sandbox {
            ruleset: LANDLOCK.files.then(|| ruleset(permissions)).transpose()?,
            filters: filters.as_ref().filter(|_| permissions.is_filtered),
        })
    }

    /// Runs between fork and exec. If any step fails, the program does not start.
    pub fn enter(&mut self) -> io::Result<()> {
        nix::sys::prctl::set_no_new_privs()?;
        drop_capabilities()?;
        if let Some(ruleset) = self.ruleset.take() {
            ruleset.restrict_self().map_err(|_| io::Error::last_os_error())?;
        }
        self.filters.map_or(Ok(()), Filters::install)
    }
}

/// Root could otherwise load a kernel module, or set the clock.
fn drop_capabilities() -> nix::Result<()> {
    let header = [CAPABILITIES_VERSION_3, 0];
    // Effective, permitted and inheritable, for the low and then the high capabilities.
    let mut sets = [0_u32; 6];
    // SAFETY: both arrays have the layout that this version asks for.
    Errno::result(unsafe { libc::syscall(libc::SYS_capget, &header, &mut sets) })?;
    let kept = [sets[0] & KEPT_CAPABILITIES, sets[1] & KEPT_CAPABILITIES, 0, 0, 0, 0];
    // SAFETY: as above.
    Errno::result(unsafe { libc::syscall(libc::SYS_capset, &header, &kept) }).map(drop)
}
