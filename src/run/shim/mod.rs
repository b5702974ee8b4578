//! Compiles the C libraries that are preloaded into a user's program.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::cache::{self, Cache, CacheEntry, CacheKey};
use super::error::Error;
use super::message::{Diagnostic, EngineReason};
use super::{sys, tool};

pub const CLOCK_LIBRARY: &str = "clock.so";
pub const FILES_LIBRARY: &str = "files.so";
pub const UNBUFFERED_LIBRARY: &str = "unbuffered.so";
pub const SERVER_LIBRARY: &str = "server.so";

const UNIT: &str = "unit.c";
const COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];
/// The start files would add exit code that writes to one more page in every case.
const COMMON_FLAGS: [&str; 7] =
    ["-std=gnu11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-nostartfiles", "-ldl"];

/// The names and contents of files in a folder beside the caller.
macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        vec![$(($name, include_str!(concat!($folder, "/", $name)))),+]
    };
}
pub(super) use embed;

/// A library, or why it cannot be had here.
pub type Shim = Result<CacheEntry, EngineReason>;

/// The libraries that a program wants.
pub struct Shims {
    pub files: Option<Shim>,
    pub server: Option<Shim>,
}

impl Shims {
    pub fn build(cache: &Cache, wants_server: bool) -> Result<Shims, Error> {
        let mut sources = embed!(".": "files.c", "paths.h", "reopen.h", "reopen.c", "stack.c");
        sources.extend(embed!(".": "events.h", "events.c"));
        let files = library(cache, FILES_LIBRARY, &sources, &["-U_FORTIFY_SOURCE"])?;
        let server = wants_server.then(|| build_server(cache)).transpose()?;
        Ok(Shims { files: Some(files), server })
    }
}

fn build_server(cache: &Cache) -> Result<Shim, Error> {
    let mut sources = embed!("server": "protocol.h", "raw.h", "raw.c", "batch.h", "batch.c");
    sources.extend(embed!("server": "engines.h", "entry.c", "fork.c"));
    // The shim runs between the program's instructions, so it leaves libc's state alone.
    let mut flags = vec!["-fno-builtin", "-fno-stack-protector", "-fno-strict-aliasing"];
    if cfg!(target_arch = "x86_64") {
        sources.extend(embed!("server": "layout.h", "snapshot.h", "snapshot.c", "switch.S"));
        sources.extend(embed!("server": "traps.c", "prelude.c", "model.c", "streams.c"));
        sources.extend(embed!("server": "mappings.c", "regions.c", "pages.c", "dialogue.c"));
        sources.extend(embed!("server": "patch.c", "finish.c", "random.c", "clocks.c"));
        // Without vector registers, gcc 9 and 10 refuse glibc's inline `atof`, used or not.
        flags.extend(["-mgeneral-regs-only", "-D__NO_INLINE__"]);
    }
    library(cache, SERVER_LIBRARY, &sources, &flags)
}

/// Only generators and checkers need this library, so it is not among the [`Shims`].
pub fn build_clock(cache: &Cache) -> Result<Option<CacheEntry>, Error> {
    Ok(library(cache, CLOCK_LIBRARY, &[("clock.c", include_str!("clock.c"))], &[])?.ok())
}

/// Only the subjects of an interactive problem need this one.
pub fn build_unbuffered(cache: &Cache) -> Result<Option<CacheEntry>, Error> {
    let sources = [("unbuffered.c", include_str!("unbuffered.c"))];
    Ok(library(cache, UNBUFFERED_LIBRARY, &sources, &[])?.ok())
}

fn library(
    cache: &Cache,
    name: &str,
    sources: &[(&str, &str)],
    flags: &[&str],
) -> Result<Shim, Error> {
    if !sys::HAS_SHIMS {
        return Ok(Err(EngineReason::ShimNeedsLinux));
    }
    if let Some(path) = cache.noexec_folder() {
        return Ok(Err(EngineReason::ShimOnNoexec { path: path.display().to_string() }));
    }
    let Some(compiler) = find_compiler() else { return Ok(Err(EngineReason::ShimNeedsCompiler)) };
    let flags = [&COMMON_FLAGS, flags, &["-o", name]].concat();
    // As one unit they compile in half the time, which the first check ever waits for.
    let (parts, mut sources): (Vec<_>, Vec<_>) =
        sources.iter().partition(|it| it.0.ends_with(".c"));
    let unit = parts
        .iter()
        .map(|&(name, text): &(&str, &str)| format!("#line 1 \"{name}\"\n{text}"))
        .join("");
    let unit = format!("#define _GNU_SOURCE\n{unit}");
    sources.insert(0, (UNIT, &unit));
    let words = match compile(cache, &compiler, tool::identity(&compiler), &sources, &flags) {
        Err(Error::DoesNotCompile { words: Diagnostic::Verbatim { text }, .. }) => {
            first_error(&text).into()
        }
        Err(Error::DoesNotCompile { words, .. }) => words,
        Err(Error::ProgramUnstartable { cause, .. }) => cause.en.as_str().into(),
        other => return other.map(Ok),
    };
    Ok(Err(EngineReason::ShimDidNotBuild { compiler: compiler.display().to_string(), words }))
}

/// A linker's complaint has no such mark, and comes before the driver's summary.
fn first_error(words: &str) -> &str {
    let error = words.lines().find(|line| line.contains("error: ") && !line.contains("exit"));
    error.or(words.lines().next()).unwrap_or_default()
}

fn find_compiler() -> Option<PathBuf> {
    COMPILERS.iter().find_map(|name| which::which(name).ok())
}

/// Builds sources of our own in the cache. `identity` tells this compiler from others.
pub fn compile(
    cache: &Cache,
    compiler: &Path,
    identity: CacheKey,
    sources: &[(&str, &str)],
    flags: &[&str],
) -> Result<CacheEntry, Error> {
    let key = identity.with_all(flags).with_all(sources.iter().map(|(_, text)| text));
    cache.entry(&key, |folder| {
        sources.iter().try_for_each(|(name, text)| cache::write(&folder.join(name), text))?;
        // Libraries must follow the sources, and a compiler's language option must precede them.
        let (libraries, flags): (Vec<&str>, Vec<&str>) =
            flags.iter().partition(|it| it.starts_with("-l"));
        let names = sources
            .iter()
            .map(|(name, _)| name)
            .filter(|name| name.contains('.') && !name.ends_with(".h"));
        let mut command = tool::command(compiler);
        command.current_dir(folder).args(flags).args(names).args(libraries);
        tool::run(&mut command)?.or_compile_error(sources[0].0)
    })
}

/// For a shim that a program can do without.
pub fn optional(built: Result<CacheEntry, Error>) -> Result<Option<CacheEntry>, Error> {
    match built {
        Err(Error::DoesNotCompile { .. } | Error::ProgramUnstartable { .. }) => Ok(None),
        other => other.map(Some),
    }
}
