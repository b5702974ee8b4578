//! What a program's runtime says of a failure, and helpers for reading it.

use std::path::Path;

use super::lines::LineFinder;
use super::message::Diagnostic;
use super::outcome::{Violation, ViolationKind};

const MOST_MESSAGE_CHARS: usize = 160;

/// The end of a run's standard error.
pub struct ErrorText<'a> {
    pub text: &'a str,
    pub lines: &'a LineFinder,
    /// The executable, if it carries AddressSanitizer.
    pub sanitized: Option<&'a Path>,
}

/// What a language makes of an [`ErrorText`].
#[derive(Default)]
pub struct Symptoms {
    pub violation: Option<Violation>,
    /// A better reason for a crash than its signal.
    pub abort: Option<Diagnostic>,
    pub out_of_memory: bool,
    /// Something that is not installed, which is no fault of the program's.
    pub missing: Option<Diagnostic>,
    /// The sanitizer gave up before `main`, as it does under a limit on address space.
    pub sanitizer_failed: bool,
}

impl Symptoms {
    pub fn of_missing(what: Diagnostic) -> Symptoms {
        Symptoms { missing: Some(what), ..Symptoms::default() }
    }

    pub fn of_exception(message: &str, line: Option<u32>, bad_index: bool) -> Symptoms {
        let (kind, text) = (ViolationKind::Exception { bad_index }, shorten(message));
        let violation = Violation { kind, line, message: Diagnostic::Verbatim { text } };
        Symptoms { violation: Some(violation), ..Symptoms::default() }
    }
}

pub fn shorten(message: &str) -> String {
    message.trim().chars().filter(|c| !c.is_control()).take(MOST_MESSAGE_CHARS).collect()
}
