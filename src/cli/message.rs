//! The errors and remarks of the command line.

use serde::Serialize;

use crate::wording::for_user;

/// Why a command cannot do what it was asked.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum CliError {
    BadTimeFlag,
    BadShardFlag { most: u32 },
    BadTimeLimitFlag,
    BadMemoryLimitFlag,
    UnclosedQuoteInFlags { flags: String },
    ThreadPoolFailed,
    StdoutUnwritable,
    JudgeInputUnreadable { name: String },
    UnknownImageExtension { path: String },
    ReportNeedsFolder { path: String },
    TooCostlyToShrink { subject: String },
    TooCostlyToSolve { steps: u64 },
    SlowestNeedsReads,
    NoProblemNamed,
    NoSubjectNamed,
    OnlyForGrids { what: String },
    FlagsWithGridProblem { name: String },
    CountWithGridProblem,
    ProblemFileExists { path: String },
    TestFileExists { path: String },
    ReportOverResults { path: String },
    ClassNeedsSandbox { folder: String },
    FolderHoldsNoSource { folder: String },
    FolderHoldsNoTests { folder: String },
    ResultsHoldNoFailure { folder: String },
    ResultsOfSeveralProblems { folder: String },
    TestLacksAnswer { name: String },
    SampleLacksAnswer { name: String },
    SamplesNeedJudge { path: String },
    SamplesTooLarge { path: String, megabytes: u64 },
    CountBelowSubtasks { subtasks: usize },
    SubtaskHasNoTest { number: usize },
    OutReplacesTests,
    CampaignNotRebuilt { folder: String },
}

/// A line for standard error.
#[derive(Debug, Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum Remark<'a> {
    CommandFailed { reason: String },
    IllegalInputGiven { problem: &'a str },
    ShardNotGiven { number: u32, count: u32 },
    NothingToShrink { subject: String },
    EndsWellUncompared { subject: String },
    AnswerIsSlow,
    ProblemAssumed { problem: &'a str },
    FuzzStarts { plan: String },
    FuzzResumes { cases: u64, plan: String },
    FuzzProgress { cases: u64, status: &'a str },
    FuzzCanResume { folder: String },
    FuzzGoalUnknown,
    FoundWithFlags { flags: String },
    PngIsInEnglish,
    NoTestWritten,
    OtherTestsInFolder { name: String },
}
