//! Builds a Go file. Its runtime has threads from the start, so each case is a process.

mod function;

use std::path::Path;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{EngineReason, ToolchainHint};
use crate::run::symptoms::{ErrorText, Symptoms};
use crate::run::syntax::{Grammar, NodeRole};
use crate::run::tool;

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    commands: &["go"],
    version_flag: "version",
    flag_prefixes: &["-gcflags", "-ldflags", "-tags", "-race", "-trimpath"],
    install: ToolchainHint::ToolFromApt { tool: "Go", package: "golang-go" },
    grammar: Grammar {
        language: || tree_sitter_go::LANGUAGE.into(),
        simplify: None,
        role: |node, _| match node.kind() {
            "comment" => NodeRole::Comment,
            "interpreted_string_literal" | "raw_string_literal" | "rune_literal" => {
                NodeRole::Literal
            }
            _ => NodeRole::Code,
        },
    },
    references: |_| Default::default(),
    seed_names: &["rand"],
    clock_names: &["time"],
    // Each case is a fresh process already.
    uses_addresses: |_| false,
    is_program: |source| source.has(&["func", "main"]),
    function: Some(function::STYLE),
    build,
    read_errors,
};

const MAIN_NAME: &str = "gridfuzz_main.go";
const EXECUTABLE: &str = "ordinary";
/// Nothing is downloaded, and no C compiler is needed.
const ENVIRONMENT: [(&str, &str); 4] =
    [("GOTOOLCHAIN", "local"), ("GOPROXY", "off"), ("GOWORK", "off"), ("CGO_ENABLED", "0")];

fn build(job: &BuildJob) -> Result<Build, Error> {
    let entry = job.cache.entry(&job.key().with(MAIN_NAME), |folder| fill(job, folder))?;
    // A judge gives one core, and the collector's other threads would count as CPU time.
    let launch = Launch::of(entry.folder.join(EXECUTABLE)).with_env("GOMAXPROCS", "1");
    Ok(Build {
        ordinary: Launch { unset: vec!["GOTRACEBACK", "GODEBUG", "GOGC"], ..launch },
        hosting: Hosting::Impossible(EngineReason::ThreadsAtStart),
        lines: LineFinder::in_file(MAIN_NAME),
        reach: job.reach.clone(),
        entries: vec![entry],
        ..Build::default()
    })
}

fn fill(job: &BuildJob, folder: &Path) -> Result<(), Error> {
    let main = job.source.stage(&folder.join("source"), MAIN_NAME)?;
    let mut command = tool::command(&job.compiler.path);
    command
        .current_dir(folder.join("source"))
        .envs(ENVIRONMENT)
        .arg("build")
        .args(&job.options.flags);
    command
        .arg("-o")
        .arg(folder.join(EXECUTABLE))
        .arg(MAIN_NAME)
        .args(job.source.companion_names());
    let mut asking = tool::command(&job.compiler.path);
    let places = tool::run(asking.envs(ENVIRONMENT).args(["env", "GOROOT", "GOCACHE"]))?.stdout;
    let (root, own_cache) = places.trim_end().split_once('\n').unwrap_or_default();
    let mut permissions = job.reach.of_compiler(folder, &[root.as_ref()]);
    if let Some(permissions) = &mut permissions {
        // Without it the standard library would be compiled again for each file.
        let _ = std::fs::create_dir_all(own_cache);
        permissions.writable.push(own_cache.into());
    }
    let mut output = tool::run_within(command.env("GOCACHE", own_cache), permissions)?;
    output.stderr =
        output.stderr.replace("# command-line-arguments\n", "").replace("./gridfuzz", "gridfuzz");
    if output.succeeded && job.source.has(&["package", "main"]) {
        return Ok(());
    }
    Err(job.source.rejected_or_mainless(&main, &output))
}

fn read_errors(errors: &ErrorText) -> Option<Symptoms> {
    let (before, trace) = errors.text.split_once("\ngoroutine ")?;
    let is_announcement =
        |line: &&str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let message = before.lines().rfind(is_announcement)?;
    // Which call overflows the stack differs from run to run.
    let line =
        errors.lines.named_in(trace, "/", ":").filter(|_| !message.contains("stack overflow"));
    let bad_index =
        ["index out of range", "bounds out of range"].iter().any(|it| message.contains(it));
    let out_of_memory = message.contains("out of memory");
    Some(Symptoms { out_of_memory, ..Symptoms::of_exception(message, line, bad_index) })
}
