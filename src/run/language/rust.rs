//! Builds a Rust file with `rustc -O`.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Job, Language};
use crate::run::build::{Build, Launch};
use crate::run::error::Error;
use crate::run::evidence::Traceback;
use crate::run::{cache, source, tool};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    commands: &["rustc"],
    version_flag: "--version",
    install: "rustc (from https://rustup.rs, or on Debian and Ubuntu: apt install rustc)",
    references: module_files,
    build,
};

const MAIN_NAME: &str = "gridfuzz_main.rs";
const EXECUTABLE: &str = "ordinary";
const EDITION_FILE: &str = "edition";
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
const JUDGE_FLAGS: [&str; 4] = ["--cfg", "ONLINE_JUDGE", "-Awarnings", "-Cstrip=debuginfo"];

fn build(job: &Job) -> Result<Build, Error> {
    let entry = job.cache.entry(&job.key().with_all(JUDGE_FLAGS), |folder| fill(job, folder))?;
    let mut notes = Vec::new();
    if let Some(edition) = entry.text(EDITION_FILE).filter(|edition| edition != EDITIONS[0]) {
        notes.push(format!("Built as edition {edition}: it does not compile as {}.", EDITIONS[0]));
    }
    if source::words(&job.source.text).any(|word| word == "unsafe") {
        notes.push("Undefined behaviour in `unsafe` blocks went unchecked.".into());
    }
    Ok(Build {
        ordinary: Launch::of(entry.folder().join(EXECUTABLE)),
        preloads_files: true,
        traceback: Traceback::Rust(MAIN_NAME),
        notes,
        entries: vec![entry],
        ..Build::default()
    })
}

fn fill(job: &Job, folder: &Path) -> Result<(), Error> {
    let main = job.source.stage(&folder.join("source"), MAIN_NAME)?;
    let compile = |edition: Option<&str>| {
        let mut command = tool::command(&job.compiler.path);
        command.arg("-Copt-level=3").args(JUDGE_FLAGS).env("ONLINE_JUDGE", "1");
        command.args(edition.map(|edition| format!("--edition={edition}"))).args(job.flags);
        command.arg(&main).arg("-o").arg(folder.join(EXECUTABLE));
        tool::run(command)
    };
    let has_own_edition = job.flags.iter().any(|flag| flag.starts_with("--edition"));
    let first = compile((!has_own_edition).then_some(EDITIONS[0]))?;
    if first.succeeded {
        return Ok(());
    }
    for &edition in EDITIONS[1..].iter().filter(|_| !has_own_edition) {
        if compile(Some(edition))?.succeeded {
            return cache::write(&folder.join(EDITION_FILE), edition);
        }
    }
    Err(job.source.rejected(&main, &first.words()))
}

fn module_files(text: &str) -> BTreeSet<String> {
    let files = |name| [format!("{name}.rs"), format!("{name}/mod.rs")];
    source::words_after(text, &["mod"]).flat_map(files).collect()
}
