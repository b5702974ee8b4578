//! `gridfuzz tests`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::args::{PoolArgs, parse_time};
use super::given_tests::{has_input_name, inputs_in};
use super::problem_args::{EVERY_ROLE, ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{neighbours, prepare};
use super::{CliError, Exit, Remark, output};
use crate::report::test_set::render;
use crate::run::{Options, sys};
use crate::search::test_set::{ChosenTest, TestSource, choose};
use crate::search::{CheckOptions, Focus, Goal, Opponent, check};
use crate::support::files::{self, ANSWER_EXTENSIONS, StagedFile};
use crate::support::ownership::{Forced, Occupant, listed};
use crate::support::text;
use crate::tasks::{AnyProblem, Statement, grid};
use crate::wording::{Lang, say};

const USUAL_COUNT: usize = 20;
const MOST_COUNT: usize = 200;
const MOST_OTHER_TESTS_NAMED: usize = 20;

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
    /// Replace the files that have the new tests' numbers, and name each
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
    let count = args.count.map_or(USUAL_COUNT, usize::from);
    match args.problem.load_with_inputs(&ScopeArgs::default(), EVERY_ROLE, &args.subjects)? {
        AnyProblem::Grid(_) if args.count.is_some() => bail!(CliError::CountWithGridProblem),
        AnyProblem::Grid(problem) => run_on(args, &problem, grid::testset::MOST_TESTS),
        AnyProblem::Custom(problem) => run_on(args, &problem, count),
    }
}

/// Writes at most `most` tests.
fn run_on<T: Statement + TestSource>(args: &Args, problem: &T, most: usize) -> Result<Exit> {
    let neighbours = neighbours(&problem.to_any(), &args.subjects, &args.subjects, [&args.out])?;
    let options = Options { neighbours, ..args.program.options(&args.subjects)? };
    files_in_the_way(args, most)?;
    files::create_writable_folder(&args.out)?;
    let pool = args.pool.jobs.start()?;
    let goal = Goal { cases: None, time: args.time };
    let plan = CheckOptions { seed: args.pool.seed, goal, focus: Focus::EveryFinding };
    let mut opponents = Vec::new();
    for name in &args.subjects {
        let subject = prepare(&pool, problem, name, &options)?;
        let checked = check(&pool, problem, &subject, plan)?.result;
        opponents.push(Opponent::new(&pool, problem, &subject, &checked));
    }
    pool.bar.set_message(say!(Lang::current(), "progress-choosing"));
    let chosen = pool.threads.install(|| choose(problem, &mut opponents, most, args.pool.seed));
    pool.bar.finish_and_clear();
    if sys::interrupted() {
        output::remark(Remark::NoTestWritten);
        return Ok(Exit::Interrupted);
    }
    let set = chosen?;
    write(args, &set.tests)?;
    output::print(&render(&args.out, problem.to_any().name(), &set, Lang::current()))?;
    if let Some(name) = other_tests(&args.out, set.tests.len()) {
        output::remark(Remark::OtherTestsInFolder { name });
    }
    Ok(Exit::Clean)
}

/// A judge that reads the folder would run them too. They stay, as nothing shows who wrote a test.
fn other_tests(folder: &Path, count: usize) -> Option<String> {
    let inputs = inputs_in(folder).ok()?;
    let others = inputs
        .iter()
        .filter(|&input| (1..=count).all(|number| file(folder, number, "in") != *input));
    let names = others.filter_map(|input| input.strip_prefix(folder).ok());
    listed(&names.take(MOST_OTHER_TESTS_NAMED).collect_vec())
}

fn file(folder: &Path, number: usize, extension: &str) -> PathBuf {
    folder.join(format!("{number:02}.{extension}"))
}

/// What a judge would take for part of the first `count` tests, with the index of each one's test.
/// Without `--force`, any such file is an error.
fn files_in_the_way(args: &Args, count: usize) -> Result<BTreeMap<PathBuf, usize>> {
    let test_of = |path: &Path| {
        let extension = path.extension()?.to_str()?;
        let is_part = has_input_name(path) || ANSWER_EXTENSIONS.contains(&extension);
        (1..=count).position(|number| is_part && file(&args.out, number, extension) == path)
    };
    let paths = fs::read_dir(&args.out).into_iter().flatten().flatten().map(|entry| entry.path());
    let found = BTreeMap::from_iter(paths.filter_map(|path| Some((path.clone(), test_of(&path)?))));
    match found.keys().next() {
        Some(first) if !args.force => {
            bail!(CliError::TestFileExists { path: first.display().to_string() })
        }
        _ => Ok(found),
    }
}

/// Wherever a kill ends this, each input in the folder has its own answer beside it.
fn write(args: &Args, tests: &[ChosenTest]) -> Result<()> {
    // The folder may have changed during the search.
    let old = files_in_the_way(args, tests.len())?;
    let mut new = Vec::new();
    for (ChosenTest { input, answer, .. }, number) in tests.iter().zip(1..) {
        for (extension, text) in [("out", &format!("{answer}\n")), ("in", input)] {
            let path = file(&args.out, number, extension);
            new.push((StagedFile::new(&path, text.as_bytes())?, path));
        }
    }
    let mut replaced = Vec::new();
    let mut contradicting = Vec::new();
    for (path, test) in old {
        if new.iter().any(|(_, name)| *name == path) {
            replaced.push(path);
        } else if !holds_answer(&path, &tests[test].answer) {
            contradicting.push(path);
        }
    }
    let notes = [
        listed(&replaced).map(|paths| Forced::ReplacingFiles { paths }),
        listed(&contradicting).map(|paths| Forced::RemovingFiles { paths }),
    ];
    notes.into_iter().flatten().for_each(output::remark);
    for path in replaced.iter().chain(&contradicting).sorted_by_key(|path| !has_input_name(path)) {
        files::remove(path)?;
    }
    Ok(new.into_iter().try_for_each(|(file, _)| file.replace())?)
}

fn holds_answer(path: &Path, answer: &str) -> bool {
    let Occupant::File(bytes) = Occupant::at(path) else { return false };
    !has_input_name(path) && text::read(&bytes).trim_end() == answer.trim_end()
}
