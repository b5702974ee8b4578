//! Turns a user's file into a [`Program`].

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::build::Hosting;
use super::built::{BuiltProgram, Interactor};
use super::cache::Cache;
use super::call::Convention;
use super::engine::Setting;
use super::error::Error;
use super::hints::Hints;
use super::message::{EngineReason, ProgramNote};
use super::options::{Engine, Limits, Options};
use super::outcome::{FormatMismatch, Run};
use super::program::{Program, Runner};
use super::runner::ProcessRunner;
use super::seeding::Seeding;
use super::shim::{self, Shims};
use super::strictness::Strictness;
use super::sys::SandboxLevel;
use super::{elf, language, sys};
use crate::support::lock::lock;

/// A note appears once an engine has declined more than one case in this many.
const NOTABLY_DECLINED: usize = 20;

/// What a program is in a dialogue.
enum Part<'a> {
    Alone,
    Subject(&'a Interactor),
    Interactor,
}

/// Builds the file, or finds its build in the cache. `options` override `judge_limits`.
pub fn prepare(
    path: &Path,
    judge_limits: Limits,
    options: &Options,
) -> Result<Arc<dyn Program>, Error> {
    Ok(Arc::new(built(path, judge_limits, options, Part::Alone)?))
}

/// The same for an interactive problem's subject. Its inputs go to the interactor.
pub fn prepare_interactive(
    path: &Path,
    judge_limits: Limits,
    options: &Options,
    interactor: &Interactor,
) -> Result<Arc<dyn Program>, Error> {
    Ok(Arc::new(built(path, judge_limits, options, Part::Subject(interactor))?))
}

pub fn prepare_interactor(
    path: &Path,
    limits: Limits,
    convention: Convention,
) -> Result<Interactor, Error> {
    let mut program = built(
        path,
        limits,
        &Options { is_only_called: true, ..Options::default() },
        Part::Interactor,
    )?;
    // Its files are just where its arguments say.
    program.shims.files = None;
    Ok(Interactor { program: program.into(), convention })
}

