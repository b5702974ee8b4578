//! The scratch folder and environment in which a program runs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::fd::{AsFd, BorrowedFd, RawFd};
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::Command;
use std::{fs, io};

use super::call_file::CallFile;
use super::protocol::TALK_FD;
use super::raw::{Allowance, MOST_OUTPUT_BYTES, MOST_SCRATCH_BYTES, read_whole};
use crate::run::build::Launch;
use crate::run::cache::CacheEntry;
use crate::run::call::Call;
use crate::run::error::HarnessAction::{EmptyScratchFolder, MakeScratchFolder};
use crate::run::error::{During, Error};
use crate::run::file_use::FileUse;
use crate::run::io::Io;
use crate::run::options::JUDGE_NAMES;
use crate::run::sandbox::{self, Reach};
use crate::run::shim::{CLOCK_LIBRARY, FILES_LIBRARY, SERVER_LIBRARY, Shims};
use crate::run::sys::{self, Confinement, LEAST_ROOM_BYTES, ProcessGroup, Scratch};
use crate::support::text::decode;

/// Lets endless recursion pass the memory limit before it runs out of stack, in every run alike.
const STACK_MARGIN_BYTES: u64 = 32 << 20;
const CALL_VARIABLE: &str = "GRIDFUZZ_CALL";
const DIALOGUE_VARIABLE: &str = "GRIDFUZZ_DIALOGUE";
const INPUT_VARIABLE: &str = "GRIDFUZZ_INPUT_FILE";

/// What all the workspaces of one program have in common.
#[derive(Clone)]
pub struct Setting {
    pub reach: Reach,
    /// `None` for a program that no judge will run.
    pub io: Option<Io>,
    /// The variables that the judge sets to 1.
    pub judge_names: &'static [&'static str],
}

/// A scratch folder with links to the shims, and the program's working folder inside.
pub struct Workspace {
    scratch: Scratch,
    setting: Setting,
    preloads_files: bool,
    /// The library of a call's clock, or the one that stops buffering.
    extra_library: Option<&'static str>,
    /// For a server that holds dialogues: its part in them, and its way to its partner.
    talk: Option<(&'static str, UnixDatagram)>,
    call_file: Option<CallFile>,
    /// The files of a call, which are in the working folder although the program did not write them.
    given: RefCell<Vec<OsString>>,
}

impl Workspace {
    pub fn new(shims: &Shims, setting: &Setting) -> Result<Workspace, Error> {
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
            setting: setting.clone(),
            preloads_files: matches!(shims.files, Some(Ok(_))),
            extra_library: None,
            talk: None,
            call_file: None,
            given: RefCell::default(),
        };
        workspace.make_working_folder().during(MakeScratchFolder)?;
        Ok(workspace)
    }

    /// For a generator or a checker. `clock` holds the library that sets its time of day.
    pub fn for_calls(
        shims: &Shims,
        setting: &Setting,
        clock: Option<&CacheEntry>,
    ) -> Result<Workspace, Error> {
        let plain = Workspace::new(shims, setting)?;
        let folder = plain.scratch.path();
        // Python's server waits there, away from the files of calls.
        fs::create_dir(folder.join("idle")).during(MakeScratchFolder)?;
        let call_file = Some(CallFile::create(folder.join("call")).during(MakeScratchFolder)?);
        Workspace { call_file, ..plain }.preloading(CLOCK_LIBRARY, clock)
    }

    pub fn preloading(
        self,
        name: &'static str,
        library: Option<&CacheEntry>,
    ) -> Result<Workspace, Error> {
        let Some(entry) = library else { return Ok(self) };
        symlink(entry.folder.join(name), self.scratch.path().join(name))
            .during(MakeScratchFolder)?;
        Ok(Workspace { extra_library: Some(name), ..self })
    }

    pub(super) fn talking(self, part: &'static str, socket: UnixDatagram) -> Workspace {
        Workspace { talk: Some((part, socket)), ..self }
    }

    fn working_folder(&self) -> PathBuf {
        self.scratch.path().join("work")
    }

    fn make_working_folder(&self) -> io::Result<()> {
        let folder = self.working_folder();
        fs::create_dir(&folder)?;
        self.input_file().map_or(Ok(()), |name| symlink("/dev/stdin", folder.join(name)))
    }

    /// The judge's name for the input, if it has one.
    pub(super) fn input_file(&self) -> Option<String> {
        self.setting.io.as_ref()?.input_file()
    }

