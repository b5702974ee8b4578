//! Fuzz checks whose bytes stand for a board. Each returns what went wrong, and knows no fuzz engine.

use std::iter::zip;
use std::sync::LazyLock;

use super::builtin;
use crate::search::{Effort, Worker, shrink};
use crate::task::{Failure, Inputs, Kind, Reply, Token, token};
use crate::tasks::grid::blog::{PORTS, Port};
use crate::tasks::grid::diagnose::known_faults;
use crate::tasks::grid::generate::test_from_bytes;
use crate::tasks::grid::problem::builtin_names;
use crate::tasks::grid::subject::of_port;
use crate::tasks::grid::{Board, Budget, Case, Cell, Model, Problem, Scope, Solver};

/// Past 34, where counts leave 64 bits, and past the end of every blog table but one.
const WIDE: Scope = Scope { max_size: Some(40), no_promises: true };
const MODULI: [Option<u64>; 5] = [None, Some(12), Some(37), Some(1_000_000_007), Some(1 << 62)];

static GRID: LazyLock<Problem> = LazyLock::new(|| builtin("grid", Scope::default()));
static PORT_PROBLEMS: LazyLock<Vec<Problem>> =
    LazyLock::new(|| PORTS.iter().map(|port| builtin(port.problems[0], WIDE)).collect());

/// Compares the four sound solvers, exactly and under prime and composite moduli.
pub fn check_solvers(bytes: &[u8]) -> Result<(), String> {
    compare_solvers(&GRID.board(&test_from_bytes(GRID.rules(), bytes)))
}

pub fn compare_solvers(board: &Board) -> Result<(), String> {
    for modulus in MODULI {
        let answer =
            |solver: Solver| Some((solver, solver.solve(board, modulus, Budget::ROUTINE)?));
        let answers: Vec<_> = Solver::ALL.into_iter().filter_map(answer).collect();
        if answers.windows(2).any(|pair| pair[0].1 != pair[1].1) {
            return Err(format!("modulo {modulus:?}, on {board:?}: {answers:?}"));
        }
    }
    Ok(())
}

/// The first byte picks a blog solver, which may fail only in its documented ways.
pub fn check_blog(bytes: &[u8]) -> Result<(), String> {
    let (port, problem, case) = port_and_case(bytes);
    match port_failure(port, problem, &case) {
        Some((failure, false)) => {
            Err(format!("{} on {:?}: {failure:?}", port.name, problem.input(&case)))
        }
        _ => Ok(()),
    }
}

fn port_and_case(bytes: &[u8]) -> (&'static Port, &'static Problem, Case) {
    let (&choice, rest) = bytes.split_first().unwrap_or((&0, &[]));
    let at = usize::from(choice) % PORTS.len();
    (&PORTS[at], &PORT_PROBLEMS[at], test_from_bytes(PORT_PROBLEMS[at].rules(), rest).into())
}

/// The failure, and whether it is a documented one.
fn port_failure(port: &'static Port, problem: &Problem, case: &Case) -> Option<(Failure, bool)> {
    let verdict = Worker::new(problem, &of_port(port), &crate::support::clock::Clock::system())
        .judge_fresh(case, true)
        .ok()?;
    let failure = verdict.failure()?.clone();
    let test = &case.tests[0];
    let (board, size) = (problem.board(test), problem.size_number(test.rows.max(test.cols)));
    let (start, goal) = (board.blocks(Cell::START), board.blocks(board.goal()));
    let horse = test.marks[0];
    let (near, far) = (horse.row.min(horse.col), horse.row.max(horse.col));
    let documented = match (failure.kind, port.name) {
        (Kind::UndefinedBehaviour, "blog-horse-bfs") => far >= 28 || size >= 29,
        (Kind::UndefinedBehaviour, "blog-horse-dp") => near == 0 || far >= 27 || size >= 29,
        (Kind::UndefinedBehaviour, "blog-horse-dfs") => near <= 1 || far >= 19 || size >= 21,
        (Kind::UndefinedBehaviour, name) => name.contains("formula") && size > 30,
        (_, "blog-cell-dp") => size >= 35,
        (_, "formula-early-mod") => matches!(failure.actual[0], Token::Integer(..0)),
        (_, "blog-cell-bfs" | "formula-no-start-guard" | "blog-horse-dp") => start,
        (_, "blog-horse-bfs") => start || goal,
        (_, "blog-horse-dfs") => goal,
        _ => false,
    };
    Some((failure, documented))
}

