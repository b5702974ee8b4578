//! What building a program yields, whatever its language.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::cache::{Cache, Entry};
use super::error::Error;
use super::evidence::{Lines, Traceback};

/// How to start one build of a program.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, String)>,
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
    /// This command starts a JVM that serves cases by itself.
    Jvm(Launch),
    /// It cannot, for this reason.
    Impossible(String),
}

/// Makes a build that most programs never need.
pub type Deferred = Box<dyn Fn(&Cache) -> Result<(Launch, Entry), Error> + Send + Sync>;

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
    pub traceback: Traceback,
    pub lines: Lines,
    /// CPU time that the language's runtime needs before the program starts.
    pub startup: Duration,
    /// Memory beyond the limit that the runtime may hold, where it enforces the limit itself.
    pub runtime_bytes: u64,
    /// Set where the language leaves the exit code undefined.
    pub ignores_exit_code: bool,
    pub notes: Vec<String>,
    /// Keeps the files above from being evicted.
    pub entries: Vec<Entry>,
}
