//! `gridfuzz shrink`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{OutputArgs, ProblemArgs, program_flags, read_case, start_pool};
use super::check::prepare;
use super::program_args::ProgramArgs;
use super::{CliError, Exit, LANG, output};
use crate::report::terminal;
use crate::search::shrink_input;
use crate::store::results::{Results, SubjectResult};

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// A source file, an executable, or builtin:NAME
    subject: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    /// A judge input on which the subject fails [default: standard input]
    input: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = args.problem.load()?;
    let case = read_case(&problem, args.input.as_deref())?;
    let options = args.program.options()?;
    args.output.prepare()?;
    let context = start_pool(None, output::progress_bar())?;
    let subject = prepare(&context, &problem, &args.subject, &options)?;
    let result = shrink_input(&context, &problem, &subject, &case)?;
    context.bar.finish_and_clear();
    let result = SubjectResult { program_flags: program_flags(&options), ..result };
    let mut results = Results::new("shrink", None, vec![result]);
    let result = &results.results[0];
    if result.findings.is_empty() && !results.interrupted {
        let subject = terminal::name(result);
        anyhow::ensure!(result.compared > 0, CliError::TooCostlyToShrink { subject });
        anyhow::bail!(CliError::NothingToShrink { subject });
    }
    args.output.deliver(&mut results, |results| {
        terminal::shrunk(&results.results[0], &problem, &case, args.output.out.as_deref(), LANG)
    })?;
    Ok(Exit::of_results(&results.results))
}
