//! Builds a Rust file with `rustc -O`.

mod crates;
mod function;

use std::path::Path;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Launch};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{ProgramNote, ToolchainHint};
use crate::run::symptoms::{ErrorText, Symptoms};
use crate::run::syntax::{self, Grammar, NodeRole};
use crate::run::{cache, dependencies, source, tool};

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    commands: &["rustc"],
    version_flag: "--version",
    install: ToolchainHint::RustcFromRustup,
    grammar: Grammar {
        language: || tree_sitter_rust::LANGUAGE.into(),
        simplify: None,
        role: |node, _| match node.kind() {
            "line_comment" | "block_comment" => NodeRole::Comment,
            "string_literal" | "raw_string_literal" => NodeRole::Literal,
            _ => NodeRole::Code,
        },
    },
    references: |code| source::files(syntax::after(code, &["mod"]), &[".rs", "/mod.rs"]),
    seed_names: &["random", "srand", "getpid"],
    clock_names: &["time"],
    uses_addresses: |source| ADDRESS_CASTS.iter().any(|words| source.has(words)),
    is_program: |source| source.mentions("main"),
    flag_prefixes: &["--edition", "--cfg", "--extern", "-A", "-C", "-Copt", "-Cover"],
    function: Some(function::STYLE),
    build,
    read_errors,
};

const MAIN_NAME: &str = "gridfuzz_main.rs";
const EXECUTABLE: &str = "ordinary";
const EDITION_FILE: &str = "edition";
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
const JUDGE_FLAGS: [&str; 3] = ["-Copt-level=3", "-Awarnings", "-Cstrip=debuginfo"];
const ADDRESS_CASTS: [&[&str]; 3] =
    [&["as", "*", "const"], &["as_ptr", "(", ")", "as"], &[".", "addr", "("]];

fn build(job: &BuildJob) -> Result<Build, Error> {
    let (key, own_folder) = (job.key().with_all(JUDGE_FLAGS), &job.source.folders[0]);
    let (entry, _) = dependencies::entry(job.cache, key, own_folder, |folder| fill(job, folder))?;
    let usual = EDITIONS[0];
    let edition = entry.text(EDITION_FILE).map(|used| ProgramNote::BuiltAsEdition { used, usual });
    let unchecked = job.source.has(&["unsafe"]).then_some(ProgramNote::UnsafeUnchecked);
    Ok(Build {
        ordinary: Launch {
            unset: vec!["RUST_BACKTRACE"],
            ..Launch::of(entry.folder.join(EXECUTABLE))
        }
        .with_env("GRIDFUZZ_RUNTIME_READS_THREAD_ID", "1"),
        preloads_files: true,
        reach: job.reach.clone(),
        lines: LineFinder::in_file(MAIN_NAME),
        notes: edition.into_iter().chain(unchecked).collect(),
        entries: vec![entry],
        ..Build::default()
    })
}

fn fill(job: &BuildJob, folder: &Path) -> Result<(), Error> {
    let main = job.source.stage(&folder.join("source"), MAIN_NAME)?;
    let (flags, crates) = (&job.options.flags, crates::used_by(job)?);
    let sysroot = tool::run(tool::command(&job.compiler.path).args(["--print", "sysroot"]))?.stdout;
    let sysroot = Path::new(sysroot.trim_end());
    // rustup's stand-in for the compiler reads and writes its own files, outside the sandbox.
    let is_stand_in = job.compiler.path.with_file_name("rustup").exists();
    let real = Some(sysroot.join("bin/rustc")).filter(|real| is_stand_in && real.exists());
    let ours = Vec::from_iter(crates.entries.iter().map(|entry| &*entry.folder).chain([sysroot]));
    let compile = |edition: Option<&str>| {
        let mut command = tool::command(real.as_ref().unwrap_or(&job.compiler.path));
        command.args(JUDGE_FLAGS).args(["--emit=link,dep-info", "--crate-name", EXECUTABLE]);
        for name in job.options.judge_names() {
            command.args(["--cfg", name]).env(name, "1");
        }
        command.args(edition.map(|edition| format!("--edition={edition}"))).args(flags);
        job.compile(
            command.args(&crates.flags).arg(&main).arg("--out-dir").arg(folder),
            folder,
            &ours,
        )
    };
    let has_own_edition = flags.iter().any(|flag| flag.starts_with("--edition"));
    let first = compile((!has_own_edition).then_some(EDITIONS[0]))?;
    if first.succeeded {
        return Ok(());
    }
    for &edition in EDITIONS[1..].iter().filter(|_| !has_own_edition) {
        if compile(Some(edition))?.succeeded {
            return cache::write(&folder.join(EDITION_FILE), edition);
        }
    }
    Err(job.source.rejected_or_mainless(&main, &first))
}

fn read_errors(errors: &ErrorText) -> Option<Symptoms> {
    let Some((_, panic)) = errors.text.split_once(" panicked at ") else {
        let out_of_memory = errors.text.lines().any(|it| it.starts_with("memory allocation of "));
        return out_of_memory.then(|| Symptoms { out_of_memory, ..Symptoms::default() });
    };
    let mut lines = panic.lines();
    let line = errors.lines.named_in(lines.next()?, "", ":");
    let message = lines.next().unwrap_or_default();
    let bad_index = message.contains("index out of bounds") || message.contains("out of range for");
    Some(Symptoms::of_exception(&format!("panic: {message}"), line, bad_index))
}
