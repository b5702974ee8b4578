//! What a command found: the JSON that `--json` prints and `--out` stores.

mod campaign;
mod map;
mod store;

use serde::{Deserialize, Serialize};

pub use campaign::{CampaignSummary, Spread};
pub use map::FailureMap;
pub use store::{CAMPAIGN_FILE, RESULTS_FILE, prepare_folder};

use crate::task::judge::Kind;
use crate::tasks::grid::diagnose::{Basis, Cause, Fault, Model};
use crate::tasks::grid::problem::{Definition, Problem, Scope};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    /// The gridfuzz command that made them.
    pub command: String,
    pub seed: Option<u64>,
    pub interrupted: bool,
    pub results: Vec<SubjectResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<CampaignSummary>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SubjectResult {
    pub subject: String,
    pub problem: String,
    #[serde(flatten)]
    pub scope: Scope,
    pub engine: String,
    /// The number of single-test inputs, where they are few enough to enumerate.
    pub domain: Option<u64>,
    pub compared: u64,
    pub skipped: u64,
    /// Compared on top of `compared`, in an enumeration of single tests.
    pub inputs_of_several_tests: u64,
    pub exhaustive: bool,
    /// The `--time` that would finish a sweep which the clock cut short.
    pub seconds_to_finish: Option<u64>,
    pub findings: Vec<Finding>,
    /// The faults that together predict the subject's answers.
    pub model: Model,
    pub notes: Vec<String>,
    /// Why the subject could not be tested at all.
    pub error: Option<String>,
    /// The flags on how to build and run the subject that it takes to reproduce a finding.
    pub program_flags: Vec<String>,
    /// Stored, so that a report needs no problem file, and left out of `--json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition: Option<Definition>,
}

/// All of a subject's failures that share a kind, a cause and legality, with the smallest one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub cause: Option<Cause>,
    pub legal: bool,
    pub count: u64,
    pub input: String,
    pub expected: String,
    pub actual: Option<String>,
    pub smallest: Smallest,
    pub line: Option<u32>,
    /// What a checking build, a traceback or the system said.
    pub message: Option<String>,
    pub diagnosis: Option<Diagnosis>,
    /// Where the input is saved, relative to the `--out` folder.
    pub file: Option<String>,
    #[serde(default, skip_serializing_if = "FailureMap::is_empty")]
    pub map: FailureMap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Smallest {
    Proven,
    Local,
}

/// The evidence for a finding's cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub basis: Basis,
    /// The details: which jump, marker, modulus or width.
    pub faults: Vec<Fault>,
    pub failing: u64,
    pub passing: u64,
    /// Failing boards on which this cause would show, and that it does not explain.
    pub misses: u64,
}

impl Results {
    pub fn new(command: &str, seed: Option<u64>, results: Vec<SubjectResult>) -> Results {
        let interrupted = crate::run::sys::interrupted();
        Results {
            format: FORMAT,
            command: command.to_owned(),
            seed,
            interrupted,
            results,
            campaign: None,
        }
    }

    /// The JSON for standard output: without the bulky parts that only a report needs.
    pub fn to_brief_json(&self) -> serde_json::Result<String> {
        let mut brief = self.clone();
        for result in &mut brief.results {
            result.definition = None;
            result.findings.iter_mut().for_each(|finding| finding.map = FailureMap::default());
        }
        serde_json::to_string_pretty(&brief)
    }
}

impl SubjectResult {
    /// A result with nothing run.
    pub fn new(subject: String, problem: &Problem) -> SubjectResult {
        SubjectResult {
            subject,
            problem: problem.name().to_owned(),
            scope: problem.definition().scope,
            engine: "none".to_owned(),
            domain: None,
            compared: 0,
            skipped: 0,
            inputs_of_several_tests: 0,
            exhaustive: false,
            seconds_to_finish: None,
            findings: Vec::new(),
            model: Model::default(),
            notes: Vec::new(),
            error: None,
            program_flags: Vec::new(),
            definition: Some(problem.definition().clone()),
        }
    }

    /// How many inputs failed, over all findings.
    pub fn failed(&self) -> u64 {
        self.findings.iter().fold(0, |sum, finding| sum.saturating_add(finding.count))
    }

    /// The problem as it was run, `--max-size` and `--no-promises` included.
    pub fn load_problem(&self) -> anyhow::Result<Problem> {
        let definition = self.definition.clone();
        Ok(Problem::define(
            definition.ok_or_else(|| anyhow::anyhow!("a result holds no problem"))?,
        )?)
    }
}
