//! One thread's means of running a program: fast, ordinarily, or with every check.

mod called;
mod caller;
mod compare;
mod dialogue;
mod examine;
mod pool;
mod sample;
mod screen;

use std::sync::Arc;
use std::time::Duration;

use caller::Caller;
use examine::Examiner;
use pool::ServerPool;

use super::built::BuiltProgram;
use super::call::Call;
use super::engine::Workspace;
use super::error::Error;
use super::outcome::{Called, Cost, Run};
use super::program::Runner;
use super::strictness::Strictness;

/// Dropping it kills its processes and removes its scratch folders.
pub struct ProcessRunner {
    pool: ServerPool,
    caller: Option<Caller>,
    workspace: Option<Workspace>,
    program: Arc<BuiltProgram>,
}

impl ProcessRunner {
    pub fn new(program: Arc<BuiltProgram>) -> ProcessRunner {
        ProcessRunner { pool: ServerPool::default(), caller: None, workspace: None, program }
    }

    fn parts(&mut self) -> Result<(Examiner<'_>, &mut ServerPool), Error> {
        let workspace = match &mut self.workspace {
            Some(workspace) => workspace,
            none => none.insert(Workspace::new(&self.program.shims, &self.program.setting)?),
        };
        Ok((Examiner { program: &self.program, workspace }, &mut self.pool))
    }
}

impl Runner for ProcessRunner {
    fn screen(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let (examiner, pool) = self.parts()?;
        screen::screen(&examiner, pool, examiner.program.strictness(), inputs, time)
    }

    fn screen_unsanitized(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let (examiner, pool) = self.parts()?;
        let strictness = Strictness { sanitizes: false, ..examiner.program.strictness() };
        screen::screen(&examiner, pool, strictness, inputs, time)
    }

    fn sample(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        let (examiner, pool) = self.parts()?;
        sample::sample(&examiner, pool, input, time)
    }

    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        self.parts()?.0.ordinary(input, time)
    }

    fn screen_ordinary(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let (examiner, pool) = self.parts()?;
        screen::ordinary(&examiner, pool, inputs, time)
    }

    fn measure(&mut self, input: &[u8], time: Duration) -> Result<(Run, Cost), Error> {
        self.parts()?.0.measure(input, time)
    }

    fn examine(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        self.parts()?.0.examine(input, time)
    }

    fn spawn_call(&mut self, call: &Call, time: Duration) -> Result<Called, Error> {
        Caller::new(&self.program, call)?.spawn(&self.program, call, time)
    }

    fn call(&mut self, calls: &[Call], time: Duration) -> Result<Vec<Called>, Error> {
        let caller = match &mut self.caller {
            Some(caller) => caller,
            none => none.insert(Caller::new(&self.program, &calls[0])?),
        };
        caller.call(&self.program, calls, time)
    }
}
