//! Prepares a Python file to run under `driver.py`.

use std::collections::BTreeSet;
use std::time::Duration;

use super::{Job, Language};
use crate::run::build::{Build, Hosting, Launch};
use crate::run::error::Error;
use crate::run::evidence::{Lines, Traceback};
use crate::run::{cache, source, tool};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py"],
    commands: &["python3", "pypy3"],
    version_flag: "--version",
    install: "Python 3 (on Debian and Ubuntu: apt install python3)",
    references: imported_files,
    build,
};

const DRIVER: &str = include_str!("../shim/driver.py");
const DRIVER_NAME: &str = "gridfuzz_driver.py";
const MAIN_NAME: &str = "gridfuzz_main.py";
const STARTUP: Duration = Duration::from_millis(50);

/// Sets of strings keep one order, and nothing is written beside the user's modules.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONHASHSEED", "0"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("PYTHONUTF8", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
];

fn build(job: &Job) -> Result<Build, Error> {
    let entry = job.cache.entry(&job.key().with(DRIVER), |folder| {
        cache::write(&folder.join(DRIVER_NAME), DRIVER)?;
        cache::write(&folder.join(MAIN_NAME), &job.source.text)
    })?;
    let (driver, main) = (entry.folder().join(DRIVER_NAME), entry.folder().join(MAIN_NAME));
    let mut check = tool::command(&job.compiler.path);
    check.args(job.flags).arg(&driver).arg("check").arg(&main).envs(ENVIRONMENT);
    let said = tool::run(check)?;
    if !said.succeeded {
        return Err(job.source.rejected(&main, &said.words()));
    }
    // The command on PATH may be a version manager's wrapper, which is slow to start.
    let interpreter = said.stdout.lines().next_back().unwrap_or_default();
    let ordinary = Launch {
        env: ENVIRONMENT.map(|(name, value)| (name, value.into())).into(),
        ..Launch::of(interpreter)
    }
    .with_args(job.flags)
    .with_args([driver, "run".into(), main, job.source.folder.clone()]);
    Ok(Build {
        ordinary,
        hosting: Hosting::Interpreted,
        lines: Lines::in_file(MAIN_NAME),
        traceback: Traceback::Python(MAIN_NAME),
        startup: STARTUP,
        entries: vec![entry],
        ..Build::default()
    })
}

fn imported_files(text: &str) -> BTreeSet<String> {
    let imports = text.lines().filter(|line| source::words(line).any(|word| word == "import"));
    let files = |name| [format!("{name}.py"), format!("{name}/__init__.py")];
    imports.flat_map(source::words).flat_map(files).collect()
}
