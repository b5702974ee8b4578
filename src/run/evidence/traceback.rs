//! Parses what language runtimes print as a program dies.

use super::{fault, number_after, shorten};
use crate::run::outcome::{Violation, ViolationKind};

/// The format to expect, with the name under which the main file was compiled.
#[derive(Default)]
pub enum Traceback {
    #[default]
    None,
    Java(String),
    /// Only for side threads: the driver reports on the main one.
    Python(&'static str),
    Rust(&'static str),
}

impl Traceback {
    pub fn read(&self, errors: &str) -> Option<Violation> {
        match self {
            Traceback::None => None,
            Traceback::Java(file) => java_exception(errors, file),
            Traceback::Python(file) => python_thread_exception(errors, file),
            Traceback::Rust(file) => rust_panic(errors, file),
        }
    }
}

/// A better reason for an abort than its signal, from the C, C++ or Rust runtime.
pub fn last_words(errors: &str) -> Option<String> {
    errors.lines().rev().find_map(|line| {
        if let Some((_, name)) = line.split_once("terminate called after throwing an instance of") {
            Some(shorten(&format!("uncaught {}", name.trim().trim_matches('\''))))
        } else if line.starts_with("memory allocation of ") {
            Some(shorten(line))
        } else {
            let assertion = &line[line.find("Assertion `")?..];
            Some(shorten(assertion.trim_end_matches('.')))
        }
    })
}

fn java_exception(errors: &str, file: &str) -> Option<Violation> {
    let trace = errors.rsplit_once("Exception in thread \"")?.1.split_once("\" ")?.1;
    // A failure in a static initialiser comes wrapped in an error that says nothing.
    let trace = trace.rsplit("\nCaused by: ").next()?;
    let message = trace.lines().next()?;
    let kind =
        ViolationKind::Exception { bad_index: message.contains("IndexOutOfBoundsException") };
    // Which call overflows the stack differs from run to run.
    let line = number_after(trace, &format!("({file}:"))
        .filter(|_| !message.contains("StackOverflowError"));
    Some(fault(kind, line, message))
}

fn python_thread_exception(errors: &str, file: &str) -> Option<Violation> {
    let trace = errors.rsplit_once("Exception in thread ")?.1;
    let frames = trace.rsplit_once("Traceback (most recent call last):\n")?.1;
    let message = frames.lines().find(|line| !line.starts_with(' '))?;
    let marker = format!("{file}\", line ");
    let line = frames.lines().rev().find_map(|frame| number_after(frame, &marker));
    let kind = ViolationKind::Exception { bad_index: message.starts_with("IndexError") };
    Some(fault(kind, line, message))
}

fn rust_panic(errors: &str, file: &str) -> Option<Violation> {
    let mut lines = errors.split_once(" panicked at ")?.1.lines();
    let line = number_after(lines.next()?, &format!("{file}:"));
    let message = lines.next().unwrap_or_default();
    let bad_index = message.contains("index out of bounds") || message.contains("out of range for");
    Some(fault(ViolationKind::Exception { bad_index }, line, &format!("panic: {message}")))
}
