//! The scratch folder and environment in which a program runs.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::process::Command;

use super::call_file::CallFile;
use super::raw::{Allowance, MOST_OUTPUT_BYTES};
use crate::run::build::Launch;
use crate::run::cache::CacheEntry;
use crate::run::call::Call;
use crate::run::error::HarnessAction::{EmptyScratchFolder, MakeScratchFolder};
use crate::run::error::{During, Error};
use crate::run::shim::{CLOCK_LIBRARY, FILES_LIBRARY, SERVER_LIBRARY, Shims};
use crate::run::sys::{Confinement, Scratch};

/// Lets endless recursion pass the memory limit before it runs out of stack, in every run alike.
const STACK_MARGIN_BYTES: u64 = 32 << 20;
const CALL_VARIABLE: &str = "GRIDFUZZ_CALL";

/// A scratch folder with links to the shims, and the program's working folder inside.
pub struct Workspace {
    scratch: Scratch,
    preloads_files: bool,
    preloads_clock: bool,
    call_file: Option<CallFile>,
    /// The files in the working folder that the program did not write.
    given: RefCell<Vec<OsString>>,
}

impl Workspace {
    pub fn new(shims: &Shims) -> Result<Workspace, Error> {
        let scratch = Scratch::new().during(MakeScratchFolder)?;
        // `LD_PRELOAD` cannot quote a space or colon, so the shims are reached by relative links.
        for (entry, name) in [(&shims.files, FILES_LIBRARY), (&shims.server, SERVER_LIBRARY)] {
            if let Some(Ok(entry)) = entry {
                symlink(entry.folder.join(name), scratch.path().join(name))
                    .during(MakeScratchFolder)?;
            }
        }
        let workspace = Workspace {
            scratch,
            preloads_files: matches!(shims.files, Some(Ok(_))),
            preloads_clock: false,
            call_file: None,
            given: RefCell::default(),
        };
        fs::create_dir(workspace.working_folder()).during(MakeScratchFolder)?;
        Ok(workspace)
    }

    /// For a generator or a checker. `clock` holds the library that sets its time of day.
    pub fn for_calls(shims: &Shims, clock: Option<&CacheEntry>) -> Result<Workspace, Error> {
        let plain = Workspace::new(shims)?;
        let folder = plain.scratch.path();
        if let Some(entry) = clock {
            symlink(entry.folder.join(CLOCK_LIBRARY), folder.join(CLOCK_LIBRARY))
                .during(MakeScratchFolder)?;
        }
        let call_file = Some(CallFile::create(folder.join("call")).during(MakeScratchFolder)?);
        Ok(Workspace { preloads_clock: clock.is_some(), call_file, ..plain })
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
        match &self.call_file {
            Some(file) => command.env(CALL_VARIABLE, &file.path),
            None => command.env_remove(CALL_VARIABLE),
        };
        // The last one's constructor runs first.
        let libraries = [
            (self.preloads_files, FILES_LIBRARY),
            (preloads_server, SERVER_LIBRARY),
            (self.preloads_clock, CLOCK_LIBRARY),
        ];
        let wanted = libraries.iter().filter(|(wanted, _)| *wanted);
        let paths: Vec<String> = wanted.map(|(_, name)| format!("../{name}")).collect();
        if !paths.is_empty() {
            command.env("LD_PRELOAD", paths.join(":"));
        }
        command
    }

    /// Makes a call's files, arguments and time ready for the next run.
    pub fn put(&self, call: &Call) -> Result<(), Error> {
        self.call_file.iter().try_for_each(|file| file.write(call)).during(MakeScratchFolder)?;
        call.files.iter().try_for_each(|(name, contents)| {
            self.given.borrow_mut().push(name.into());
            fs::write(self.working_folder().join(name), contents).during(MakeScratchFolder)
        })
    }

    /// Removes a call's files, and says whether that left the working folder empty.
    pub fn take_back(&self) -> bool {
        let folder = self.working_folder();
        for name in self.given.take() {
            let _ = fs::remove_file(folder.join(name));
        }
        fs::read_dir(folder).is_ok_and(|mut items| items.next().is_none())
    }

    /// Empties the working folder, and returns the written file most likely to hold the answer.
    pub(super) fn clear(&self) -> Result<Option<fs::File>, Error> {
        if self.take_back() {
            return Ok(None);
        }
        let folder = self.working_folder();
        let items: Vec<_> = fs::read_dir(&folder).into_iter().flatten().flatten().collect();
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
