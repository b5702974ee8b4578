//! `gridfuzz shrink`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{JobsArgs, OutputArgs, program_flags, read_case};
use super::check::prepare;
use super::problem_args::{AnyProblem, ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::source_lines;
use super::task::CommandTask;
use super::{CliError, Exit, Remark, output};
use crate::report::terminal;
use crate::search::{Results, SubjectResult, Verb, shrink_input};
use crate::tasks::custom::Role;
use crate::wording::Lang;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or builtin:NAME
    subject: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    /// A judge input on which the subject fails [default: standard input]
    input: Option<PathBuf>,
    /// Exit with 0, not 2, where the subject passes the input
    #[arg(long)]
    pass_ok: bool,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    match args.problem.load(
        &args.scope,
        &[Role::Reference, Role::Checker],
        std::slice::from_ref(&args.subject),
    )? {
        AnyProblem::Grid(problem) => run_on(args, problem),
        AnyProblem::Custom(problem) => run_on(args, problem),
    }
}

fn run_on<T: CommandTask>(args: &Args, problem: T) -> Result<Exit> {
    let case = read_case(&problem, args.input.as_deref())?;
    let options = args.program.options(std::slice::from_ref(&args.subject))?;
    args.output.prepare()?;
    let pool = JobsArgs::default().start()?;
    let source = source_lines(&args.subject);
    let subject = prepare(&pool, &problem, &args.subject, &options)?;
    let result = shrink_input(&pool, &problem, &subject, &case)?.quoting(&source);
    pool.bar.finish_and_clear();
    let result = SubjectResult { program_flags: program_flags(&options), ..result };
    let mut results = Results::new(Verb::Shrink, None, vec![result]);
    let result = &results.results[0];
    if result.findings.is_empty() && !results.interrupted {
        let subject = terminal::name(result);
        output::remark(match result.compared {
            0 if T::RUNS_WITHOUT_ANSWER => Remark::EndsWellUncompared { subject },
            0 => anyhow::bail!(CliError::TooCostlyToShrink { subject }),
            _ => Remark::NothingToShrink { subject },
        });
        if !args.pass_ok {
            return Ok(Exit::BadInput);
        }
    }
    args.output.deliver(&mut results, |results| {
        terminal::shrunk(&results.results[0], &case, args.output.out.as_deref(), Lang::current())
    })?;
    Ok(Exit::of_results(&results.results))
}
