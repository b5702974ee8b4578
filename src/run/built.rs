//! The state that all of a program's runners share.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use itertools::Itertools;

use super::build::{Build, Launch};
use super::cache::{Cache, CacheEntry};
use super::call::Convention;
use super::engine::{Allowance, RawRun, Setting};
use super::error::Error;
use super::hints::Hints;
use super::io::Io;
use super::message::{Diagnostic, EngineReason, ProgramNote};
use super::options::{Engine, Limits};
use super::outcome::{Remark, Run};
use super::shim::Shims;
use super::strictness::Strictness;
use super::{evidence, sandbox};
use crate::support::lock::lock;
use crate::wording::english;

const LEAST_SERVER_START_TIME: Duration = Duration::from_secs(1);

/// A program's builds, and what has been learnt from running them.
pub struct BuiltProgram {
    /// As the user gave it, for messages.
    pub path: String,
    pub build: Build,
    pub shims: Shims,
    pub setting: Setting,
    /// The size of its global variables.
    pub declared_bytes: u64,
    /// The names under which it first read its input or wrote its answer.
    pub used_files: OnceLock<String>,
    pub cache: Cache,
    pub limits: Limits,
    pub fingerprint: String,
    pub strictness: Mutex<Strictness>,
    pub notes: Mutex<Vec<ProgramNote>>,
    /// For each engine.
    pub counts: Mutex<[EngineCount; 3]>,
    pub zeroed: Mutex<Option<(Launch, CacheEntry)>>,
    /// Each input then goes to the interactor, which this program talks to.
    pub interactor: Option<Interactor>,
    /// The library that writes its output at once, if it has an interactor.
    pub unbuffered: Option<CacheEntry>,
}

/// The program that the subjects of an interactive problem talk to.
#[derive(Clone)]
pub struct Interactor {
    pub(super) program: Arc<BuiltProgram>,
    pub(super) convention: Convention,
}

impl Interactor {
    pub fn hints(&self) -> &Hints {
        &self.program.build.hints
    }

    pub fn fingerprint(&self) -> String {
        self.program.fingerprint.clone()
    }
}

impl fmt::Debug for Interactor {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.program.path)
    }
}

/// How many cases an engine has run and declined, over all threads.
#[derive(Clone, Copy, Default)]
pub struct EngineCount {
    pub ran: usize,
    pub declined: usize,
}

impl BuiltProgram {
    pub fn strictness(&self) -> Strictness {
        *lock(&self.strictness)
    }

    /// Stops starting cases on an engine, if that is where they start now.
    pub fn give_up(&self, from: Engine, reason: EngineReason) {
        let mut strictness = lock(&self.strictness);
        if strictness.engine == from {
            strictness.engine = self.build.engine_after(from);
            self.note(ProgramNote::EngineGaveWay { from, to: strictness.engine, reason });
        }
    }

    pub fn note(&self, note: ProgramNote) {
        let mut notes = lock(&self.notes);
        if !notes.contains(&note) {
            tracing::info!("{}", english(&note));
            notes.push(note);
        }
    }

    pub fn interpret(&self, mut raw: RawRun, launch: &Launch) -> Result<Run, Error> {
        let symptoms = evidence::symptoms(&raw, &self.build, launch);
        if symptoms.sanitizer_failed {
            self.note(ProgramNote::SanitizerCannotStart);
        }
        let remarks = self.remarks(&mut raw);
        // A module that the sandbox kept from it is no package to install.
        let was_denied = raw.files.as_ref().is_some_and(|files| files.was_denied_a_file());
        if let Some(reason) = evidence::missing(&raw, &symptoms).filter(|_| !was_denied) {
            return Err(Error::CannotRunHere { path: self.path.clone(), reason });
        }
        Ok(Run { remarks, ..evidence::interpret(raw, symptoms, &self.build, launch) })
    }

    /// What a finding should say of a run. Also notes the files that a pass should name.
    fn remarks(&self, raw: &mut RawRun) -> Vec<Remark> {
        let io = self.setting.io.as_ref();
        if evidence::complains_of_denial(raw) && !sandbox::is_lifted() {
            raw.files.get_or_insert_default().deny(Diagnostic::DeniedSomething);
        }
        let mut remarks = Vec::new();
        if raw.files.is_some() || matches!(io, Some(Io::Named(_))) {
            let files = raw.files.get_or_insert_default();
            remarks = files.remarks(io);
            if io == Some(&Io::Either) && (files.input.is_some() || files.output.is_some()) {
                self.used_files.get_or_init(|| files.input.iter().chain(&files.output).join(", "));
            }
        }
        remarks.extend(raw.interaction.take().map(Remark::Interaction));
        if io.is_some() && self.declared_bytes > self.limits.memory_bytes {
            remarks.push(Remark::DeclaresTooMuch(Diagnostic::DeclaresTooMuch {
                declared: self.declared_bytes.div_ceil(1 << 20),
                megabytes: self.limits.memory_bytes >> 20,
            }));
        }
        remarks
    }

    /// The program's own limits, with `time` for the time limit.
    pub fn allowance(&self, time: Duration) -> Allowance {
        let memory_bytes = self.limits.memory_bytes.saturating_add(self.build.runtime_bytes);
        Allowance { cpu: time, memory_bytes, is_cutoff: time < self.limits.time }
    }

    /// What a server may use before its first case.
    pub fn allowance_to_start(&self) -> Allowance {
        let time = self.limits.time.max(LEAST_SERVER_START_TIME);
        self.allowance(time.saturating_add(self.build.startup))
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
