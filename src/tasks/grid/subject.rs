//! The subjects that run in this process: the sound solvers, the posts' programs and closures.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use serde::Serialize;

use super::blog::{PORTS, Port, Stop};
use super::board::Board;
use super::oracle::Oracle;
use super::problem::{Case, Problem, Test};
use super::solver::{Budget, Solver};
use crate::search::{Code, Subject};
use crate::support::text;
use crate::task::{Clue, Failure, Kind, Message, Token, Tokens, Verdict, judge, token};
use crate::wording::{Lang, for_user, say};

pub const BUILTIN_PREFIX: &str = "builtin:";

/// Why a name stands for no built-in subject.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum SubjectError {
    UnknownSolver { name: String },
    MisspeltSolver { name: String, nearest: &'static str },
    BuiltinPrefixMissing { name: String },
    PortReadsOtherLayout { port: &'static str, reads: &'static str, problem: String },
}

/// The built-in subject that an argument names, or `None` where it names a file.
pub fn builtin(
    argument: &str,
    is_file: bool,
    problem: &Problem,
) -> Result<Option<Subject<Problem>>, SubjectError> {
    let mut names =
        Solver::ALL.map(Solver::name).into_iter().chain(PORTS.iter().map(|port| port.name));
    let Some(name) = argument.strip_prefix(BUILTIN_PREFIX) else {
        let lacks_prefix = !is_file && names.any(|name| name == argument);
        return if lacks_prefix {
            Err(SubjectError::BuiltinPrefixMissing { name: argument.into() })
        } else {
            Ok(None)
        };
    };
    match (sound_solver(argument), PORTS.iter().find(|port| port.name == name)) {
        (Some(solver), _) => Ok(Some(of_solver(solver))),
        (_, Some(port)) if port.reads(problem) => Ok(Some(of_port(port))),
        (_, Some(port)) => {
            let (port, reads, problem) = (port.name, port.problems[0], problem.name().into());
            Err(SubjectError::PortReadsOtherLayout { port, reads, problem })
        }
        _ => {
            let (name, nearest) = (text::excerpt(name, 60), text::nearest(name, names));
            Err(match nearest {
                Some(nearest) => SubjectError::MisspeltSolver { name, nearest },
                None => SubjectError::UnknownSolver { name },
            })
        }
    }
}

/// The sound solver that has this name as a subject.
pub fn sound_solver(subject: &str) -> Option<Solver> {
    Solver::ALL
        .into_iter()
        .find(|solver| subject.strip_prefix(BUILTIN_PREFIX) == Some(solver.name()))
}

pub fn of_solver(solver: Solver) -> Subject<Problem> {
    function(
        format!("{BUILTIN_PREFIX}{}", solver.name()),
        Some(solver),
        move |problem, _, board, actual| {
            let answer =
                solver.solve(board, problem.modulus(), Budget::ROUTINE).ok_or(Verdict::Skipped)?;
            actual.push(problem.token(answer));
            Ok(())
        },
    )
}

pub fn of_port(port: &'static Port) -> Subject<Problem> {
    function(format!("{BUILTIN_PREFIX}{}", port.name), None, |_, test, _, actual| {
        let answer = (port.solve)(test).map_err(|stop| match stop {
            Stop::Declined => Verdict::Skipped,
            Stop::BadIndex(how) => {
                stopped(Kind::UndefinedBehaviour, Message::Overrun(how), Some(Clue::Overrun(how)))
            }
        });
        answer.map(|number| actual.push(Token::Integer(number)))
    })
}

pub fn of_closure(solve: impl Fn(&Board) -> String + Send + Sync + 'static) -> Subject<Problem> {
    function(say!(Lang::En, "the-closure"), None, move |_, _, board, actual| {
        let printed = catch_unwind(AssertUnwindSafe(|| solve(board))).map_err(|panic| {
            let literal = panic.downcast_ref::<&str>().map(|words| words.to_string());
            let words = literal.or(panic.downcast_ref::<String>().cloned());
            stopped(
                Kind::Crash,
                words.map_or(Message::PanickedSilently, |words| Message::Panicked { words }),
                None,
            )
        });
        printed.map(|printed| actual.extend(token::split(&printed)))
    })
}

fn stopped(kind: Kind, message: Message, clue: Option<Clue>) -> Verdict {
    Failure { message: Some(message), clue, ..Failure::new(kind, Tokens::new()) }.into()
}

/// `solve` appends its answer to one test, or says how it stopped.
fn function(
    name: String,
    excluded: Option<Solver>,
    solve: impl Fn(&Problem, &Test, &Board, &mut Tokens) -> Result<(), Verdict> + Send + Sync + 'static,
) -> Subject<Problem> {
    let judge = move |problem: &Problem, case: &Case| {
        let (mut expected, mut actual, mut stopped) = (Tokens::new(), Tokens::new(), None);
        for test in &case.tests {
            let board = problem.board(test);
            match solve(problem, test, &board, &mut actual) {
                Ok(()) => {}
                Err(Verdict::Failed(failure)) => stopped = Some(failure),
                Err(skipped) => return skipped,
            }
            let oracle = Oracle { excluded, ..problem.oracle() };
            let Some(answer) = oracle.answer(&board) else { return Verdict::Skipped };
            expected.push(problem.token(answer));
        }
        match stopped {
            None => judge::answers(expected, actual),
            Some(failure) => Failure { expected, ..*failure }.into(),
        }
    };
    Subject { name, code: Code::Function(Arc::new(judge)) }
}
