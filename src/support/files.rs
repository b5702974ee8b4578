//! Bounded reads, atomic writes and versioned files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::de::DeserializeOwned;

pub const MIB: u64 = 1 << 20;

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
    io::Error::other(format!("it is larger than the limit of {} MiB", most / MIB))
}

/// Leaves either the old file or the whole new one, whatever happens meanwhile.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_together([(path, bytes)])
}

/// Replaces no file until all the new ones are on the disk, so that a full one leaves the old set.
pub fn write_together(
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>,
) -> anyhow::Result<()> {
    let unwritable =
        |path: &Path, error: io::Error| anyhow::anyhow!("cannot write {}: {error}", path.display());
    let stage = |path: &Path, bytes: &[u8]| {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes).map(|()| file)
    };
    let mut staged = Vec::new();
    for (path, bytes) in files {
        let file = stage(path.as_ref(), bytes.as_ref());
        staged.push((file.map_err(|error| unwritable(path.as_ref(), error))?, path));
    }
    staged.into_iter().try_for_each(|(file, path)| {
        file.commit().map_err(|error| unwritable(path.as_ref(), error))
    })
}

/// Creates the folder if need be, and finds out now, not after a long run, that it takes files.
pub fn create_writable_folder(folder: &Path) -> anyhow::Result<()> {
    let attempt = || {
        std::fs::create_dir_all(folder)?;
        tempfile::tempfile_in(folder)?.write_all(b"probe")
    };
    attempt().map_err(|error| {
        anyhow::anyhow!("cannot write to the folder {}: {error}", folder.display())
    })
}

/// Parses JSON whose `format` field must be `supported`. That field is read first, because a
/// newer file would otherwise be called damaged.
pub fn parse_versioned_json<T: DeserializeOwned>(
    bytes: &[u8],
    supported: u32,
) -> anyhow::Result<T> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u32,
    }
    let text = crate::support::text::read(bytes);
    let damaged = |error: serde_json::Error| {
        anyhow::anyhow!("it is damaged: {}", crate::support::text::excerpt(&error.to_string(), 300))
    };
    let Version { format } = serde_json::from_str(&text).map_err(damaged)?;
    if format != supported {
        anyhow::bail!(
            "it has format {format}, and this gridfuzz reads format {supported}. A newer gridfuzz may read it"
        );
    }
    serde_json::from_str(&text).map_err(damaged)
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
