//! gridfuzz replaces or deletes only files that it wrote, unless it is told to and names them.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::files::{self, FileError, MIB};
use super::{seal, text};
use crate::wording::{Lang, say};

const MOST_BYTES: u64 = 256 * MIB;

/// What `--force` is about to do.
#[derive(Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Forced {
    ReplacingFiles { paths: String },
    RemovingFiles { paths: String },
}

/// What lies at a path where gridfuzz wants to write.
pub enum Occupant {
    Nothing,
    File(Vec<u8>),
    /// A link, a folder, a device, or a file that cannot be read: gridfuzz makes none of these.
    Other,
}

impl Occupant {
    pub fn at(path: &Path) -> Occupant {
        match path.symlink_metadata() {
            Err(_) => Occupant::Nothing,
            Ok(metadata) if metadata.is_file() => {
                files::read(path, MOST_BYTES).map_or(Occupant::Other, Occupant::File)
            }
            Ok(_) => Occupant::Other,
        }
    }

    /// Whether no work of the user's would go with it. `is_ours` judges a file that has no seal.
    pub fn is_replaceable(&self, is_ours: impl FnOnce(&[u8]) -> bool) -> bool {
        match self {
            Occupant::Nothing => true,
            Occupant::File(bytes) if seal::is_in(bytes) => seal::is_intact(bytes),
            Occupant::File(bytes) => bytes.is_empty() || is_ours(bytes),
            Occupant::Other => false,
        }
    }
}

/// Refuses to write over the user's files, or with `force` gives the note that names them.
pub fn claim(theirs: &[&Path], force: bool) -> Result<Option<Forced>, FileError> {
    match listed(theirs) {
        Some(paths) if !force => Err(FileError::FilesNotOurs { paths }),
        paths => Ok(paths.map(|paths| Forced::ReplacingFiles { paths })),
    }
}

/// The paths as part of a sentence, if there are any.
pub fn listed(paths: &[impl AsRef<Path>]) -> Option<String> {
    let mut names = paths.iter().map(|path| text::excerpt(&path.as_ref().to_string_lossy(), 1000));
    (!paths.is_empty()).then(|| names.join(&say!(Lang::current(), "between-items")))
}
