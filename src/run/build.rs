//! What building a program yields, whatever its language.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::cache::{Cache, CacheEntry, CacheKey};
use super::error::Error;
use super::function::Answer;
use super::hints::Hints;
use super::lines::LineFinder;
use super::message::{EngineReason, ProgramNote};
use super::options::Engine;
use super::outcome::FormatMismatch;
use super::sandbox::Reach;
use super::seeding::Seeding;
use super::symptoms::{ErrorText, Symptoms};

/// How to start one build of a program.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, String)>,
    /// Settings of the user's shell that would change what the program does or prints.
    pub unset: Vec<&'static str>,
    /// Whether the build carries AddressSanitizer.
    pub sanitized: bool,
}

impl Launch {
    pub fn of(program: impl Into<PathBuf>) -> Launch {
        Launch { program: program.into(), ..Launch::default() }
    }

    pub fn with_env(mut self, name: &'static str, value: &str) -> Launch {
        self.env.push((name, value.into()));
        self
    }

    pub fn with_args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Launch {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }
}

/// How one process can come to serve many cases.
#[derive(Default)]
pub enum Hosting {
    /// The preloaded server takes over before the program's constructors.
    #[default]
    Native,
    /// The preloaded server waits until the interpreter has started and calls it.
    Interpreted,
    /// This command serves cases in the snapshot engine's place, as the note says. It cannot fork.
    Own(Launch, ProgramNote),
    /// It cannot, for this reason.
    Impossible(EngineReason),
}

/// Makes a build that most programs never need.
pub type Deferred = Box<dyn Fn(&Cache) -> Result<(Launch, CacheEntry), Error> + Send + Sync>;

/// The ways to start a program, and how to read its runs.
#[derive(Default)]
pub struct Build {
    /// As a judge would build it.
    pub ordinary: Launch,
    /// With the checks that are cheap enough for every case, and locals set to a pattern.
    pub checked: Option<Launch>,
    /// `checked` with its locals zeroed instead.
    pub zeroed: Option<Deferred>,
    /// `ordinary` on a stack full of the marks that programs use, and on a blank one.
    pub on_filled_stacks: Option<[Launch; 2]>,
    /// With AddressSanitizer, and locals zeroed.
    pub sanitized: Option<Launch>,
    pub hosting: Hosting,
    /// Whether the shim that redirects named files should be preloaded.
    pub preloads_files: bool,
    /// Set for a ready executable.
    pub lacks_source: bool,
    pub reach: Reach,
    /// Set where it shows no sign of opening a file by name, or needs no shim for that.
    pub names_no_file: bool,
    pub read_errors: Option<fn(&ErrorText) -> Option<Symptoms>>,
    pub seeding: Seeding,
    pub hints: Hints,
    /// The part of the fingerprint that comes from the user's files.
    pub contents: CacheKey,
    pub lines: LineFinder,
    /// For a function that was made into a program, how many of its lines are the user's.
    pub function_lines: Option<u32>,
    /// How its results are got from what that program prints.
    pub answer: Answer,
    /// CPU time that the language's runtime needs before the program starts.
    pub startup: Duration,
    /// Memory beyond the limit that the runtime may hold, where it enforces the limit itself.
    pub runtime_bytes: u64,
    /// A fork server cannot hold a dialogue.
    pub is_interactive: bool,
    /// Set where the language leaves the exit code undefined.
    pub ignores_exit_code: bool,
    /// Set where the usual standard of C or C++ did not compile it.
    pub standard: Option<String>,
    pub format_mismatches: Vec<FormatMismatch>,
    pub notes: Vec<ProgramNote>,
    /// Keeps the files above from being evicted.
    pub entries: Vec<CacheEntry>,
}

impl Build {
    pub fn has_own_host(&self) -> bool {
        matches!(self.hosting, Hosting::Own(..))
    }

    pub fn engine_after(&self, engine: Engine) -> Engine {
        if engine == Engine::Snapshot && !self.has_own_host() && !self.is_interactive {
            Engine::Fork
        } else {
            Engine::Spawn
        }
    }

    pub fn why_declined(&self, engine: Engine) -> EngineReason {
        match engine {
            Engine::Snapshot if self.has_own_host() => EngineReason::BeyondHost,
            Engine::Snapshot => EngineReason::BeyondSnapshot,
            _ => EngineReason::BeyondFork,
        }
    }
}
