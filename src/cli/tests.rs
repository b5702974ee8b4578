//! `gridfuzz tests`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::args::{parse_time, start_pool};
use super::check::prepare;
use super::program_args::ProgramArgs;
use super::{Status, output};
use crate::report::terminal::table;
use crate::run::sys;
use crate::search::DEFAULT_SEED;
use crate::search::{Plan, check};
use crate::support::files;
use crate::support::text::{counted, excerpt};
use crate::task::token;
use crate::tasks::grid::diagnose::Cause;
use crate::tasks::grid::problem::{Case, Problem, Scope};
use crate::tasks::grid::testset::{Chosen, MOST_TESTS, Opponent, TestSet, choose};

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
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = Problem::load(&args.problem, Scope::default())?;
    let options = args.program.options()?;
    if let Some(file) = existing_files(&args.out, 1).next().filter(|_| !args.force) {
        bail!(
            "{} already exists. Add --force to replace the tests there, or give --out another folder",
            file.display()
        );
    }
    files::create_writable_folder(&args.out)?;
    let context = start_pool(None, output::progress_bar())?;
    let plan = Plan { seed: DEFAULT_SEED, time: args.time, cases: None, fail_fast: false };
    let mut opponents = Vec::new();
    for name in &args.subjects {
        let subject = prepare(&context, &problem, name, &options)?;
        let checked = check(&context, &problem, &subject, plan)?.result;
        opponents.push(Opponent::new(&problem, subject, &checked));
    }
    context.bar.set_message("choosing tests");
    let set = context.pool.install(|| choose(&problem, &mut opponents));
    context.bar.finish_and_clear();
    if sys::interrupted() {
        output::remark("Interrupted: no test was written.");
        return Ok(Status::Interrupted);
    }
    let set = set?;
    write(&args.out, &problem, &set)?;
    output::print(&text(&args.out, &problem, &set, &opponents))?;
    if let Some(name) = other_test(&args.out) {
        output::remark(&format!("note: the folder also holds other tests, such as {name}"));
    }
    Ok(Status::Clean)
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
    existing_files(folder, set.tests.len() + 1).try_for_each(|path| {
        std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))
    })
}

fn text(folder: &Path, problem: &Problem, set: &TestSet, opponents: &[Opponent]) -> String {
    let names =
        |causes: &BTreeSet<Cause>| causes.iter().map(|cause| cause.name()).collect::<Vec<_>>();
    let rows = set.tests.iter().zip(1..).map(|(test, number)| {
        let subjects = test.opponents.iter().map(|&at| excerpt(&opponents[at].name, 200));
        let victims: Vec<String> = subjects
            .chain(test.causes.iter().map(|(cause, &wholly)| {
                format!("{}{}", cause.name(), if wholly { "" } else { "*" })
            }))
            .collect();
        let lines: Vec<String> = victims.chunks(4).map(|line| line.join(", ")).collect();
        vec![format!("{number:02}"), describe(test), lines.join(",\n")]
    });
    let tests = counted(set.tests.len() as u64, "legal test");
    let mut text = format!("Wrote {tests} for {} to {}.\n\n", problem.name(), folder.display());
    text += &table(&["Test", "Board", "Defeats"], rows);
    text += if opponents.is_empty() { "\n" } else { "\nSubjects were run. " };
    text += "A cause stands for a model of that fault; * marks only some of its forms.\n";
    if set.largest_left_out > 0 {
        let count = set.largest_left_out;
        text += &format!("Left out: {count} of the largest boards, as too costly to answer.\n");
    }

    let is_defeated = |at: &usize| set.tests.iter().any(|test| test.opponents.contains(at));
    let survivors = (0..opponents.len())
        .filter(|at| !is_defeated(at))
        .map(|at| why_undefeated(&opponents[at], set));
    let left: Vec<String> =
        survivors.chain(names(&set.undefeated).into_iter().map(str::to_owned)).collect();
    text.extend(left.iter().map(|what| format!("Undefeated: {what}.\n")));
    if left.is_empty() {
        text += "Nothing is left undefeated that some input showed.\n";
    }
    if !set.unshown.is_empty() {
        let tried =
            if set.enumerated { "No legal input shows" } else { "None of the inputs tried shows" };
        text += &format!("{tried}: {}.\n", names(&set.unshown).join(", "));
    }
    text
}

fn describe(test: &Chosen) -> String {
    let size = match test.case.single() {
        Some(board) => format!("{}×{}", board.rows, board.cols),
        None => counted(test.case.tests.len() as u64, "test"),
    };
    format!("{size}{}", if test.is_largest { " (largest)" } else { "" })
}

fn why_undefeated(opponent: &Opponent, set: &TestSet) -> String {
    let is_included = |case: &Case| set.tests.iter().any(|test| test.case == *case);
    let why = match &opponent.counterexamples[..] {
        [] if opponent.right_on_all => "it is right on every legal input",
        [] => "no failure was found",
        cases if cases.iter().any(is_included) => {
            "the set holds an input on which `check` finds its fault, but a judge would not see it there"
        }
        _ => "the set is full",
    };
    format!("{}, as {why}", excerpt(&opponent.name, 200))
}
