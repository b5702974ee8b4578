//! What a search found, in its task's own types. `tasks::results` is the form that is stored and shown.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use derive_where::derive_where;
use itertools::Itertools;
use sha2::{Digest, Sha256};
use strum::{EnumString, IntoStaticStr};

use crate::run::sys::{SandboxLevel, interrupted};
use crate::task::{Basis, Cause, Histogram, Kind, Message, Note, Task, Verdict};
use crate::wording::english;

/// Lines of a subject's source, by their numbers from 1.
pub type SourceLines = BTreeMap<u32, String>;

/// All that a campaign has found.
pub struct Results<T: Task> {
    pub command: Verb,
    pub seed: Option<u64>,
    pub interrupted: bool,
    pub results: Vec<SubjectResult<T>>,
    pub campaign: Option<CampaignSummary<T>>,
}

/// A command that has results. The names are part of the JSON.
#[derive(Clone, Copy, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    Audit,
    Check,
    Fuzz,
    Merge,
    Run,
    Shrink,
}

/// One subject on one task.
#[derive(Clone)]
pub struct SubjectResult<T: Task> {
    pub subject: String,
    pub task: T,
    pub engine: String,
    pub sandbox: SandboxLevel,
    /// The number of single-test inputs, where they are few enough to enumerate.
    pub domain: Option<u64>,
    pub compared: u64,
    pub skipped: u64,
    /// Compared on top of `compared`, in an enumeration of single tests.
    pub inputs_of_several_tests: u64,
    pub exhaustive: bool,
    /// The `--time` that would finish an enumeration, or the pretests, which the clock cut short.
    pub seconds_to_finish: Option<u64>,
    /// What was tried, where the inputs were sampled.
    pub sampled: Option<Sampled>,
    /// How it does on the published samples, where they were run.
    pub samples: Option<SampleCount>,
    /// For a program that passed a check.
    pub slowest: Option<Slowest>,
    /// One for each test that the user gave. Empty after a search.
    pub tests: Vec<TestOutcome>,
    pub findings: Vec<Finding<T>>,
    /// The faults that together predict the subject's answers.
    pub model: T::Model,
    pub notes: Vec<Note>,
    /// The flags on how to build and run the subject that it takes to reproduce a finding.
    pub program_flags: Vec<String>,
}

/// All of a subject's failures that share a kind, a cause, a line and legality, with the smallest one.
#[derive_where(Clone)]
pub struct Finding<T: Task> {
    pub kind: Kind,
    pub cause: Option<Cause>,
    pub legal: bool,
    pub count: u64,
    pub case: T::Case,
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// For an interactive problem, in place of those two.
    pub dialogue: Option<String>,
    pub smallest: Smallest,
    pub line: Option<u32>,
    /// The text of that line.
    pub source_line: Option<String>,
    /// The name of the given test that the input is.
    pub test: Option<String>,
    pub message: Option<Message>,
    pub diagnosis: Option<Diagnosis<T::Model>>,
    pub also_wrong: Option<AlsoWrong<T::Case>>,
    /// Further inputs on which the same bug is undefined behaviour, and the answer is right.
    pub also_undefined: u64,
    pub map: T::Map,
    pub condition: Option<Condition>,
    pub nearest_pass: Option<NearestPass>,
}

/// What the failing inputs have in common. Every input that was tried with it fails.
#[derive(Clone, Debug)]
pub struct Condition {
    /// In the language of the limits.
    pub text: String,
    /// The arrays for each value of which it holds.
    pub for_each: Vec<String>,
    /// The inputs that were drawn to test it: inside it, and outside it.
    pub failing: u64,
    pub passing: u64,
    /// No failing input was seen outside it.
    pub exact: bool,
}

/// An input that passes, and differs from a finding's in one value or one element.
#[derive(Clone, Debug)]
pub struct NearestPass {
    pub input: String,
}

/// Those of a finding's inputs with undefined behaviour whose answer is wrong too, and the smallest.
#[derive(Clone)]
pub struct AlsoWrong<Case> {
    pub count: u64,
    pub case: Case,
    pub input: String,
    pub expected: Option<String>,
    pub actual: String,
}

/// How a subject did on one given test.
#[derive(Clone, Debug)]
pub struct TestOutcome {
    pub name: String,
    pub verdict: TestVerdict,
}

/// A verdict without its details. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestVerdict {
    Passed,
    /// It ended well, and there is no answer to compare its output with.
    Uncompared,
    Skipped,
    Failed(Kind),
}

/// How many cases of each source a check tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampled {
    pub pretests: u64,
    pub tiny: u64,
    pub random: u64,
}

/// The slowest of the runs that were timed.
#[derive(Clone, Debug)]
pub struct Slowest {
    pub seconds: f64,
    pub limit_seconds: f64,
    /// In values.
    pub size: u64,
    /// Stored results keep only its digest, and so have none.
    pub input: String,
    pub sha256: String,
    /// Where the input is saved, relative to the `--out` folder.
    pub file: Option<String>,
}

impl Slowest {
    pub fn new(input: String, size: u64, took: Duration, limit: Duration) -> Slowest {
        let seconds = took.as_millis() as f64 / 1000.0;
        let sha256 = Slowest::digest(input.as_bytes());
        Slowest { seconds, limit_seconds: limit.as_secs_f64(), size, input, sha256, file: None }
    }

