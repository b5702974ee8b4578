//! The scratch folder and environment in which a program runs.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use super::raw::{Allowance, MOST_OUTPUT_BYTES};
use crate::run::build::Launch;
use crate::run::error::HarnessAction::{EmptyScratchFolder, MakeScratchFolder};
use crate::run::error::{During, Error};
use crate::run::shim::{FILES_LIBRARY, SERVER_LIBRARY, Shims};
use crate::run::sys::{Confinement, Scratch};

/// Lets endless recursion pass the memory limit before it runs out of stack, in every run alike.
const STACK_MARGIN_BYTES: u64 = 32 << 20;

/// A scratch folder with links to the shims, and the program's working folder inside.
pub struct Workspace {
    scratch: Scratch,
    preloads_files: bool,
    /// The files in the working folder that the program did not write.
    given: RefCell<Vec<OsString>>,
}

impl Workspace {
    pub fn new(shims: &Shims) -> Result<Workspace, Error> {
        let scratch = Scratch::new().during(MakeScratchFolder)?;
        // `LD_PRELOAD` cannot quote a space or colon, so the shims are reached by relative links.
        for (entry, name) in [(&shims.files, FILES_LIBRARY), (&shims.server, SERVER_LIBRARY)] {
            if let Some(entry) = entry {
                symlink(entry.folder.join(name), scratch.path().join(name))
                    .during(MakeScratchFolder)?;
            }
        }
        let preloads_files = shims.files.is_some();
        let workspace = Workspace { scratch, preloads_files, given: RefCell::default() };
        fs::create_dir(workspace.working_folder()).during(MakeScratchFolder)?;
        Ok(workspace)
    }

    fn working_folder(&self) -> PathBuf {
        self.scratch.path().join("work")
    }

    pub(super) fn command(&self, launch: &Launch, preloads_server: bool) -> Command {
        let mut command = Command::new(&launch.program);
        command.args(&launch.args).current_dir(self.working_folder());
        for name in &launch.unset {
            command.env_remove(name);
        }
        command.env("TMPDIR", self.working_folder()).env_remove("LD_PRELOAD");
        command.envs(launch.env.iter().cloned());
        let libraries = [(self.preloads_files, FILES_LIBRARY), (preloads_server, SERVER_LIBRARY)];
        let wanted = libraries.iter().filter(|(wanted, _)| *wanted);
        let paths: Vec<String> = wanted.map(|(_, name)| format!("../{name}")).collect();
        if !paths.is_empty() {
            command.env("LD_PRELOAD", paths.join(":"));
        }
        command
    }

    /// Puts files in the working folder, for the next run only.
    pub fn put(&self, files: &[(&str, &[u8])]) -> Result<(), Error> {
        files.iter().try_for_each(|(name, contents)| {
            self.given.borrow_mut().push(name.into());
            fs::write(self.working_folder().join(name), contents).during(MakeScratchFolder)
        })
    }

    /// Empties the working folder, and returns the written file most likely to hold the answer.
    pub(super) fn clear(&self) -> Result<Option<fs::File>, Error> {
        let folder = self.working_folder();
        for name in self.given.take() {
            let _ = fs::remove_file(folder.join(name));
        }
        let items: Vec<_> = fs::read_dir(&folder).into_iter().flatten().flatten().collect();
        if items.is_empty() && folder.exists() {
            return Ok(None);
        }
        let files = items.iter().filter(|item| item.file_type().is_ok_and(|kind| kind.is_file()));
        let answer = files.min_by_key(|item| {
            let name = item.file_name().display().to_string().to_lowercase();
            let has_none_of = |marks: [&str; 2]| !marks.iter().any(|mark| name.contains(mark));
            (has_none_of([".out", ".ans"]), has_none_of(["out", "ans"]), name)
        });
        let answer = answer.and_then(|item| fs::File::open(item.path()).ok());
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder).during(EmptyScratchFolder)?;
        Ok(answer)
    }
}

pub fn confinement(launch: &Launch, allowance: Allowance) -> Confinement {
    Confinement {
        stack_bytes: allowance.memory_bytes.saturating_add(STACK_MARGIN_BYTES),
        file_bytes: MOST_OUTPUT_BYTES,
        fixed_addresses: launch.sanitized,
    }
}
