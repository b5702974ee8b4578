//! `gridfuzz check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::args::{OutputArgs, PoolArgs, ProblemArgs, parse_time, program_flags};
use super::program_args::ProgramArgs;
use super::{Exit, LANG, output};
use crate::report::terminal;
use crate::run::Options;
use crate::run::sys;
use crate::search::{Context, Plan, check};
use crate::store::results::{Results, SubjectResult};
use crate::support::text::excerpt;
use crate::tasks::grid::problem::Problem;
use crate::tasks::grid::subject::Subject;
use crate::wording::say;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, executables, or builtin:NAME
    #[arg(required = true, value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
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
    let problem = args.problem.load()?;
    let options = args.program.options()?;
    args.output.prepare()?;
    let context = args.pool.start(output::progress_bar())?;
    let plan = Plan { seed: args.pool.seed, time: args.time, cases: args.cases, fail_fast: false };
    let mut exit = Exit::Clean;
    let mut results = Vec::new();
    for name in args.subjects.iter().take_while(|_| !sys::interrupted()) {
        let checked = prepare(&context, &problem, name, &options).and_then(|subject| {
            let result = check(&context, &problem, &subject, plan)?.result;
            Ok(SubjectResult { program_flags: program_flags(&options), ..result })
        });
        // One file that cannot be tested does not stop the others.
        results.push(checked.unwrap_or_else(|error| {
            exit = exit.max(Exit::of_error(&error));
            context.bar.suspend(|| output::error(&error));
            SubjectResult {
                error: Some(format!("{error:#}")),
                ..SubjectResult::new(Subject::name_of(name), &problem)
            }
        }));
    }
    context.bar.finish_and_clear();
    let mut results = Results::new("check", Some(plan.seed), results);
    let was_tested = results.results.iter().any(|result| result.error.is_none());
    // A compile error alone must not replace the results of the run before it.
    let output =
        OutputArgs { json: args.output.json, out: args.output.out.clone().filter(|_| was_tested) };
    output.deliver(&mut results, |results| {
        terminal::checked(results, &problem, args.output.out.as_deref(), LANG)
    })?;
    Ok(exit.max(Exit::of_results(&results.results)))
}

pub fn prepare(
    context: &Context,
    problem: &Problem,
    path: &Path,
    options: &Options,
) -> Result<Subject> {
    let shown = excerpt(&Subject::name_of(path), 60);
    context.bar.reset();
    context.bar.unset_length();
    context.bar.set_message(say!(LANG, "progress-building", subject = shown));
    let subject = Subject::prepare(path, problem, options)?;
    context.bar.set_message(shown);
    Ok(subject)
}
