//! One run of a generator or a checker, which take arguments and files in place of an input.

/// Where ICPC's tools write what they have to say, inside their feedback folder.
pub const ICPC_MESSAGE_FILE: &str = "judgemessage.txt";

/// What a program is given.
#[derive(Default)]
pub struct Call<'a> {
    pub args: &'a [&'a str],
    /// Plain names and their contents, which are put in the working folder first.
    pub files: &'a [(&'a str, &'a [u8])],
    /// Decides the time of day that the program sees, which it may take for its seed.
    pub clock: u64,
    /// Its standard input. Only a fresh process can be given one.
    pub input: Option<&'a [u8]>,
    /// What it writes to a file of this name goes to its standard error.
    pub message_file: Option<&'a str>,
}

/// How an interactor is called: with a case's input in the file `input`, and an empty `answer`.
#[derive(Clone, Copy, Debug)]
pub struct Convention {
    pub args: &'static [&'static str],
    pub message_file: Option<&'static str>,
    /// The exit code for a right answer, and those for a wrong one. Any other is its own failure.
    pub accepts: i32,
    pub rejects: &'static [i32],
}
