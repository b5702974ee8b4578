//! Reads what a finished process left behind, and says how it ended and why.

mod lines;
mod report;
mod sanitizer;
mod traceback;

pub use lines::Lines;
pub use sanitizer::failed_to_start as sanitizer_failed_to_start;
pub use traceback::Traceback;

use super::build::{Build, Launch};
use super::engine::{Outcome, Status};
use super::outcome::{End, Run, Violation, ViolationKind};
use crate::run::sys;

const MOST_MESSAGE_CHARS: usize = 160;

/// What runtimes say when an allocation fails.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "java.lang.OutOfMemoryError", "memory allocation of "];

/// Interprets an outcome of `launch`, which is one of `build`'s.
pub fn read(outcome: Outcome, build: &Build, launch: &Launch) -> Run {
    let fault = report::read(&outcome.report, &build.lines, &launch.program);
    let mut run = Run { output: outcome.output, end: End::Finished, fault };
    let reason = match outcome.status {
        Status::Exited(0) if outcome.errors.is_empty() => return run,
        Status::Exited(0) => {
            // A side thread may have died, which explains missing output but is no crash.
            let errors = String::from_utf8_lossy(&outcome.errors);
            return Run { fault: run.fault.or_else(|| build.traceback.read(&errors)), ..run };
        }
        Status::Exited(code) => format!("exit code {code}"),
        Status::Signalled(signal) => sys::signal_name(signal),
        Status::TimeLimit => return at_limit(End::TimeLimit),
        Status::MemoryLimit => return at_limit(End::MemoryLimit),
        Status::OutputLimit => return at_limit(End::OutputLimit),
    };
    let errors = String::from_utf8_lossy(&outcome.errors);
    if launch.sanitized {
        run.fault = sanitizer::read(&errors, &build.lines, &launch.program).or(run.fault);
    }
    run.fault = run.fault.or_else(|| build.traceback.read(&errors));
    let exception =
        run.fault.as_ref().filter(|f| matches!(f.kind, ViolationKind::Exception { .. }));
    let reason = match exception {
        Some(fault) => crate::wording::english(&fault.message),
        None => traceback::last_words(&errors).unwrap_or(reason),
    };
    if OUT_OF_MEMORY.iter().any(|words| reason.contains(words)) {
        return at_limit(End::MemoryLimit);
    }
    if !(build.ignores_exit_code && matches!(outcome.status, Status::Exited(_))) {
        run.end = End::Crashed(reason.as_str().into());
    }
    run
}

/// How far a program got before it was stopped varies, so none of that is kept.
pub fn at_limit(end: End) -> Run {
    Run { output: Vec::new(), end, fault: None }
}

fn fault(kind: ViolationKind, line: Option<u32>, message: &str) -> Violation {
    Violation { kind, line, message: shorten(message).as_str().into() }
}

fn shorten(message: &str) -> String {
    message.trim().chars().filter(|c| !c.is_control()).take(MOST_MESSAGE_CHARS).collect()
}

/// The number that directly follows the first `marker` in `text`.
fn number_after(text: &str, marker: &str) -> Option<u32> {
    let rest = text.split_once(marker)?.1;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
