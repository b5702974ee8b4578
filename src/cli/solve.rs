//! `gridfuzz solve`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::args::read_case;
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::{CliError, Exit, Remark, output};
use crate::tasks::AnyProblem;
use crate::tasks::custom::Role;
use crate::tasks::grid::Budget;
use crate::tasks::grid::oracle::Oracle;
use crate::wording::{Lang, say};

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    /// A judge input [default: standard input]
    input: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = match args.problem.load(
        &args.scope,
        &[Role::Reference, Role::Validator, Role::Checker],
        &[],
    )? {
        AnyProblem::Grid(problem) => problem,
        AnyProblem::Custom(problem) => {
            let answer = problem.solve(&read_case(&problem, args.input.as_deref())?)?;
            output::print_verbatim(&format!("{answer}\n"))?;
            return Ok(Exit::Clean);
        }
    };
    let case = read_case(&problem, args.input.as_deref())?;
    let oracle = Oracle { budget: Budget::GENEROUS, ..problem.oracle() };
    let spinner = output::spinner(say!(Lang::current(), "progress-solving"));
    let answers = problem.answers(&case, &oracle);
    spinner.finish_and_clear();
    let answers = answers.context(CliError::TooCostlyToSolve { steps: oracle.budget.0 })?;
    if !problem.is_legal(&case) {
        output::remark(Remark::IllegalInputGiven { problem: problem.name() });
    }
    output::print(&(crate::task::token::join(&answers) + "\n"))?;
    Ok(Exit::Clean)
}
