//! What can go wrong around a program, as opposed to inside it.

use std::io;
use std::path::Path;

use serde::Serialize;

use super::message::{Diagnostic, EngineReason, HiddenPart, ToolchainHint};
use super::sys;
use crate::wording::{SystemReason, for_user};

/// Why a program could not be built or run. It is never a finding.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
#[rustfmt::skip]
pub enum Error {
    #[serde(rename = "run-interrupted")]
    Interrupted,
    ProgramUnreadable { path: String, cause: SystemReason },
    ProgramNotAFile { path: String },
    SourceTooLarge { path: String, megabytes: u64 },
    SourceTooComplex { path: String },
    UnknownLanguage { path: String, extensions: String, last: String },
    MissingToolchain { language: &'static str, command: String, install: ToolchainHint },
    DoesNotCompile { path: String, words: Diagnostic },
    CompilerDenied { path: String, file: String, words: Diagnostic },
    LinkLeadsOut { path: String },
    NoEntryPoint { path: String, contents: Diagnostic },
    LacksFunction { path: String, wanted: String },
    SeveralEntryPoints { path: String, names: String },
    TypeNotTestable { path: String, function: String, name: String },
    ProblemHidesPart { path: String, function: String, part: HiddenPart },
    LacksMethod { path: String, class: String, wanted: String },
    NothingToCompare { path: String, function: String },
    ResultMissing { path: String, function: String, wanted: String },
    NeedsUthash { path: String },
    NoParameters { path: String, function: String },
    ParameterUntyped { path: String, name: String },
    ParametersDiffer { path: String, function: String, wanted: String },
    ParameterTooNarrow { path: String, name: String },
    CrateUnavailable { package: &'static str, words: String },
    CannotRunHere { path: String, reason: Diagnostic },
    NeedsNamedFiles { path: String, reason: EngineReason },
    CacheIsNoexec { path: String },
    ProgramUnstartable { path: String, cause: SystemReason },
    DiskFull { path: String, variable: &'static str },
    HarnessFailed { action: HarnessAction, cause: SystemReason },
}

/// What gridfuzz was doing when the system refused.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum HarnessAction {
    MakeScratchFolder,
    EmptyScratchFolder,
    WriteBuildCache,
    RunBuildTool,
    RunUserProgram,
    TalkToServer,
}

impl Error {
    /// Whether the trouble lies with gridfuzz or the machine, and not with what the user gave.
    pub fn is_internal(&self) -> bool {
        matches!(self, Error::HarnessFailed { .. })
    }

    pub(super) fn unreadable(path: &Path, cause: io::Error) -> Error {
        Error::ProgramUnreadable { path: path.display().to_string(), cause: cause.into() }
    }

    pub(super) fn unstartable(path: &Path, cause: io::Error) -> Error {
        if is_for_want_of_room(&cause) {
            return Error::scratch_disk_full();
        }
        let (path, cause) = (path.display().to_string(), cause.into());
        Error::ProgramUnstartable { path, cause }.unless_interrupted()
    }

    pub(super) fn scratch_disk_full() -> Error {
        Error::DiskFull { path: std::env::temp_dir().display().to_string(), variable: "TMPDIR" }
    }

    /// For a file or a folder in the cache.
    pub(super) fn cache_disk_full(path: &Path) -> Error {
        let builds = path.ancestors().find(|folder| folder.ends_with("builds")).unwrap_or(path);
        Error::DiskFull { path: builds.display().to_string(), variable: "GRIDFUZZ_CACHE" }
    }

    /// A second Ctrl-C removes the scratch folder from under us.
    pub(super) fn unless_interrupted(self) -> Error {
        stop_if_interrupted().err().unwrap_or(self)
    }
}

/// Names the action behind an I/O error.
pub trait During<T> {
    fn during(self, action: HarnessAction) -> Result<T, Error>;

    /// For a write to `path` in the cache.
    fn caching(self, path: &Path) -> Result<T, Error>;
}

impl<T> During<T> for io::Result<T> {
    fn during(self, action: HarnessAction) -> Result<T, Error> {
        self.map_err(|cause| match cause {
            cause if is_for_want_of_room(&cause) => Error::scratch_disk_full(),
            cause => Error::HarnessFailed { action, cause: cause.into() }.unless_interrupted(),
        })
    }

    fn caching(self, path: &Path) -> Result<T, Error> {
        match self {
            Err(cause) if is_for_want_of_room(&cause) => Err(Error::cache_disk_full(path)),
            other => other.during(HarnessAction::WriteBuildCache),
        }
    }
}

fn is_for_want_of_room(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

pub fn stop_if_interrupted() -> Result<(), Error> {
    if sys::interrupted() { Err(Error::Interrupted) } else { Ok(()) }
}
