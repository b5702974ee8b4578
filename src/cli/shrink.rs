//! `gridfuzz shrink`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{JobsArgs, OutputArgs, program_flags, read_case, screen};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{prepare, source_lines};
use super::{CliError, Exit, Remark, output};
use crate::report::brief::subject_name;
use crate::report::terminal;
use crate::search::{Verb, shrink_input};
use crate::tasks::custom::Role;
use crate::tasks::results::{Results, SubjectResult};
use crate::tasks::{AnyProblem, Statement};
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
        &[Role::Reference, Role::Validator, Role::Checker],
        std::slice::from_ref(&args.subject),
    )? {
        AnyProblem::Grid(problem) => run_on(args, problem),
        AnyProblem::Custom(problem) => run_on(args, problem),
    }
}

fn run_on<T: Statement>(args: &Args, problem: T) -> Result<Exit> {
    let case = read_case(&problem, args.input.as_deref())?;
    let options = args.program.options(std::slice::from_ref(&args.subject))?;
    args.output.prepare()?;
    let pool = JobsArgs::default().start()?;
    let source = source_lines(&args.subject);
    let subject = prepare(&pool, &problem, &args.subject, &options)?;
    let on_slow_answer = || pool.bar.suspend(|| output::remark(Remark::AnswerIsSlow));
    let result = shrink_input(&pool, &problem, &subject, &case, on_slow_answer)?.quoting(&source);
    pool.bar.finish_and_clear();
    let result = SubjectResult::of(result, screen(args.output.json));
    let result =
        SubjectResult { program_flags: program_flags(&options), ..result.listing(&source) };
    let mut results = Results::new(Verb::Shrink, None, vec![result]);
    let result = &results.results[0];
    if result.findings.is_empty() && !results.interrupted {
        let subject = subject_name(result);
        output::remark(match result.compared {
            // A program is still judged on such a problem's input whose answer is not known.
            0 if result.task.custom().is_some() => Remark::EndsWellUncompared { subject },
            0 => anyhow::bail!(CliError::TooCostlyToShrink { subject }),
            _ => Remark::NothingToShrink { subject },
        });
        if !args.pass_ok {
            return Ok(Exit::BadInput);
        }
    }
    let case = case.into();
    args.output.deliver(&mut results, |results| {
        terminal::shrunk(
            &results.results[0],
            &case,
            args.output.out.as_deref(),
            Lang::current(),
            output::detail(),
        )
    })?;
    Ok(Exit::of_results(&results.results))
}
