//! Builds a user's program and runs it on inputs, knowing nothing of what they mean.

mod build;
mod cache;
mod chance;
mod engine;
mod error;
mod evidence;
mod language;
mod message;
mod outcome;
mod plan;
mod prepared;
mod runner;
mod shim;
mod source;
pub mod sys;
#[cfg(test)]
mod tests;
mod tool;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use engine::{Engine, MOST_OUTPUT_BYTES};
pub use error::Error;
pub use language::{Toolchain, toolchains};
pub use message::{Diagnostic, ProgramNote};
pub use outcome::{End, Run, UNSET_LOCAL, Violation, ViolationKind};
use prepared::Prepared;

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
}

/// Builds the file, or finds its build in the cache. `options` override `judge_limits`.
pub fn prepare(
    path: &Path,
    judge_limits: Limits,
    options: &Options,
) -> Result<Arc<dyn Program>, Error> {
    let limits = Limits {
        time: options.time_limit.unwrap_or(judge_limits.time),
        memory_bytes: options.memory_limit_bytes.unwrap_or(judge_limits.memory_bytes),
    };
    Ok(Arc::new(Prepared::new(path, limits, options)?))
}

/// A program that is ready to run. The search's tests put a mock in its place.
pub trait Program: Send + Sync {
    fn limits(&self) -> Limits;

    /// A hash of the source, its local headers, the user's flags and the limits. It is the same
    /// on every machine, and in every release: campaigns store it.
    fn fingerprint(&self) -> String;

    /// The engine that is running most cases.
    fn engine(&self) -> Engine;

    /// Anything unusual in how the program is built or run. The last names any sampled checks.
    fn notes(&self) -> Vec<ProgramNote>;

    /// Whether [`Runner::examine`] makes checks that [`Runner::screen`] now does not.
    fn has_sampled_checks(&self) -> bool;

    /// Whether runs within one second may agree only because they share a seed.
    fn follows_the_clock(&self) -> bool;

    /// One for each thread. It starts no process until it is used.
    fn runner(self: Arc<Self>) -> Box<dyn Runner>;

    /// Makes screening stricter, after it disagreed with examining on one input. Existing runners
    /// follow at their next call. Returns false if nothing stricter is left.
    fn escalate(&self, screened: &Run, examined: &Run) -> bool;
}

/// One thread's means of running a program. Dropping it ends its processes.
pub trait Runner: Send {
    /// Runs a non-empty prefix of `inputs` on the fastest engine, with the checks that are cheap.
    /// The prefix ends after about 100 ms, or at the first case that passes a limit.
    ///
    /// A `time` below the program's limit is a cutoff: a case that passes it is simply stopped.
    /// Otherwise every verdict on a limit is the ordinary build's, in a fresh process.
    fn screen(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error>;

    /// Runs the ordinary build alone, in a fresh process.
    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error>;

    /// The authority: output and end from the ordinary build, and the violation from every
    /// checking build, each in a fresh process.
    fn examine(&mut self, input: &[u8], time: Duration) -> Result<Run, Error>;
}

impl Program for Prepared {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    fn engine(&self) -> Engine {
        self.busiest_engine()
    }

    fn notes(&self) -> Vec<ProgramNote> {
        let sampled = self.plan().sampled_checks(&self.build);
        let sampled =
            sampled.map(|it| format!("Only a sample of the inputs was checked for {it}."));
        self.notes().into_iter().chain(sampled).map(|text| ProgramNote::Verbatim { text }).collect()
    }

    fn has_sampled_checks(&self) -> bool {
        self.plan().sampled_checks(&self.build).is_some()
    }

    fn follows_the_clock(&self) -> bool {
        self.chance.follows_the_clock
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(runner::ProcessRunner::new(self))
    }

    fn escalate(&self, screened: &Run, examined: &Run) -> bool {
        self.escalate(screened, examined)
    }
}
