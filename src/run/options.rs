//! What the caller decides about a program.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::function::FunctionSignature;
use super::io::Io;
use super::sandbox::Neighbours;

pub const JUDGE_NAMES: [&str; 2] = ["ONLINE_JUDGE", "ATCODER"];

/// What a judge allows one run.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Resident memory, which is also the size of the stack.
    pub memory_bytes: u64,
}

/// The user's changes to how a program is built and run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub compiler: Option<OsString>,
    pub flags: Vec<String>,
    /// `None` picks the fastest that works.
    pub engine: Option<Engine>,
    pub time_limit: Option<Duration>,
    pub memory_limit_bytes: Option<u64>,
    /// `None` is `GRIDFUZZ_CACHE`, or else the user's cache folder.
    pub cache_folder: Option<PathBuf>,
    /// `compiler` and `flags` were given for files in several languages.
    pub is_shared: bool,
    /// The file is a function that takes these parameters, and not a whole program.
    pub function: Option<FunctionSignature>,
    /// Built in place of the file's own text. Its language and its headers are still the file's.
    pub text: Option<String>,
    /// C and C++ get only the checked build, unoptimised: quick to make, and no authority.
    pub is_draft: bool,
    /// C and C++ get only the ordinary build, which is all that a generator or a checker runs.
    pub is_only_called: bool,
    /// Variables for the ordinary build's environment.
    pub env: Vec<(&'static str, String)>,
    /// `None` for a program that no judge will run, which may use any files.
    pub io: Option<Io>,
    /// Set for a subject that may read only the system, its toolchain and its own sources.
    pub neighbours: Option<Arc<Neighbours>>,
}

impl Options {
    /// What online judges define. Contests with named files define nothing, and programs for
    /// them rely on that to open their files.
    pub(super) fn judge_names(&self) -> &'static [&'static str] {
        if matches!(self.io, Some(Io::Named(_))) { &[] } else { &JUDGE_NAMES }
    }
}

/// How a program is run, from fastest to slowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// One process, whose memory is put back after each case. For Java, one JVM.
    Snapshot,
    /// A fork for each case, of a process that is already loaded.
    Fork,
    /// A fresh process for each case.
    Spawn,
}

impl Engine {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
