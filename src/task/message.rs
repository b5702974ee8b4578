//! What a search has to say, as values that `wording` puts into sentences.

use serde::Serialize;

use super::Compare;
use crate::run::{Diagnostic, ProgramNote};
use crate::wording::Lang;

/// What is known of one failure, beyond its output.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Message {
    InteractorSays {
        words: String,
    },
    InteractorRejects,
    QuestionUnheard,
    BothWait,
    MayNeedChecker,
    DidNotFinish {
        limit: String,
    },
    RanOn {
        limit: String,
        allowed: String,
    },
    RightButSlow {
        seconds: String,
        limit: String,
    },
    WrongAndSlow {
        seconds: String,
        limit: String,
    },
    AndOnLargest {
        here: Box<Message>,
        there: Box<Message>,
    },
    NearTheLimit {
        seconds: String,
        limit: String,
    },
    TimeMultiplies {
        first: String,
        second: String,
        last: Box<Message>,
    },
    TookSeconds {
        seconds: String,
    },
    UsedTooMuchMemory {
        megabytes: u64,
    },
    PrintedTooMuch {
        megabytes: u64,
    },
    Panicked {
        words: String,
    },
    PanickedSilently,
    NeedsTolerance,
    OneSolverOnly,
    AndThen {
        first: Box<Message>,
        second: Box<Message>,
    },
    CheckerSays {
        words: String,
    },
    AnswerScores {
        score: String,
    },
    PassesWith {
        modes: Compare,
    },
    LayoutDiffers {
        line: usize,
        column: usize,
    },
    FirstDifference {
        place: usize,
        right: String,
        given: String,
    },
    OtherLength {
        right: usize,
        given: usize,
    },
    TookTooLong {
        seconds: String,
        limit: String,
    },
    RunsDisagree {
        first: Box<Message>,
        second: Box<Message>,
    },
    GaveRightAnswer,
    GaveOutput {
        text: String,
    },
    AlwaysPrints {
        output: String,
    },
    PrintsExtraLine {
        line: String,
    },
    LacksEnd,
    LacksStart,
    WrapsAround {
        bits: u32,
    },
    PrintsFloat {
        right: String,
        given: String,
    },
    LosesDigits {
        bits: u32,
    },
    PrintsModulus {
        modulus: String,
    },
    BelowZero {
        modulus: String,
    },
    Unreduced {
        modulus: String,
    },
    OtherModulus {
        modulus: String,
    },
    TooSmallBy {
        amount: String,
    },
    TooLargeBy {
        amount: String,
    },
    /// Read back from a file, which keeps the wording.
    #[serde(untagged)]
    Worded {
        en: String,
        zh: String,
    },
    #[serde(untagged)]
    Overrun(Overrun),
    #[serde(untagged)]
    Program(Diagnostic),
}

/// The way in which a built-in subject's index is bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Overrun {
    ReadsPastTable,
    UsesNegativeIndex,
    WritesPastTable,
}

/// What the user should know about how a subject was tested.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Note {
    Unconfirmed {
        count: u64,
    },
    OtherGenerator,
    StoppedAtFinding,
    OnlyTimed {
        count: u64,
    },
    SlowInputsCut,
    OrdinaryRunsCut,
    SanitizerCut,
    PretestsCut {
        done: u64,
        total: u64,
    },
    PretestsNeedTime {
        done: u64,
        total: u64,
        seconds: u64,
    },
    PretestsNeedCases {
        done: u64,
        total: u64,
    },
    FormatMayMatter {
        line: u32,
        warning: Message,
    },
    /// A task's own note, or one read back from a file, which keeps the wording.
    #[serde(untagged)]
    Worded {
        en: String,
        zh: String,
    },
    #[serde(untagged)]
    Program(ProgramNote),
}

impl Message {
    pub fn and(self, second: Message) -> Message {
        Message::AndThen { first: self.into(), second: second.into() }
    }
}

impl Note {
    pub fn worded(words: &dyn Fn(Lang) -> String) -> Note {
        Note::Worded { en: words(Lang::En), zh: words(Lang::Zh) }
    }

    /// It says why nothing was compared after the pretests.
    pub fn ends_comparing(&self) -> bool {
        matches!(
            self,
            Note::OnlyTimed { .. }
                | Note::PretestsCut { .. }
                | Note::PretestsNeedTime { .. }
                | Note::PretestsNeedCases { .. }
        )
    }
}