/// Two bytes pick a problem and a fault. The shrunk case must be allowed, still fail and be no larger.
pub fn check_shrinker(bytes: &[u8]) -> Result<(), String> {
    static PROBLEMS: LazyLock<Vec<Problem>> = LazyLock::new(|| {
        let scopes = [WIDE, Scope { max_size: Some(20), no_promises: false }];
        builtin_names().flat_map(|name| scopes.map(|scope| builtin(name, scope))).collect()
    });
    let [problem, fault, rest @ ..] = bytes else { return Ok(()) };
    let problem = &PROBLEMS[usize::from(*problem) % PROBLEMS.len()];
    let faults = known_faults(problem);
    let model = Model::of([faults[usize::from(*fault) % faults.len()].clone()]);
    let fails = |case: &Case| {
        let answers = problem.expected(case).unwrap_or_default();
        zip(&case.tests, answers).any(|(test, answer)| model.predict(problem, test) != Some(answer))
    };
    let most = problem.rules().max_tests as usize;
    let chunks = rest.chunks(if most > 1 { 4 } else { usize::MAX }).take(most);
    let tests = chunks.map(|bytes| test_from_bytes(problem.rules(), bytes));
    let start = Case { tests: tests.collect() };
    if !fails(&start) {
        return Ok(());
    }
    let effort = Effort { steps: 300, proof: 300, cleared: 0 };
    let end = minimised(problem, start.clone(), effort, fails);
    if problem.allows(&end) && fails(&end) && end <= start {
        return Ok(());
    }
    Err(format!("{model:?} on {}: {start:?} became {end:?}", problem.name()))
}

fn minimised(task: &Problem, start: Case, effort: Effort, fails: impl Fn(&Case) -> bool) -> Case {
    let reply = |case: &Case| if fails(case) { Reply::Same } else { Reply::Other };
    shrink(task, start, effort, &mut |cases| vec![reply(&cases[0])]).case
}

/// Minimises an artefact of the `solvers` or `blog` target into a corpus entry: its judge input,
/// and the TOML that goes beside it. `None` where the artefact shows no mismatch.
pub fn corpus_entry(target: &str, bytes: &[u8]) -> Option<(String, String)> {
    let (problem, case, subject) = match target {
        "solvers" => {
            let fails = |case: &Case| compare_solvers(&GRID.board(&case.tests[0])).is_err();
            let start = Some(test_from_bytes(GRID.rules(), bytes).into()).filter(fails)?;
            (&*GRID, minimised(&GRID, start, Effort::BOUNDED, fails), String::new())
        }
        "blog" => {
            let (port, problem, start) = port_and_case(bytes);
            let signature = |case: &Case| {
                port_failure(port, problem, case).map(|(failure, known)| (failure.kind, known))
            };
            let (kind, known) = signature(&start)?;
            let fails = |case: &Case| signature(case) == Some((kind, known));
            let case = minimised(problem, start, Effort::BOUNDED, fails);
            let (size, name, kind) = (WIDE.max_size?, port.name, kind.name());
            let scope = format!("max_size = {size}\nno_promises = true\n");
            let subject = format!("{scope}subject = \"builtin:{name}\"\nkind = \"{kind}\"\n");
            (problem, case, subject)
        }
        _ => return None,
    };
    let (name, expected) = (problem.name(), token::join(&problem.expected(&case)?));
    let toml = format!("format = 1\nproblem = \"{name}\"\n{subject}expected = \"{expected}\"\n");
    Some((problem.input(&case), toml))
}
