//! `gridfuzz run`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::args::{JobsArgs, OutputArgs, parse_saved, program_flags, screen};
use super::given_tests::{TestData, TestText, failing_inputs};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{expand, name_of, neighbours, test_each};
use super::{CliError, Exit, Remark, output};
use crate::run::Options;
use crate::run::sys::Scratch;
use crate::search::{GivenTest, TestOutcome, TestVerdict, Verb, run_given};
use crate::store::package::Settings;
use crate::store::{holds_results, load_results};
use crate::task::{CompareRule, Note};
use crate::tasks::custom::{CustomDefinition, CustomProblem, Role, Subtask};
use crate::tasks::results::{Results, Scoring, SubjectResult};
use crate::tasks::{AnyProblem, Statement};
use crate::wording::{Lang, english, say};

const ROLES: &[Role] = &[Role::Reference, Role::Validator, Role::Checker];

/// The problem of saved results, and their failing inputs.
type Replay = (AnyProblem, Vec<TestText>);

/// What the subjects are run on.
struct Given {
    tests: Vec<TestText>,
    /// Those of the test data, which go before the problem's. One input, or saved findings, earn no score.
    subtasks: Option<Vec<Scoring>>,
    /// What no subject may read.
    private: Vec<PathBuf>,
}

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, folders of them, executables, or builtin:NAME
    #[arg(required = true, value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    /// An input (- is standard input), a folder or a zip of tests, or a folder that --out made. The answer is in a file such as NAME.ans, or else comes from the problem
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
    let TestData { tests, mut settings, unpacked } = TestData::at(on)?;
    let is_test_set = !tests.is_empty() && (on.is_dir() || unpacked.is_some());
    let subtasks = is_test_set.then(|| std::mem::take(&mut settings.subtasks));
    let private = Vec::from_iter(
        [on].into_iter()
            .chain(&args.output.out)
            .cloned()
            .chain(unpacked.as_ref().map(|folder| folder.path().to_owned())),
    );
    let scratch = Scratch::new()?;
    settings.supply_testlib(&[on.parent().unwrap_or(on), Path::new(".")], scratch.path())?;
    let (problem, tests) = if !tests.is_empty() {
        let problem = match args.problem.names_problem() {
            true => args.problem.load(&args.scope, ROLES, &subjects)?,
            false => of_test_data(args, &tests, settings, &subjects)?,
        };
        (problem, tests)
    } else if !holds_results(on) {
        bail!(CliError::FolderHoldsNoTests { folder: name_of(on) });
    } else {
        let saved = load_results(on, None)?;
        match &saved.results[0].task {
            AnyProblem::Grid(_) => replay_grid(args, &subjects, saved)?,
            AnyProblem::Custom(stored) => replay_custom(args, &subjects, stored, &saved)?,
        }
    };
    let given = Given { tests, subtasks, private };
    match problem {
        AnyProblem::Grid(problem) => run_on(args, &subjects, &problem, given),
        AnyProblem::Custom(problem) => run_on(args, &subjects, &problem, given),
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

/// The problem as the test data and the flags give it. Without a description, any text is an input.
fn of_test_data(
    args: &Args,
    tests: &[TestText],
    Settings { mut definition, obstacle, .. }: Settings,
    subjects: &[PathBuf],
) -> Result<AnyProblem> {
    if args.problem.names_judge() {
        let CustomDefinition { time_limit_ms, memory_limit_mb, io, .. } = definition;
        definition = CustomDefinition { time_limit_ms, memory_limit_mb, io, ..Default::default() };
    } else if let Some(obstacle) = obstacle {
        bail!(obstacle);
    }
    if args.problem.is_absent() {
        definition.name = "tests".to_owned();
        if let Some(test) =
            tests.iter().find(|test| test.answer.is_none() && definition.interactor.is_none())
        {
            bail!(CliError::TestLacksAnswer { name: test.place.clone() });
        }
    } else {
        args.scope.refuse()?;
    }
    args.problem.on_custom(definition, ROLES, subjects).map(AnyProblem::Custom)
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
    Given { tests, subtasks, private }: Given,
) -> Result<Exit> {
    let tests: Vec<_> = tests.into_iter().map(|test| test.parse(problem)).try_collect()?;
    let neighbours = neighbours(&problem.to_any(), &args.subjects, subjects, &private)?;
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
    let or_problems = |own: Vec<_>| if own.is_empty() { scorings(problem, &tests) } else { own };
    let subtasks = subtasks.map(or_problems).unwrap_or_default();
    for result in &mut results {
        let passed = result.tests.iter().filter(|test| test.verdict.is_pass());
        let passed = HashSet::<&str>::from_iter(passed.map(|test| &*test.name));
        let outcomes = subtasks.iter().map(|subtask| subtask.outcome(|test| passed.contains(test)));
        result.subtasks = outcomes.collect();
    }
    let all_pass = results.iter().all(|it| it.tests_passed() == tests.len() as u64);
    args.output.deliver_tested(&mut Results::new(Verb::Run, None, results))?;
    Ok(exit.max(if all_pass { Exit::Clean } else { Exit::Finding }).unless_interrupted())
}

/// A test counts for each of the problem's subtasks whose limits it keeps.
fn scorings<T: Statement>(problem: &T, tests: &[GivenTest<T>]) -> Vec<Scoring> {
    let AnyProblem::Custom(whole) = problem.to_any() else { return Vec::new() };
    let scoring = |(at, subtask): (usize, &Subtask)| {
        let own = tests.iter().filter(|test| whole.is_in_subtask(at, &problem.input(&test.case)));
        Scoring::whole(
            (at + 1).to_string(),
            subtask.score.into(),
            own.map(|test| test.name.clone()).collect(),
        )
    };
    whole.definition().subtasks.iter().enumerate().map(scoring).collect()
}

/// Notes where a given answer or the checker may be what is wrong, or layout went unchecked.
fn add_doubts(result: &mut SubjectResult, of_problem: Vec<Note>) {
    let SubjectResult { task, findings, notes, .. } = result;
    let about_judging = [
        say!(Lang::En, "note-checker-accepts-nonsense"),
        say!(Lang::En, "note-layout-unknown"),
        say!(Lang::En, "note-interactor-output-unchecked"),
    ];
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
