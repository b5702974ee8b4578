//! Reads what a finished process left behind, and says how it ended and why.

use std::path::Path;

use serde_json::{Map, Value};

use super::build::{Build, Launch};
use super::engine::{RawRun, Termination};
use super::lines::LineFinder;
use super::message::Diagnostic;
use super::outcome::{End, Run, Violation, ViolationKind};
use super::symptoms::{ErrorText, Symptoms, shorten};
use super::sys;
use crate::support::text::decode;

/// The whole report of a shim whose program has run out of memory.
const OUT_OF_MEMORY: &[u8] = b"out-of-memory\n";
/// The system's words for a denial, and then Free Pascal's.
const DENIALS: [&str; 4] =
    ["permission denied", "operation not permitted", "access denied", "runtime error 5 "];

/// What the language makes of standard error. `launch` is one of `build`'s.
pub fn symptoms(raw: &RawRun, build: &Build, launch: &Launch) -> Symptoms {
    let Some(read) = build.read_errors.filter(|_| !raw.errors.is_empty()) else {
        return Symptoms::default();
    };
    let sanitized = launch.sanitized.then_some(&*launch.program);
    read(&ErrorText { text: &decode(&raw.errors), lines: &build.lines, sanitized })
        .unwrap_or_default()
}

/// What the run died for want of. A program that has caught the error may still have printed it.
pub fn missing(raw: &RawRun, symptoms: &Symptoms) -> Option<Diagnostic> {
    let gave_up = matches!(raw.exit, Termination::Exited(1..)) && raw.report.is_empty();
    symptoms.missing.clone().filter(|_| gave_up || symptoms.violation.is_some())
}

/// Whether it failed with the words for a denial. Some languages have no shim to report one.
pub fn complains_of_denial(raw: &RawRun) -> bool {
    let complains = |bytes: &[u8]| {
        let text = decode(bytes).to_lowercase();
        DENIALS.iter().any(|words| text.contains(words))
    };
    [&raw.errors, &raw.report].into_iter().any(|bytes| !bytes.is_empty() && complains(bytes))
}

pub fn interpret(mut raw: RawRun, symptoms: Symptoms, build: &Build, launch: &Launch) -> Run {
    // How far a program got before it was stopped varies, so none of that is kept.
    let at_limit = |end| Run::new([], end);
    let (reported, shown) =
        (read_report(&raw.report, &build.lines, &launch.program), symptoms.violation);
    let mut fault = if launch.sanitized { shown.or(reported) } else { reported.or(shown) };
    if let Some(last) = build.function_lines {
        raw.output = build.answer.results(&raw.output);
        fault.iter_mut().for_each(|it| it.line = it.line.filter(|&line| line <= last));
    }
    let reason = match raw.exit {
        Termination::Stopped(end) => return at_limit(end),
        // A side thread may have died, which explains missing output but is no crash.
        Termination::Exited(0) => None,
        _ if symptoms.out_of_memory || raw.report == OUT_OF_MEMORY => {
            return at_limit(End::MemoryLimit);
        }
        Termination::Exited(code) => {
            (!build.ignores_exit_code).then_some(Diagnostic::ExitedWithCode { code })
        }
        Termination::Signalled(number) => {
            Some(sys::signal_name(number).map_or(Diagnostic::KilledBySignal { number }, Into::into))
        }
    };
    let end = reason.map_or(End::Finished, |reason| {
        let exception =
            fault.as_ref().filter(|it| matches!(it.kind, ViolationKind::Exception { .. }));
        End::Crashed(exception.map(|it| it.message.clone()).or(symptoms.abort).unwrap_or(reason))
    });
    Run { fault, ..Run::new(raw.output, end) }
}

/// Parses the last line that our checks wrote: only an overflow lets a program go on to another.
///
/// Tabs separate its kind, file, line, return addresses, and a [`Diagnostic`] as `name=value`s.
fn read_report(report: &[u8], lines: &LineFinder, executable: &Path) -> Option<Violation> {
    let report = (!report.is_empty()).then(|| decode(report))?;
    let mut fields = report.lines().next_back()?.split('\t');
    let kind = match fields.next()? {
        "index" => ViolationKind::BadIndex,
        "undefined" => ViolationKind::OtherUndefined,
        "exception" => ViolationKind::Exception { bad_index: false },
        "index-exception" => ViolationKind::Exception { bad_index: true },
        word => {
            ViolationKind::SignedOverflow { bits: word.strip_prefix("overflow-")?.parse().ok()? }
        }
    };
    let (file, line, returns) = (fields.next()?, fields.next()?, fields.next()?);
    // A return address may belong to the next line. The byte before it is part of the call.
    let calls = returns.split(' ').filter_map(|word| word.parse::<u64>().ok()?.checked_sub(1));
    let line = line.parse().ok().filter(|&line| line > 0 && file == lines.main_name);
    let line = line.or_else(|| lines.behind(executable, calls.collect()));
    let pairs = fields.filter_map(|field| field.split_once('='));
    let message = Map::from_iter(pairs.map(|(name, value)| (name.into(), shorten(value).into())));
    Some(Violation { kind, line, message: serde_json::from_value(Value::Object(message)).ok()? })
}
