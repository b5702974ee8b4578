//! A program that is only a function, so that the search is tested without a process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::toy::{DigitSum, LIMITS};
use crate::run::{self, Called, End, Engine, Error, Limits, Program, ProgramNote, Run, Runner};
use crate::search::{Code, Subject};

/// One run that the search asked for.
#[derive(Clone, Copy)]
pub struct Call {
    pub input: u64,
    pub engine: Engine,
    pub with_checks: bool,
    pub time: Duration,
}

pub struct Mock {
    behaviour: Box<dyn Fn(Call) -> Run + Send + Sync>,
    engine: Mutex<Engine>,
    pub calls: Mutex<Vec<Call>>,
    /// The CPU time of every timed run.
    pub takes: Mutex<Duration>,
}

pub fn prints(answer: u64) -> Run {
    Run::new(answer.to_string(), End::Finished)
}

pub fn ends(end: End) -> Run {
    Run::new([], end)
}

impl Mock {
    pub fn new(behaviour: impl Fn(Call) -> Run + Send + Sync + 'static) -> Arc<Mock> {
        let (engine, calls) = (Mutex::new(Engine::Snapshot), Mutex::default());
        Arc::new(Mock { behaviour: Box::new(behaviour), engine, calls, takes: Mutex::default() })
    }

    pub fn subject(self: &Arc<Self>) -> Subject<DigitSum> {
        Subject { name: "mock".into(), code: Code::Program(self.clone()) }
    }

    pub fn count(&self, keep: impl Fn(&Call) -> bool) -> usize {
        self.calls.lock().unwrap().iter().filter(|call| keep(call)).count()
    }

    fn run(&self, input: &[u8], engine: Engine, with_checks: bool, time: Duration) -> Run {
        let input = str::from_utf8(input).unwrap().parse().unwrap();
        let call = Call { input, engine, with_checks, time };
        self.calls.lock().unwrap().push(call);
        (self.behaviour)(call)
    }
}

impl Program for Mock {
    fn limits(&self) -> Limits {
        LIMITS
    }

    fn fingerprint(&self) -> String {
        "mock".into()
    }

    fn engine(&self) -> Engine {
        *self.engine.lock().unwrap()
    }

    fn notes(&self) -> Vec<ProgramNote> {
        Vec::new()
    }

    fn has_sampled_checks(&self) -> bool {
        false
    }

    fn follows_the_clock(&self) -> bool {
        false
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(self)
    }

    fn escalate(&self, _: &Run, _: &Run) -> bool {
        std::mem::replace(&mut *self.engine.lock().unwrap(), Engine::Spawn) != Engine::Spawn
    }
}

impl Runner for Arc<Mock> {
    fn screen(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let mut runs: Vec<Run> = Vec::new();
        for input in inputs {
            if runs.last().is_none_or(|run| run.end != End::TimeLimit) {
                runs.push(self.run(input, self.engine(), true, time));
            }
        }
        Ok(runs)
    }

    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        Ok(self.run(input, Engine::Spawn, false, time))
    }

    fn measure(&mut self, input: &[u8], time: Duration) -> Result<(Run, Duration), Error> {
        Ok((self.spawn(input, time)?, *self.takes.lock().unwrap()))
    }

    fn examine(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        Ok(self.run(input, Engine::Spawn, true, time))
    }

    fn call(&mut self, calls: &[run::Call], time: Duration) -> Result<Vec<Called>, Error> {
        let one = |call: &run::Call| {
            let Run { output, end, .. } = self.spawn(call.args[0].as_bytes(), time)?;
            let exit_code = (end == End::Finished).then_some(0);
            Ok(Called { output, errors: String::new(), exit_code, end })
        };
        calls.iter().map(one).collect()
    }
}
