//! From the expected answer and what a subject did, to a verdict.

mod crashes;

use std::sync::Arc;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::cause::Cause;
use super::compare::{Compare, Likeness};
use super::message::{Message, Overrun};
use super::token::{self, Tokens};
use crate::run::{End, Remark, Run, ViolationKind};
use crate::support::text::{decode, excerpt};

/// Of longer output only both ends are looked at. No right answer comes near this length.
const MOST_OUTPUT_BYTES: usize = 1 << 20;
/// How much of a failure's output is kept for the user to read.
pub const MOST_PRINTED_CHARS: usize = 4000;

/// How a run failed. The names are part of the JSON.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumString, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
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
        self.into()
    }

    /// What a finding calls it. The search takes a run that only declares too much for a right
    /// answer that is given wrongly, since it passes no limit.
    pub fn with_cause(self, cause: Option<Cause>) -> Kind {
        if cause == Some(Cause::DeclaredMemory) { Kind::MemoryLimit } else { self }
    }

    /// Whether each such failure takes long to reproduce.
    pub fn is_limit(self) -> bool {
        matches!(self, Kind::TimeLimit | Kind::MemoryLimit | Kind::OutputLimit)
    }
}

/// What one run of one case came to.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Nothing was compared.
    Skipped,
    /// The program ended well, and there is no answer to compare its output with.
    Uncompared,
    Passed(Tokens),
    Failed(Box<Failure>),
}

/// A run that did not give the right answer in the right way.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: Kind,
    pub expected: Tokens,
    pub answer: AnswerText,
    pub actual: Tokens,
    /// The output as text. `None` where a built-in solver stopped before printing.
    pub printed: Option<String>,
    /// What the program and an interactor said. It is empty unless they ran as fresh processes.
    pub dialogue: Option<String>,
    pub line: Option<u32>,
    /// What a checking build, a traceback or the system said.
    pub message: Option<Message>,
    pub clue: Option<Clue>,
    /// Where one test of an input of several fails alone, its position. The failure is then its own.
    pub culprit: Option<usize>,
    /// Beside its undefined behaviour, the ordinary build prints a wrong answer.
    pub also_wrong: bool,
    /// Or that build is known to print the right one.
    pub is_answer_right: bool,
}

/// How a failure's right answer is shown.
#[derive(Clone, Debug, PartialEq)]
pub enum AnswerText {
    OneTokenALine,
    Text(Arc<str>),
    Unknown,
}

/// A run's output, held against the answer.
pub struct Comparison<'a> {
    pub expected: Tokens,
    pub actual: Tokens,
    pub text: &'a str,
    pub likeness: Likeness,
}

/// What must come out the same when an input is run again. `None` stands for a right answer,
/// however it is presented: the order of a hash table may change from run to run.
pub type Claim<'a> = Option<(Kind, Option<&'a str>)>;

/// Evidence about a cause, apart from the output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clue {
    Overflow {
        bits: u32,
    },
    BadIndex,
    Overrun(Overrun),
    Uninitialised,
    /// The last words of a crash name this.
    Crash(Cause),
    /// It waits for a reply to output that it has not sent.
    Unflushed,
    /// Each test of the input passes alone.
    PassesAlone,
    /// The answer is right in all but this.
    Presentation(Cause),
}

impl Failure {
    /// A failure with no output and no evidence yet.
    pub fn new(kind: Kind, expected: Tokens) -> Failure {
        let (actual, printed, message) = (Tokens::new(), None, None);
        Failure {
            kind,
            expected,
            answer: AnswerText::OneTokenALine,
            actual,
            printed,
            dialogue: None,
            line: None,
            message,
            clue: None,
            culprit: None,
            also_wrong: false,
            is_answer_right: false,
        }
    }

    pub fn answer_text(&self) -> Option<String> {
        match &self.answer {
            AnswerText::OneTokenALine => Some(token::join(&self.expected)),
            AnswerText::Text(text) => Some(text.to_string()),
            AnswerText::Unknown => None,
        }
    }

