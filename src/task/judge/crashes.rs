//! The cause of a crash, where the language's last words name one.

use crate::run::Diagnostic;
use crate::task::Cause;
use crate::wording::english;

/// How the last words start in Python, Java, JavaScript, and C or C++.
const LAST_WORDS: [(&str, Cause); 8] = [
    ("ZeroDivisionError", Cause::DivisionByZero),
    ("ArithmeticException: / by zero", Cause::DivisionByZero),
    ("RecursionError", Cause::DeepRecursion),
    ("StackOverflowError", Cause::DeepRecursion),
    ("RangeError: Maximum call stack", Cause::DeepRecursion),
    ("AssertionError", Cause::FailedAssertion),
    ("Assertion `", Cause::FailedAssertion),
    ("KeyError", Cause::MissingKey),
];

pub fn cause(last_words: &Diagnostic) -> Option<Cause> {
    let words = english(last_words);
    let words = words.trim_start_matches("java.lang.");
    LAST_WORDS.iter().find(|(start, _)| words.starts_with(start)).map(|(_, cause)| *cause)
}
