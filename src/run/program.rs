//! All that the rest of gridfuzz may ask of a user's program.

use std::sync::Arc;
use std::time::Duration;

use super::error::Error;
use super::message::ProgramNote;
use super::options::{Engine, Limits};
use super::outcome::Run;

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
