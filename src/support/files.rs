//! Bounded reads and atomic writes.

use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use nix::fcntl::{AT_FDCWD, AtFlags};
use nix::unistd::{fsync, linkat};
use serde::Serialize;

use crate::wording::{SystemReason, for_user};

pub const MIB: u64 = 1 << 20;
/// Of the answer beside `NAME.in`, best first: next to a judge's `.ans`, an `.out` is some program's.
pub const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "ANS", "out", "OUT"];

/// Why a file or a folder cannot be used.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum FileError {
    FileTooLarge { mib: u64 },
    FileUnwritable { path: String, reason: SystemReason },
    FileNotRegular { path: String },
    FilesNotOurs { paths: String },
    FolderUnwritable { path: String, reason: SystemReason },
    FileUnremovable { path: String, reason: SystemReason },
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
    Ok(StagedFile::new(path, bytes)?.replace()?)
}

/// A whole file that is on the disk, but not yet under its name. Stage every file of a set before
/// naming any, so that a full disk leaves the old set. On Linux, a kill leaves no trace of it.
pub struct StagedFile {
    file: AtomicWriteFile,
    path: PathBuf,
}

impl StagedFile {
    pub fn new(path: &Path, bytes: &[u8]) -> Result<StagedFile, FileError> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(FileError::FileNotRegular { path: path.display().to_string() });
        }
        let stage = || {
            let mut file = AtomicWriteFile::open(path)?;
            file.write_all(bytes)?;
            // Some file systems say only now that they are full.
            file.sync_all().map(|()| file)
        };
        Ok(StagedFile { file: stage().map_err(unwritable(path))?, path: path.to_owned() })
    }

    pub fn set_permissions(&self, permissions: Permissions) -> Result<(), FileError> {
        self.file.set_permissions(permissions).map_err(unwritable(&self.path))
    }

    /// Gives it its name, in place of any file that has it.
    pub fn replace(self) -> Result<(), FileError> {
        // A commit goes through a temporary name, which a kill would leave. A link needs none.
        let named = if self.link() { sync_linked(self.file) } else { self.file.commit() };
        named.map_err(unwritable(&self.path))
    }

    /// Gives it its name, unless some file has that.
    pub fn create(self) -> Result<(), FileError> {
        match self.path.symlink_metadata() {
            Ok(_) => Err(unwritable(&self.path)(io::ErrorKind::AlreadyExists.into())),
            Err(_) => self.replace(),
        }
    }

    /// It fails where the name is taken, or the system has no `/proc` or no hard links.
    fn link(&self) -> bool {
        let open_file = PathBuf::from(format!("/proc/self/fd/{}", self.file.as_raw_fd()));
        linkat(AT_FDCWD, &open_file, AT_FDCWD, &self.path, AtFlags::AT_SYMLINK_FOLLOW).is_ok()
    }
}

fn sync_linked(file: AtomicWriteFile) -> io::Result<()> {
    // Btrfs skips the sync of a file that has no name.
    file.sync_all()?;
    file.directory().map_or(Ok(()), fsync)?;
    file.discard()
}

/// A name from a Windows archive may be GBK. It is opened as it is, and shown as well as may be.
pub fn name_of(path: &Path) -> String {
    let parts = path.as_os_str().as_encoded_bytes().split(|&byte| byte == b'/');
    Vec::from_iter(parts.map(super::text::decode)).join("/")
}

pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> FileError {
    |error| FileError::FileUnwritable { path: path.display().to_string(), reason: error.into() }
}

pub fn remove(path: &Path) -> Result<(), FileError> {
    std::fs::remove_file(path).map_err(|error| FileError::FileUnremovable {
        path: path.display().to_string(),
        reason: error.into(),
    })
}

/// Creates the folder if need be, and finds out now, not after a long run, that it takes files.
pub fn create_writable_folder(folder: &Path) -> anyhow::Result<()> {
    let attempt = || {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?.write_all(b"probe")
    };
    let path = folder.display().to_string();
    Ok(attempt().map_err(|error| FileError::FolderUnwritable { path, reason: error.into() })?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_staged_file_changes_nothing_until_it_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        StagedFile::new(&path, b"old").unwrap().create().unwrap();
        drop(StagedFile::new(&path, b"dropped").unwrap());
        assert!(StagedFile::new(&path, b"second").unwrap().create().is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        write(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
