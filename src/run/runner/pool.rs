//! Runs a build on the fastest engine that can take each case.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::dialogue::PairPool;
use super::examine::Examiner;
use crate::run::build::Launch;
use crate::run::built::BuiltProgram;
use crate::run::engine::{Allowance, RawRun, Server, Termination, Workspace, can_carry};
use crate::run::error::Error;
use crate::run::message::EngineReason;
use crate::run::options::Engine;
use crate::run::outcome::Run;
use crate::support::lock::lock;

/// A batch returns after about this long, so that the caller can show progress and stop in time.
pub const BATCH_TIME: Duration = Duration::from_millis(80);
/// An engine is given up once it has declined this many cases and run under a tenth as many.
const ENOUGH_DECLINED: usize = 200;
/// A program with no source may use addresses unseen, and only a new server has new ones.
const UNREAD_SERVER_LIFE: Duration = Duration::from_millis(100);

/// One thread's servers, each started when it is first needed.
#[derive(Default)]
pub struct ServerPool {
    servers: HashMap<(Launch, Engine), Server>,
    unservable: HashSet<(Launch, Engine)>,
    pairs: PairPool,
}

impl ServerPool {
    /// Runs a non-empty prefix of `inputs`, which ends at the first case that passes a limit.
    pub fn run(
        &mut self,
        examiner: &Examiner,
        launch: &Launch,
        inputs: &[&[u8]],
        allowance: Allowance,
    ) -> Result<Vec<Run>, Error> {
        let program = examiner.program;
        let fastest = || match program.strictness().engine {
            // ASan's shadow memory is too large to snapshot.
            Engine::Snapshot if launch.sanitized => program.build.engine_after(Engine::Snapshot),
            engine => engine,
        };
        let (started, mut engine) = (Instant::now(), fastest());
        let mut runs = Vec::with_capacity(inputs.len());
        while let rest @ [next, ..] = &inputs[runs.len()..] {
            if engine == Engine::Spawn || !can_carry(next) {
                runs.push(examiner.spawn(launch, next, allowance)?.0);
            } else {
                let rest = if engine == fastest() { rest } else { &rest[..1] };
                let (served, declined) = match &program.interactor {
                    Some(interactor) => {
                        self.pairs.serve((program, interactor), launch, rest, allowance)?
                    }
                    None => self.serve(program, (launch.clone(), engine), rest, allowance)?,
                };
                runs.extend(served);
                if declined {
                    engine = program.build.engine_after(engine);
                    continue;
                }
            }
            engine = fastest();
            let is_stopped =
                runs.last().is_some_and(|run| matches!(run.exit, Termination::Stopped(_)));
            if is_stopped || started.elapsed() > BATCH_TIME {
                break;
            }
        }
        runs.into_iter().map(|raw| examiner.interpret(raw, launch)).collect()
    }

    /// What one batch yields, and whether the next input needs a slower engine.
    fn serve(
        &mut self,
        program: &BuiltProgram,
        key: (Launch, Engine),
        inputs: &[&[u8]],
        allowance: Allowance,
    ) -> Result<(Vec<RawRun>, bool), Error> {
        let engine = key.1;
        // Beside a checked build the others screen little, and have no say in the engine.
        let has_say = program.build.checked.as_ref().is_none_or(|checked| key.0 == *checked);
        let mut server = match self.servers.remove(&key) {
            Some(server) => server,
            None if self.unservable.contains(&key) => return Ok((Vec::new(), true)),
            None => match start(program, &key.0, engine)? {
                Ok(server) => server,
                Err(reason) => {
                    if has_say {
                        program.give_up(engine, reason);
                    } else {
                        self.unservable.insert(key);
                    }
                    return Ok((Vec::new(), true));
                }
            },
        };
        let served = server.run(inputs, allowance)?;
        let is_stale = program.build.lacks_source && server.started.elapsed() > UNREAD_SERVER_LIFE;
        self.servers.extend((served.can_go_on && !is_stale).then_some((key, server)));
        if !has_say {
            return Ok((served.runs, served.declined_next));
        }
        let count = &mut lock(&program.counts)[engine as usize];
        count.ran += served.runs.len();
        count.declined += usize::from(served.declined_next);
        if count.declined >= ENOUGH_DECLINED.max(10 * count.ran) {
            program.give_up(engine, program.build.why_declined(engine));
        }
        Ok((served.runs, served.declined_next))
    }
}

fn start(
    program: &BuiltProgram,
    launch: &Launch,
    engine: Engine,
) -> Result<Result<Server, EngineReason>, Error> {
    tracing::debug!("starting a {} server for {}", engine.name(), launch.program.display());
    Server::start(
        engine,
        Workspace::new(&program.shims, &program.setting)?,
        &program.build,
        launch,
        program.allowance_to_start(),
    )
}
