//! Prepares a Python file to run under `driver.py`.

mod function;
mod syntax;

use std::time::Duration;

use super::definition::{BuildJob, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::HarnessAction::MakeScratchFolder;
use crate::run::error::{During, Error};
use crate::run::lines::LineFinder;
use crate::run::message::{Diagnostic, ToolchainHint};
use crate::run::sandbox::Reach;
use crate::run::symptoms::{ErrorText, Symptoms, shorten};
use crate::run::syntax::Grammar;
use crate::run::sys::Scratch;
use crate::run::{cache, tool};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    commands: &["python3", "pypy3"],
    version_flag: "--version",
    install: ToolchainHint::ToolFromApt { tool: "Python 3", package: "python3" },
    grammar: Grammar {
        language: || tree_sitter_python::LANGUAGE.into(),
        simplify: Some(syntax::blank_comment_lines),
        role: syntax::role,
    },
    references: syntax::imported_files,
    seed_names: &["random", "getpid"],
    clock_names: &["time"],
    uses_addresses: |source| source.has(&["id", "("]) && !source.has(&["def", "id"]),
    is_program: |source| ["input", "stdin", "open"].iter().any(|name| source.mentions(name)),
    flag_prefixes: &["-B", "-E", "-OO", "-X", "-u", "-Wignore", "--jit"],
    function: Some(function::STYLE),
    build,
    read_errors,
};

const DRIVER_NAME: &str = "gridfuzz_driver.py";
/// The driver and the modules that it imports.
const DRIVER: [(&str, &str); 3] = [
    (DRIVER_NAME, include_str!("driver.py")),
    ("gridfuzz_serving.py", include_str!("gridfuzz_serving.py")),
    ("gridfuzz_stateless.py", include_str!("gridfuzz_stateless.py")),
];
/// The driver loads it where it lies beside the source.
const CALLER: &str = include_str!("call.py");
const CALLER_NAME: &str = "gridfuzz_call.py";
const MAIN_NAME: &str = "gridfuzz_main.py";
const STARTUP: Duration = Duration::from_millis(50);

/// Sets of strings keep one order, and nothing is written beside the user's modules.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

fn build(job: &BuildJob) -> Result<Build, Error> {
    let key = job.key().with_all(DRIVER.map(|(_, text)| text)).with(CALLER);
    let entry = job.cache.entry(&key, |folder| {
        DRIVER.iter().try_for_each(|(name, text)| cache::write(&folder.join(name), text))?;
        if job.options.function.is_some() {
            cache::write(&folder.join(CALLER_NAME), CALLER)?;
        }
        cache::write(&folder.join(MAIN_NAME), &job.source.text)
    })?;
    let (driver, main) = (entry.folder.join(DRIVER_NAME), entry.folder.join(MAIN_NAME));
    let mut check = tool::command(&job.compiler.path);
    check.args(&job.options.flags).arg(&driver).arg("check").arg(&main).envs(ENVIRONMENT);
    // This only parses one file, and where the interpreter keeps its own is not known yet.
    let scratch = Scratch::new().during(MakeScratchFolder)?;
    let output = tool::run_within(&mut check, Reach::default().of_compiler(scratch.path(), &[]))?;
    if !output.succeeded {
        return Err(job.source.rejected(&main, &output));
    }
    if job.options.function.is_none() && !syntax::is_program(job.source) {
        return Err(job.source.lacks_entry_point(Diagnostic::OnlyDefinitions));
    }
    let own_path = job.source.folders[0].join(job.source.path.file_name().unwrap_or_default());
    // The command on PATH may be a version manager's wrapper, which is slow to start.
    let mut lines = output.stdout.lines().rev();
    let interpreter = lines.next().unwrap_or_default();
    let mut reach = job.reach.clone();
    reach.allow(lines.next().unwrap_or_default().split('\0'));
    for name in job.source.all_code().flat_map(syntax::imported_names) {
        reach.allow_sources_in(&job.source.folders[0].join(name));
    }
    let ordinary = Launch {
        env: ENVIRONMENT.map(|(name, value)| (name, value.into())).into(),
        unset: vec!["PYTHONINSPECT", "PYTHONOPTIMIZE", "PYTHONUNBUFFERED"],
        ..Launch::of(interpreter)
    }
    .with_env("GRIDFUZZ_OWN_FILES", "1")
    .with_args(&job.options.flags)
    .with_args([driver, "run".into(), main, own_path]);
    Ok(Build {
        ordinary,
        hosting: Hosting::Interpreted,
        // Only to report what the sandbox denies: the driver redirects named files.
        preloads_files: true,
        names_no_file: true,
        reach,
        lines: LineFinder::in_file(MAIN_NAME),
        startup: STARTUP,
        entries: vec![entry],
        ..Build::default()
    })
}

/// The driver reports other exceptions of the main thread by itself.
fn read_errors(errors: &ErrorText) -> Option<Symptoms> {
    let missing = |message: &str| {
        let name = message.strip_prefix("ModuleNotFoundError: No module named '")?;
        let name = shorten(name.split('\'').next()?);
        let package = match name.split('.').next()? {
            "atcoder" => "ac-library-python",
            package => package,
        };
        Some(Diagnostic::MissingPackage { package: package.to_owned(), name })
    };
    if let Some((_, trace)) = errors.text.rsplit_once("Exception in thread ") {
        let frames = trace.rsplit_once("Traceback (most recent call last):\n")?.1;
        let message = frames.lines().find(|line| !line.starts_with(' '))?;
        let line = frames.lines().rev().find_map(|it| errors.lines.named_in(it, "", "\", line "));
        let symptoms = Symptoms::of_exception(message, line, message.starts_with("IndexError"));
        return Some(Symptoms { missing: missing(message), ..symptoms });
    }
    errors.text.lines().rev().find_map(missing).map(Symptoms::of_missing)
}
