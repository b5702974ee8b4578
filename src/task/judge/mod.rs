//! From the expected answer and what a subject did, to a verdict.

use serde::{Deserialize, Serialize};

use crate::run::{End, Run, UNSET_LOCAL, ViolationKind};
use crate::task::token::{self, Token, Tokens};
use crate::tasks::grid::problem::Test;

/// Of longer output only both ends are looked at. No right answer comes near this length.
const MOST_OUTPUT_BYTES: usize = 1 << 20;
/// How much of a failure's output is kept for the user to read.
const MOST_PRINTED_CHARS: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    WrongAnswer,
    UndefinedBehaviour,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Unstable,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::WrongAnswer => "wrong-answer",
            Kind::UndefinedBehaviour => "undefined-behaviour",
            Kind::Crash => "crash",
            Kind::TimeLimit => "time-limit",
            Kind::MemoryLimit => "memory-limit",
            Kind::OutputLimit => "output-limit",
            Kind::Unstable => "unstable",
        }
    }

    /// Whether each such failure takes long to reproduce.
    pub fn is_limit(self) -> bool {
        matches!(self, Kind::TimeLimit | Kind::MemoryLimit | Kind::OutputLimit)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing was compared.
    Skipped,
    Passed(Tokens),
    Failed(Box<Failure>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: Kind,
    pub expected: Tokens,
    pub actual: Tokens,
    /// The output as text. `None` where a built-in solver stopped before printing.
    pub printed: Option<String>,
    pub line: Option<u32>,
    /// What a checking build, a traceback or the system said.
    pub message: Option<String>,
    pub clue: Option<Clue>,
    /// Where one test of an input of several fails alone, that test. The failure is then its own.
    pub culprit: Option<Test>,
}

/// What must come out the same when an input is run again. `None` stands for a pass.
pub type Claim<'a> = Option<(Kind, Option<&'a str>)>;

/// Evidence about a cause, apart from the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Overflow {
        bits: u32,
    },
    BadIndex,
    /// A port's bad index, with the way in which it is bad.
    PortIndex(&'static str),
    Uninitialised,
    /// Each test of the input passes alone.
    PassesAlone,
}

impl Failure {
    /// A failure with no output and no evidence yet.
    pub fn new(kind: Kind, expected: Tokens) -> Failure {
        let (actual, printed, message) = (Tokens::new(), None, None);
        Failure { kind, expected, actual, printed, line: None, message, clue: None, culprit: None }
    }

    fn overflowed(&self) -> bool {
        matches!(self.clue, Some(Clue::Overflow { .. }))
    }
}

impl Verdict {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Verdict::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        self.failure().map(|failure| failure.kind)
    }

    /// Both are undefined behaviour, and only one is put down to an unset local. Such a local
    /// often leads to a bad index, which is then not the cause.
    pub fn blames_otherwise(&self, other: &Verdict) -> bool {
        let blames_a_local = |verdict: &Verdict| {
            let failure = verdict.failure().filter(|it| it.kind == Kind::UndefinedBehaviour)?;
            Some(failure.message.as_deref() == Some(UNSET_LOCAL))
        };
        blames_a_local(self).zip(blames_a_local(other)).is_some_and(|(one, other)| one != other)
    }

    pub fn claim(&self) -> Claim<'_> {
        self.failure().map(|failure| (failure.kind, failure.printed.as_deref()))
    }

    /// Whether this run tells the same story. Output after an overflow or other undefined
    /// behaviour, or before a crash, may differ between builds.
    pub fn bears_out(&self, claim: Claim<'_>) -> bool {
        match (self.failure(), claim) {
            (Some(failure), Some((kind, printed))) => {
                let output_matters = kind == Kind::WrongAnswer && !failure.overflowed();
                failure.kind == kind && (!output_matters || failure.printed.as_deref() == printed)
            }
            _ => matches!(self, Verdict::Passed(_)) && claim.is_none(),
        }
    }
}

impl From<Failure> for Verdict {
    fn from(failure: Failure) -> Verdict {
        Verdict::Failed(Box::new(failure))
    }
}

/// Judges a built-in solver's answers.
#[inline]
pub fn answers(expected: Tokens, actual: Tokens) -> Verdict {
    if expected == actual {
        return Verdict::Passed(expected);
    }
    let printed = Some(token::join(&actual));
    Failure { actual, printed, ..Failure::new(Kind::WrongAnswer, expected) }.into()
}

/// Judges one run of a user's program.
pub fn run(expected: Tokens, run: &Run) -> Verdict {
    let text = decode_output(&run.output);
    let actual = token::split(&text);
    let Some(kind) = kind_of(run, &expected, &actual) else { return Verdict::Passed(expected) };
    let fault = run.fault.as_ref().filter(|_| !kind.is_limit());
    let message = match (&run.end, kind) {
        (End::Crashed(how), Kind::Crash) => Some(crate::wording::english(how)),
        _ => fault.map(|fault| crate::wording::english(&fault.message)),
    };
    let clue = fault.and_then(|fault| match fault.kind {
        ViolationKind::SignedOverflow { bits } => Some(Clue::Overflow { bits }),
        ViolationKind::BadIndex => Some(Clue::BadIndex),
        // Only fresh processes see a side thread's exception, and causes may not depend on the engine.
        ViolationKind::Exception { bad_index } => {
            (bad_index && kind == Kind::Crash).then_some(Clue::BadIndex)
        }
        ViolationKind::Uninitialised => Some(Clue::Uninitialised),
        ViolationKind::OtherUndefined => None,
    });
    let printed = Some(text.trim().chars().take(MOST_PRINTED_CHARS).collect());
    let line = fault.and_then(|fault| fault.line);
    Failure { kind, expected, actual, printed, line, message, clue, culprit: None }.into()
}

fn kind_of(run: &Run, expected: &[Token], actual: &[Token]) -> Option<Kind> {
    use ViolationKind::{BadIndex, OtherUndefined, SignedOverflow, Uninitialised};
    match (&run.end, run.fault.as_ref().map(|fault| fault.kind)) {
        (_, Some(BadIndex | Uninitialised | OtherUndefined)) => Some(Kind::UndefinedBehaviour),
        (End::TimeLimit, _) => Some(Kind::TimeLimit),
        (End::MemoryLimit, _) => Some(Kind::MemoryLimit),
        (End::OutputLimit, _) => Some(Kind::OutputLimit),
        (End::Finished, _) if actual != expected => Some(Kind::WrongAnswer),
        (_, Some(SignedOverflow { .. })) => Some(Kind::UndefinedBehaviour),
        (End::Crashed(_), _) => Some(Kind::Crash),
        (End::Finished, _) => None,
    }
}

/// A program saved as GBK prints GBK.
fn decode_output(output: &[u8]) -> std::borrow::Cow<'_, str> {
    if output.len() > MOST_OUTPUT_BYTES {
        let ends = [&output[..MOST_PRINTED_CHARS], &output[output.len() - MOST_PRINTED_CHARS..]];
        return ends.map(String::from_utf8_lossy).join("\n…\n").into();
    }
    match std::str::from_utf8(output) {
        Ok(text) => text.into(),
        Err(_) => encoding_rs::GB18030.decode_without_bom_handling(output).0,
    }
}

#[cfg(test)]
mod tests;
