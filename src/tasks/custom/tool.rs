//! A reference, a generator, a validator or a checker, built and ready for any thread.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::file::ToolFile;
use super::message::{CustomError, Role};
use super::style::{CheckerStyle, ICPC_RIGHT, ICPC_WRONG};
use crate::run::{
    self, Call, Called, End, Hints, Interactor, Limits, Options, Program, Run, Runner,
};
use crate::support::files::MIB;
use crate::support::lock::lock;
use crate::support::text::excerpt;
use crate::task::Message;

/// The statement's limits are for the subjects. A brute force needs more.
pub const TOOL_LIMITS: Limits = Limits { time: Duration::from_secs(30), memory_bytes: 1024 * MIB };
const MOST_LINES_QUOTED: usize = 20;

/// One of the user's programs that a problem relies on.
pub struct UserTool {
    role: Role,
    pub path: String,
    program: Arc<dyn Program>,
    idle: Mutex<Vec<Box<dyn Runner>>>,
}

impl UserTool {
    pub fn build(role: Role, file: &mut ToolFile, options: &Options) -> Result<UserTool> {
        let path = file.path.display().to_string();
        let program = run::prepare(&file.path, TOOL_LIMITS, options)
            .with_context(|| CustomError::ToolUnusable { role, path: path.clone() })?;
        file.fingerprint = program.fingerprint();
        Ok(UserTool { role, path, program, idle: Mutex::default() })
    }

    pub fn hints(&self) -> Hints {
        self.program.hints()
    }

    pub fn with_runner<V>(
        &self,
        work: impl FnOnce(&mut dyn Runner) -> Result<V, run::Error>,
    ) -> Result<V> {
        let idle = lock(&self.idle).pop();
        let mut runner = idle.unwrap_or_else(|| self.program.clone().runner());
        let result = work(&mut *runner);
        lock(&self.idle).push(runner);
        result
            .with_context(|| CustomError::ToolUnusable { role: self.role, path: self.path.clone() })
    }

    /// Runs a non-empty prefix of `calls`.
    pub fn call(&self, calls: &[Call]) -> Result<Vec<Called>> {
        self.with_runner(|runner| runner.call(calls, TOOL_LIMITS.time))
    }

    pub fn fails(&self, how: CustomError, input: &str) -> CustomError {
        let (role, path) = (self.role, self.path.clone());
        CustomError::ToolFails { role, path, how: how.into(), input: quoted(input) }
    }
}

pub fn build_interactor(file: &mut ToolFile, style: CheckerStyle) -> Result<Interactor> {
    let path = file.path.display().to_string();
    let interactor = run::prepare_interactor(&file.path, TOOL_LIMITS, style.convention())
        .context(CustomError::ToolUnusable { role: Role::Interactor, path })?;
    file.fingerprint = interactor.fingerprint();
    Ok(interactor)
}

/// What went wrong with a checker or an interactor that gave no mark.
pub fn bad_ruling(called: &Called) -> CustomError {
    match called.exit_code {
        Some(code @ (ICPC_RIGHT | ICPC_WRONG)) => CustomError::ExitsAsIcpc { code },
        _ => bad_ending(called),
    }
}

/// What went wrong in a run that did not end well.
pub fn misbehaviour(run: &Run) -> Option<CustomError> {
    let said = |words: &run::Diagnostic| Message::Program(words.clone());
    Some(match (&run.fault, &run.end) {
        (Some(fault), _) => match fault.line {
            Some(line) => CustomError::ToolBreaksRule { line, words: said(&fault.message) },
            None => CustomError::ToolEnds { words: said(&fault.message) },
        },
        (None, End::Finished) => return None,
        (None, End::Crashed(how)) => CustomError::ToolEnds { words: said(how) },
        (None, _) => CustomError::ToolPassesLimit { seconds: TOOL_LIMITS.time.as_secs() },
    })
}

/// The same for a call that did not exit as it should.
pub fn bad_ending(called: &Called) -> CustomError {
    let words = excerpt(called.errors.trim().lines().last().unwrap_or_default(), 300);
    match (called.exit_code, &called.end) {
        (Some(code), _) if words.is_empty() => CustomError::ToolExits { code, words },
        (Some(code), _) => CustomError::ToolExits { code, words: format!(": {words}") },
        (None, End::Crashed(how)) if words.is_empty() => {
            CustomError::ToolEnds { words: Message::Program(how.clone()) }
        }
        (None, End::Crashed(_) | End::Finished) => {
            CustomError::ToolEnds { words: Message::Program(words.as_str().into()) }
        }
        (None, _) => CustomError::ToolPassesLimit { seconds: TOOL_LIMITS.time.as_secs() },
    }
}

/// The start of an input, for a message.
pub fn quoted(text: &str) -> String {
    let lines = text.lines().take(MOST_LINES_QUOTED).map(|line| excerpt(line, 200));
    lines.chain(text.lines().nth(MOST_LINES_QUOTED).map(|_| "…".to_owned())).join("\n")
}

/// The start of an output, on one line.
pub fn brief(output: &str) -> String {
    excerpt(&quoted(output).replace('\n', " / "), 200)
}
