//! What one run of a program on one input came to.

use std::time::Duration;

use super::message::Diagnostic;

/// What a program printed, how it ended, and what the checks saw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub output: Vec<u8>,
    pub end: End,
    pub fault: Option<Violation>,
    pub remarks: Vec<Remark>,
}

/// What a finding should say of a run, beside its output and its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It was denied something or missed a file, which may explain a failure.
    Hindered(Diagnostic),
    /// The judge would not give it its input, or would not find its answer.
    WrongFile(Diagnostic),
    /// A judge that counts untouched memory would not run it.
    DeclaresTooMuch(Diagnostic),
    /// Its output is then only the interactor's exit code.
    Interaction(Box<Interaction>),
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    Finished,
    /// With a short reason that is the same in every run, such as "SIGSEGV" or "exit code 3".
    Crashed(Diagnostic),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// A broken rule of the language, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub kind: ViolationKind,
    /// In the user's main file.
    pub line: Option<u32>,
    pub message: Diagnostic,
}

/// Which rule was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViolationKind {
    /// The program goes on with wrapped arithmetic, so its output is complete.
    SignedOverflow {
        bits: u32,
    },
    /// An array, vector or heap overrun, seen by a checking build.
    BadIndex,
    /// Two fillings of the locals give different behaviour, and each repeats.
    Uninitialised,
    OtherUndefined,
    /// A traceback or panic behind [`End::Crashed`], or from a side thread. This is not undefined
    /// behaviour.
    Exception {
        bad_index: bool,
    },
}

/// A `printf` or `scanf` format that does not suit its arguments, in a way that matters here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatMismatch {
    /// In the user's main file.
    pub line: u32,
    /// It is `scanf`'s, or a relative's.
    pub is_reading: bool,
    pub message: Diagnostic,
}

/// What one run in a fresh process used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// CPU time, less what the language gets for starting.
    pub time: Duration,
    /// The same with the start, whose share is too uneven to take off a short run.
    pub whole_time: Duration,
    /// It grows with the memory touched. The kernel's own peak never falls below gridfuzz's size.
    pub page_faults: u64,
}

impl End {
    pub(super) fn is_limit(&self) -> bool {
        matches!(self, End::TimeLimit | End::MemoryLimit | End::OutputLimit)
    }
}

impl Run {
    pub fn interaction(&self) -> Option<&Interaction> {
        self.remarks.iter().find_map(|remark| match remark {
            Remark::Interaction(interaction) => Some(&**interaction),
            _ => None,
        })
    }

    /// With no fault and no remark.
    pub fn new(output: impl Into<Vec<u8>>, end: End) -> Run {
        Run { output: output.into(), end, fault: None, remarks: Vec::new() }
    }

    pub(super) fn fault_kind(&self) -> Option<ViolationKind> {
        self.fault.as_ref().map(|fault| fault.kind)
    }

    /// Whether undefined behaviour makes the output meaningless.
    pub(super) fn is_undefined(&self) -> bool {
        use ViolationKind::{BadIndex, OtherUndefined, Uninitialised};
        matches!(self.fault_kind(), Some(BadIndex | Uninitialised | OtherUndefined))
    }
}

/// What a subject and an interactor made of each other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Interaction {
    /// How the interactor ended.
    pub ruling: Called,
    pub stall: Option<Stall>,
    /// In the order in which they were said. Only fresh processes have them.
    pub lines: Vec<(Speaker, String)>,
}

/// Who said a line of a dialogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Subject,
    Interactor,
    /// It stands for lines that are left out.
    Nobody,
}

/// Why both waited for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    MissingFlush,
    /// The interactor's.
    ReplyUnflushed,
    Unexplained,
}

/// What came of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Called {
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: String,
    /// `None` after a signal, a limit or an uncaught exception, whose code the program did not choose.
    pub exit_code: Option<i32>,
    pub end: End,
}
