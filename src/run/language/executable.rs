//! A ready executable or script, which is run as it is.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use object::{Object, ObjectSymbol};

use crate::run::build::{Build, Hosting, Launch};
use crate::run::cache::CacheKey;
use crate::run::error::Error;
use crate::run::message::{Diagnostic, EngineReason, ProgramNote};
use crate::run::seeding::Seeding;
use crate::run::symptoms::{ErrorText, Symptoms, shorten};

const ELF_MAGIC: &[u8] = b"\x7fELF";
/// Other executables start with "#!", or are Mach-O files.
const MAGICS: [&[u8]; 4] = [ELF_MAGIC, b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// Part of campaign format 1, through the fingerprint.
const HASHED_CHUNK_BYTES: usize = 1 << 20;
const MOST_FIRST_LINE_BYTES: u64 = 256;
const ANY_EXECUTE_BIT: u32 = 0o111;
/// Runtimes import `getpid` and the like for themselves, so those are no sign of a seed.
const SEED_SYMBOLS: [&str; 4] = ["srand", "srandom", "srand48", "_ZNSt13random_device9_M_getvalEv"];

/// `None` if the file is not one that the system can run.
pub fn build(path: &Path) -> Result<Option<Build>, Error> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let about = path.metadata().map_err(unreadable)?;
    if !about.is_file() {
        return Err(Error::ProgramNotAFile { path: path.display().to_string() });
    }
    let mut start = [0; ELF_MAGIC.len()];
    File::open(path).and_then(|mut file| file.read(&mut start)).map_err(unreadable)?;
    let is_known = MAGICS.iter().any(|magic| start.starts_with(magic));
    if !is_known || about.permissions().mode() & ANY_EXECUTE_BIT == 0 {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    let mut build = Build {
        ordinary: Launch::of(std::path::absolute(path).map_err(unreadable)?),
        contents: bytes.chunks(HASHED_CHUNK_BYTES).fold(CacheKey::default(), CacheKey::with),
        lacks_source: true,
        ..Build::default()
    };
    if let Ok(elf) = object::File::parse(&*bytes) {
        let symbols = elf.dynamic_symbols().chain(elf.symbols());
        let names = Vec::from_iter(symbols.filter_map(|symbol| symbol.name().ok()));
        build.seeding = Seeding::of(&names, &SEED_SYMBOLS, &["time"]);
    }
    if start == ELF_MAGIC {
        build.preloads_files = true;
        build.notes.push(ProgramNote::NoSourceToCheck);
    } else {
        build.hosting = Hosting::Impossible(EngineReason::NotElf);
    }
    Ok(Some(build))
}

/// What a script's first line names, directly or through `env`.
pub fn interpreter(path: &Path) -> Option<PathBuf> {
    let first_line =
        BufReader::new(File::open(path).ok()?.take(MOST_FIRST_LINE_BYTES)).lines().next()?.ok()?;
    let mut words = first_line.strip_prefix("#!")?.split_whitespace();
    which::which(words.find(|word| !word.ends_with("/env") && !word.starts_with('-'))?).ok()
}

/// What `env` says when a script's first line names an interpreter that is not installed.
pub fn read_errors(errors: &ErrorText) -> Option<Symptoms> {
    let words = errors.text.trim_start_matches("/usr/bin/").strip_prefix("env: ")?;
    let name = shorten(words.split_once(": ")?.0.trim_matches(['\'', '‘', '’']));
    Some(Symptoms::of_missing(Diagnostic::MissingDependency { name }))
}
