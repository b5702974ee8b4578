//! All that the rest of gridfuzz may ask of a user's program.

use std::sync::Arc;
use std::time::Duration;

use super::call::Call;
use super::error::Error;
use super::hints::Hints;
use super::message::ProgramNote;
use super::options::{Engine, Limits};
use super::outcome::Called;
use super::outcome::{Cost, FormatMismatch, Run};
use super::sys::SandboxLevel;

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

    fn sandbox(&self) -> SandboxLevel {
        SandboxLevel::None
    }

    /// Whether [`Runner::examine`] makes checks that [`Runner::screen`] now does not.
    fn has_sampled_checks(&self) -> bool;

    /// Whether [`Runner::screen`] runs AddressSanitizer, which is hundreds of times slower.
    fn sanitizes(&self) -> bool {
        false
    }

    /// Whether runs within one second may agree only because they share a seed.
    fn follows_the_clock(&self) -> bool;

    /// What the compiler warned of, in the order of the source.
    fn format_mismatches(&self) -> Vec<FormatMismatch> {
        Vec::new()
    }

    fn hints(&self) -> Hints {
        Hints::default()
    }

    /// The standard of C or C++ that it was built with, if that is not the usual one.
    fn standard(&self) -> Option<&str> {
        None
    }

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

    /// Like [`Runner::screen`], but never under AddressSanitizer.
    fn screen_unsanitized(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        self.screen(inputs, time)
    }

    /// Like [`Runner::examine`], and quicker where no build finds anything wrong.
    fn sample(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        self.examine(input, time)
    }

    /// Runs the ordinary build alone, in a fresh process.
    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error>;

    /// Like [`Runner::screen`], but runs the ordinary build, which has no checks.
    fn screen_ordinary(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        inputs.iter().take(1).map(|input| self.spawn(input, time)).collect()
    }

    /// Like [`Runner::spawn`], with what the run cost.
    ///
    /// `time` may exceed the limit. A run that is stopped for sleeping has used less than `time`.
    fn measure(&mut self, input: &[u8], time: Duration) -> Result<(Run, Cost), Error>;

    /// The authority: output and end from the ordinary build, and the violation from every
    /// checking build, each in a fresh process.
    fn examine(&mut self, input: &[u8], time: Duration) -> Result<Run, Error>;

    /// Runs the ordinary build as a generator or a checker, on a non-empty prefix of `calls`.
    fn call(&mut self, calls: &[Call], time: Duration) -> Result<Vec<Called>, Error>;

    /// Like [`Runner::call`], in a fresh process.
    fn spawn_call(&mut self, call: &Call, time: Duration) -> Result<Called, Error> {
        Ok(self.call(std::slice::from_ref(call), time)?.swap_remove(0))
    }
}
