//! The scratch folder and environment in which a program runs.

use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use super::{Budget, MOST_OUTPUT_BYTES};
use crate::run::build::Launch;
use crate::run::error::{During, Error};
use crate::run::shim::{FILES_LIBRARY, SERVER_LIBRARY, Shims};
use crate::run::sys::{Confinement, Scratch};

/// Lets endless recursion pass the memory limit before it runs out of stack, in every run alike.
const STACK_MARGIN_BYTES: u64 = 32 << 20;

/// Settings of the user's shell that would change what a program does or prints.
const UNSET: [&str; 8] = [
    "LD_PRELOAD",
    "RUST_BACKTRACE",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA_OPTIONS",
    "_JAVA_OPTIONS",
    "PYTHONINSPECT",
    "PYTHONOPTIMIZE",
    "PYTHONUNBUFFERED",
];

/// Leaks, mismatched `delete` and plain crashes are not what we ask ASan about.
const ASAN_OPTIONS: &str = "detect_leaks=0:symbolize=0:print_legend=0:alloc_dealloc_mismatch=0:\
    new_delete_type_mismatch=0:detect_odr_violation=0:detect_stack_use_after_return=0:\
    allocator_may_return_null=1:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:\
    verify_asan_link_order=0:malloc_context_size=0:max_malloc_fill_size=0:quarantine_size_mb=16";

pub struct Room {
    scratch: Scratch,
    preloads_files: bool,
}

impl Room {
    pub fn new(shims: &Shims) -> Result<Room, Error> {
        let scratch = Scratch::new().during("make a scratch folder")?;
        let room = Room { scratch, preloads_files: shims.files.is_some() };
        room.furnish(shims).during("make a scratch folder")?;
        Ok(room)
    }

    /// `LD_PRELOAD` cannot quote a space or colon, so the shims are reached by relative links.
    fn furnish(&self, shims: &Shims) -> io::Result<()> {
        for (library, name) in [(&shims.files, FILES_LIBRARY), (&shims.server, SERVER_LIBRARY)] {
            if let Some(library) = library {
                symlink(library, self.scratch.path().join(name))?;
            }
        }
        fs::create_dir(self.working_folder())
    }

    fn working_folder(&self) -> PathBuf {
        self.scratch.path().join("work")
    }

    pub(super) fn command(&self, launch: &Launch, preloads_server: bool) -> Command {
        let mut command = Command::new(&launch.program);
        command.args(&launch.args).current_dir(self.working_folder());
        for name in UNSET {
            command.env_remove(name);
        }
        command.env("TMPDIR", self.working_folder()).env("ASAN_OPTIONS", ASAN_OPTIONS);
        command.envs(launch.env.iter().cloned());
        let libraries = [(self.preloads_files, FILES_LIBRARY), (preloads_server, SERVER_LIBRARY)];
        let wanted = libraries.iter().filter(|(wanted, _)| *wanted);
        let paths: Vec<String> = wanted.map(|(_, name)| format!("../{name}")).collect();
        if !paths.is_empty() {
            command.env("LD_PRELOAD", paths.join(":"));
        }
        command
    }

    /// Empties the working folder, and returns the written file most likely to hold the answer.
    pub(super) fn clear(&self) -> Result<Option<fs::File>, Error> {
        let folder = self.working_folder();
        let items: Vec<_> = fs::read_dir(&folder).into_iter().flatten().flatten().collect();
        if items.is_empty() && folder.exists() {
            return Ok(None);
        }
        let files = items.iter().filter(|item| item.file_type().is_ok_and(|kind| kind.is_file()));
        let answer = files.min_by_key(|item| {
            let name = item.file_name().to_string_lossy().to_lowercase();
            let has_none_of = |marks: [&str; 2]| !marks.iter().any(|mark| name.contains(mark));
            (has_none_of([".out", ".ans"]), has_none_of(["out", "ans"]), name)
        });
        let answer = answer.and_then(|item| fs::File::open(item.path()).ok());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).during("empty the scratch folder")?;
        Ok(answer)
    }
}

pub fn confinement(launch: &Launch, budget: Budget) -> Confinement {
    Confinement {
        stack_bytes: budget.memory_bytes.saturating_add(STACK_MARGIN_BYTES),
        file_bytes: MOST_OUTPUT_BYTES,
        fixed_addresses: launch.sanitized,
    }
}
