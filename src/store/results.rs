//! The JSON that `--json` prints and `results.json` holds, as docs/results.md describes it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::error::StoreError;
use super::values::{FORMAT, Named, StoredMap, StoredModel, StoredNotes, StoredProblem, StoredSpread, parse_versioned};
use crate::search::{CampaignSummary, Diagnosis, Finding, Results, Smallest, SubjectResult, Verb};
use crate::support::text::excerpt;
use crate::task::cause::{Basis, Cause};
use crate::task::judge::Kind;
use crate::task::message::Message;
use crate::task::{Task, token};
use crate::tasks::grid::problem::{Problem, Scope};
use crate::wording::english;

/// A whole `results.json`.
#[derive(Serialize, Deserialize)]
pub struct StoredResults {
    format: u32,
    command: Named<Verb>,
    seed: Option<u64>,
    interrupted: bool,
    results: Vec<StoredResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    campaign: Option<StoredSummary>,
}

#[derive(Serialize, Deserialize)]
struct StoredResult {
    subject: String,
    problem: String,
    max_size: Option<u32>,
    no_promises: bool,
    engine: String,
    domain: Option<u64>,
    compared: u64,
    skipped: u64,
    inputs_of_several_tests: u64,
    exhaustive: bool,
    seconds_to_finish: Option<u64>,
    findings: Vec<StoredFinding>,
    model: StoredModel,
    #[serde(flatten)]
    notes: StoredNotes,
    error: Option<String>,
    program_flags: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<StoredProblem>,
}

#[derive(Serialize, Deserialize)]
struct StoredFinding {
    kind: Named<Kind>,
    cause: Option<Named<Cause>>,
    legal: bool,
    count: u64,
    input: String,
    expected: String,
    actual: Option<String>,
    smallest: Named<Smallest>,
    line: Option<u32>,
    message: Option<String>,
    diagnosis: Option<StoredDiagnosis>,
    file: Option<String>,
    #[serde(default, skip_serializing_if = "StoredMap::is_empty")]
    map: StoredMap,
}

#[derive(Serialize, Deserialize)]
struct StoredDiagnosis {
    basis: Named<Basis>,
    faults: StoredModel,
    failing: u64,
    passing: u64,
    misses: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredSummary {
    cases: u64,
    seconds: u64,
    shard_count: u32,
    shards: Vec<u32>,
    missing_shards: Vec<u32>,
    unfinished_shards: Vec<u32>,
    spread: StoredSpread,
}

/// The JSON for standard output: without the bulky parts that only a report needs.
pub fn brief_json(results: &Results<Problem>) -> serde_json::Result<String> {
    let mut stored = StoredResults::of(results);
    for result in &mut stored.results {
        (result.definition, result.notes.notes_zh) = (None, Vec::new());
        result.findings.iter_mut().for_each(|finding| finding.map = StoredMap::default());
    }
    serde_json::to_string_pretty(&stored)
}

pub fn parse_results(bytes: &[u8]) -> Result<Results<Problem>> {
    parse_versioned::<StoredResults>(bytes)?.load()
}

impl StoredResults {
    pub fn of(results: &Results<Problem>) -> Self {
        let Results { command, seed, interrupted, .. } = *results;
        let campaign = results.campaign.as_ref().map(|it| StoredSummary {
            cases: it.cases,
            seconds: it.seconds,
            shard_count: it.shard_count,
            shards: it.shards.clone(),
            missing_shards: it.missing_shards.clone(),
            unfinished_shards: it.unfinished_shards.clone(),
            spread: StoredSpread::of(it.spread, it.skipped_by_any),
        });
        let results = results.results.iter().cloned().map(StoredResult::of).collect();
        StoredResults { format: FORMAT, command: Named(command), seed, interrupted, results, campaign }
    }

    /// Checks each result against itself, so that a report claims nothing from an edited file.
    pub fn load(self) -> Result<Results<Problem>> {
        let StoredResults { command: Named(command), seed, interrupted, .. } = self;
        ensure!(!self.results.is_empty(), StoreError::NoSubjectResult);
        let results = self.results.into_iter().map(|result| {
            let subject = excerpt(&result.subject, 200);
            result.load().context(StoreError::ResultDamaged { subject })
        });
        let campaign = self.campaign.map(|it| CampaignSummary {
            cases: it.cases,
            seconds: it.seconds,
            shard_count: it.shard_count,
            shards: it.shards,
            missing_shards: it.missing_shards,
            unfinished_shards: it.unfinished_shards,
            spread: it.spread.load(),
            skipped_by_any: it.spread.skipped_by_any,
        });
        Ok(Results { command, seed, interrupted, results: results.collect::<Result<_>>()?, campaign })
    }