    /// What the ordinary build makes of an input with a bad index, as if nothing had seen that.
    pub fn behind_bad_index(&self) -> Option<Verdict> {
        (self.kind == Kind::UndefinedBehaviour && self.clue == Some(Clue::BadIndex))
            .then_some(())?;
        match self.printed.as_deref().filter(|_| self.also_wrong) {
            Some(printed) => Some(answers(self.expected.clone(), token::split(printed))),
            None => self.is_answer_right.then(|| Verdict::Passed(self.expected.clone())),
        }
    }

    pub fn overflowed(&self) -> bool {
        matches!(self.clue, Some(Clue::Overflow { .. }))
    }

    /// Why some judges reject an answer that is right.
    pub fn presentation(&self) -> Option<Cause> {
        match self.clue {
            Some(Clue::Presentation(cause)) => Some(cause),
            _ => None,
        }
    }
}

impl Verdict {
    pub fn failure(&self) -> Option<&Failure> {
        match self {
            Verdict::Failed(failure) => Some(failure),
            _ => None,
        }
    }

    /// A failure in more than presentation. To the search for those, any other verdict is no failure.
    pub fn serious_failure(&self) -> Option<&Failure> {
        self.failure().filter(|failure| failure.presentation().is_none())
    }

    pub fn presentation(&self) -> Option<Cause> {
        self.failure()?.presentation()
    }

    /// The pass that it would be if presentation were free.
    pub fn forgiven(&self) -> Option<Verdict> {
        self.presentation()
            .and(self.failure())
            .map(|failure| Verdict::Passed(failure.expected.clone()))
    }

    pub fn is_skipped(&self) -> bool {
        matches!(self, Verdict::Skipped | Verdict::Uncompared)
    }

    pub fn kind(&self) -> Option<Kind> {
        self.failure().map(|failure| failure.kind)
    }

    /// Both are undefined behaviour, and only one is put down to an unset local. Such a local
    /// often leads to a bad index, which is then not the cause.
    pub fn blames_otherwise(&self, other: &Verdict) -> bool {
        let blames_a_local = |verdict: &Verdict| {
            let failure = verdict.failure().filter(|it| it.kind == Kind::UndefinedBehaviour)?;
            Some(failure.clue == Some(Clue::Uninitialised))
        };
        blames_a_local(self).zip(blames_a_local(other)).is_some_and(|(one, other)| one != other)
    }

