//! `gridfuzz check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::args::{OutputArgs, PoolArgs, parse_time, program_flags};
use super::problem_args::{AnyProblem, EVERY_ROLE, ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::task::CommandTask;
use super::{Exit, output};
use crate::report::terminal;
use crate::run::{Options, sys};
use crate::search::{CheckOptions, Code, Goal, Pool, Results, Subject, SubjectResult, Verb, check};
use crate::support::text::{decode, excerpt};
use crate::tasks::custom::CustomError;
use crate::wording::{Lang, say};

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, executables, or builtin:NAME
    #[arg(required = true, value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    /// Search this long on each subject [default: 30s, or 10s where the inputs are too many to enumerate]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after about this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    match args.problem.load_with_inputs(&args.scope, EVERY_ROLE, &args.subjects)? {
        AnyProblem::Grid(problem) => run_on(args, problem),
        AnyProblem::Custom(problem) => run_on(args, problem),
    }
}

fn run_on<T: CommandTask>(args: &Args, problem: T) -> Result<Exit> {
    let options = args.program.options(&args.subjects)?;
    args.output.prepare()?;
    let pool = args.pool.jobs.start()?;
    let plan = CheckOptions {
        seed: args.pool.seed,
        goal: Goal { cases: args.cases, time: args.time },
        fail_fast: false,
    };
    let mut exit = Exit::Clean;
    let mut results = Vec::new();
    for name in args.subjects.iter().take_while(|_| !sys::interrupted()) {
        let checked = prepare(&pool, &problem, name, &options).and_then(|subject| {
            let result = check(&pool, &problem, &subject, plan)?.result;
            Ok(SubjectResult { program_flags: program_flags(&options), ..result })
        });
        // One file that cannot be tested does not stop the others. A broken reference does.
        let is_hopeless = checked.as_ref().is_err_and(|error| error.is::<CustomError>());
        results.push(checked.unwrap_or_else(|error| {
            exit = exit.max(Exit::of_error(&error));
            pool.bar.suspend(|| output::error(&error));
            SubjectResult {
                error: Some(format!("{error:#}")),
                ..SubjectResult::new(name_of(name), &problem)
            }
        }));
        if is_hopeless {
            break;
        }
    }
    pool.bar.finish_and_clear();
    let mut results = Results::new(Verb::Check, Some(plan.seed), results);
    let was_tested = results.results.iter().any(|result| result.error.is_none());
    // A compile error alone must not replace the results of the run before it.
    let output =
        OutputArgs { json: args.output.json, out: args.output.out.clone().filter(|_| was_tested) };
    output.deliver(&mut results, |results| {
        terminal::checked(results, args.output.out.as_deref(), Lang::current())
    })?;
    Ok(exit.max(Exit::of_results(&results.results)))
}

/// Finds a built-in solver, or builds a file.
pub fn prepare<T: CommandTask>(
    pool: &Pool,
    problem: &T,
    path: &Path,
    options: &Options,
) -> Result<Subject<T>> {
    let name = name_of(path);
    let shown = excerpt(&name, 60);
    pool.bar.reset();
    pool.bar.unset_length();
    pool.bar.set_message(say!(Lang::current(), "progress-building", subject = shown));
    let subject = match problem.builtin(&name, path.exists())? {
        Some(subject) => subject,
        None => Subject { name, code: Code::Program(problem.build(path, options)?) },
    };
    pool.bar.set_message(shown);
    Ok(subject)
}

/// A name from a Windows archive may be GBK. It is opened as it is, and shown as well as may be.
fn name_of(path: &Path) -> String {
    decode(path.as_os_str().as_encoded_bytes()).into_owned()
}
