//! What is tested: a built-in solver, a closure or a user's program.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use crate::run::{self, Limits, Program};
use crate::support::text;
use crate::task::judge::{self, Clue, Failure, Kind, Verdict};
use crate::task::token::{self, Tokens};
use crate::tasks::grid::blog::{PORTS, Port, Stop};
use crate::tasks::grid::board::Board;
use crate::tasks::grid::oracle::Oracle;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::solver::{Budget, Solver};

const BUILTIN_PREFIX: &str = "builtin:";

#[derive(Clone)]
pub enum Subject {
    InProcess(InProcess),
    Program { path: String, program: Arc<dyn Program> },
}

#[derive(Clone)]
pub enum InProcess {
    Sound(Solver),
    Port(&'static Port),
    Closure(Arc<dyn Fn(&Board) -> String + Send + Sync>),
}

#[derive(Debug, thiserror::Error)]
pub enum SubjectError {
    #[error(
        "unknown solver `{name}`. Did you mean `builtin:{nearest}`? `gridfuzz list` shows them all"
    )]
    Unknown { name: String, nearest: &'static str },
    #[error("there is no file `{0}`. Did you mean `builtin:{0}`?")]
    MissingPrefix(String),
    #[error("builtin:{port} reads the input of {reads}, and {problem} has another layout")]
    OtherLayout { port: &'static str, reads: &'static str, problem: String },
    #[error(transparent)]
    Program(#[from] run::Error),
}

fn builtin_names() -> impl Iterator<Item = &'static str> {
    Solver::ALL.map(Solver::name).into_iter().chain(PORTS.iter().map(|port| port.name))
}

impl Subject {
    /// Finds a built-in solver, or builds a file.
    pub fn prepare(
        path: &Path,
        problem: &Problem,
        options: &run::Options,
    ) -> Result<Subject, SubjectError> {
        // A name from a Windows archive may be GBK. It is opened as it is, and shown as well as may be.
        let argument = Subject::name_of(path);
        if let Some(name) = argument.strip_prefix(BUILTIN_PREFIX) {
            return InProcess::named(name, problem).map(Subject::InProcess);
        }

        if !path.exists() && builtin_names().any(|name| name == argument) {
            return Err(SubjectError::MissingPrefix(argument));
        }
        let limits =
            Limits { time: problem.time_limit(), memory_bytes: problem.memory_limit_bytes() };
        let program = run::prepare(path, limits, options)?;
        Ok(Subject::Program { path: argument, program })
    }

    pub fn name_of(path: &Path) -> String {
        let decoded = || text::decode(path.as_os_str().as_encoded_bytes());
        path.to_str().map_or_else(decoded, str::to_owned)
    }

    pub fn name(&self) -> String {
        match self {
            Subject::InProcess(InProcess::Sound(solver)) => {
                format!("{BUILTIN_PREFIX}{}", solver.name())
            }
            Subject::InProcess(InProcess::Port(port)) => format!("{BUILTIN_PREFIX}{}", port.name),
            Subject::InProcess(InProcess::Closure(_)) => "the closure".to_owned(),
            Subject::Program { path, .. } => path.clone(),
        }
    }

    pub fn program(&self) -> Option<&Arc<dyn Program>> {
        match self {
            Subject::Program { program, .. } => Some(program),
            Subject::InProcess(_) => None,
        }
    }

    pub fn sound_solver(&self) -> Option<Solver> {
        match self {
            Subject::InProcess(InProcess::Sound(solver)) => Some(*solver),
            _ => None,
        }
    }

    pub fn engine_name(&self) -> &'static str {
        self.program().map_or("builtin", |program| program.engine().name())
    }

    /// Equal for subjects that behave alike, wherever their files lie.
    pub fn fingerprint(&self) -> String {
        self.program().map_or_else(|| self.name(), |it| it.fingerprint())
    }
}

impl InProcess {
    fn named(name: &str, problem: &Problem) -> Result<InProcess, SubjectError> {
        if let Some(solver) = Solver::ALL.into_iter().find(|solver| solver.name() == name) {
            return Ok(InProcess::Sound(solver));
        }
        match PORTS.iter().find(|port| port.name == name) {
            Some(port) if port.reads(problem) => Ok(InProcess::Port(port)),
            Some(port) => Err(SubjectError::OtherLayout {
                port: port.name,
                reads: port.problems[0],
                problem: problem.name().to_owned(),
            }),
            None => Err(SubjectError::Unknown {
                name: text::excerpt(name, 60),
                nearest: text::nearest(name, builtin_names()),
            }),
        }
    }

    #[inline]
    pub fn judge(&self, problem: &Problem, oracle: &Oracle, case: &Case) -> Verdict {
        let (mut expected, mut actual) = (Tokens::new(), Tokens::new());
        let mut trouble = None;
        for test in &case.tests {
            let board = problem.board(test);
            match self {
                InProcess::Sound(solver) => {
                    match solver.solve(&board, problem.modulus(), Budget::ROUTINE) {
                        Some(answer) => actual.push(problem.token(answer)),
                        None => return Verdict::Skipped,
                    }
                }
                InProcess::Port(port) => match (port.solve)(test) {
                    Ok(number) => actual.push(token::Token::Integer(number)),
                    Err(Stop::Declined) => return Verdict::Skipped,
                    Err(Stop::BadIndex(how)) => trouble = Some(Trouble::BadIndex(how)),
                },
                InProcess::Closure(solve) => match catch_unwind(AssertUnwindSafe(|| solve(&board)))
                {
                    Ok(printed) => actual.extend(token::split(&printed)),
                    Err(panic) => trouble = Some(Trouble::Panic(panic)),
                },
            }
            let Some(answer) = oracle.answer(&board) else { return Verdict::Skipped };
            expected.push(problem.token(answer));
        }
        match trouble {
            None => judge::answers(expected, actual),
            Some(trouble) => trouble.into_failure(expected).into(),
        }
    }
}

enum Trouble {
    BadIndex(&'static str),
    Panic(Box<dyn std::any::Any + Send>),
}

impl Trouble {
    fn into_failure(self, expected: Tokens) -> Failure {
        match self {
            Trouble::BadIndex(how) => Failure {
                clue: Some(Clue::PortIndex(how)),
                message: Some(how.to_owned()),
                ..Failure::new(Kind::UndefinedBehaviour, expected)
            },
            Trouble::Panic(panic) => {
                let literal = panic.downcast_ref::<&str>().copied();
                let words = literal.or(panic.downcast_ref::<String>().map(String::as_str));
                let message = format!("panicked: {}", words.unwrap_or("no message"));
                Failure { message: Some(message), ..Failure::new(Kind::Crash, expected) }
            }
        }
    }
}
