//! `gridfuzz shrink`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{OutputArgs, ProblemArgs, program_flags, read_case, start_pool};
use super::check::prepare;
use super::program_args::ProgramArgs;
use super::{Status, output};
use crate::report::terminal;
use crate::search::shrink_input;
use crate::store::results::{Results, SubjectResult};
use crate::support::text::counted;
use crate::tasks::grid::problem::{Case, Problem};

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

pub fn run(args: &Args) -> Result<Status> {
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
        let name = terminal::name(result);
        anyhow::ensure!(
            result.compared > 0,
            "{name} could not be compared on this input: it is too costly"
        );
        anyhow::bail!("{name} does not fail on this input, so there is nothing to shrink");
    }
    args.output
        .deliver(&mut results, |results| text(&results.results[0], &problem, &case, args))?;
    Ok(Status::of_results(&results.results))
}

fn text(result: &SubjectResult, problem: &Problem, start: &Case, args: &Args) -> String {
    let Some(finding) = result.findings.first() else { return String::new() };
    let size = |case: &Case| {
        format!(
            "{} and {}",
            counted(case.cells(), "cell"),
            counted(case.marks() as u64, "obstacle")
        )
    };
    let end = problem.read(finding.input.as_bytes()).map(|case| size(&case)).unwrap_or_default();
    let notes: String = result.notes.iter().map(|note| format!("Note: {note}\n")).collect();
    format!(
        "{} on {}: from {} to {end}, in {}.\n{notes}\n{}{}\n{}",
        terminal::name(result),
        result.problem,
        size(start),
        counted(result.compared, "run"),
        terminal::title(finding),
        if finding.legal { "" } else { ", on an input that the statement does not allow" },
        terminal::details(result, problem, finding, args.output.out.as_deref()),
    )
}