    pub fn claim(&self) -> Claim<'_> {
        self.serious_failure().map(|failure| (failure.kind, failure.printed.as_deref()))
    }

    /// Whether this run tells the same story. Output after an overflow or other undefined
    /// behaviour, or before a crash, may differ between builds.
    pub fn bears_out(&self, claim: Claim<'_>) -> bool {
        match (self.failure(), claim) {
            (Some(failure), Some((kind, printed))) => {
                let output_matters = kind == Kind::WrongAnswer && !failure.overflowed();
                let is_alike = failure.printed.as_deref().map(str::trim) == printed.map(str::trim);
                failure.kind == kind && (!output_matters || is_alike)
            }
            _ => *self != Verdict::Skipped && self.claim().is_none() && claim.is_none(),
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

/// Judges one run of a user's program, where each test's answer is one token on a line.
pub fn run(expected: Tokens, run: &Run, modes: Compare) -> Verdict {
    let text = decode_output(&run.output);
    let likeness = match modes.texts(&token::join(&expected), &text, None) {
        // No judge takes the answers to several tests in another order.
        Likeness::Different(_) | Likeness::Presentation { cause: Cause::Order, .. } => {
            Likeness::Different(None)
        }
        likeness => likeness,
    };
    compared(Comparison { expected, actual: token::split(&text), text: &text, likeness }, run)
}

/// The same, where the task has its own way to compare. Any other failure goes before one of
/// presentation.
pub fn compared(Comparison { expected, actual, text, likeness }: Comparison, run: &Run) -> Verdict {
    let is_right = !likeness.is_different();
    let shown = |text: &str| Some(text.chars().take(MOST_PRINTED_CHARS).collect());
    let Some(kind) = kind_of(run, is_right) else {
        let of_output = match likeness {
            Likeness::Presentation { cause, message, .. } => Some((cause, message)),
            _ => None,
        };
        let objections = of_output.into_iter().chain(run.remarks.iter().filter_map(objection));
        let joined = |(cause, first): (Cause, Message), (_, next)| (cause, first.and(next));
        let Some((cause, message)) = objections.reduce(joined) else {
            return Verdict::Passed(expected);
        };
        return Verdict::from(Failure {
            actual,
            // The space that it starts with may be the difference.
            printed: shown(text.trim_end()),
            message: Some(message),
            clue: Some(Clue::Presentation(cause)),
            ..Failure::new(Kind::WrongAnswer, expected)
        });
    };
    let fault = run.fault.as_ref().filter(|_| !kind.is_limit());
    let message = match (&run.end, kind) {
        (End::Crashed(how), Kind::Crash) => Some(Message::Program(how.clone())),
        _ => fault.map(|fault| Message::Program(fault.message.clone())),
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
    let clue = clue.or_else(|| match (&run.end, kind) {
        (End::Crashed(last_words), Kind::Crash) => crashes::cause(last_words).map(Clue::Crash),
        _ => None,
    });
    let message = message.or_else(|| likeness.message().filter(|_| kind == Kind::WrongAnswer));
    let message = message.into_iter().chain(run.remarks.iter().filter_map(hindrance));
    let message = message.reduce(Message::and);
    let printed = shown(text.trim());
    let also_wrong = kind == Kind::UndefinedBehaviour && run.end == End::Finished && !is_right;
    let is_answer_right = kind == Kind::UndefinedBehaviour && run.end == End::Finished && is_right;
    let line = fault.and_then(|fault| fault.line);
    Failure {
        actual,
        printed,
        line,
        message,
        clue,
        also_wrong,
        is_answer_right,
        ..Failure::new(kind, expected)
    }
    .into()
}

fn objection(remark: &Remark) -> Option<(Cause, Message)> {
    let (cause, words) = match remark {
        Remark::WrongFile(words) => (Cause::WrongFile, words),
        Remark::DeclaresTooMuch(words) => (Cause::DeclaredMemory, words),
        Remark::Hindered(_) | Remark::Interaction(_) => return None,
    };
    Some((cause, Message::Program(words.clone())))
}

fn hindrance(remark: &Remark) -> Option<Message> {
    if let Remark::Hindered(words) = remark { Some(Message::Program(words.clone())) } else { None }
}

fn kind_of(run: &Run, is_right: bool) -> Option<Kind> {
    use ViolationKind::{BadIndex, OtherUndefined, SignedOverflow, Uninitialised};
    match (&run.end, run.fault.as_ref().map(|fault| fault.kind)) {
        (_, Some(BadIndex | Uninitialised | OtherUndefined)) => Some(Kind::UndefinedBehaviour),
        (End::TimeLimit, _) => Some(Kind::TimeLimit),
        (End::MemoryLimit, _) => Some(Kind::MemoryLimit),
        (End::OutputLimit, _) => Some(Kind::OutputLimit),
        (End::Finished, _) if !is_right => Some(Kind::WrongAnswer),
        (_, Some(SignedOverflow { .. })) => Some(Kind::UndefinedBehaviour),
        (End::Crashed(_), _) => Some(Kind::Crash),
        (End::Finished, _) => None,
    }
}

/// Two runs of one input that ended differently.
pub fn unstable(first: &Verdict, second: &Verdict) -> Verdict {
    let describe = |verdict: &Verdict| match verdict.claim() {
        None => Message::GaveRightAnswer,
        Some((Kind::WrongAnswer, Some(text))) => Message::GaveOutput { text: excerpt(text, 40) },
        Some((kind, _)) => Message::Program(kind.name().into()),
    };
    let Some(failure) = first.failure().or(second.failure()) else { return Verdict::Skipped };
    let Failure { expected, answer, printed, dialogue, .. } = failure.clone();
    let (first, second) = (describe(first).into(), describe(second).into());
    let message = Some(Message::RunsDisagree { first, second });
    Failure { answer, printed, dialogue, message, ..Failure::new(Kind::Unstable, expected) }.into()
}

fn decode_output(output: &[u8]) -> std::borrow::Cow<'_, str> {
    if output.len() <= MOST_OUTPUT_BYTES {
        return decode(output);
    }
    let ends = [&output[..MOST_PRINTED_CHARS], &output[output.len() - MOST_PRINTED_CHARS..]];
    ends.map(decode).join("\n…\n").into()
}

#[cfg(test)]
mod tests;