fn built(
    path: &Path,
    judge_limits: Limits,
    options: &Options,
    part: Part,
) -> Result<BuiltProgram, Error> {
    let is_in_dialogue = !matches!(part, Part::Alone);
    let interactor = if let Part::Subject(interactor) = part { Some(interactor) } else { None };
    let limits = Limits {
        time: options.time_limit.unwrap_or(judge_limits.time),
        memory_bytes: options.memory_limit_bytes.unwrap_or(judge_limits.memory_bytes),
    };
    let engine = options.engine.unwrap_or(Engine::Snapshot);
    let cache = Cache::open(options.cache_folder.clone())?;
    let (build, shims) = std::thread::scope(|scope| {
        let shims = scope.spawn(|| Shims::build(&cache, engine != Engine::Spawn));
        let build = language::build(path, &cache, options, limits);
        (build, shims.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let (mut build, shims) = (build?, shims?);
    if let Some(folder) = cache.noexec_folder().filter(|it| build.ordinary.program.starts_with(it))
    {
        return Err(Error::CacheIsNoexec { path: folder.display().to_string() });
    }
    build.ordinary.env.extend(options.env.clone());
    let headers = elf::headers(&build.ordinary.program);
    let mut reach = std::mem::take(&mut build.reach);
    reach.is_foreign = headers.is_foreign;
    let loaded = [&shims.files, &shims.server].into_iter().flatten().flatten();
    let unbuffered = is_in_dialogue.then(|| shim::build_unbuffered(&cache)).transpose()?.flatten();
    build.is_interactive = interactor.is_some();
    reach.allow(loaded.chain(&unbuffered).chain(&build.entries).map(|entry| &entry.folder));
    let setting = Setting { reach, io: options.io.clone(), judge_names: options.judge_names() };
    let limits_text = format!("{} {}", limits.time.as_micros(), limits.memory_bytes);
    let mut program = BuiltProgram {
        path: path.display().to_string(),
        fingerprint: build.contents.clone().with_all(&options.flags).with(limits_text).hex(),
        strictness: Mutex::new(Strictness::new(engine)),
        notes: Mutex::new(build.notes.clone()),
        counts: Mutex::default(),
        zeroed: Mutex::default(),
        interactor: interactor.cloned(),
        unbuffered,
        used_files: OnceLock::new(),
        // Only what was built here is the user's program, and not an interpreter.
        declared_bytes: if build.lacks_source || cache.holds(&build.ordinary.program) {
            headers.declared_bytes
        } else {
            0
        },
        setting,
        build,
        shims,
        cache,
        limits,
    };
    note_what_is_missing(&mut program);
    choose_engine(&program, engine);
    tracing::info!("{} starts on the {} engine", path.display(), program.engine().name());
    Ok(program)
}

fn note_what_is_missing(program: &mut BuiltProgram) {
    if let Some(note) = program.cache.note() {
        program.note(note);
    }
    if sys::largest_stack_bytes() < program.limits.memory_bytes {
        program.note(ProgramNote::StackIsSmall { megabytes: sys::largest_stack_bytes() >> 20 });
    }
    if program.setting.reach.is_isolated() && !sys::confines_files() {
        program.note(ProgramNote::FilesUnconfined);
    }
    if !program.build.preloads_files {
        program.shims.files = None;
    }
    if let Some(Err(reason)) = &program.shims.files {
        if program.build.on_filled_stacks.take().is_some() {
            program.note(ProgramNote::StackUnfilled { reason: reason.clone() });
        }
        if !program.build.names_no_file {
            program.note(ProgramNote::NamedFilesNotFound { reason: reason.clone() });
        }
    }
}

fn choose_engine(program: &BuiltProgram, wanted: Engine) {
    let BuiltProgram { build, shims, .. } = program;
    let hindrance = match &build.hosting {
        Hosting::Impossible(reason) => Some(reason),
        Hosting::Own(..) => None,
        _ => shims.server.as_ref().and_then(|server| server.as_ref().err()),
    };
    if let Some(reason) = hindrance.filter(|_| wanted != Engine::Spawn) {
        lock(&program.strictness).engine = Engine::Spawn;
        program.note(ProgramNote::ProcessPerCase { reason: reason.clone() });
    }
    if let Some(interactor) = &program.interactor {
        let can_talk = |program: &BuiltProgram| {
            matches!(program.build.hosting, Hosting::Native | Hosting::Interpreted)
                && matches!(program.shims.server, Some(Ok(_)))
        };
        if !can_talk(program) || !can_talk(&interactor.program) {
            program.give_up(Engine::Snapshot, EngineReason::DialogueNeedsProcesses);
        }
        program.give_up(Engine::Fork, EngineReason::DialogueNeedsProcesses);
    }
    if build.seeding != Seeding::None && !build.has_own_host() {
        program.give_up(Engine::Snapshot, EngineReason::MayDrawRandomNumbers);
    }
    if program.follows_the_clock() {
        program.note(ProgramNote::SeededFromClock);
    }
}

impl BuiltProgram {
    /// For a run that read no input. Whatever it did after it missed a named file is no finding.
    pub(super) fn refuse_if_its_files_are_missing(&self) -> Result<(), Error> {
        match &self.shims.files {
            Some(Err(reason)) if !self.build.names_no_file => {
                Err(Error::NeedsNamedFiles { path: self.path.clone(), reason: reason.clone() })
            }
            _ => Ok(()),
        }
    }
}

impl Program for BuiltProgram {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    fn engine(&self) -> Engine {
        let mut engine = self.strictness().engine;
        let counts = *lock(&self.counts);
        while counts[engine as usize].declined > counts[engine as usize].ran {
            engine = self.build.engine_after(engine);
        }
        engine
    }

    fn notes(&self) -> Vec<ProgramNote> {
        let strictness @ Strictness { engine, .. } = self.strictness();
        let mut notes = lock(&self.notes).clone();
        if let (Hosting::Own(_, note), Engine::Snapshot) = (&self.build.hosting, engine) {
            notes.push(note.clone());
        }
        let count = lock(&self.counts)[engine as usize];
        if count.declined * NOTABLY_DECLINED > count.ran {
            let reason = self.build.why_declined(engine);
            notes.push(ProgramNote::EngineDeclinedMany { engine, reason });
        }
        notes.extend(self.used_files.get().cloned().map(|names| ProgramNote::UsedFiles { names }));
        notes.extend(strictness.sampled_checks(&self.build));
        notes
    }

    fn sandbox(&self) -> SandboxLevel {
        self.setting.reach.level()
    }

    fn has_sampled_checks(&self) -> bool {
        self.strictness()
            .sampled_checks(&self.build)
            .is_some_and(|it| it != ProgramNote::SampledOrdinary)
    }

    fn sanitizes(&self) -> bool {
        let Strictness { sanitizes, examines, .. } = self.strictness();
        sanitizes && !examines
    }

    fn follows_the_clock(&self) -> bool {
        self.build.seeding == Seeding::FromClock
    }

    fn format_mismatches(&self) -> Vec<FormatMismatch> {
        self.build.format_mismatches.clone()
    }

    fn hints(&self) -> Hints {
        self.build.hints.clone()
    }

    fn standard(&self) -> Option<&str> {
        self.build.standard.as_deref()
    }

    fn runner(self: Arc<Self>) -> Box<dyn Runner> {
        Box::new(ProcessRunner::new(self))
    }

    fn escalate(&self, screened: &Run, examined: &Run) -> bool {
        let note = lock(&self.strictness).tighten(&self.build, screened, examined);
        note.map(|note| self.note(note)).is_some()
    }
}
