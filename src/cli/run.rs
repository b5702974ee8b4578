//! `gridfuzz run`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::args::{JobsArgs, OutputArgs, parse_saved, program_flags, screen};
use super::given_tests::{TestText, failing_inputs, tests_in};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{expand, name_of, neighbours, test_each};
use super::{CliError, Exit, Remark, output};
use crate::run::Options;
use crate::search::{TestOutcome, TestVerdict, Verb, run_given};
use crate::store::{holds_results, load_results};
use crate::task::{CompareRule, Note};
use crate::tasks::custom::{CustomDefinition, CustomProblem, Role};
use crate::tasks::results::{Results, SubjectResult};
use crate::tasks::{AnyProblem, Statement};
use crate::wording::{Lang, english, say};

const ROLES: &[Role] = &[Role::Reference, Role::Validator, Role::Checker];

/// The problem of saved results, and their failing inputs.
type Replay = (AnyProblem, Vec<TestText>);

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, folders of them, executables, or builtin:NAME
    #[arg(required = true, value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    /// An input (- is standard input), a folder of NAME.in files, or a folder that --out made. The answer is NAME.ans or NAME.out, or else comes from the problem
    #[arg(long, value_name = "PATH")]
    on: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    jobs: JobsArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (subjects, on) = (expand(&args.subjects)?, &args.on);
    ensure!(!would_replace_tests(args), CliError::OutReplacesTests);
    let tests = if on.is_dir() { tests_in(on)? } else { vec![TestText::read(on)?] };
    let (problem, tests) = if !tests.is_empty() {
        let named = named(args, &subjects)?;
        (named.map_or_else(|| without_statement(args, &tests, &subjects), Ok)?, tests)
    } else if !holds_results(on) {
        bail!(CliError::FolderHoldsNoTests { folder: name_of(on) });
    } else {
        let saved = load_results(on, None)?;
        match &saved.results[0].task {
            AnyProblem::Grid(_) => replay_grid(args, &subjects, saved)?,
            AnyProblem::Custom(stored) => replay_custom(args, &subjects, stored, &saved)?,
        }
    };
    match problem {
        AnyProblem::Grid(problem) => run_on(args, &subjects, &problem, tests),
        AnyProblem::Custom(problem) => run_on(args, &subjects, &problem, tests),
    }
}

/// Saving removes the inputs of a folder's earlier findings.
fn would_replace_tests(args: &Args) -> bool {
    let real = |path: &Path| path.canonicalize().ok();
    let both = args.output.out.as_deref().and_then(real).zip(real(&args.on));
    both.is_some_and(|(out, on)| {
        holds_results(&out) && (on == out || on.starts_with(out.join("inputs")))
    })
}

fn named(args: &Args, subjects: &[PathBuf]) -> Result<Option<AnyProblem>> {
    (!args.problem.is_absent()).then(|| args.problem.load(&args.scope, ROLES, subjects)).transpose()
}

/// Tests that all have answers need no problem: any text is an input.
fn without_statement(args: &Args, tests: &[TestText], subjects: &[PathBuf]) -> Result<AnyProblem> {
    if let Some(test) = tests.iter().find(|test| test.answer.is_none()) {
        bail!(CliError::TestLacksAnswer { name: test.place.clone() });
    }
    let definition = CustomDefinition { name: "tests".to_owned(), ..CustomDefinition::default() };
    args.problem.on_custom(definition, &[], subjects).map(AnyProblem::Custom)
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

fn run_on<T: Statement>(
    args: &Args,
    subjects: &[PathBuf],
    problem: &T,
    tests: Vec<TestText>,
) -> Result<Exit> {
    let tests: Vec<_> = tests.into_iter().map(|test| test.parse(problem)).try_collect()?;
    let private = [Some(&args.on), args.output.out.as_ref()].into_iter().flatten();
    let neighbours = neighbours(&problem.to_any(), &args.subjects, subjects, private)?;
    let options = Options { neighbours, ..args.program.options(subjects)? };
    args.output.prepare()?;
    let pool = args.jobs.start()?;
    let viewport = screen(args.output.json);
    let (mut results, exit) = test_each(&pool, problem, subjects, &options, viewport, |subject| {
        let judge =
            |case: &T::Case, answer: &str, run: &_| problem.judge_against(case, answer, run);
        run_given(&pool, problem, subject, &tests, &judge)
    });
    for tested in results.iter_mut().filter(|result| result.error.is_none()) {
        add_doubts(tested, problem.notes());
    }
    for untested in results.iter_mut().filter(|result| result.error.is_some()) {
        let names = tests.iter().map(|test| test.name.clone());
        untested.tests =
            names.map(|name| TestOutcome { name, verdict: TestVerdict::Skipped }).collect();
    }
    let all_pass = results.iter().all(|it| it.tests_passed() == tests.len() as u64);
    args.output.deliver_tested(&mut Results::new(Verb::Run, None, results))?;
    Ok(exit.max(if all_pass { Exit::Clean } else { Exit::Finding }).unless_interrupted())
}

/// Notes where a given answer or the checker may be what is wrong, or layout went unchecked.
fn add_doubts(result: &mut SubjectResult, of_problem: Vec<Note>) {
    let SubjectResult { task, findings, notes, .. } = result;
    let about_judging =
        [say!(Lang::En, "note-checker-accepts-nonsense"), say!(Lang::En, "note-layout-unknown")];
    notes.extend(of_problem.into_iter().filter(|note| about_judging.contains(&english(note))));
    let doubted = findings
        .iter()
        .filter(|finding| !task.bears_out(&finding.case, finding.expected.as_deref()));
    for name in doubted.filter_map(|finding| finding.test.as_ref()) {
        notes.push(Note::worded(&|lang| {
            say!(lang, "given-answer-wrong", name, problem = task.name())
        }));
    }
}
