//! Compiles the C libraries that are preloaded into a user's program.

use std::path::{Path, PathBuf};

use super::cache::{self, Cache, CacheEntry, CacheKey};
use super::error::Error;
use super::message::EngineReason;
use super::{sys, tool};

pub const CLOCK_LIBRARY: &str = "clock.so";
pub const FILES_LIBRARY: &str = "files.so";
pub const SERVER_LIBRARY: &str = "server.so";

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

/// The libraries that could be built here.
pub struct Shims {
    pub files: Option<CacheEntry>,
    pub server: Option<CacheEntry>,
    /// Why a library is missing, if one is.
    pub trouble: EngineReason,
}

impl Shims {
    pub fn build(cache: &Cache, wants_server: bool) -> Result<Shims, Error> {
        let none = |trouble| Ok(Shims { files: None, server: None, trouble });
        if !sys::HAS_SHIMS {
            return none(EngineReason::ShimNeedsLinux);
        }
        let Some(compiler) = find_compiler() else {
            return none(EngineReason::ShimNeedsCompiler);
        };
        let library = |name, sources: &[_], flags: &[&str]| {
            let flags = [&COMMON_FLAGS, flags, &["-o", name]].concat();
            optional(compile(cache, &compiler, tool::identity(&compiler), sources, &flags))
        };
        let sources = embed!(".": "files.c", "paths.h", "reopen.h", "reopen.c", "stack.c");
        let files = library(FILES_LIBRARY, &sources, &["-U_FORTIFY_SOURCE"])?;

        let mut sources = embed!("server": "protocol.h", "raw.h", "raw.c", "batch.h", "batch.c");
        sources.extend(embed!("server": "engines.h", "entry.c", "fork.c"));
        // The shim runs between the program's instructions, so it leaves libc's state alone.
        let mut flags = vec!["-fno-builtin", "-fno-stack-protector", "-fno-strict-aliasing"];
        if cfg!(target_arch = "x86_64") {
            sources.extend(embed!("server": "layout.h", "snapshot.h", "snapshot.c", "switch.S"));
            sources.extend(embed!("server": "traps.c", "prelude.c", "model.c", "streams.c"));
            sources.extend(embed!("server": "mappings.c", "regions.c", "pages.c"));
            sources.extend(embed!("server": "patch.c", "finish.c"));
            flags.push("-mgeneral-regs-only");
        }
        let server = if wants_server { library(SERVER_LIBRARY, &sources, &flags)? } else { None };
        Ok(Shims { files, server, trouble: EngineReason::ShimDidNotBuild })
    }
}

/// Only generators and checkers need this library, so it is not among the [`Shims`].
pub fn build_clock(cache: &Cache) -> Result<Option<CacheEntry>, Error> {
    let Some(compiler) = find_compiler().filter(|_| sys::HAS_SHIMS) else { return Ok(None) };
    let flags = [&COMMON_FLAGS[..], &["-o", CLOCK_LIBRARY]].concat();
    let sources: Vec<_> = embed!(".": "clock.c");
    optional(compile(cache, &compiler, tool::identity(&compiler), &sources, &flags))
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
