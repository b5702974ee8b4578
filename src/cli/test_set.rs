//! `gridfuzz tests`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::args::{JobsArgs, parse_time};
use super::check::prepare;
use super::program_args::ProgramArgs;
use super::{CliError, Exit, LANG, Remark, output};
use crate::report::test_set::render;
use crate::run::sys;
use crate::search::{CheckOptions, DEFAULT_SEED, Goal, check};
use crate::support::files;
use crate::support::text::excerpt;
use crate::task::{Task, token};
use crate::tasks::grid::testset::{MOST_TESTS, Opponent, TestSet, choose};
use crate::tasks::grid::{Problem, Scope};
use crate::wording::say;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Wrong solutions to defeat: source files, executables, or builtin:NAME
    #[arg(value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    /// A built-in problem (see `gridfuzz list`), or a TOML file
    #[arg(short, long)]
    problem: String,
    /// The folder for 01.in, 01.out and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the tests that the folder already holds
    #[arg(long)]
    force: bool,
    /// Search this long on each subject [default: as for `check`]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = Problem::load(&args.problem, Scope::default())?;
    let options = args.program.options()?;
    if let Some(file) = existing_files(&args.out, 1).next().filter(|_| !args.force) {
        bail!(CliError::TestFileExists { path: file.display().to_string() });
    }
    files::create_writable_folder(&args.out)?;
    let pool = args.jobs.start()?;
    let plan = CheckOptions {
        seed: DEFAULT_SEED,
        goal: Goal { cases: None, time: args.time },
        fail_fast: false,
    };
    let mut opponents = Vec::new();
    for name in &args.subjects {
        let subject = prepare(&pool, &problem, name, &options)?;
        let checked = check(&pool, &problem, &subject, plan)?.result;
        opponents.push(Opponent::new(&problem, &subject, &checked));
    }
    pool.bar.set_message(say!(LANG, "progress-choosing"));
    let set = pool.threads.install(|| choose(&problem, &mut opponents));
    pool.bar.finish_and_clear();
    if sys::interrupted() {
        output::remark(Remark::NoTestWritten);
        return Ok(Exit::Interrupted);
    }
    let set = set?;
    write(&args.out, &problem, &set)?;
    output::print(&render(&args.out, &problem, &set, &opponents, LANG))?;
    if let Some(name) = other_test(&args.out) {
        output::remark(Remark::OtherTestsInFolder { name });
    }
    Ok(Exit::Clean)
}

/// A judge that reads the folder would run it too.
fn other_test(folder: &Path) -> Option<String> {
    let ours: BTreeSet<PathBuf> = existing_files(folder, 1).collect();
    let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let is_other = |path: &PathBuf| path.extension() == Some("in".as_ref()) && !ours.contains(path);
    Some(excerpt(&paths.filter(is_other).min()?.file_name()?.to_string_lossy(), 200))
}

fn file(folder: &Path, number: usize, extension: &str) -> PathBuf {
    folder.join(format!("{number:02}.{extension}"))
}

fn existing_files(folder: &Path, from: usize) -> impl Iterator<Item = PathBuf> {
    let files = (from..=MOST_TESTS)
        .flat_map(move |number| ["in", "out"].map(|extension| file(folder, number, extension)));
    files.filter(|path| path.symlink_metadata().is_ok())
}

fn write(folder: &Path, problem: &Problem, set: &TestSet) -> Result<()> {
    files::write_together(set.tests.iter().zip(1..).flat_map(|(test, number)| {
        [("in", problem.input(&test.case)), ("out", token::join(&test.answers) + "\n")]
            .map(|(extension, text)| (file(folder, number, extension), text))
    }))?;
    // Only with --force can there be any: the end of a longer set.
    Ok(existing_files(folder, set.tests.len() + 1).try_for_each(|path| files::remove(&path))?)
}
