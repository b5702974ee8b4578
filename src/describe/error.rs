//! What can be wrong with a description, or with an input that it should describe.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;

use crate::wording::for_user;

/// One of a description's two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DescriptionPart {
    Reads,
    /// A function's parameters, in place of `reads`.
    Parameters,
    Where,
}

/// A condition as the user wrote it, and where `where` has it.
#[derive(Clone, Debug, Default)]
pub struct Quotation {
    pub text: String,
    pub place: Range<usize>,
}

/// A mistake in a description, with its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename = "description-error")]
#[error("{}", for_user(self))]
pub struct DescriptionError {
    pub part: DescriptionPart,
    pub mistake: DescriptionMistake,
    /// The line, with the place marked under it.
    pub snippet: String,
}

impl DescriptionError {
    pub(super) fn new(
        part: DescriptionPart,
        text: &str,
        place: Range<usize>,
        mistake: DescriptionMistake,
    ) -> DescriptionError {
        // The space gives the end of the text a column to mark.
        let source = format!("{text} ");
        let marked = Snippet::source(&source).annotation(AnnotationKind::Primary.span(place));
        let snippet = Renderer::plain().render(&[Group::with_level(Level::ERROR).element(marked)]);
        let snippet = snippet.lines().map(str::trim_end).collect::<Vec<_>>().join("\n");
        DescriptionError { part, mistake, snippet }
    }
}

/// What is wrong at a place in a description.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum DescriptionMistake {
    DescriptionTooLong { most: usize },
    DescriptionTooDeep { most: usize },
    DescriptionTooManyNames { most: usize },
    DescriptionTooManyComparisons { most: usize },
    FormulaTooLong { most: usize },
    ExpectedSign { sign: &'static str },
    ExpectedLayoutItem,
    ExpectedOperand,
    ExpectedName,
    ExpectedComparison,
    ExpectedConditionEnd,
    ExpectedAlphabet,
    ExpectedInteger,
    ExpectedFormTag,
    ExpectedPlainSubscript,
    ExpectedWholeSequence,
    ExpectedWord,
    ExpectedFormComparison,
    ExpectedDecimals { most: u32 },
    DecimalsNotStated { name: String },
    FractionNotRounded,
    FractionNotComputed,
    ExpectedLetter { name: String, letters: String },
    TooManySubscripts { name: String },
    PositionNeverExists { name: String, first: String },
    PositionWithoutArray { name: String },
    PromiseInLogic,
    EndingMissing,
    EndingUnclear,
    SentenceNotRead { sentence: String },
    TierUnclear,
    NoBounds { name: String },
    StrayCharacter,
    BulletOrMinus { condition: String },
    PowerOrNumber { number: String, power: String },
    NameUnknown { name: String, nearest: String },
    NameReadTwice { name: String },
    NameNotALength { name: String },
    NameIsAWord { name: String },
    NameHasNoLength { name: String },
    NameInSeveralForms { name: String },
    NameHasTwoAlphabets { name: String },
    NamesNotRepeated,
    NamesNotInStep,
    MatrixNotAlone,
    StringWithoutAlphabet { name: String },
    PromiseArguments { example: &'static str },
    PromiseOnRepeatedWords,
    GraphWithoutVertices,
    NoLowerBound { name: String },
    NoUpperBound { name: String },
    BoundOutOfRange { name: String },
    LimitsContradict,
    LimitsNotMet,
    ConditionNotMet { condition: String },
    NodeValuesUnbounded { name: String },
    LeastInputTooLarge { most: usize },
}

/// Why a text is not a legal input. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum IllegalInput {
    InputBreaksCondition { line: usize, condition: String },
    InputTooCostly { condition: String },
    InputLacksValue { line: usize, name: String },
    InputHasExtra { line: usize, found: String },
    InputNotAnInteger { line: usize, name: String, found: String },
    InputNotAsDescribed { line: usize, expected: String, found: String },
    WordOfWrongLength { line: usize, name: String, expected: usize, found: usize },
    ArgumentOfWrongLength { line: usize, name: String, expected: String, found: usize },
    InputNotJson { line: usize, column: usize },
    InputNegativeLength { line: usize },
    InputOverSizeLimit { line: usize, most: usize },
}
