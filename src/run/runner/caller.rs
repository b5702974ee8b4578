//! Runs calls in a server where the language is slow to start, and otherwise in fresh processes.

use std::time::Duration;

use super::called;
use super::examine::Examiner;
use super::pool::LEAST_SERVER_START_TIME;
use crate::run::build::Hosting;
use crate::run::built::{BuiltProgram, EngineCount};
use crate::run::cache::CacheEntry;
use crate::run::call::{Call, Called};
use crate::run::engine::{MOST_SERVED_OUTPUT_BYTES, Server, Workspace};
use crate::run::error::Error;
use crate::run::options::Engine;
use crate::run::shim;

/// Serving stops once this many calls have had to run again, and they outnumber the others.
const ENOUGH_DECLINED: usize = 5;

/// One thread's means of calling a program.
pub struct Caller {
    server: Option<Server>,
    /// `None` if every call needs a fresh process.
    engine: Option<Engine>,
    count: EngineCount,
    /// The next output is then likely to be too long for a server as well.
    printed_much: bool,
    workspace: Workspace,
    clock: Option<CacheEntry>,
}

impl Caller {
    pub fn new(program: &BuiltProgram) -> Result<Caller, Error> {
        let clock = shim::build_clock(&program.cache)?;
        let engine = match program.build.hosting {
            _ if program.strictness().engine == Engine::Spawn => None,
            Hosting::Interpreted => Some(Engine::Fork),
            Hosting::Own(..) => Some(Engine::Snapshot),
            // Forks share their addresses, from which some native generators take a seed.
            Hosting::Native | Hosting::Impossible(_) => None,
        };
        let workspace = Workspace::for_calls(&program.shims, clock.as_ref())?;
        let count = EngineCount::default();
        Ok(Caller { server: None, engine, count, printed_much: false, workspace, clock })
    }

    pub fn call(
        &mut self,
        program: &BuiltProgram,
        call: &Call,
        time: Duration,
    ) -> Result<Called, Error> {
        if let Some(engine) = self.engine.filter(|_| !self.printed_much) {
            if let Some(called) = self.serve(program, engine, call, time)? {
                self.count.ran += 1;
                return Ok(called);
            }
            self.count.declined += 1;
            if self.count.declined >= ENOUGH_DECLINED.max(self.count.ran) {
                self.engine = None;
            }
        }
        let examiner = Examiner { program, workspace: &self.workspace };
        let launch = program.build.ordinary.clone().with_args(call.args);
        self.workspace.put(call)?;
        let (raw, _) = examiner.spawn(&launch, b"", program.allowance(time))?;
        self.printed_much = raw.output.len() >= MOST_SERVED_OUTPUT_BYTES;
        called::interpret(&examiner, raw)
    }

    /// `None` leaves the call to a fresh process, which decides every crash and limit.
    fn serve(
        &mut self,
        program: &BuiltProgram,
        engine: Engine,
        call: &Call,
        time: Duration,
    ) -> Result<Option<Called>, Error> {
        if self.server.is_none() {
            self.server = self.start(program, engine)?;
            self.engine = self.server.is_some().then_some(engine);
        }
        let Some(mut server) = self.server.take() else { return Ok(None) };
        server.workspace.put(call)?;
        let mut served = server.run(&[b""], program.allowance(time).for_screening())?;
        let wrote_files = !server.workspace.take_back();
        let Some(mut raw) = served.runs.pop().filter(|_| !wrote_files) else { return Ok(None) };
        if engine == Engine::Fork {
            raw.errors = server.last_errors()?;
        }
        let called = called::interpret(&Examiner { program, workspace: &server.workspace }, raw)?;
        self.server = served.can_go_on.then_some(server);
        Ok(called.exit_code.is_some().then_some(called))
    }

    fn start(&self, program: &BuiltProgram, engine: Engine) -> Result<Option<Server>, Error> {
        let build = &program.build;
        let time = program.limits.time.max(LEAST_SERVER_START_TIME).saturating_add(build.startup);
        let workspace = Workspace::for_calls(&program.shims, self.clock.as_ref())?;
        Ok(Server::start(engine, workspace, build, &build.ordinary, program.allowance(time))?.ok())
    }
}
