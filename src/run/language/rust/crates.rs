//! The crates that AtCoder offers. Cargo fetches and builds each once, into the cache.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use crate::run::cache::{self, CacheEntry};
use crate::run::error::Error;
use crate::run::language::definition::BuildJob;
use crate::run::message::ProgramNote;
use crate::run::source::Source;
use crate::run::tool;
use crate::wording::for_user;

/// Each package, its requirement, and the libraries that a source may name from it.
const PACKAGES: [(&str, &str, &[&str]); 4] = [
    ("proconio", r#"{ version = "0.5", features = ["derive"] }"#, &["proconio"]),
    ("itertools", r#""0.14""#, &["itertools"]),
    ("num", r#""0.4""#, &["num", "num_bigint", "num_integer", "num_rational", "num_traits"]),
    ("ac-library-rs", r#""0.2""#, &["ac_library"]),
];
/// A package is added to its end.
const MANIFEST: &str = include_str!("crates.toml");
const LIBRARIES: &str = "target/release/deps";

/// The built crates that one source uses.
#[derive(Default)]
pub struct Crates {
    /// For rustc.
    pub flags: Vec<OsString>,
    /// Keeps their files from being evicted.
    pub entries: Vec<CacheEntry>,
}

pub fn used_by(job: &BuildJob) -> Result<Crates, Error> {
    let mut crates = Crates::default();
    for (package, requirement, libraries) in PACKAGES {
        let used = Vec::from_iter(libraries.iter().filter(|name| is_used(job.source, name)));
        if used.is_empty() {
            continue;
        }
        let manifest = format!("{MANIFEST}{package} = {requirement}\n");
        let key = job.compiler.key.clone().with(&manifest);
        let entry = job.cache.entry(&key, |folder| fetch(job, package, &manifest, folder))?;
        let folder = entry.folder.join(LIBRARIES);
        let joined =
            |start: String, path: &Path| [start.as_ref(), path.as_os_str()].join("".as_ref());
        crates.flags.push(joined("-Ldependency=".to_owned(), &folder));
        let files = Vec::from_iter(fs::read_dir(&folder).into_iter().flatten().flatten());
        for name in used {
            let is_it =
                |file: &str| file.starts_with(&format!("lib{name}-")) && file.ends_with(".rlib");
            let file = files.iter().find(|it| is_it(&it.file_name().to_string_lossy()));
            crates.flags.extend(file.map(|it| joined(format!("--extern={name}="), &it.path())));
        }
        crates.entries.push(entry);
    }
    Ok(crates)
}

/// A module of that name, such as `std::num` or a pasted copy of the crate, is not the crate.
fn is_used(source: &Source, name: &str) -> bool {
    let starts_path = |three: &[crate::run::syntax::Leaf]| {
        let [before, own, after] = [0, 1, 2].map(|at| three[at].text.as_str());
        own == name && (before == "crate" || before == "use" || (after == "::" && before != "::"))
    };
    !source.has(&["mod", name]) && source.all_code().any(|code| code.windows(3).any(starts_path))
}

fn fetch(
    job: &BuildJob,
    package: &'static str,
    manifest: &str,
    folder: &Path,
) -> Result<(), Error> {
    tracing::warn!("{}", for_user(&ProgramNote::FetchingCrate { package }));
    cache::write(&folder.join("Cargo.toml"), manifest)?;
    cache::write(&folder.join("src/lib.rs"), "")?;
    let beside = job.compiler.path.with_file_name("cargo");
    let mut cargo = tool::command(if beside.exists() { beside } else { "cargo".into() });
    cargo.args(["build", "--release", "--quiet", "--target-dir", "target"]).current_dir(folder);
    let failed = |words: String| Error::CrateUnavailable { package, words };
    let output = match tool::run(cargo.env("RUSTC", &job.compiler.path)) {
        Err(error @ Error::ProgramUnstartable { .. }) => return Err(failed(error.to_string())),
        other => other?,
    };
    if !output.succeeded {
        return Err(failed(
            output.words().lines().next_back().unwrap_or_default().trim().to_owned(),
        ));
    }
    Ok(())
}
