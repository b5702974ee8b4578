//! What `run --on` makes of a folder of saved results.

use std::path::PathBuf;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::{Args, ROLES};
use crate::cli::args::{parse_saved, program_flags};
use crate::cli::given_tests::{TestText, failing_inputs};
use crate::cli::problem_args::{ProblemArgs, ScopeArgs};
use crate::cli::subjects::name_of;
use crate::cli::{CliError, Remark, output};
use crate::search::Verb;
use crate::store::load_results;
use crate::task::CompareRule;
use crate::tasks::AnyProblem;
use crate::tasks::custom::{CustomProblem, Role};
use crate::tasks::results::{Results, SubjectResult};

/// The problem of saved results, and their failing inputs.
type Replay = (AnyProblem, Vec<TestText>);

pub fn problem_and_tests(args: &Args, subjects: &[PathBuf]) -> Result<Replay> {
    let saved = load_results(&args.on, None)?;
    match &saved.results[0].task {
        AnyProblem::Grid(_) => replay_grid(args, subjects, saved),
        AnyProblem::Custom(stored) => replay_custom(args, subjects, stored, &saved),
    }
}

fn named(args: &Args, subjects: &[PathBuf]) -> Result<Option<AnyProblem>> {
    (!args.problem.is_absent()).then(|| args.problem.load(&args.scope, ROLES, subjects)).transpose()
}

/// The failing inputs of saved results, and their problem unless the user has named one.
fn replay_grid(args: &Args, subjects: &[PathBuf], saved: Results) -> Result<Replay> {
    let named = named(args, subjects)?;
    let mut results = saved.results;
    if !results.iter().map(|result| result.task.name_and_scope()).all_equal() {
        let Some(wanted @ AnyProblem::Grid(_)) = &named else {
            bail!(CliError::ResultsOfSeveralProblems { folder: name_of(&args.on) });
        };
        results.retain(|result| result.task.name_and_scope() == wanted.name_and_scope());
    }
    let tests = saved_tests(args, subjects, &results, args.problem.names_reference())?;
    let stored = || match results.swap_remove(0).task {
        AnyProblem::Grid(problem) => args.problem.on_grid(problem),
        custom => custom,
    };
    Ok((named.unwrap_or_else(stored), tests))
}

/// The same, where flags replace only their own part of the saved problem.
fn replay_custom(
    args: &Args,
    subjects: &[PathBuf],
    stored: &CustomProblem,
    saved: &Results,
) -> Result<Replay> {
    let problem = match args.problem.names_problem() {
        true => args.problem.load(&args.scope, ROLES, subjects)?,
        false => AnyProblem::Custom(rebuilt(&args.problem, stored, subjects)?),
    };
    // The answers that `run` saved may be a judge's, and then outlast a change of the reference.
    let has_new_reference = matches!(&problem, AnyProblem::Custom(problem)
        if !problem.definition().references.is_empty() && !problem.has_references_of(stored));
    let asks_reference =
        args.problem.names_reference() || (has_new_reference && saved.command != Verb::Run);
    Ok((problem, saved_tests(args, subjects, &saved.results, asks_reference)?))
}

fn saved_tests(
    args: &Args,
    subjects: &[PathBuf],
    results: &[SubjectResult],
    asks_reference: bool,
) -> Result<Vec<TestText>> {
    let mut tests = failing_inputs(results, &args.on)?;
    for test in &mut tests {
        // Results keep an answer without its last line break, which a checker may want.
        test.answer = test.answer.take().filter(|_| !asks_reference).map(|answer| answer + "\n");
    }
    let flags = program_flags(&args.program.options(subjects)?);
    let mut then = results.iter().filter(|it| !it.findings.is_empty()).map(|it| &it.program_flags);
    if let Some(then) = then.find(|then| !then.is_empty() && **then != flags) {
        output::remark(Remark::FoundWithFlags { flags: then.join(" ") });
    }
    Ok(tests)
}

/// A stored problem can run none of its programs. Where its files are gone, the saved answers do
/// without its reference.
fn rebuilt(
    flags: &ProblemArgs,
    stored: &CustomProblem,
    subjects: &[PathBuf],
) -> Result<CustomProblem> {
    let from_files = parse_saved(&stored.arguments())
        .and_then(|saved| flags.clone().over(saved).load(&ScopeArgs::default(), ROLES, subjects));
    let roles = if flags.names_reference() { ROLES } else { &[Role::Checker] };
    let is_unrecorded = stored.compare_rule() == CompareRule::Unrecorded;
    match from_files {
        Ok(AnyProblem::Custom(problem)) if is_unrecorded && flags.compare_rule().is_none() => {
            Ok(problem.comparing(problem.compare_rule().with_any_layout()))
        }
        Ok(AnyProblem::Custom(problem)) => Ok(problem),
        _ => {
            let flags = flags.clone().over(parse_saved(&[])?);
            flags.on_custom(stored.definition().clone(), roles, subjects)
        }
    }
}
