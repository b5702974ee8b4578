//! `gridfuzz gen`.

use anyhow::Result;

use super::problem_args::{ProblemArgs, ScopeArgs};
use super::{Exit, output};
use crate::task::Inputs;
use crate::tasks::AnyProblem;
use crate::tasks::custom::Role;
use crate::tasks::grid::Case;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,
    /// Print an input at the limits
    #[arg(long)]
    largest: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let input = match args.problem.load_with_inputs(
        &ScopeArgs::default(),
        &[Role::Generator, Role::Validator],
        &[],
    )? {
        AnyProblem::Custom(problem) => {
            let input = problem.one_input(args.seed, args.largest)?.text();
            problem.note_on_size().filter(|_| args.largest).into_iter().for_each(output::remark);
            input
        }
        AnyProblem::Grid(problem) => {
            let largest = problem.rules().largest_test().filter(|_| args.largest);
            problem
                .input(&largest.map(Case::from).map_or_else(|| problem.random(args.seed, 0), Ok)?)
        }
    };
    output::print_verbatim(&input)?;
    Ok(Exit::Clean)
}
