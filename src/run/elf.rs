//! What an executable's headers say of it.

use std::fs::File;
use std::path::Path;

use object::{Object, ObjectSegment, ReadCache};

/// Facts about an ELF executable.
#[derive(Clone, Copy, Default)]
pub struct Headers {
    /// The size of its global variables, whether or not it touches them.
    pub declared_bytes: u64,
    /// It is for another word size than gridfuzz is.
    pub is_foreign: bool,
}

/// All zero for any other file.
pub fn headers(path: &Path) -> Headers {
    let read = || {
        let contents = ReadCache::new(File::open(path).ok()?);
        let elf = object::File::parse(&contents).ok()?;
        let writable = elf.segments().filter(|segment| segment.permissions().writable());
        Some(Headers {
            declared_bytes: writable.map(|segment| segment.size()).fold(0, u64::saturating_add),
            is_foreign: elf.is_64() != cfg!(target_pointer_width = "64"),
        })
    };
    read().unwrap_or_default()
}
