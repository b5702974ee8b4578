//! Runs cases on subjects, tallies the verdicts, and confirms and shrinks what fails.
//!
//! `driver` has the stages. `check`, `campaign` and `shrink_input` only make its plan and read
//! its progress.

mod account;
mod campaign;
mod check;
mod climb;
mod confirm;
mod driver;
mod explain;
mod exponential;
mod findings;
mod gaps;
mod given;
mod indices;
mod minimise;
mod opponent;
mod pace;
mod plan;
mod policy;
mod pretest;
mod results;
mod samples;
mod schedule;
mod shrink;
mod shrink_input;
mod subject;
mod sweep;
mod tally;
pub mod test_set;
#[cfg(test)]
mod tests;
mod timing;
mod worker;

pub use campaign::{Campaign, Identity, Shard};
pub use check::{CheckOptions, Checked, Focus, TIME_TO_SAMPLE, check, check_watched};
pub use gaps::Gaps;
pub use given::{GivenTest, run_given};
pub use indices::Indices;
pub use opponent::Opponent;
pub use plan::{DEFAULT_SEED, Goal, Progress, Watching};
pub use results::{
    AlsoWrong, CampaignSummary, Condition, Coverage, Diagnosis, Finding, NearestPass, Results,
    SampleCount, Sampled, Slowest, Smallest, SourceLines, SubjectResult, TestOutcome, TestVerdict,
    Verb,
};
pub use shrink::*;
pub use shrink_input::shrink_input;
pub use subject::{Code, Subject};
pub use sweep::Pool;
pub use tally::{Bucket, Confirmed, Example, FormatWarning, Signature, Tally};
pub use worker::Worker;
