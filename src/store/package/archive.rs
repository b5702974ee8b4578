//! Packs a zip, and unpacks one that may be hostile.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Cursor, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{PackageError, PackageFile};
use crate::support::files::MIB;
use crate::support::text;

const MOST_MEGABYTES: u64 = 512;
const MOST_FILES: usize = 10_000;
const TOO_LARGE: PackageError =
    PackageError::ZipTooLarge { megabytes: MOST_MEGABYTES, files: MOST_FILES };

pub fn pack(files: &[PackageFile]) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        let mode = if file.is_executable { 0o755 } else { 0o644 };
        zip.start_file_from_path(&file.path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        && !path.is_dir()
}

pub fn unpack(zip: &Path, folder: &Path) -> Result<()> {
    let attempt = || unpack_from(File::open(zip)?, folder);
    attempt().context(PackageError::ZipUnreadable { path: zip.display().to_string() })
}

/// Every name and size is checked before anything is written.
pub fn unpack_from(zip: impl Read + io::Seek, folder: &Path) -> Result<()> {
    let mut archive = ZipArchive::new(io::BufReader::new(zip))?;
    ensure!(archive.len() <= MOST_FILES, TOO_LARGE);
    let (mut files, mut room) = (Vec::new(), MOST_MEGABYTES * MIB);
    for at in 0..archive.len() {
        let entry = archive.by_index_raw(at)?;
        // The names in a zip from a Chinese Windows are GBK.
        let name = Path::new(OsStr::from_bytes(entry.name_raw()));
        ensure!(!entry.is_symlink(), leaves(name));
        let path = inside(name)?;
        room = room.checked_sub(entry.size()).ok_or(TOO_LARGE)?;
        files.extend((!entry.is_dir()).then_some((at, folder.join(path), entry.size())));
    }
    for (at, path, size) in files {
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        // A header may understate its file.
        let written =
            io::copy(&mut archive.by_index(at)?.take(size + 1), &mut File::create(path)?)?;
        ensure!(written <= size, TOO_LARGE);
    }
    Ok(())
}

/// A name that a package gives, as a path that stays in its folder.
pub fn inside(name: &Path) -> Result<PathBuf, PackageError> {
    let path = PathBuf::from(text::decode(name.as_os_str().as_bytes()).replace('\\', "/"));
    let parts = path.components().filter(|part| *part != Component::CurDir);
    match parts.clone().all(|part| matches!(part, Component::Normal(_))) {
        true => Ok(parts.collect()),
        false => Err(leaves(&path)),
    }
}

fn leaves(name: &Path) -> PackageError {
    PackageError::PathLeavesFolder { name: text::excerpt(&name.to_string_lossy(), 200) }
}
