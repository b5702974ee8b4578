//! `gridfuzz run`.

mod replay;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;

use super::args::{JobsArgs, OutputArgs, screen};
use super::given_tests::{TestData, TestText};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{expand, name_of, neighbours, test_each};
use super::{CliError, Exit};
use crate::run::Options;
use crate::run::sys::Scratch;
use crate::search::{GivenTest, TestOutcome, TestVerdict, Verb, run_given};
use crate::store::holds_results;
use crate::store::package::Settings;
use crate::task::Note;
use crate::tasks::custom::{CustomDefinition, Role, Subtask};
use crate::tasks::results::{Results, Scoring, SubjectResult};
use crate::tasks::{AnyProblem, Statement};
use crate::wording::{Lang, english, say};

const ROLES: &[Role] = &[Role::Reference, Role::Validator, Role::Checker];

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
        replay::problem_and_tests(args, &subjects)?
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
        let is_scored =
            |name: &str| subtasks.iter().flat_map(Scoring::tests).any(|test| test == name);
        let failed = result.tests.iter().filter(|test| !test.verdict.is_pass());
        let mut unscored = failed.map(|test| &test.name).filter(|name| !is_scored(name));
        if let Some(name) =
            unscored.next().filter(|_| !subtasks.is_empty() && result.error.is_none())
        {
            result.notes.push(Note::worded(&|lang| say!(lang, "failed-test-unscored", name)));
        }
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
