//! Parses what AddressSanitizer and the C and C++ libraries print as a program dies.

use std::path::Path;

use crate::run::message::Diagnostic;
use crate::run::outcome::Violation;
use crate::run::outcome::ViolationKind::{self, BadIndex, OtherUndefined};
use crate::run::symptoms::{ErrorText, Symptoms, shorten};

const MOST_FRAMES: usize = 12;
const START_FAILURES: [&str; 3] =
    ["ReserveShadowMemoryRange failed", "Shadow memory range", "error while loading shared"];

/// Reports not listed here, such as running out of stack, say more about ASan than the program.
const KINDS: [(&str, ViolationKind, Diagnostic); 12] = [
    ("heap-buffer-overflow", BadIndex, Diagnostic::OutsideHeapBlock),
    ("global-buffer-overflow", BadIndex, Diagnostic::OutsideGlobalArray),
    ("stack-buffer-overflow", BadIndex, Diagnostic::OutsideLocalArray),
    ("stack-buffer-underflow", BadIndex, Diagnostic::OutsideLocalArray),
    ("dynamic-stack-buffer-overflow", BadIndex, Diagnostic::OutsideLocalArray),
    ("container-overflow", BadIndex, Diagnostic::PastContainerEnd),
    ("unknown-crash", BadIndex, Diagnostic::PastObjectEnd),
    ("negative-size-param", BadIndex, Diagnostic::NegativeMemorySize),
    ("heap-use-after-free", OtherUndefined, Diagnostic::UseAfterFree),
    ("stack-use-after-scope", OtherUndefined, Diagnostic::UseAfterScope),
    ("attempting double-free", OtherUndefined, Diagnostic::DoubleFree),
    ("attempting free", OtherUndefined, Diagnostic::InvalidFree),
];

pub fn read(errors: &ErrorText) -> Option<Symptoms> {
    let mut symptoms = errors.text.lines().rev().find_map(last_words);
    if let Some(executable) = errors.sanitized {
        let symptoms = symptoms.get_or_insert_default();
        symptoms.violation = memory_error(errors, executable);
        symptoms.sanitizer_failed = START_FAILURES.iter().any(|words| errors.text.contains(words));
    } else if let Some((_, rest)) = errors.text.split_once("error while loading shared libraries: ")
    {
        let name = shorten(rest.split(':').next()?);
        return Some(Symptoms::of_missing(Diagnostic::MissingDependency { name }));
    }
    symptoms
}

/// The header of the AtCoder Library that a compiler could not find.
pub fn missing_atcoder_header(errors: &str) -> Option<String> {
    missing_header(errors).filter(|name| name.starts_with("atcoder/")).map(shorten)
}

pub fn lacks_uthash(errors: &str) -> bool {
    missing_header(errors) == Some("uthash.h")
}

fn missing_header(errors: &str) -> Option<&str> {
    let words = errors.lines().find_map(|line| line.split_once("fatal error: "))?.1;
    words.trim_start_matches('\'').split([':', '\'']).next()
}

fn last_words(line: &str) -> Option<Symptoms> {
    let abort = match line.split_once("terminate called after throwing an instance of") {
        Some((_, name)) => {
            Diagnostic::UncaughtException { name: shorten(name.trim().trim_matches('\'')) }
        }
        None => shorten(line[line.find("Assertion `")?..].trim_end_matches('.')).as_str().into(),
    };
    Some(Symptoms {
        abort: Some(abort),
        out_of_memory: line.contains("std::bad_alloc"),
        ..Symptoms::default()
    })
}

fn memory_error(errors: &ErrorText, executable: &Path) -> Option<Violation> {
    let report = errors.text.split_once("ERROR: AddressSanitizer: ")?.1;
    let (_, kind, message) = KINDS.into_iter().find(|(name, ..)| report.starts_with(name))?;
    // Frames look like `#0 0x4011f6 (/path/program+0x4011f6)`. Those in libraries are left out.
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let frames = report.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let words = frames.filter_map(|frame| frame.split_whitespace().nth(1)?.strip_prefix("0x"));
    let addresses = words.filter_map(|word| u32::from_str_radix(word, 16).ok().map(u64::from));
    let line = errors.lines.behind(executable, addresses.take(MOST_FRAMES).collect());
    Some(Violation { kind, line, message })
}
