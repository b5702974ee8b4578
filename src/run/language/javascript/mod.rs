//! Prepares a JavaScript file for Node, and the host that runs many cases in one process.

mod function;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::Error;
use crate::run::lines::LineFinder;
use crate::run::message::{Diagnostic, EngineReason, ProgramNote, ToolchainHint};
use crate::run::options::Engine;
use crate::run::shim::embed;
use crate::run::source::{self, Source};
use crate::run::symptoms::{ErrorText, Symptoms, shorten};
use crate::run::syntax::{Grammar, Leaf, NodeRole};
use crate::run::{cache, sys, tool};

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "cjs", "mjs"],
    commands: &["node", "nodejs"],
    version_flag: "--version",
    flag_prefixes: &["--stack", "--max-old", "--harmony", "--experimental", "--use-strict"],
    install: ToolchainHint::ToolFromApt { tool: "Node.js", package: "nodejs" },
    grammar: Grammar {
        language: || tree_sitter_javascript::LANGUAGE.into(),
        simplify: None,
        role: |node, _| match node.kind() {
            "comment" | "string_fragment" => NodeRole::Comment,
            "string" | "regex" => NodeRole::Literal,
            "import_statement" | "export_statement" => NodeRole::Scope,
            _ => NodeRole::Code,
        },
    },
    references: required_files,
    seed_names: &[],
    clock_names: &[],
    uses_addresses: |_| false,
    is_program: reads_input,
    function: Some(function::STYLE),
    build,
    read_errors,
};

const STARTUP: Duration = Duration::from_millis(100);
/// Node's own code and heap.
const NODE_BYTES: u64 = 64 << 20;
/// A program that stores something on one of these could leave it for a later case.
const SHARED_OBJECTS: &str = "Array BigInt Boolean Date Function JSON Map Math Number Object Promise \
    RegExp Set String Symbol";

fn build(job: &BuildJob) -> Result<Build, Error> {
    let is_module = job.source.code.iter().any(|it| it.scope.is_some())
        || (job.source.path.extension() == Some("mjs".as_ref()) && job.options.function.is_none());
    let main_name = if is_module { "gridfuzz_main.mjs" } else { "gridfuzz_main.cjs" };
    let host: Vec<_> = embed!("host": "host.cjs", "channel.cjs", "case.cjs");
    let key = job.key().with(main_name).with_all(host.iter().map(|it| it.1));
    let entry = job.cache.entry(&key, |folder| {
        host.iter().try_for_each(|(name, text)| cache::write(&folder.join(name), text))?;
        let main = job.source.stage(&folder.join("source"), main_name)?;
        let mut check = tool::command(&job.compiler.path);
        let mut output = job.compile(check.arg("--check").arg(&main), folder, &[])?;
        output.stderr.truncate(output.stderr.find("\n    at ").unwrap_or(output.stderr.len()));
        output.succeeded.then_some(()).ok_or_else(|| job.source.rejected(&main, &output))
    })?;
    let may_print =
        ["console", "process", "require", "import"].iter().any(|it| job.source.has(&[it]));
    if !may_print {
        return Err(job.source.lacks_entry_point(Diagnostic::OnlyDefinitions));
    }
    let main = entry.folder.join("source").join(main_name);
    let realm = if changes_shared_objects(job.source) { "fresh" } else { "shared" };
    let serve = node(job, &entry.folder.join("host.cjs")).with_args([main.clone(), realm.into()]);
    let hosting = match job.options.engine {
        _ if !sys::HAS_SHIMS => Hosting::Impossible(EngineReason::ShimNeedsLinux),
        _ if is_module => Hosting::Impossible(EngineReason::ModuleRunsOnce),
        Some(Engine::Fork) => Hosting::Impossible(EngineReason::ThreadsAtStart),
        _ => Hosting::Own(serve, ProgramNote::SharedNode),
    };
    let mut reach = job.reach.clone();
    reach.allow(package_folders(job));
    Ok(Build {
        reach,
        ordinary: node(job, &main),
        hosting,
        preloads_files: true,
        lines: LineFinder::in_file(main_name),
        startup: STARTUP,
        runtime_bytes: NODE_BYTES,
        entries: vec![entry],
        ..Build::default()
    })
}

fn node(job: &BuildJob, script: &Path) -> Launch {
    // Endless recursion then ends in its own error, well within the process's stack.
    let stack = format!("--stack-size={}", job.limits.memory_bytes / 2 / 1024);
    let packages = std::env::join_paths(package_folders(job)).unwrap_or_default();
    let launch = Launch::of(&job.compiler.path).with_env("NODE_PATH", &packages.to_string_lossy());
    let launch = launch.with_args([stack]).with_args(&job.options.flags);
    Launch {
        unset: vec!["NODE_OPTIONS", "FORCE_COLOR"],
        ..launch.with_args([PathBuf::from(script)])
    }
}

fn package_folders(job: &BuildJob) -> Vec<PathBuf> {
    let above = job.source.folders[0].ancestors().map(|folder| folder.join("node_modules"));
    above.chain(std::env::var_os("NODE_PATH").iter().flat_map(std::env::split_paths)).collect()
}

fn reads_input(source: &Source) -> bool {
    let ways =
        ["stdin", "readFileSync", "readFile", "readSync", "createInterface", "createReadStream"];
    ways.iter().any(|name| source.has(&[name]))
}

fn changes_shared_objects(source: &Source) -> bool {
    let is_shared = |it: &Leaf| SHARED_OBJECTS.split_whitespace().any(|name| name == it.text);
    let changes = |four: &[Leaf]| {
        is_shared(&four[0])
            && four[1].text == "."
            && (four[2].text == "prototype" || four[3].text == "=")
    };
    source.code.windows(4).any(changes)
        || ["global", "globalThis", "__proto__"].iter().any(|name| source.has(&[name]))
}

fn required_files(code: &[Leaf]) -> BTreeSet<String> {
    let paths = code.iter().filter_map(|it| it.text.strip_prefix(['"', '\''])?.strip_prefix("./"));
    source::files(paths.map(|it| it.trim_end_matches(['"', '\''])), &["", ".js"])
}

/// An uncaught error is a line that names it, and then one that starts with "at" for each frame.
fn read_errors(errors: &ErrorText) -> Option<Symptoms> {
    if errors.text.contains("JavaScript heap out of memory") {
        return Some(Symptoms { out_of_memory: true, ..Symptoms::default() });
    }
    let (before, frames) = errors.text.split_once("\n    at ")?;
    let is_name =
        |line: &&str| line.split([':', ' ']).next().is_some_and(|it| it.ends_with("Error"));
    let message = before.lines().rfind(is_name)?;
    let absent = ["Cannot find module '", "Cannot find package '"].map(|it| message.split_once(it));
    if let Some((_, rest)) = absent.into_iter().flatten().next() {
        let name = shorten(rest.split('\'').next()?);
        return Some(Symptoms::of_missing(Diagnostic::MissingNodePackage { name }));
    }
    // Which call overflows the stack differs from run to run.
    let line = errors.lines.named_in(frames, "/", ":").filter(|_| !message.contains("call stack"));
    // A row past the end is `undefined`, and indexing that throws.
    let key = message.split_once("properties of undefined").and_then(|it| it.1.split('\'').nth(1));
    let bad_index = key.is_some_and(|key| key.parse::<i64>().is_ok());
    Some(Symptoms::of_exception(message, line, bad_index))
}
