//! Bounded reads and atomic writes.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

use crate::wording::for_user;

pub const MIB: u64 = 1 << 20;

/// Why a file or a folder cannot be used.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum FileError {
    FileTooLarge { mib: u64 },
    FileUnwritable { path: String, reason: String },
    FolderUnwritable { path: String, reason: String },
    FileUnremovable { path: String, reason: String },
}

/// Reads a whole file, and refuses one of more than `most` bytes before reading it.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > most {
        return Err(too_large(most));
    }
    read_stream(file, most)
}

pub fn read_stream(stream: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(most + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most { Err(too_large(most)) } else { Ok(bytes) }
}

fn too_large(most: u64) -> io::Error {
    io::Error::other(FileError::FileTooLarge { mib: most / MIB })
}

/// Leaves either the old file or the whole new one, whatever happens meanwhile.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_together([(path, bytes)])
}

/// Replaces no file until all the new ones are on the disk, so that a full one leaves the old set.
pub fn write_together(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> anyhow::Result<()> {
    let unwritable = |path: &Path, error: io::Error| FileError::FileUnwritable {
        path: path.display().to_string(),
        reason: error.to_string(),
    };
    let stage = |path: &Path, bytes: &[u8]| {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes).map(|()| file)
    };
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let file = stage(path.as_ref(), bytes.as_ref());
        staged.push((file.map_err(|error| unwritable(path.as_ref(), error))?, path));
    }
    for (file, path) in staged {
        file.commit().map_err(|error| unwritable(path.as_ref(), error))?;
    }
    Ok(())
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    std::fs::remove_file(path).map_err(|error| FileError::FileUnremovable {
        path: path.display().to_string(),
        reason: error.to_string(),
    })
}

/// Creates the folder if need be, and finds out now, not after a long run, that it takes files.
pub fn create_writable_folder(folder: &Path) -> anyhow::Result<()> {
    let attempt = || {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?.write_all(b"probe")
    };
    let path = folder.display().to_string();
    Ok(attempt()
        .map_err(|error| FileError::FolderUnwritable { path, reason: error.to_string() })?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_cannot_be_written_whole_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("first"), folder.path().join("missing/second"));
        write(&first, b"old").unwrap();
        assert!(write_together([(&first, "new"), (&second, "new")]).is_err());
        assert_eq!(std::fs::read(first).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
