//! What can be wrong with a problem file or a judge input.

use serde::Serialize;

use super::Promise;
use crate::wording::{SystemReason, for_user};

/// Why a problem, or a stored case of it, cannot be loaded.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum ProblemError {
    UnknownProblem { name: String },
    MisspeltProblem { name: String, close: String },
    ProblemFileUnreadable { path: String, reason: SystemReason },
    BadProblemFile { path: String, flaw: DefinitionError },
    MaxSizeOutOfRange { size: u32, least: u32, most: u32, name: String },
    ProblemAllowsNoInput { path: String },
}

/// What is wrong inside a problem file.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum DefinitionError {
    DefinitionLine { line: usize, flaw: Box<DefinitionError> },
    BadToml { reason: String },
    FloatInToml { reason: String },
    ProblemOfOtherFormat { format: u32, supported: u32 },
    KeyOfOtherLayout { key: &'static str },
    ListNeedsMaxObstacles,
    FunctionTakesNoList,
    KeyMissing { key: &'static str },
    SquareHasOneSize { key: &'static str },
    PromiseOfOtherLayout { promise: Promise },
    KeyOutOfRange { key: &'static str, value: u64, least: u64, most: u64 },
    KeyNotOneWord { key: &'static str },
    KeyNotOneSymbol { key: &'static str },
    BlockedSameAsFree,
    GridSampleUnreadable { number: usize, reason: InputError },
    GridSampleWrong { number: usize, answer: String },
}

/// Where a judge input breaks a rule.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename = "grid-input-error")]
#[error("{}", for_user(self))]
pub struct InputError {
    pub(super) line: usize,
    pub(super) column: usize,
    pub(super) rule: InputRule,
}

/// The rule that a judge input breaks.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum InputRule {
    GridInputEnds { part: InputPart },
    GridInputGoesOn { word: String },
    GridNumberOutOfRange { part: InputPart, word: String, least: u32, most: u32 },
    GridInputNotJson,
    GridInputNotATable { word: String },
    AnswerTooLarge { problem: String, most: u64 },
    NeedsMaxSize { rule: Box<InputRule> },
    UnknownCellSymbol { free: char, blocked: char, symbol: String },
    WrongRowLength { row: u32, found: usize, needed: u32 },
    GridPromiseBroken { problem: String, promise: Promise },
}

/// What a word of a judge input stands for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum InputPart {
    NumberOfTests,
    BoardSide,
    NumberOfRows,
    NumberOfColumns,
    GoalRow,
    GoalColumn,
    HorseRow,
    HorseColumn,
    NumberOfObstacles,
    ObstacleRow,
    ObstacleColumn,
    GridRow { row: u32, rows: u32 },
}