    pub(super) fn command(&self, launch: &Launch, preloads_server: bool) -> Command {
        let mut command = Command::new(&launch.program);
        command.args(&launch.args).current_dir(self.working_folder());
        for name in &launch.unset {
            command.env_remove(name);
        }
        command.env("TMPDIR", self.working_folder()).env_remove("LD_PRELOAD");
        for name in JUDGE_NAMES {
            command.env_remove(name);
        }
        command.envs(self.setting.judge_names.iter().map(|name| (name, "1")));
        match &self.setting.io {
            None => command.env_remove(INPUT_VARIABLE),
            Some(Io::Either) => command.env(INPUT_VARIABLE, "*"),
            Some(io) => command.env(INPUT_VARIABLE, io.input_file().unwrap_or_default()),
        };
        command.envs(launch.env.iter().cloned());
        match &self.call_file {
            Some(file) => command.env(CALL_VARIABLE, &file.path),
            None => command.env_remove(CALL_VARIABLE),
        };
        match &self.talk {
            Some((part, _)) => command.env(DIALOGUE_VARIABLE, part),
            None => command.env_remove(DIALOGUE_VARIABLE),
        };
        // The last one's constructor runs first.
        let libraries = [
            (self.preloads_files, FILES_LIBRARY),
            (preloads_server, SERVER_LIBRARY),
            (self.extra_library.is_some(), self.extra_library.unwrap_or_default()),
        ];
        let wanted = libraries.iter().filter(|(wanted, _)| *wanted);
        let paths: Vec<String> = wanted.map(|(_, name)| format!("../{name}")).collect();
        if !paths.is_empty() {
            command.env("LD_PRELOAD", paths.join(":"));
        }
        command
    }

    /// Starts a [`Workspace::command`] under its limits, and in the sandbox.
    pub(super) fn start(
        &self,
        command: &mut Command,
        inherited: &[(BorrowedFd, RawFd)],
        launch: &Launch,
        allowance: Allowance,
    ) -> io::Result<ProcessGroup> {
        let confinement = Confinement {
            stack_bytes: allowance.memory_bytes.saturating_add(STACK_MARGIN_BYTES),
            file_bytes: MOST_OUTPUT_BYTES,
            fixed_addresses: launch.sanitized,
        };
        let ours = [self.scratch.path(), &launch.program];
        let permissions = self.setting.reach.of_program(&self.working_folder(), &ours);
        let talk = self.talk.iter().map(|(_, socket)| (socket.as_fd(), TALK_FD));
        let inherited = Vec::from_iter(inherited.iter().copied().chain(talk));
        ProcessGroup::start(command, &inherited, Some(confinement), permissions.as_ref())
    }

    /// Whether the program's files take more than it is allowed, with those that it has `removed`.
    pub(super) fn is_overfull(&self, removed_bytes: u64) -> bool {
        !sandbox::is_lifted()
            && removed_bytes + sys::bytes_under(&self.working_folder()) > MOST_SCRATCH_BYTES
    }

    /// Makes a call's files, arguments and time ready for the next run.
    pub fn put(&self, call: &Call) -> Result<(), Error> {
        self.call_file.iter().try_for_each(|file| file.write(call)).during(MakeScratchFolder)?;
        if let Some(name) = call.message_file {
            self.given.borrow_mut().push(name.into());
            symlink("/dev/stderr", self.working_folder().join(name)).during(MakeScratchFolder)?;
        }
        call.files.iter().try_for_each(|(name, contents)| {
            self.given.borrow_mut().push(name.into());
            fs::write(self.working_folder().join(name), contents).during(MakeScratchFolder)
        })
    }

    /// Removes a call's files, and says whether that left the working folder as it was made.
    pub fn take_back(&self) -> bool {
        let folder = self.working_folder();
        for name in self.given.take() {
            let _ = fs::remove_file(folder.join(name));
        }
        let input = self.input_file().map(|name| folder.join(name));
        fs::read_dir(folder).is_ok_and(|items| items.count() == usize::from(input.is_some()))
            && input.is_none_or(|link| link.is_symlink())
    }

    /// Empties the working folder, and returns the answer if a file there held it.
    pub(super) fn take_answer(
        &self,
        files: &mut FileUse,
        printed: &[u8],
    ) -> Result<Option<Vec<u8>>, Error> {
        let folder = self.working_folder();
        // Any write of the program's may have failed, which would be no fault of its own.
        let is_disk_full = sys::has_less_room_than(LEAST_ROOM_BYTES, &folder);
        let mut answer = None;
        if !self.take_back() {
            let items = fs::read_dir(&folder).into_iter().flatten().flatten();
            let left = items.filter(|item| item.file_type().is_ok_and(|kind| kind.is_file()));
            let named = |item: fs::DirEntry| {
                (decode(item.file_name().as_encoded_bytes()).into_owned(), item.path())
            };
            let left = BTreeMap::from_iter(left.map(named));
            let names = Vec::from_iter(left.keys().cloned());
            let has_printed = !printed.trim_ascii().is_empty();
            if let Some(name) = files.answer_among(&names, has_printed, self.setting.io.as_ref()) {
                files.answer_is_in(name);
                answer = fs::File::open(&left[name]).and_then(|file| read_whole(&file)).ok();
            }
            let _ = fs::remove_dir_all(&folder);
            self.make_working_folder().during(EmptyScratchFolder)?;
        }
        if is_disk_full { Err(Error::scratch_disk_full()) } else { Ok(answer) }
    }
}
