//! Reads how a call ended, and tells an exit code that the program chose from a crash.

use crate::run::built::BuiltProgram;
use crate::run::engine::{RawRun, Termination};
use crate::run::error::Error;
use crate::run::outcome::{Called, End, ViolationKind};
use crate::support::text::decode;

const MOST_ERROR_BYTES: usize = 2000;
/// How Python, Java and Rust announce an uncaught exception.
const TRACE_MARKS: [&str; 3] =
    ["Traceback (most recent call last):", "Exception in thread \"", " panicked at "];

pub fn interpret(program: &BuiltProgram, raw: RawRun) -> Result<Called, Error> {
    let (errors, exit) = (tail(&raw.errors), raw.exit.clone());
    let build = &program.build;
    // No exception is reported for a ready executable, which has no source to point at.
    let left_trace =
        build.lacks_source && exit != Termination::Exited(0) && has_trace(&decode(&raw.errors));
    let run = program.interpret(raw, &build.ordinary)?;
    let threw = left_trace || matches!(run.fault_kind(), Some(ViolationKind::Exception { .. }));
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

fn has_trace(errors: &str) -> bool {
    TRACE_MARKS.iter().any(|mark| errors.contains(mark))
}

fn tail(errors: &[u8]) -> String {
    let start = errors.len().saturating_sub(MOST_ERROR_BYTES);
    let is_inside_character = |byte: &&u8| start > 0 && (0x80..0xC0).contains(*byte);
    let cut = errors[start..].iter().take_while(is_inside_character).count();
    decode(&errors[start + cut..]).to_string()
}
