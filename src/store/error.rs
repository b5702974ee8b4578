//! Why a folder or a stored file cannot be used.

use serde::Serialize;

use crate::wording::for_user;

/// A refusal, or the step at which one happened.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum StoreError {
    StoredUnreadable { path: String },
    StoredUnusable { path: String },
    ResultsUnusable { folder: String },
    OtherFormat { found: u32, supported: u32 },
    DamagedJson { words: String },
    UnknownStoredName { name: String },
    ChecksumDiffers,
    PartsDoNotFit,
    NoSubjectResult,
    ResultDamaged { subject: String },
    ResultHoldsNoProblem,
    ResultNamesOtherProblem,
    ResultClaimsTooMuch,
    FindingInputUnreadable { number: usize },
    FindingAnswerWrong { number: usize },
    FindingLegalityWrong { number: usize },
    FolderHoldsCampaign { folder: String },
    FolderHoldsForeignResults,
    FolderHoldsNoResults { folder: String },
    FolderHoldsNoCampaign { folder: String },
    FolderHoldsOtherCampaign { folder: String },
    FolderHoldsShard { folder: String },
    FolderInUse { folder: String },
    FolderUnlockable { folder: String },
    NotSameCampaign { folder: String, first: String },
    MadeByMerge,
    OtherKindOfProblem,
    OtherShard { ours: u32, theirs: u32 },
    OtherShardCount { ours: u32, theirs: u32 },
    OtherSeed { ours: u64, theirs: u64 },
    OtherProblem { ours: String, theirs: String },
    OtherCompare { ours: String, theirs: String },
    OtherRules { problem: String },
    OtherSubjects { ours: String, theirs: String },
    ProgramChanged { names: String },
}
