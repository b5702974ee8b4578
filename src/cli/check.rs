//! `gridfuzz check`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::args::{OutputArgs, PoolArgs, parse_time, screen};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{expand, neighbours, test_each};
use super::{CliError, Exit, output, subtasks};
use crate::report::terminal::{FirstFailure, found_so_far};
use crate::run::Options;
use crate::search::{CheckOptions, Example, Focus, Goal, Verb, Watching, check_watched};
use crate::task::Note;
use crate::tasks::custom::EVERY_ROLE;
use crate::tasks::results::Results;
use crate::tasks::{AnyProblem, Statement};
use crate::wording::Lang;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, folders of them, executables, or builtin:NAME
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
    /// Spend all the time on finding the input that takes longest
    #[arg(long)]
    slowest: bool,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let subjects = expand(&args.subjects)?;
    match args.problem.load_with_inputs(&args.scope, EVERY_ROLE, &subjects)? {
        AnyProblem::Grid(problem) => run_on(args, &subjects, problem),
        AnyProblem::Custom(problem) => run_on(args, &subjects, problem),
    }
}

fn focus(args: &Args, subjects: &[PathBuf], problem: &impl Statement) -> Result<Focus> {
    if args.slowest {
        ensure!(problem.recipes().is_some(), CliError::SlowestNeedsReads);
        return Ok(Focus::RunningTime);
    }
    // A grid's check is quick, and its counts are the evidence for its causes.
    let has_own_goal =
        args.time.is_some() || args.cases.is_some() || problem.to_any().grid().is_some();
    Ok(if subjects.len() == 1 && !has_own_goal { Focus::FirstFinding } else { Focus::EveryFinding })
}

fn run_on<T: Statement>(args: &Args, subjects: &[PathBuf], problem: T) -> Result<Exit> {
    let neighbours = neighbours(&problem.to_any(), &args.subjects, subjects, &args.output.out)?;
    let options = Options { neighbours, ..args.program.options(subjects)? };
    args.output.prepare()?;
    let pool = args.pool.jobs.start()?;
    let plan = CheckOptions {
        seed: args.pool.seed,
        goal: Goal { cases: args.cases, time: args.time },
        focus: focus(args, subjects, &problem)?,
    };
    let samples = problem.published();
    let viewport = screen(args.output.json);
    let (mut results, exit) = test_each(&pool, &problem, subjects, &options, viewport, |subject| {
        let checked = output::showing_if_slow(&pool.bar, |show| {
            let show = |found: &Example<T>| {
                // The result is about to follow, and would show an input again.
                if plan.focus == Focus::FirstFinding
                    && !found.kind.is_limit()
                    && pool.bar.is_hidden()
                {
                    return;
                }
                let first = FirstFailure {
                    kind: found.kind,
                    legal: problem.is_legal(&found.case),
                    input: problem.input(&found.case),
                    expected: &found.expected,
                    actual: found.actual.as_deref(),
                    dialogue: found.dialogue.as_deref(),
                };
                show(found_so_far(&subject.name, &first, Lang::current()));
            };
            let show_first = (!args.output.json).then_some(&show as _);
            check_watched(
                &pool,
                &problem,
                subject,
                plan,
                Watching { show_first, samples: &samples, explains: true },
            )
        });
        let mut result = checked?.result;
        let has_stopped = plan.focus == Focus::FirstFinding
            && !result.exhaustive
            && result.serious_findings().next().is_some();
        result.notes.extend(has_stopped.then_some(Note::StoppedAtFinding));
        Ok(result)
    });
    let scored = subtasks::score(&pool, &mut results, subjects, &options, plan);
    pool.bar.finish_and_clear();
    let mut results = Results::new(Verb::Check, Some(plan.seed), results);
    args.output.deliver_tested(&mut results)?;
    scored?;
    Ok(exit.max(Exit::of_results(&results.results)))
}
