//! Compiles the C libraries that are preloaded into a user's program.

use std::path::{Path, PathBuf};

use super::cache::{self, Cache, Entry, Key};
use super::error::Error;
use super::tool;
use crate::run::sys;

pub const FILES_LIBRARY: &str = "files.so";
pub const SERVER_LIBRARY: &str = "server.so";

const COMPILERS: [&str; 3] = ["cc", "gcc", "clang"];
/// The start files would add exit code that writes to one more page in every case.
const COMMON_FLAGS: [&str; 6] =
    ["-std=gnu11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden", "-nostartfiles"];

struct Library {
    name: &'static str,
    /// File names and their contents.
    sources: Vec<(&'static str, &'static str)>,
    flags: Vec<&'static str>,
}

macro_rules! embed {
    ($folder:literal: $($name:literal),+) => {
        vec![$(($name, include_str!(concat!($folder, "/", $name)))),+]
    };
}

fn files_library() -> Library {
    let flags = vec!["-U_FORTIFY_SOURCE", "-ldl"];
    Library {
        name: FILES_LIBRARY,
        sources: embed!(".": "files.c", "paths.h", "reopen.h", "reopen.c", "stack.c"),
        flags,
    }
}

fn server_library() -> Library {
    let mut sources = embed!("server": "protocol.h", "raw.h", "raw.c", "batch.h", "batch.c");
    sources.extend(embed!("server": "engines.h", "entry.c", "fork.c"));
    // The shim runs between the program's instructions, so it leaves libc's state alone.
    let mut flags = vec!["-fno-builtin", "-fno-stack-protector", "-fno-strict-aliasing", "-ldl"];
    if cfg!(target_arch = "x86_64") {
        sources.extend(embed!("server": "layout.h", "snapshot.h", "snapshot.c", "switch.S"));
        sources.extend(embed!("server": "traps.c", "prelude.c", "model.c", "streams.c"));
        sources.extend(embed!("server": "regions.c", "pages.c", "patch.c", "finish.c"));
        flags.push("-mgeneral-regs-only");
    }
    Library { name: SERVER_LIBRARY, sources, flags }
}

#[derive(Default)]
pub struct Shims {
    pub files: Option<PathBuf>,
    pub server: Option<PathBuf>,
    /// Why a library is missing, if one is.
    pub trouble: &'static str,
    entries: Vec<Entry>,
}

impl Shims {
    pub fn build(cache: &Cache, wants_server: bool) -> Result<Shims, Error> {
        let none = |trouble| Ok(Shims { trouble, ..Shims::default() });
        if !sys::HAS_SHIMS {
            return none("this needs Linux");
        }
        let Some(compiler) = COMPILERS.iter().find_map(|name| which::which(name).ok()) else {
            return none("this needs a C compiler, such as gcc");
        };
        let trouble = "the C compiler could not build gridfuzz's shim";
        let mut shims = Shims { trouble, ..Shims::default() };
        shims.files = shims.add(cache, &compiler, &files_library())?;
        if wants_server {
            shims.server = shims.add(cache, &compiler, &server_library())?;
        }
        Ok(shims)
    }

    fn add(
        &mut self,
        cache: &Cache,
        compiler: &Path,
        library: &Library,
    ) -> Result<Option<PathBuf>, Error> {
        let key = Key::default()
            .with(tool::identity(compiler))
            .with_all(COMMON_FLAGS)
            .with_all(&library.flags);
        let key = key.with_all(library.sources.iter().map(|(_, text)| text));
        let built = cache.entry(&key, |folder| {
            for (name, text) in &library.sources {
                cache::write(&folder.join(name), text)?;
            }
            let names = library.sources.iter().map(|(name, _)| name);
            let mut command = tool::command(compiler);
            command.current_dir(folder).args(COMMON_FLAGS).args(["-o", library.name]);
            command.args(names.filter(|name| !name.ends_with(".h"))).args(&library.flags);
            tool::run(command)?.or_compile_error(library.name)
        });
        let entry = match built {
            Err(Error::Compile { .. } | Error::Unstartable { .. }) => return Ok(None),
            other => other?,
        };
        let path = entry.file(library.name);
        self.entries.push(entry);
        Ok(path)
    }
}