    pub fn digest(input: &[u8]) -> String {
        hex::encode(Sha256::digest(input))
    }
}

/// The samples as a judge would mark them. One that could not be compared counts in neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SampleCount {
    pub passed: u64,
    pub failed: u64,
    pub total: u64,
}

/// Whether every smaller input was run. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Smallest {
    Proven,
    Local,
}

/// The evidence for a finding's cause.
#[derive(Clone)]
pub struct Diagnosis<Model> {
    pub basis: Basis,
    /// The details, such as which modulus or width.
    pub faults: Model,
    pub failing: u64,
    pub passing: u64,
    /// Failing inputs on which this cause would show, and that it does not explain.
    pub misses: u64,
    /// What the outputs show, where that says more than the cause's name.
    pub message: Option<Message>,
}

/// What a campaign reports besides each subject's result, over the shards present.
pub struct CampaignSummary<T: Task> {
    pub cases: u64,
    pub seconds: u64,
    pub shard_count: u32,
    pub shards: Vec<u32>,
    /// After a merge, the shards that no folder held.
    pub missing_shards: Vec<u32>,
    /// Shards that have not reached their `--cases` or `--time`.
    pub unfinished_shards: Vec<u32>,
    pub coverage: Coverage<T>,
}

/// What a campaign's cases were like.
#[derive_where(Clone, Default)]
pub struct Coverage<T: Task> {
    pub spread: T::Spread,
    /// Cases that at least one subject skipped.
    pub skipped_by_any: u64,
}

impl<T: Task> Finding<T> {
    pub fn is_presentation(&self) -> bool {
        self.cause.is_some_and(Cause::is_presentation)
    }
}

impl<T: Task> Coverage<T> {
    pub fn merge(&mut self, other: &Self) {
        self.spread.merge(&other.spread);
        self.skipped_by_any = self.skipped_by_any.saturating_add(other.skipped_by_any);
    }
}

impl<T: Task> Results<T> {
    pub fn new(command: Verb, seed: Option<u64>, results: Vec<SubjectResult<T>>) -> Self {
        Results { command, seed, interrupted: interrupted(), results, campaign: None }
    }
}

impl<T: Task> SubjectResult<T> {
    /// A result with nothing run.
    pub fn new(subject: String, task: &T) -> Self {
        SubjectResult {
            subject,
            task: task.clone(),
            engine: "none".to_owned(),
            sandbox: SandboxLevel::None,
            domain: None,
            compared: 0,
            skipped: 0,
            inputs_of_several_tests: 0,
            exhaustive: false,
            seconds_to_finish: None,
            sampled: None,
            samples: None,
            slowest: None,
            tests: Vec::new(),
            findings: Vec::new(),
            model: T::Model::default(),
            notes: Vec::new(),
            program_flags: Vec::new(),
        }
    }

    /// Gives each finding the text of its line.
    pub fn quoting(mut self, source: &SourceLines) -> Self {
        for finding in &mut self.findings {
            finding.line = finding.line.or_else(|| asserting_line(finding, source));
            finding.source_line =
                finding.line.and_then(|line| Some(source.get(&line)?.trim().to_owned()));
        }
        self
    }

    /// The findings of more than presentation.
    pub fn serious_findings(&self) -> impl Iterator<Item = &Finding<T>> {
        self.findings.iter().filter(|finding| !finding.is_presentation())
    }
}

/// C's `assert` quotes its condition, which may be on only one line of the source.
fn asserting_line<T: Task>(finding: &Finding<T>, source: &SourceLines) -> Option<u32> {
    let message =
        finding.message.as_ref().filter(|_| finding.cause == Some(Cause::FailedAssertion));
    let packed = |text: &str| text.split_whitespace().collect::<String>();
    let words = english(message?);
    let call = packed(&format!("assert({})", words.split_once('`')?.1.rsplit_once('\'')?.0));
    let lines = source.iter().filter(|(_, line)| packed(line).contains(&call));
    lines.exactly_one().ok().map(|(&number, _)| number)
}

impl TestVerdict {
    pub(super) fn of(verdict: &Verdict) -> TestVerdict {
        match verdict {
            Verdict::Passed(_) => TestVerdict::Passed,
            Verdict::Uncompared => TestVerdict::Uncompared,
            Verdict::Skipped => TestVerdict::Skipped,
            Verdict::Failed(failure) => {
                TestVerdict::Failed(failure.kind.with_cause(failure.presentation()))
            }
        }
    }

    pub fn is_pass(self) -> bool {
        matches!(self, TestVerdict::Passed | TestVerdict::Uncompared)
    }
}

impl From<TestVerdict> for &'static str {
    fn from(verdict: TestVerdict) -> &'static str {
        match verdict {
            TestVerdict::Passed => "passed",
            TestVerdict::Uncompared => "uncompared",
            TestVerdict::Skipped => "skipped",
            TestVerdict::Failed(kind) => kind.name(),
        }
    }
}

impl FromStr for TestVerdict {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let plain = [TestVerdict::Passed, TestVerdict::Uncompared, TestVerdict::Skipped];
        let found = plain.into_iter().find(|&verdict| <&str>::from(verdict) == name);
        found.map_or_else(|| name.parse().map(TestVerdict::Failed), Ok)
    }
}
