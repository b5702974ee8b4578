//! The state that all of a program's runners share.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use super::build::{Build, Hosting, Launch};
use super::cache::{Cache, Entry};
use super::chance::Chance;
use super::engine::{Budget, Engine, Traffic};
use super::error::Error;
use super::language::Submission;
use super::outcome::Run;
use super::plan::Plan;
use super::shim::Shims;
use super::{Limits, Options};
use crate::run::sys;
use crate::support::lock::lock;

/// A note appears once an engine has declined more than one case in this many.
const NOTABLY_DECLINED: u64 = 20;
const LEAST_SERVER_START_TIME: Duration = Duration::from_secs(1);

pub struct Prepared {
    pub build: Build,
    pub shims: Shims,
    pub limits: Limits,
    pub fingerprint: String,
    pub traffic: Traffic,
    pub chance: Chance,
    plan: Mutex<Plan>,
    notes: Mutex<Vec<String>>,
    zeroed: Mutex<Option<(Launch, Entry)>>,
    cache: Cache,
}

impl Prepared {
    pub fn new(path: &Path, limits: Limits, options: &Options) -> Result<Prepared, Error> {
        let submission = Submission::read(path, options)?;
        let fingerprint = (submission.key().with_all(&options.flags))
            .with(format!("{} {}", limits.time.as_micros(), limits.memory_bytes))
            .hex();
        let engine = options.engine.unwrap_or(Engine::Snapshot);
        let cache = Cache::open(options.cache_folder.clone())?;
        let (build, shims) = std::thread::scope(|scope| {
            let shims = scope.spawn(|| Shims::build(&cache, engine != Engine::Spawn));
            let build = submission.build(&cache, options, limits);
            (build, shims.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        let mut prepared = Prepared {
            build: build?,
            shims: shims?,
            limits,
            fingerprint,
            traffic: Traffic::default(),
            chance: submission.chance(),
            plan: Mutex::new(Plan::new(engine)),
            notes: Mutex::default(),
            zeroed: Mutex::default(),
            cache,
        };
        prepared.note_what_is_missing();
        prepared.choose_engine(engine);
        Ok(prepared)
    }

    fn note_what_is_missing(&mut self) {
        if self.cache.is_temporary() {
            self.note("The build cache cannot be written: set GRIDFUZZ_CACHE to keep builds.");
        }
        if sys::largest_stack_bytes() < self.limits.memory_bytes {
            let megabytes = sys::largest_stack_bytes() >> 20;
            self.note(format!("The stack is only {megabytes} MB: `ulimit -Hs` allows no more."));
        }
        if !self.build.preloads_files {
            self.shims.files = None;
        } else if self.shims.files.is_none() {
            self.build.on_filled_stacks = None;
            let reason = self.shims.trouble;
            self.note(format!("Input files opened by name will not be found: {reason}."));
        }
    }

    fn choose_engine(&self, wanted: Engine) {
        let obstacle = match &self.build.hosting {
            Hosting::Impossible(reason) => Some(reason.as_str()),
            Hosting::Jvm(_) => (wanted == Engine::Fork).then_some("a JVM cannot be forked"),
            _ => self.shims.server.is_none().then_some(self.shims.trouble),
        };
        if let Some(reason) = obstacle.filter(|_| wanted != Engine::Spawn) {
            lock(&self.plan).engine = Engine::Spawn;
            self.note(format!("Each case runs in a fresh process: {reason}."));
        }
        if self.chance.takes_a_seed && !self.is_jvm() {
            self.give_up(Engine::Snapshot, "the program may draw random numbers");
        }
        if self.chance.follows_the_clock {
            self.note("The program may seed random numbers from the clock, so it may behave differently at another time.");
        }
    }

    pub fn plan(&self) -> Plan {
        *lock(&self.plan)
    }

    pub fn engine_after(&self, engine: Engine) -> Engine {
        if engine == Engine::Snapshot && !self.is_jvm() { Engine::Fork } else { Engine::Spawn }
    }

    fn is_jvm(&self) -> bool {
        matches!(self.build.hosting, Hosting::Jvm(_))
    }

    pub fn busiest_engine(&self) -> Engine {
        let mut engine = self.plan().engine;
        while self.traffic.declined(engine) > self.traffic.ran(engine) {
            engine = self.engine_after(engine);
        }
        engine
    }

    /// Stops starting cases on `engine`, if that is where they start now.
    pub fn give_up(&self, engine: Engine, reason: &str) {
        let mut plan = lock(&self.plan);
        if plan.engine == engine {
            plan.engine = self.engine_after(engine);
            let (from, to) = (engine.name(), plan.engine.name());
            self.note(format!("The {from} engine gave way to {to}: {reason}."));
        }
    }

    pub fn why_declined(&self, engine: Engine) -> &'static str {
        match engine {
            Engine::Snapshot if self.is_jvm() => "the program uses files or much memory",
            Engine::Snapshot => "the program uses threads, files, rare system calls or much memory",
            _ => "the program writes files, leaves processes behind or uses much memory",
        }
    }

    pub fn escalate(&self, screened: &Run, examined: &Run) -> bool {
        let mut plan = lock(&self.plan);
        let slower = self.engine_after(plan.engine);
        plan.tighten(&self.build, slower, screened, examined).map(|note| self.note(note)).is_some()
    }

    pub fn note(&self, note: impl Into<String>) {
        let (mut notes, note) = (lock(&self.notes), note.into());
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.build.notes.clone();
        notes.extend(lock(&self.notes).iter().cloned());
        let engine = self.plan().engine;
        if self.is_jvm() && engine == Engine::Snapshot {
            notes.push("Cases run in one JVM, each with a fresh class loader.".into());
        }
        if self.traffic.declined(engine) * NOTABLY_DECLINED > self.traffic.ran(engine) {
            let (name, reason) = (engine.name(), self.why_declined(engine));
            notes.push(format!("The {name} engine sent many cases to a slower one: {reason}."));
        }
        notes
    }

    /// The program's own limits, with `time` for the time limit.
    pub fn budget(&self, time: Duration) -> Budget {
        let memory_bytes = self.limits.memory_bytes.saturating_add(self.build.runtime_bytes);
        Budget { cpu: time, memory_bytes, is_leash: time < self.limits.time }
    }

    pub fn server_start_budget(&self) -> Budget {
        let time = self.limits.time.max(LEAST_SERVER_START_TIME);
        self.budget(time.saturating_add(self.build.startup))
    }

    /// The build with zeroed locals, which is made when it is first needed.
    pub fn zeroed(&self) -> Result<Option<Launch>, Error> {
        let Some(make) = &self.build.zeroed else { return Ok(None) };
        let mut zeroed = lock(&self.zeroed);
        if zeroed.is_none() {
            *zeroed = Some(make(&self.cache)?);
        }
        Ok(zeroed.as_ref().map(|(launch, _)| launch.clone()))
    }
}
