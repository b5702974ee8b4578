//! The causes that a finding can name: those of any program, and room for a task's own.

use std::cmp::Ordering;

use strum::EnumIter;

/// Why a subject fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum Cause {
    Overflow32,
    Overflow64,
    StaleState,
    ExtraOutput,
    IndexOutOfBounds,
    Uninitialised,
    Overflow128,
    AnswersMissing,
    MissingSeparator,
    WrongFormat,
    Exponential,
    Layout,
    LetterCase,
    Order,
    WrongFile,
    DeclaredMemory,
    FloatPrecision,
    MissingModulo,
    WrongModulus,
    NegativeModulo,
    NoOutput,
    ConstantOutput,
    OffByConstant,
    ModulusPrinted,
    DivisionByZero,
    DeepRecursion,
    FailedAssertion,
    MissingKey,
    MissingFlush,
    /// One that only a task's fault model can name.
    #[strum(disabled)]
    Own(&'static OwnCause),
}

/// All that the search knows of a task's own cause.
#[derive(Debug, PartialEq, Eq)]
pub struct OwnCause {
    /// Where it stands among all causes, in lists and in stored files. No two share a place.
    pub place: u8,
    pub name: &'static str,
    pub proof: Proof,
}

/// What it takes to name a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Where it predicts the output, most of its predictions must hold.
    MostPredictions,
    /// Most of its predictions must hold, even where a checking build reports the failure.
    MostPredictionsAlways,
    /// It has so many models, or such near neighbours, that a rough match means nothing.
    CloseMatch,
    /// As `CloseMatch`, and a long run excuses no more exceptions than a short one. Its models predict
    /// one answer nearly everywhere, as many broken programs print.
    CloseMatchOfCoarseModel,
    /// Only pretests show it, and a campaign counts none. Fitting has checked them.
    Fitting,
}

impl Cause {
    /// The names are part of the JSON.
    pub fn name(self) -> &'static str {
        self.place_and_name().1
    }

    /// Where it stands among all causes.
    pub fn place(self) -> u8 {
        self.place_and_name().0
    }

    /// The places that are left out are those of tasks' own causes.
    fn place_and_name(self) -> (u8, &'static str) {
        match self {
            Cause::Overflow32 => (8, "overflow-32"),
            Cause::Overflow64 => (9, "overflow-64"),
            Cause::StaleState => (14, "stale-state"),
            Cause::ExtraOutput => (15, "extra-output"),
            Cause::IndexOutOfBounds => (16, "index-out-of-bounds"),
            Cause::Uninitialised => (17, "uninitialised"),
            Cause::Overflow128 => (38, "overflow-128"),
            Cause::AnswersMissing => (43, "answers-missing"),
            Cause::MissingSeparator => (44, "missing-separator"),
            Cause::WrongFormat => (45, "wrong-format"),
            Cause::Exponential => (46, "exponential"),
            Cause::Layout => (47, "layout"),
            Cause::LetterCase => (48, "letter-case"),
            Cause::Order => (49, "order"),
            Cause::WrongFile => (50, "wrong-file"),
            Cause::DeclaredMemory => (51, "declared-memory"),
            Cause::FloatPrecision => (10, "float-precision"),
            Cause::MissingModulo => (11, "missing-modulo"),
            Cause::WrongModulus => (12, "wrong-modulus"),
            Cause::NegativeModulo => (13, "negative-modulo"),
            Cause::NoOutput => (18, "no-output"),
            Cause::ConstantOutput => (19, "constant-output"),
            Cause::OffByConstant => (34, "off-by-constant"),
            Cause::ModulusPrinted => (41, "modulus-printed"),
            Cause::DivisionByZero => (52, "division-by-zero"),
            Cause::DeepRecursion => (53, "deep-recursion"),
            Cause::FailedAssertion => (54, "failed-assertion"),
            Cause::MissingKey => (55, "missing-key"),
            Cause::MissingFlush => (56, "missing-flush"),
            Cause::Own(own) => (own.place, own.name),
        }
    }

    /// Whether the answer is right, and only some judges reject the way in which it is given.
    pub fn is_presentation(self) -> bool {
        use Cause::*;
        matches!(self, Layout | LetterCase | Order | WrongFile | DeclaredMemory)
    }

    pub fn proof(self) -> Proof {
        match self {
            Cause::Own(own) => own.proof,
            // A checking build sees an overflow, but not that a remainder is missing.
            Cause::MissingModulo => Proof::MostPredictionsAlways,
            Cause::ConstantOutput => Proof::CloseMatchOfCoarseModel,
            Cause::OffByConstant => Proof::CloseMatch,
            Cause::ModulusPrinted => Proof::Fitting,
            _ => Proof::MostPredictions,
        }
    }

    pub fn must_match_closely(self) -> bool {
        matches!(self.proof(), Proof::CloseMatch | Proof::CloseMatchOfCoarseModel)
    }
}

impl Ord for Cause {
    fn cmp(&self, other: &Cause) -> Ordering {
        self.place().cmp(&other.place())
    }
}

impl PartialOrd for Cause {
    fn partial_cmp(&self, other: &Cause) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Cause> for &'static str {
    fn from(cause: Cause) -> &'static str {
        cause.name()
    }
}
