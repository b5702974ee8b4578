//! A program that is only a function, so that the search is tested without a process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::toy::{DigitSum, LIMITS};
use crate::run::{
    self, Called, Cost, End, Engine, Error, Limits, Program, ProgramNote, Run, Runner,
};
use crate::search::{Code, Subject};
use crate::support::clock::Clock;

const BATCH_TIME: Duration = Duration::from_millis(80);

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
    /// How long a run needs. The clock moves on by that much, or by what the run is allowed.
    needs: Box<dyn Fn(Call) -> Duration + Send + Sync>,
    /// What AddressSanitizer adds to a screened run, for a program that is screened under it.
    pub sanitizing: Mutex<Duration>,
    pub clock: Clock,
}

pub fn prints(answer: u64) -> Run {
    Run::new(answer.to_string(), End::Finished)
}

pub fn ends(end: End) -> Run {
    Run::new([], end)
}

impl Mock {
    pub fn new(behaviour: impl Fn(Call) -> Run + Send + Sync + 'static) -> Arc<Mock> {
        Mock::timed(|_| Duration::ZERO, behaviour)
    }

    pub fn timed(
        needs: impl Fn(Call) -> Duration + Send + Sync + 'static,
        behaviour: impl Fn(Call) -> Run + Send + Sync + 'static,
    ) -> Arc<Mock> {
        Arc::new(Mock {
            behaviour: Box::new(behaviour),
            engine: Mutex::new(Engine::Snapshot),
            calls: Mutex::default(),
            takes: Mutex::default(),
            needs: Box::new(needs),
            sanitizing: Mutex::default(),
            clock: Clock::fake(),
        })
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
        let (run, needs) = ((self.behaviour)(call), (self.needs)(call));
        // A checking build gets longer than the limit to reach a fault, but not longer than a cutoff.
        let is_cut = needs > time && (run.fault.is_none() || time < LIMITS.time);
        self.clock.sleep(if is_cut { time } else { needs });
        if is_cut { ends(End::TimeLimit) } else { run }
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

    fn sanitizes(&self) -> bool {
        !self.sanitizing.lock().unwrap().is_zero()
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
        let runs = self.screen_unsanitized(inputs, time)?;
        self.clock.sleep(*self.sanitizing.lock().unwrap() * runs.len() as u32);
        Ok(runs)
    }

    fn screen_unsanitized(&mut self, inputs: &[&[u8]], time: Duration) -> Result<Vec<Run>, Error> {
        let mut runs: Vec<Run> = Vec::new();
        let batch = self.clock.deadline(BATCH_TIME);
        for input in inputs {
            if runs.last().is_none_or(|run| run.end != End::TimeLimit && !batch.has_passed()) {
                runs.push(self.run(input, self.engine(), true, time));
            }
        }
        Ok(runs)
    }

    fn spawn(&mut self, input: &[u8], time: Duration) -> Result<Run, Error> {
        Ok(self.run(input, Engine::Spawn, false, time))
    }

    fn measure(&mut self, input: &[u8], time: Duration) -> Result<(Run, Cost), Error> {
        let (run, took) = self.clock.clone().time(|| self.spawn(input, time));
        let time = took.max(*self.takes.lock().unwrap());
        Ok((run?, Cost { time, whole_time: time, page_faults: 0 }))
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
