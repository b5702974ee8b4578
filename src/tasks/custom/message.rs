//! What can go wrong with a user's problem, or with a program that it relies on.

use serde::Serialize;

use crate::task::Message;
use crate::wording::for_user;

/// Why a problem cannot be used. No such trouble is ever a subject's finding.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
#[rustfmt::skip]
pub enum CustomError {
    CustomBadToml { line: usize, reason: String },
    LimitOutOfRange { key: &'static str, least: u64, most: u64 },
    BackslashInToml { line: usize, reason: String },
    NeedsFormatTwo,
    BadTolerance,
    ToleranceWithChecker,
    InteractorDecides,
    InteractorUnflushed,
    InteractorTooSlow,
    ExitsAsIcpc { code: i32 },
    AfterDialogue { error: Box<CustomError>, dialogue: String },
    InSubtask { number: usize },
    TooManySubtasks { most: usize },
    NameNotOneWord,
    WhereNeedsReads,
    FunctionWithReads,
    FunctionNotFound { name: String },
    NeedsInputs,
    NeedsReference,
    LargestNeedsReads,
    SampleIllegal { number: usize },
    ToolUnusable { role: Role, path: String },
    ToolFails { role: Role, path: String, how: Box<CustomError>, input: String },
    BadGeneratorArguments,
    ArgumentsNeedGenerator,
    ValidatorBroke { reason: String },
    ValidatorRejects { path: String, how: Box<CustomError> },
    ValidatorRejectsNearlyAll { path: String, asked: u64, different: usize },
    ForExample { error: Box<CustomError>, how: Box<CustomError>, input: String },
    GeneratorFails { path: String, arguments: String, how: Box<CustomError> },
    SeedTakenForSize { path: String, seed: u64 },
    ToolBreaksRule { line: u32, words: Message },
    ToolEnds { words: Message },
    ToolExits { code: i32, words: String },
    ToolPassesLimit { seconds: u64 },
    PrintsNothing,
    PrintsIllegalInput { reason: String, input: String },
    FailsSample { number: usize, expected: String, printed: String },
    GivesTwoAnswers { first: String, second: String },
    RejectsReference { reference: String, words: String },
    ReferencesDisagree { how: Box<CustomError>, input: String },
    BothAnswers { first: Box<CustomError>, second: Box<CustomError> },
    ReferencePrints { path: String, printed: String },
    WithRemark { how: Box<CustomError>, remark: Message },
}

impl CustomError {
    pub(super) fn remarking(self, remark: Option<Message>) -> CustomError {
        remark
            .into_iter()
            .fold(self, |how, remark| CustomError::WithRemark { how: how.into(), remark })
    }
}

/// What a program is to a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "say")]
pub enum Role {
    #[serde(rename = "role-reference")]
    Reference,
    #[serde(rename = "role-generator")]
    Generator,
    #[serde(rename = "role-checker")]
    Checker,
    #[serde(rename = "role-validator")]
    Validator,
    /// It is built whenever a checker would be.
    #[serde(rename = "role-interactor")]
    Interactor,
}

pub const EVERY_ROLE: &[Role] = &[Role::Reference, Role::Generator, Role::Validator, Role::Checker];
