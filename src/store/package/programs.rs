//! The user's programs, as files of a package.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::{PackageError, PackageFile, archive};
use crate::support::{files, text};

const MOST_SOURCE_BYTES: u64 = 16 * files::MIB;
pub const TESTLIB: &str = "testlib.h";

/// One spelling for each language.
pub fn extension(source: &Path) -> String {
    match source.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "cc" | "cxx" | "c++" => "cpp".to_owned(),
        other => other.to_owned(),
    }
}

/// The source under a new name, and then the headers that it includes from beside it.
pub fn copied(source: &Path, name: &Path) -> Result<Vec<PackageFile>> {
    let read = |path: &Path| {
        files::read(path, MOST_SOURCE_BYTES)
            .context(PackageError::ProgramNotCopied { path: path.display().to_string() })
    };
    let bytes = read(source)?;
    let code = text::read(&bytes);
    let included = code.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
        archive::inside(Path::new(rest.split('"').nth(1)?)).ok()
    });
    let mut all = vec![PackageFile::new(name, bytes)];
    for header in included.unique().filter(|header| source.with_file_name(header).is_file()) {
        all.push(PackageFile::new(
            name.with_file_name(&header),
            read(&source.with_file_name(header))?,
        ));
    }
    Ok(all)
}

/// Of what `copied` gives.
pub fn lacks_testlib(files: &[PackageFile]) -> bool {
    let names_it = |file: &PackageFile| text::read(&file.bytes).contains(&format!("\"{TESTLIB}\""));
    files.first().is_some_and(names_it) && !files.iter().any(|file| file.path.ends_with(TESTLIB))
}
