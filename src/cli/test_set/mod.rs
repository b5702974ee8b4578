//! `gridfuzz tests`.

mod folder;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::args::{PoolArgs, parse_time};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{expand, name_of, neighbours, prepare};
use super::subtasks::time_for_each;
use super::{CliError, Exit, Remark, output};
use crate::repair::with_mutants;
use crate::report::class::short_names;
use crate::report::test_set::{Written, render};
use crate::run::{Hints, Options, sys};
use crate::search::test_set::{Purpose, TestSet, TestSource, choose};
use crate::search::{CheckOptions, Focus, Goal, Opponent, Pool, Subject, TIME_TO_SAMPLE, check};
use crate::store::package::{Package, PackageFormat, even_parts};
use crate::task::Inputs;
use crate::tasks::custom::{CustomProblem, EVERY_ROLE};
use crate::tasks::{AnyProblem, Statement, grid};
use crate::wording::{Lang, say};
use folder::Folder;

const USUAL_COUNT: usize = 20;
const USUAL_COUNT_A_SUBTASK: usize = 12;
const MOST_COUNT: usize = 200;
/// The mutants get this many times as long as the search on one subject.
const MUTANTS_FACTOR: u32 = 3;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Wrong solutions to defeat: source files, folders of them, executables, or builtin:NAME
    #[arg(value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    /// The folder for 01.in, 01.out and so on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The judge to write them for. All but `plain` get DIR.zip too
    #[arg(long, value_enum, default_value_t)]
    format: PackageFormat,
    /// Replace the files that have the new tests' numbers, and name each
    #[arg(long)]
    force: bool,
    /// Search this long on each subject [default: as for `check`]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// How many tests to write, for a problem that is no grid [default: 20, or 12 for each subtask]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_COUNT as i64))]
    count: Option<u16>,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let subjects = &expand(&args.subjects)?;
    match args.problem.load_with_inputs(&ScopeArgs::default(), EVERY_ROLE, subjects)? {
        AnyProblem::Grid(_) if args.count.is_some() => bail!(CliError::CountWithGridProblem),
        AnyProblem::Grid(problem) => {
            run_on(args, subjects, &problem, &[], grid::testset::MOST_TESTS)
        }
        AnyProblem::Custom(problem) => {
            // The references' sources show which hard inputs suit the problem.
            let aimed = |problem: CustomProblem| problem.aimed_at(&Hints::default());
            let parts: Vec<_> = problem.subtask_problems().map_ok(aimed).try_collect()?;
            let usual = (USUAL_COUNT_A_SUBTASK * parts.len()).clamp(USUAL_COUNT, MOST_COUNT);
            let count = args.count.map_or(usual, usize::from);
            ensure!(count >= parts.len(), CliError::CountBelowSubtasks { subtasks: parts.len() });
            run_on(args, subjects, &aimed(problem), &parts, count)
        }
    }
}

/// Writes at most `most` tests, which the subtasks share if there are any.
fn run_on<T: Statement + TestSource>(
    args: &Args,
    subjects: &[PathBuf],
    problem: &T,
    subtasks: &[T],
    most: usize,
) -> Result<Exit> {
    let any = problem.to_any();
    let neighbours = neighbours(&any, &args.subjects, subjects, [&args.out])?;
    let options = Options { neighbours, ..args.program.options(subjects)? };
    let parts = if subtasks.is_empty() { std::slice::from_ref(problem) } else { subtasks };
    let counts = even_parts(most as u64, parts.len()).map(|count| count as usize).collect_vec();
    let package = Package::new(args.format, problem)?;
    let folder = Folder::new(&args.out, &package, args.force)?;
    folder.prepare(&counts)?;
    let pool = args.pool.jobs.start()?;
    let time =
        if parts.len() > 1 { Some(time_for_each(args.time, parts.len())) } else { args.time };
    let sets = parts.iter().zip(counts).map(|(part, count)| {
        chosen(&pool, part, (subjects, &options), count, (args.pool.seed, time))
    });
    let sets: Result<Vec<_>> = sets.collect();
    pool.bar.finish_and_clear();
    if sys::interrupted() {
        output::remark(Remark::NoTestWritten);
        return Ok(Exit::Interrupted);
    }
    let mut sets = sets?;
    for (set, number) in sets.iter_mut().zip(1..) {
        if !package.separate_samples().is_empty() && set.tests.len() > 1 {
            set.tests.retain(|test| test.purpose != Purpose::Sample);
        }
        ensure!(
            subtasks.is_empty() || !set.tests.is_empty(),
            CliError::SubtaskHasNoTest { number }
        );
    }
    let zip = folder.write(&sets)?;
    let written =
        Written { folder: &args.out, zip, format: args.format, problem: &any, sets: &sets };
    output::print(&render(&written, Lang::current()))?;
    if let Some(name) = folder.other_tests(&sets) {
        output::remark(Remark::OtherTestsInFolder { name });
    }
    Ok(Exit::Clean)
}

/// `time` is for the search on each subject.
fn chosen<T: Statement + TestSource>(
    pool: &Pool,
    problem: &T,
    (subjects, options): (&[PathBuf], &Options),
    count: usize,
    (seed, time): (u64, Option<Duration>),
) -> Result<TestSet> {
    let plan = CheckOptions { seed, goal: Goal { cases: None, time }, focus: Focus::EveryFinding };
    let mut opponents = Vec::new();
    let names = subjects.iter().map(|path| name_of(path)).collect_vec();
    for (path, name) in
        subjects.iter().zip(short_names(&names.iter().map(String::as_str).collect_vec()))
    {
        let subject = prepare(pool, problem, path, options)?;
        // A grid's table has built-in subjects beside its causes, and keeps their whole names.
        let subject =
            if problem.to_any().grid().is_some() { subject } else { Subject { name, ..subject } };
        let checked = check(pool, problem, &subject, plan)?.result;
        opponents.push(Opponent::new(pool, problem, &subject, &checked));
    }
    pool.bar.set_message(say!(Lang::current(), "progress-choosing"));
    let any = problem.to_any();
    let reference = any.custom().and_then(|custom| custom.definition().references.first());
    let time = MUTANTS_FACTOR * time.unwrap_or(TIME_TO_SAMPLE);
    pool.threads.install(|| {
        with_mutants((pool, problem), reference.map(|file| &*file.path), time, |mutants| {
            choose(problem, &mut opponents, mutants, count, seed)
        })
    })
}
