//! Runs calls on the fastest engine that serves them, and otherwise in fresh processes.

use std::time::Duration;

use super::called;
use super::examine::Examiner;
use crate::run::build::Hosting;
use crate::run::built::{BuiltProgram, EngineCount};
use crate::run::cache::CacheEntry;
use crate::run::call::Call;
use crate::run::engine::{MOST_SERVED_OUTPUT_BYTES, Server, Workspace, call_record};
use crate::run::error::Error;
use crate::run::options::Engine;
use crate::run::outcome::Called;
use crate::run::shim;

/// An engine is left once this many calls have had to run again, and they outnumber the others.
const ENOUGH_DECLINED: usize = 5;

/// An engine is left, too, if a generator prints one input this many times from the start. Its seed
/// may be an address or the process id, which only fresh processes change.
const ENOUGH_ALIKE: usize = 4;

/// One thread's means of calling a program.
pub struct Caller {
    server: Option<Server>,
    engine: Engine,
    count: EngineCount,
    /// What every call on this engine has printed, while that is one text.
    only_output: Option<Vec<u8>>,
    /// The next output is then likely to be too long for a server as well.
    printed_much: bool,
    workspace: Workspace,
    clock: Option<CacheEntry>,
}

impl Caller {
    /// All the calls are like `first`, with as many arguments and files.
    pub fn new(program: &BuiltProgram, first: &Call) -> Result<Caller, Error> {
        let clock = shim::build_clock(&program.cache)?;
        let engine = match program.build.hosting {
            _ if program.strictness().engine == Engine::Spawn => Engine::Spawn,
            Hosting::Own(..) => Engine::Snapshot,
            Hosting::Interpreted => Engine::Fork,
            // A case of a snapshot cannot open a file.
            Hosting::Native if clock.is_some() && first.files.is_empty() => Engine::Snapshot,
            Hosting::Native if clock.is_some() => Engine::Fork,
            Hosting::Native | Hosting::Impossible(_) => Engine::Spawn,
        };
        let workspace = Workspace::for_calls(&program.shims, &program.setting, clock.as_ref())?;
        let (server, count, only_output, printed_much) = Default::default();
        Ok(Caller { server, engine, count, only_output, printed_much, workspace, clock })
    }

    /// Runs a non-empty prefix of `calls`.
    pub fn call(
        &mut self,
        program: &BuiltProgram,
        calls: &[Call],
        time: Duration,
    ) -> Result<Vec<Called>, Error> {
        let call = &calls[0];
        if self.engine != Engine::Spawn && !self.printed_much && call.input.is_none() {
            let mut served = self.serve(program, calls, time)?;
            if let Some(first) = served.first() {
                if self.count.ran == 0 && call.files.is_empty() {
                    self.only_output = Some(first.output.clone());
                }
                self.count.ran += served.len();
                self.only_output.take_if(|only| served.iter().any(|it| it.output != *only));
                if self.only_output.is_some() && self.count.ran >= ENOUGH_ALIKE {
                    self.step_down(Engine::Spawn);
                    served.truncate(1);
                }
                return Ok(served);
            }
            self.count.declined += 1;
            if self.count.declined >= ENOUGH_DECLINED.max(self.count.ran) {
                self.step_down(program.build.engine_after(self.engine));
            }
        }
        Ok(vec![self.spawn(program, call, time)?])
    }

    pub fn spawn(
        &mut self,
        program: &BuiltProgram,
        call: &Call,
        time: Duration,
    ) -> Result<Called, Error> {
        let examiner = Examiner { program, workspace: &self.workspace };
        let launch = program.build.ordinary.clone().with_args(call.args);
        self.workspace.put(call)?;
        let (raw, _) =
            examiner.spawn(&launch, call.input.unwrap_or_default(), program.allowance(time))?;
        self.printed_much = raw.output.len() >= MOST_SERVED_OUTPUT_BYTES;
        called::interpret(program, raw)
    }

    fn step_down(&mut self, engine: Engine) {
        (self.engine, self.server, self.count) = (engine, None, EngineCount::default());
    }

    /// Where none is returned, the first call goes to a fresh process, which decides every crash and limit.
    fn serve(
        &mut self,
        program: &BuiltProgram,
        calls: &[Call],
        time: Duration,
    ) -> Result<Vec<Called>, Error> {
        while self.server.is_none() && self.engine != Engine::Spawn {
            self.server = self.start(program, &calls[0])?;
            if self.server.is_none() {
                self.step_down(program.build.engine_after(self.engine));
            }
        }
        let Some(mut server) = self.server.take() else { return Ok(Vec::new()) };
        let records = if self.engine == Engine::Snapshot && !program.build.has_own_host() {
            calls.iter().map(|call| call_record(call, u64::MAX)).collect()
        } else {
            server.workspace.put(&calls[0])?;
            vec![Vec::new()]
        };
        let inputs = Vec::from_iter(records.iter().map(Vec::as_slice));
        let served = server.run(&inputs, program.allowance(time).for_screening())?;
        if !server.workspace.take_back() {
            return Ok(Vec::new());
        }
        let mut ended = Vec::new();
        for mut raw in served.runs {
            if self.engine == Engine::Fork {
                raw.errors = server.last_errors()?;
            }
            match called::interpret(program, raw)? {
                called if called.exit_code.is_some() => ended.push(called),
                _ => break,
            }
        }
        self.server = served.can_go_on.then_some(server);
        Ok(ended)
    }

    fn start(&self, program: &BuiltProgram, call: &Call) -> Result<Option<Server>, Error> {
        let build = &program.build;
        let workspace =
            Workspace::for_calls(&program.shims, &program.setting, self.clock.as_ref())?;
        // A native case puts its own arguments in the places of these. A host reads them itself.
        let places = if matches!(build.hosting, Hosting::Native) { call.args } else { &[] };
        let launch = build.ordinary.clone().with_args(places);
        Ok(Server::start(self.engine, workspace, build, &launch, program.allowance_to_start())?
            .ok())
    }
}
