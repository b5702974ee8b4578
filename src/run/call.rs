//! One run of a generator or a checker, which take arguments and files in place of an input.

use super::outcome::End;

/// What a program is given. Its standard input is empty.
pub struct Call<'a> {
    pub args: &'a [&'a str],
    /// Plain names and their contents, which are put in the working folder first.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Decides the time of day that the program sees, which it may take for its seed.
    pub clock: u64,
}

/// What came of a [`Call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
    /// `None` after a signal, a limit or an uncaught exception, whose code the program did not choose.
    pub exit_code: Option<i32>,
    pub end: End,
}
