//! A ready executable or script, which is run as it is.

use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::run::build::{Build, Hosting, Launch};
use crate::run::cache::Key;
use crate::run::chance::Chance;
use crate::run::error::Error;

const ELF_MAGIC: &[u8] = b"\x7fELF";
/// Other executables start with "#!", or are Mach-O files.
const OTHER_MAGICS: [&[u8]; 3] = [b"#!", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
const CHUNK_BYTES: u64 = 1 << 20;
const ANY_EXECUTE_BIT: u32 = 0o111;

pub struct Executable {
    pub chance: Chance,
    path: PathBuf,
    is_elf: bool,
    key: Key,
}

impl Executable {
    pub fn read(path: &Path) -> Result<Executable, Error> {
        let unreadable = |cause| Error::Unreadable { path: path.into(), cause };
        let about = path.metadata().map_err(unreadable)?;
        if !about.is_file() {
            return Err(unreadable(io::Error::other(
                "it is not a file. For the files in a folder, write FOLDER/*",
            )));
        }
        let mut file = File::open(path).map_err(unreadable)?;
        let mut chunk = next_chunk(&mut file).map_err(unreadable)?;
        let is_elf = chunk.starts_with(ELF_MAGIC);
        let is_known = is_elf || OTHER_MAGICS.iter().any(|magic| chunk.starts_with(magic));
        if !is_known || about.permissions().mode() & ANY_EXECUTE_BIT == 0 {
            return Err(Error::UnknownLanguage(path.into()));
        }
        let chance = if is_elf { Chance::of_executable(&chunk) } else { Chance::default() };
        let mut key = Key::default();
        while !chunk.is_empty() {
            key = key.with(chunk);
            chunk = next_chunk(&mut file).map_err(unreadable)?;
        }
        let path = std::path::absolute(path).map_err(unreadable)?;
        Ok(Executable { chance, path, is_elf, key })
    }

    pub fn key(&self) -> Key {
        self.key.clone()
    }

    pub fn build(&self) -> Build {
        let mut build = Build { ordinary: Launch::of(&self.path), ..Build::default() };
        if self.is_elf {
            build.preloads_files = true;
            build.notes.push("Undefined behaviour went unchecked: that needs the source.".into());
        } else {
            build.hosting = Hosting::Impossible("only ELF executables can be served".into());
        }
        build
    }
}

fn next_chunk(file: &mut File) -> io::Result<Vec<u8>> {
    let mut chunk = Vec::new();
    file.take(CHUNK_BYTES).read_to_end(&mut chunk)?;
    Ok(chunk)
}
