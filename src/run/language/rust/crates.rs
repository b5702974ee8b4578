//! The crates that AtCoder and LeetCode offer. Cargo fetches and builds each once, into the cache.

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

/// Each package and its version. A source names it with `_` for `-`.
const PLAIN_PACKAGES: [(&str, &str); 27] = [
    ("ascii", "1"),
    ("bitset-fixed", "0.1"),
    ("bitvec", "1"),
    ("easy-ext", "1"),
    ("either", "1"),
    ("fixedbitset", "0.5"),
    ("hashbag", "0.1"),
    ("im-rc", "15"),
    ("indexmap", "2"),
    ("itertools", "0.14"),
    ("itertools-num", "0.1"),
    ("lazy_static", "1"),
    ("libm", "0.2"),
    ("maplit", "1"),
    ("multimap", "0.10"),
    ("nalgebra", "0.33"),
    ("ndarray", "0.16"),
    ("once_cell", "1"),
    ("ordered-float", "5"),
    ("pathfinding", "4"),
    ("permutohedron", "0.2"),
    ("petgraph", "0.8"),
    ("regex", "1"),
    ("rustc-hash", "2"),
    ("smallvec", "1"),
    ("superslice", "1"),
    ("text_io", "0.1"),
];
/// Each of the others, the lines of a manifest that bring it, and the libraries that a source may name.
const PACKAGES: [(&str, &str, &[&str]); 3] = [
    ("proconio", r#"proconio = { version = "0.5", features = ["derive"] }"#, &["proconio"]),
    ("num", r#"num = "0.4""#, &NUM_LIBRARIES),
    ("ac-library-rs", r#"ac-library-rs = "0.2""#, &["ac_library"]),
];
const NUM_LIBRARIES: [&str; 6] =
    ["num", "num_bigint", "num_complex", "num_integer", "num_rational", "num_traits"];
/// These share traits, so they are built together. With each, its versions for rand 0.8 and 0.9.
const RAND_PACKAGES: [(&str, [&str; 2]); 5] = [
    ("rand_chacha", ["0.3", "0.9"]),
    ("rand_core", ["0.6", "0.9"]),
    ("rand_distr", ["0.4", "0.5"]),
    ("rand_pcg", ["0.3", "0.9"]),
    ("rand_xorshift", ["0.3", "0.4"]),
];
/// Judges have either version of rand, and only the later one has these.
const LATER_RAND_WORDS: [&[&str]; 8] = [
    &["rand", "::", "rng"],
    &["random_range"],
    &["random_bool"],
    &["random_ratio"],
    &["from_os_rng"],
    &["distr", "::"],
    &["IndexedRandom"],
    &[".", "random"],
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

/// What Cargo builds at once.
struct Package {
    name: &'static str,
    /// Lines of a manifest.
    dependencies: String,
    libraries: Vec<String>,
}

fn packages(source: &Source) -> impl Iterator<Item = Package> {
    let plain = PLAIN_PACKAGES.map(|(name, version)| Package {
        name,
        dependencies: format!("{name} = \"{version}\""),
        libraries: vec![name.replace('-', "_")],
    });
    let others = PACKAGES.map(|(name, dependencies, libraries)| Package {
        name,
        dependencies: dependencies.to_owned(),
        libraries: libraries.iter().map(ToString::to_string).collect(),
    });
    plain.into_iter().chain(others).chain([rand(source)])
}

fn rand(source: &Source) -> Package {
    let version = usize::from(LATER_RAND_WORDS.iter().any(|words| source.has(words)));
    let number = ["0.8", "0.9"][version];
    let mut dependencies =
        format!("rand = {{ version = \"{number}\", features = [\"small_rng\"] }}");
    let mut libraries = vec!["rand".to_owned()];
    for (name, versions) in RAND_PACKAGES.into_iter().filter(|(name, _)| is_used(source, name)) {
        dependencies += &format!("\n{name} = \"{}\"", versions[version]);
        libraries.push(name.to_owned());
    }
    Package { name: "rand", dependencies, libraries }
}

pub fn used_by(job: &BuildJob) -> Result<Crates, Error> {
    let mut crates = Crates::default();
    for Package { name: package, dependencies, libraries } in packages(job.source) {
        let used = Vec::from_iter(libraries.iter().filter(|name| is_used(job.source, name)));
        if used.is_empty() {
            continue;
        }
        let manifest = format!("{MANIFEST}{dependencies}\n");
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
    let is_module = source.has(&["mod", name]) || source.has(&["std", "::", name, ";"]);
    !is_module && source.all_code().any(|code| code.windows(3).any(starts_path))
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
