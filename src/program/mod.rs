//! Builds a user's program and runs it on inputs, knowing nothing of what they mean.

mod build;
mod cache;
mod chance;
mod engine;
mod error;
mod evidence;
mod language;
mod plan;
mod prepared;
mod run;
mod runner;
mod shim;
mod source;
#[cfg(test)]
mod tests;
mod tool;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use engine::{Engine, MOST_OUTPUT_BYTES};
pub use error::Error;
pub use language::toolchains;
use prepared::Prepared;
#[cfg(test)]
pub use run::Fault;
pub use run::{End, FaultKind, Run, UNSET_LOCAL};
pub use runner::Runner;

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

/// A built program. Clones share everything.
#[derive(Clone)]
pub struct Program(Arc<Prepared>);

impl Program {
    /// Builds the file, or finds its build in the cache. `options` override `judge_limits`.
    pub fn prepare(path: &Path, judge_limits: Limits, options: &Options) -> Result<Program, Error> {
        let limits = Limits {
            time: options.time_limit.unwrap_or(judge_limits.time),
            memory_bytes: options.memory_limit_bytes.unwrap_or(judge_limits.memory_bytes),
        };
        Ok(Program(Arc::new(Prepared::new(path, limits, options)?)))
    }

    pub fn limits(&self) -> Limits {
        self.0.limits
    }

    /// A hash of the source, its local headers, the user's flags and the limits. It is the same
    /// on every machine.
    pub fn fingerprint(&self) -> String {
        self.0.fingerprint.clone()
    }

    /// The engine that is running most cases.
    pub fn engine(&self) -> Engine {
        self.0.busiest_engine()
    }

    /// Whole sentences for the user, on anything unusual in how the program is built or run.
    pub fn notes(&self) -> Vec<String> {
        self.0.notes()
    }

    /// The checks that [`Runner::examine`] makes and [`Runner::screen`] now does not.
    pub fn sampled_checks(&self) -> Option<&'static str> {
        self.0.plan().sampled_checks(&self.0.build)
    }

    /// Whether runs within one second may agree only because they share a seed.
    pub fn follows_the_clock(&self) -> bool {
        self.0.chance.follows_the_clock
    }

    /// One for each thread. It starts no process until it is used.
    pub fn runner(&self) -> Runner {
        Runner::new(Arc::clone(&self.0))
    }

    /// Makes screening stricter, after it disagreed with examining on one input. Existing runners
    /// follow at their next call. Returns false if nothing stricter is left.
    pub fn escalate(&self, screened: &Run, examined: &Run) -> bool {
        self.0.escalate(screened, examined)
    }
}
