//! `gridfuzz tests`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};

use super::args::{PoolArgs, parse_time};
use super::check::prepare;
use super::problem_args::{AnyProblem, EVERY_ROLE, ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::task::CommandTask;
use super::{CliError, Exit, Remark, output};
use crate::report::{custom_test_set, test_set};
use crate::run::sys;
use crate::search::{CheckOptions, Goal, Opponent, check};
use crate::support::files;
use crate::support::text::excerpt;
use crate::task::{Task, token};
use crate::tasks::{custom, grid};
use crate::wording::{Lang, say};

const USUAL_COUNT: usize = 20;
const MOST_COUNT: usize = 200;

/// Each test's input and answer, and what to say of them.
type Chosen = (Vec<[String; 2]>, String);

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Wrong solutions to defeat: source files, executables, or builtin:NAME
    #[arg(value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    /// The folder for 01.in, 01.out and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace the tests that the folder already holds
    #[arg(long)]
    force: bool,
    /// Search this long on each subject [default: as for `check`]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// How many tests to write, for a problem that is no grid [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_COUNT as i64))]
    count: Option<u16>,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    match args.problem.load_with_inputs(&ScopeArgs::default(), EVERY_ROLE, &args.subjects)? {
        AnyProblem::Grid(_) if args.count.is_some() => bail!(CliError::CountWithGridProblem),
        AnyProblem::Grid(problem) => {
            run_on(args, &problem, grid::testset::MOST_TESTS, |opponents| {
                let set = grid::testset::choose(&problem, opponents)?;
                let tests =
                    set.tests.iter().map(|it| [problem.input(&it.case), token::join(&it.answers)]);
                Ok((
                    tests.collect(),
                    test_set::render(&args.out, &problem, &set, opponents, Lang::current()),
                ))
            })
        }
        AnyProblem::Custom(problem) => run_on(args, &problem, MOST_COUNT, |opponents| {
            let count = args.count.map_or(USUAL_COUNT, usize::from);
            let set = custom::testset::choose(&problem, opponents, count, args.pool.seed)?;
            let tests = set
                .tests
                .iter()
                .filter_map(|it| Some([it.case.text(), it.case.answer()?.to_string()]));
            Ok((
                tests.collect(),
                custom_test_set::render(&args.out, &problem, &set, opponents, Lang::current()),
            ))
        }),
    }
}

/// Files numbered up to `most` count as the set's own.
fn run_on<T: CommandTask>(
    args: &Args,
    problem: &T,
    most: usize,
    choose: impl FnOnce(&mut [Opponent<T>]) -> Result<Chosen> + Send,
) -> Result<Exit> {
    let options = args.program.options(&args.subjects)?;
    if let Some(file) = existing_files(&args.out, 1..=most).next().filter(|_| !args.force) {
        bail!(CliError::TestFileExists { path: file.display().to_string() });
    }
    files::create_writable_folder(&args.out)?;
    let pool = args.pool.jobs.start()?;
    let goal = Goal { cases: None, time: args.time };
    let plan = CheckOptions { seed: args.pool.seed, goal, fail_fast: false };
    let mut opponents = Vec::new();
    for name in &args.subjects {
        let subject = prepare(&pool, problem, name, &options)?;
        let checked = check(&pool, problem, &subject, plan)?.result;
        opponents.push(Opponent::new(problem, &subject, &checked));
    }
    pool.bar.set_message(say!(Lang::current(), "progress-choosing"));
    let chosen = pool.threads.install(|| choose(&mut opponents));
    pool.bar.finish_and_clear();
    if sys::interrupted() {
        output::remark(Remark::NoTestWritten);
        return Ok(Exit::Interrupted);
    }
    let (tests, summary) = chosen?;
    write(&args.out, tests, most)?;
    output::print(&summary)?;
    if let Some(name) = other_test(&args.out, most) {
        output::remark(Remark::OtherTestsInFolder { name });
    }
    Ok(Exit::Clean)
}

/// A judge that reads the folder would run it too.
fn other_test(folder: &Path, most: usize) -> Option<String> {
    let ours: BTreeSet<PathBuf> = existing_files(folder, 1..=most).collect();
    let paths = std::fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let is_other = |path: &PathBuf| path.extension() == Some("in".as_ref()) && !ours.contains(path);
    Some(excerpt(&paths.filter(is_other).min()?.file_name()?.to_string_lossy(), 200))
}

fn file(folder: &Path, number: usize, extension: &str) -> PathBuf {
    folder.join(format!("{number:02}.{extension}"))
}

fn existing_files(folder: &Path, numbers: RangeInclusive<usize>) -> impl Iterator<Item = PathBuf> {
    let files = numbers
        .flat_map(move |number| ["in", "out"].map(|extension| file(folder, number, extension)));
    files.filter(|path| path.symlink_metadata().is_ok())
}

fn write(folder: &Path, tests: Vec<[String; 2]>, most: usize) -> Result<()> {
    let count = tests.len();
    files::write_together(tests.into_iter().zip(1..).flat_map(|([input, answer], number)| {
        [("in", input), ("out", answer + "\n")]
            .map(|(extension, text)| (file(folder, number, extension), text))
    }))?;
    // Only with --force can there be any: the end of a longer set.
    Ok(existing_files(folder, count + 1..=most).try_for_each(|path| files::remove(&path))?)
}