    pub fn files(self) -> impl Iterator<Item = String> {
        self.results.into_iter().flat_map(|result| result.findings).filter_map(|finding| finding.file)
    }
}

impl StoredResult {
    fn of(result: SubjectResult<Problem>) -> Self {
        StoredResult {
            subject: result.subject,
            problem: result.task.name().to_owned(),
            max_size: result.task.definition().scope.max_size,
            no_promises: result.task.definition().scope.no_promises,
            engine: result.engine,
            domain: result.domain,
            compared: result.compared,
            skipped: result.skipped,
            inputs_of_several_tests: result.inputs_of_several_tests,
            exhaustive: result.exhaustive,
            seconds_to_finish: result.seconds_to_finish,
            findings: result.findings.into_iter().map(StoredFinding::of).collect(),
            model: StoredModel::of(&result.model),
            notes: StoredNotes::of(&result.notes),
            error: result.error,
            program_flags: result.program_flags,
            definition: Some(StoredProblem::of(&result.task)),
        }
    }

    fn load(self) -> Result<SubjectResult<Problem>> {
        let StoredResult { max_size, no_promises, domain, compared, exhaustive, .. } = self;
        let task = self.definition.ok_or(StoreError::ResultHoldsNoProblem)?.load()?;
        let is_named = self.problem == task.name() && task.definition().scope == Scope { max_size, no_promises };
        ensure!(is_named, StoreError::ResultNamesOtherProblem);
        ensure!(!exhaustive || domain == Some(compared), StoreError::ResultClaimsTooMuch);
        let findings = self.findings.into_iter().zip(1..);
        let findings = findings.map(|(it, number)| it.load(&task).context(StoreError::InFinding { number }));
        Ok(SubjectResult {
            findings: findings.collect::<Result<_>>()?,
            subject: self.subject,
            task,
            engine: self.engine,
            domain,
            compared,
            skipped: self.skipped,
            inputs_of_several_tests: self.inputs_of_several_tests,
            exhaustive,
            seconds_to_finish: self.seconds_to_finish,
            model: self.model.load(),
            notes: self.notes.load(),
            error: self.error,
            program_flags: self.program_flags,
        })
    }
}

impl StoredFinding {
    fn of(finding: Finding<Problem>) -> Self {
        StoredFinding {
            kind: Named(finding.kind),
            cause: finding.cause.map(Named),
            legal: finding.legal,
            count: finding.count,
            input: finding.input,
            expected: finding.expected,
            actual: finding.actual,
            smallest: Named(finding.smallest),
            line: finding.line,
            message: finding.message.as_ref().map(english),
            diagnosis: finding.diagnosis.map(|Diagnosis { basis, faults, failing, passing, misses }| {
                StoredDiagnosis { basis: Named(basis), faults: StoredModel::of(&faults), failing, passing, misses }
            }),
            file: finding.file,
            map: StoredMap::of(&finding.map),
        }
    }

    fn load(self, problem: &Problem) -> Result<Finding<Problem>> {
        let case = problem.read(self.input.as_bytes()).context(StoreError::FindingInputUnreadable)?;
        let is_right = problem.expected(&case).is_none_or(|it| it == token::split(&self.expected));
        ensure!(is_right, StoreError::FindingAnswerWrong);
        ensure!(self.legal == problem.is_legal(&case), StoreError::FindingLegalityWrong);
        Ok(Finding {
            kind: self.kind.0,
            cause: self.cause.map(|cause| cause.0),
            legal: self.legal,
            count: self.count,
            case,
            input: self.input,
            expected: self.expected,
            actual: self.actual,
            smallest: self.smallest.0,
            line: self.line,
            message: self.message.map(|text| Message::Program(text.as_str().into())),
            diagnosis: self.diagnosis.map(|StoredDiagnosis { basis, faults, failing, passing, misses }| {
                Diagnosis { basis: basis.0, faults: faults.load(), failing, passing, misses }
            }),
            file: self.file,
            map: self.map.load(),
        })
    }
}
