//! What a command found, as plain data to store and to show. docs/results.md describes each field.

mod figures;
mod from_search;
mod scoring;

pub use figures::Figures;
use itertools::Itertools;
pub use scoring::{Scoring, SubtaskOutcome};

use super::grid::{FailureMap, Model, Spread};
use super::{AnyCase, AnyProblem};
use crate::run::sys::{SandboxLevel, interrupted};
use crate::search::{
    self, Condition, NearestPass, SampleCount, Sampled, Slowest, Smallest, SourceLines,
    TestOutcome, Verb,
};
use crate::task::{Cause, Kind, Message, Note};

const MOST_LINES_LISTED: usize = 400;

/// All that one command found.
pub struct Results {
    pub command: Verb,
    pub seed: Option<u64>,
    pub interrupted: bool,
    pub results: Vec<SubjectResult>,
    pub campaign: Option<CampaignSummary>,
}

/// One subject on one problem. A field with no comment here is as in [`search::SubjectResult`].
#[derive(Clone)]
pub struct SubjectResult {
    pub subject: String,
    pub task: AnyProblem,
    pub engine: String,
    pub sandbox: SandboxLevel,
    pub domain: Option<u64>,
    pub compared: u64,
    pub skipped: u64,
    pub inputs_of_several_tests: u64,
    pub exhaustive: bool,
    pub seconds_to_finish: Option<u64>,
    pub sampled: Option<Sampled>,
    pub samples: Option<SampleCount>,
    pub slowest: Option<Slowest>,
    pub tests: Vec<TestOutcome>,
    pub findings: Vec<Finding>,
    pub model: Model,
    pub notes: Vec<Note>,
    /// Why the subject could not be tested at all, in English.
    pub error: Option<String>,
    pub error_zh: Option<String>,
    pub program_flags: Vec<String>,
    /// For a write-up, where there is a finding.
    pub source: Option<String>,
    pub edit: Option<Edit>,
    /// Empty where the problem has none, or they were not tried.
    pub subtasks: Vec<SubtaskOutcome>,
}

/// What `fix` changed in a source, and what its check of the new one compared.
#[derive(Clone)]
pub struct Edit {
    pub diff: String,
    /// Of the old source.
    pub lines: Vec<u32>,
    pub compared: u64,
    pub exhaustive: bool,
}

/// Failures that are alike, with the smallest. A field with no comment here is as in
/// [`search::Finding`].
#[derive(Clone)]
pub struct Finding {
    pub kind: Kind,
    pub cause: Option<Cause>,
    pub legal: bool,
    pub count: u64,
    pub case: AnyCase,
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub dialogue: Option<String>,
    pub smallest: Smallest,
    pub line: Option<u32>,
    pub source_line: Option<String>,
    pub test: Option<String>,
    pub message: Option<Message>,
    pub diagnosis: Option<Diagnosis>,
    pub also_wrong: Option<AlsoWrong>,
    pub also_undefined: u64,
    /// Where the input is saved, relative to the `--out` folder.
    pub file: Option<String>,
    pub map: FailureMap,
    pub figures: Figures,
    pub condition: Option<Condition>,
    pub nearest_pass: Option<NearestPass>,
}

/// The evidence for a finding's cause.
pub type Diagnosis = search::Diagnosis<Model>;

/// Those of a finding's inputs with undefined behaviour whose answer is wrong too, and the smallest.
pub type AlsoWrong = search::AlsoWrong<AnyCase>;

/// What a campaign reports besides each subject's result, as in [`search::CampaignSummary`].
pub struct CampaignSummary {
    pub cases: u64,
    pub seconds: u64,
    pub shard_count: u32,
    pub shards: Vec<u32>,
    pub missing_shards: Vec<u32>,
    pub unfinished_shards: Vec<u32>,
    pub coverage: Coverage,
}

/// What a campaign's cases were like.
pub struct Coverage {
    pub spread: Spread,
    /// Cases that at least one subject skipped.
    pub skipped_by_any: u64,
}

impl Results {
    pub fn new(command: Verb, seed: Option<u64>, results: Vec<SubjectResult>) -> Results {
        Results { command, seed, interrupted: interrupted(), results, campaign: None }
    }
}

impl SubjectResult {
    /// Keeps the source, unless nothing is wrong with it or nobody would read it all.
    pub fn listing(self, source: &SourceLines) -> SubjectResult {
        let is_wanted =
            !self.findings.is_empty() && (1..=MOST_LINES_LISTED).contains(&source.len());
        SubjectResult { source: is_wanted.then(|| source.values().join("\n")), ..self }
    }

    /// How many of the given tests it passed.
    pub fn tests_passed(&self) -> u64 {
        self.tests.iter().filter(|test| test.verdict.is_pass()).count() as u64
    }

    /// How many inputs failed, over all findings.
    pub fn failed(&self) -> u64 {
        let counts =
            self.findings.iter().flat_map(|finding| [finding.count, finding.also_undefined]);
        counts.fold(0, u64::saturating_add)
    }
}

impl Finding {
    pub fn is_presentation(&self) -> bool {
        self.cause.is_some_and(Cause::is_presentation)
    }
}
