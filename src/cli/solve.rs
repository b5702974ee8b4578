//! `gridfuzz solve`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::args::{ProblemArgs, read_case};
use super::{CliError, Exit, LANG, Remark, output};
use crate::tasks::grid::Budget;
use crate::tasks::grid::oracle::Oracle;
use crate::wording::say;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// A judge input [default: standard input]
    input: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = args.problem.load()?;
    let case = read_case(&problem, args.input.as_deref())?;
    let oracle = Oracle { budget: Budget::GENEROUS, ..problem.oracle() };
    let spinner = output::spinner(say!(LANG, "progress-solving"));
    let answers = problem.answers(&case, &oracle);
    spinner.finish_and_clear();
    let answers = answers.context(CliError::TooCostlyToSolve { steps: oracle.budget.0 })?;
    if !problem.is_legal(&case) {
        output::remark(Remark::IllegalInputGiven { problem: problem.name() });
    }
    output::print(&(crate::task::token::join(&answers) + "\n"))?;
    Ok(Exit::Clean)
}
