//! Runs one build on the fastest engine that can take each case.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::protocol::{self, Served};
use super::server::Server;
use super::{Budget, Engine, Outcome, Room, spawn};
use crate::run::Prepared;
use crate::run::build::Launch;
use crate::run::error::Error;

/// A batch returns after about this long, so that the caller can show progress and stop in time.
pub const BATCH_TIME: Duration = Duration::from_millis(80);
/// An engine is given up once it has declined this many cases and run under a tenth as many.
const ENOUGH_DECLINED: u64 = 200;

/// How many cases each engine has run and declined, over all threads.
#[derive(Default)]
pub struct Traffic {
    ran: [AtomicU64; 3],
    declined: [AtomicU64; 3],
}

impl Traffic {
    pub fn ran(&self, engine: Engine) -> u64 {
        self.ran[engine as usize].load(Ordering::Relaxed)
    }

    pub fn declined(&self, engine: Engine) -> u64 {
        self.declined[engine as usize].load(Ordering::Relaxed)
    }

    fn add(&self, engine: Engine, ran: usize, declined: bool) {
        self.ran[engine as usize].fetch_add(ran as u64, Ordering::Relaxed);
        self.declined[engine as usize].fetch_add(declined.into(), Ordering::Relaxed);
    }

    fn is_hopeless(&self, engine: Engine) -> bool {
        self.declined(engine) >= ENOUGH_DECLINED.max(10 * self.ran(engine))
    }
}

pub struct Lane {
    pub launch: Launch,
    /// The snapshot and fork servers, once started.
    servers: [Option<Server>; 2],
}

impl Lane {
    pub fn new(launch: Launch) -> Lane {
        Lane { launch, servers: [None, None] }
    }

    /// Runs a non-empty prefix of `inputs`, which ends at the first case that passes a limit.
    pub fn run(
        &mut self,
        program: &Prepared,
        room: &Room,
        inputs: &[&[u8]],
        budget: Budget,
    ) -> Result<Vec<Outcome>, Error> {
        let started = Instant::now();
        let mut outcomes = Vec::with_capacity(inputs.len());
        let mut engine = self.fastest(program);
        while outcomes.len() < inputs.len() {
            let rest = &inputs[outcomes.len()..];
            let declined = if engine == Engine::Spawn || !protocol::can_carry(rest[0]) {
                let cpu = budget.cpu.saturating_add(program.build.startup);
                outcomes.push(spawn(room, &self.launch, rest[0], Budget { cpu, ..budget })?);
                false
            } else {
                let rest = if engine == self.fastest(program) { rest } else { &rest[..1] };
                self.serve(program, engine, rest, budget, &mut outcomes)?
            };
            engine = if declined { program.engine_after(engine) } else { self.fastest(program) };
            let is_due = started.elapsed() > BATCH_TIME;
            if !declined && (is_due || outcomes.last().is_some_and(Outcome::hit_limit)) {
                break;
            }
        }
        Ok(outcomes)
    }

    /// ASan's shadow memory is too large to snapshot.
    fn fastest(&self, program: &Prepared) -> Engine {
        match program.plan().engine {
            Engine::Snapshot if self.launch.sanitized => program.engine_after(Engine::Snapshot),
            engine => engine,
        }
    }

    /// Appends what one batch yields, and says whether the next input needs a slower engine.
    fn serve(
        &mut self,
        program: &Prepared,
        engine: Engine,
        inputs: &[&[u8]],
        budget: Budget,
        outcomes: &mut Vec<Outcome>,
    ) -> Result<bool, Error> {
        let Some(server) = self.take_server(program, engine)? else { return Ok(true) };
        let (served, server) = server.run(inputs, budget)?;
        self.servers[engine as usize] = server;
        let (offered, before) = (served.len(), outcomes.len());
        outcomes.extend(served.into_iter().map_while(|served| match served {
            Served::Ran(outcome) => Some(outcome),
            Served::Declined => None,
        }));
        let ran = outcomes.len() - before;
        program.traffic.add(engine, ran, ran < offered);
        if program.traffic.is_hopeless(engine) {
            program.give_up(engine, program.why_declined(engine));
        }
        Ok(ran < offered)
    }

    fn take_server(&mut self, program: &Prepared, engine: Engine) -> Result<Option<Server>, Error> {
        if let Some(server) = self.servers[engine as usize].take() {
            return Ok(Some(server));
        }
        let room = Room::new(&program.shims)?;
        let budget = program.server_start_budget();
        let started = Server::start(engine, room, &program.build, &self.launch, budget)?;
        Ok(started.inspect_err(|reason| program.give_up(engine, reason)).ok())
    }
}
