//! Why a judge's package cannot be written or read.

use serde::Serialize;

use crate::wording::for_user;

/// Each names the judge or the file.
#[derive(Debug, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", for_user(self))]
pub enum PackageError {
    FormatTakesNoFunction { judge: String },
    FormatNeedsChecker { judge: String },
    FormatNeedsTestlib { judge: String, path: String },
    LuoguNeedsCpp { path: String },
    IcpcCannotAdapt { path: String },
    ProgramNotCopied { path: String },
    ZipTooLargeForLuogu { megabytes: u64 },
    ZipUnreadable { path: String },
    ZipTooLarge { megabytes: u64, files: usize },
    PathLeavesFolder { name: String },
    SettingsUnreadable { name: String },
    SettingNotSupported { setting: String },
    PackageJudgeUnknown { name: String },
    TestlibMissing { name: String },
    ScoredTestMissing { name: String },
}
