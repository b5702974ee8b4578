//! Runs the ordinary build with arguments and files.

use std::time::Duration;

use super::examine::Examiner;
use crate::run::call::{Call, Called};
use crate::run::engine::{RawRun, Termination};
use crate::run::error::Error;
use crate::run::outcome::{End, ViolationKind};
use crate::support::text::decode;

const CLOCK_VARIABLE: &str = "GRIDFUZZ_CLOCK";
const MOST_ERROR_BYTES: usize = 2000;

pub fn call(examiner: &Examiner, call: &Call, time: Duration) -> Result<Called, Error> {
    let program = examiner.program;
    let launch = program.build.ordinary.clone().with_args(call.args);
    let launch = launch.with_env(CLOCK_VARIABLE, &call.clock.to_string());
    examiner.workspace.put(call.files)?;
    interpret(examiner, examiner.spawn(&launch, b"", program.allowance(time))?.0)
}

fn interpret(examiner: &Examiner, raw: RawRun) -> Result<Called, Error> {
    let (errors, exit) = (tail(&raw.errors), raw.exit.clone());
    let run = examiner.interpret(raw, &examiner.program.build.ordinary)?;
    let threw = matches!(run.fault_kind(), Some(ViolationKind::Exception { .. }));
    let exit_code = match exit {
        Termination::Exited(code) if !threw && !run.end.is_limit() => Some(code),
        _ => None,
    };
    // A thread that dies leaves the exit code at 0, with the work undone.
    let end = match run.fault {
        Some(fault) if threw && run.end == End::Finished => End::Crashed(fault.message),
        _ => run.end,
    };
    Ok(Called { output: run.output, errors, exit_code, end })
}

fn tail(errors: &[u8]) -> String {
    let start = errors.len().saturating_sub(MOST_ERROR_BYTES);
    let is_inside_character = |byte: &&u8| start > 0 && (0x80..0xC0).contains(*byte);
    let cut = errors[start..].iter().take_while(is_inside_character).count();
    decode(&errors[start + cut..]).to_string()
}
