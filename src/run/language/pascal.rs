//! Builds a Free Pascal file: as a judge does, and again with range and overflow checks.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::{Job, Language};
use crate::run::build::{Build, Launch};
use crate::run::error::Error;
use crate::run::evidence::Lines;
use crate::run::tool::{self, Said};
use crate::run::{cache, source};

pub const PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr"],
    commands: &["fpc"],
    version_flag: "-iV",
    install: "Free Pascal (on Debian and Ubuntu: apt install fp-compiler)",
    references: used_files,
    build,
};

const MAIN_NAME: &str = "gridfuzz_main.pas";
const UNITS: [(&str, &str); 2] = [
    ("gridfuzz_files.pas", include_str!("../shim/pascal/gridfuzz_files.pas")),
    ("gridfuzz_checks.pas", include_str!("../shim/pascal/gridfuzz_checks.pas")),
];
const JUDGE_FLAGS: [&str; 5] = ["-O2", "-dONLINE_JUDGE", "-l-", "-v0", "-ve"];

/// An executable's name, and the flags that set it apart.
type Variant = (&'static str, &'static [&'static str]);

const ORDINARY: Variant = ("ordinary", &["-Fagridfuzz_files"]);
const CHECKED: Variant = (
    "checked",
    &[
        "-Fagridfuzz_files,gridfuzz_checks",
        "-Cr",
        "-Co",
        "-gw",
        "-Xs-",
        "-k--wrap=fpc_rangeerror",
        "-k--wrap=fpc_dynarray_rangecheck",
        "-k--wrap=fpc_ansistr_rangecheck",
        "-k--wrap=FPC_OVERFLOW",
    ],
);

fn build(job: &Job) -> Result<Build, Error> {
    let key = job.key().with_all(UNITS.map(|(_, text)| text)).with_all(CHECKED.1);
    let entry = job.cache.entry(&key, |folder| fill(job, folder))?;
    let checked = entry.file(CHECKED.0).map(Launch::of);
    let note = if checked.is_none() {
        "Indexes and overflow went unchecked: no checking build compiled."
    } else if ["$r-", "$q-"].iter().any(|off| job.source.text.to_lowercase().contains(off)) {
        "Uninitialised locals went unchecked, as did what the source's {$R-} or {$Q-} turns off."
    } else {
        "Uninitialised locals and pointers went unchecked: Pascal has only range checks."
    };
    Ok(Build {
        ordinary: Launch::of(entry.folder().join(ORDINARY.0)),
        checked,
        lines: Lines::in_file(MAIN_NAME),
        notes: vec![note.into()],
        entries: vec![entry],
        ..Build::default()
    })
}

fn fill(job: &Job, folder: &Path) -> Result<(), Error> {
    let main = job.source.stage(&folder.join("source"), MAIN_NAME)?;
    for (name, text) in UNITS {
        cache::write(&main.with_file_name(name), text)?;
    }
    let ordinary = compile(job, &main, folder, ORDINARY)?;
    if !ordinary.succeeded {
        return Err(job.source.rejected(&main, &ordinary.words()));
    }
    compile(job, &main, folder, CHECKED).map(drop)
}

fn compile(job: &Job, main: &Path, folder: &Path, (name, flags): Variant) -> Result<Said, Error> {
    let mut command = tool::command(&job.compiler.path);
    // fpc leaves its linker script in the current folder, and mishandles spaces in paths.
    command.current_dir(main.parent().unwrap_or(folder));
    command.args(JUDGE_FLAGS).arg("-B").args(job.flags).args(flags);
    command.arg(format!("-o{name}")).arg(MAIN_NAME);
    let said = tool::run(command)?;
    if said.succeeded {
        let _ = fs::rename(main.with_file_name(name), folder.join(name));
    }
    Ok(said)
}

/// Units in `uses` clauses, and the files of `{$I name}`.
fn used_files(text: &str) -> BTreeSet<String> {
    let lower = text.to_lowercase();
    let clauses = lower.split(';').filter_map(|statement| statement.split_once("uses"));
    let units = clauses.flat_map(|(_, names)| source::words(names));
    let includes = text.split("{$").skip(1).filter_map(|directive| {
        let (keyword, name) = directive.split('}').next()?.split_once(' ')?;
        matches!(keyword.to_lowercase().as_str(), "i" | "include").then(|| name.trim().to_owned())
    });
    units.flat_map(|unit| [format!("{unit}.pas"), format!("{unit}.pp")]).chain(includes).collect()
}
