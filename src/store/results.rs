//! The JSON that `--json` prints and `results.json` holds, as docs/results.md describes it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::convert::{FORMAT, Named, Stored, parse_versioned, stored};
use super::error::StoreError;
use super::grid::{StoredMap, StoredSpread};
use super::storable::{Storable, StoredModel, StoredProblem};
use super::worded::{StoredMessage, StoredNotes, keep_only};
use crate::run::sys::SandboxLevel;
use crate::search::{
    AlsoWrong, CampaignSummary, Coverage, Diagnosis, Finding, Results, SampleCount, Sampled,
    Smallest, SubjectResult, TestOutcome, TestVerdict, Verb,
};
use crate::support::text::excerpt;
use crate::task::{Basis, Cause, Kind};
use crate::wording::Lang;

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
    /// Of the given tests. These two follow from `tests`, and are not read back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    passed: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    total: Option<u64>,
    #[serde(flatten)]
    outcome: StoredOutcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<StoredProblem>,
}

stored! {
    StoredOutcome for SubjectResult<T> {
        engine: String,
        #[serde(default)]
        sandbox: SandboxLevel,
        domain: Option<u64>,
        compared: u64,
        skipped: u64,
        inputs_of_several_tests: u64,
        exhaustive: bool,
        seconds_to_finish: Option<u64>,
        sampled: Option<StoredSampled>,
        samples: Option<StoredSampleCount>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tests: Vec<StoredTest>,
        findings: Vec<StoredFinding>,
        model: StoredModel,
        #[serde(flatten)]
        notes: StoredNotes,
        error: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error_zh: Option<String>,
        program_flags: Vec<String>,
    } |_, problem| { subject: String::new(), task: problem.clone() }
}

stored! {
    StoredFinding for Finding<T> {
        kind: Named<Kind>,
        cause: Option<Named<Cause>>,
        legal: bool,
        count: u64,
        input: String,
        expected: Option<String>,
        actual: Option<String>,
        smallest: Named<Smallest>,
        line: Option<u32>,
        source_line: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        test: Option<String>,
        #[serde(flatten)]
        message: StoredMessage,
        diagnosis: Option<StoredDiagnosis>,
        also_wrong: Option<StoredAlsoWrong>,
        #[serde(default)]
        also_undefined: u64,
        file: Option<String>,
        #[serde(default, skip_serializing_if = "StoredMap::is_empty")]
        map: StoredMap,
    } |it, problem| { case: problem.read_stored(&it.input)?, figures: Default::default() }
}

stored! {
    StoredAlsoWrong for AlsoWrong<T> {
        count: u64,
        input: String,
        expected: Option<String>,
        actual: String,
    } |it, problem| { case: problem.read_stored(&it.input)? }
}

stored! {
    StoredSampled for Sampled {
        pretests: u64,
        tiny: u64,
        random: u64,
    }
}

stored! {
    StoredSampleCount for SampleCount {
        passed: u64,
        failed: u64,
        total: u64,
    }
}

stored! {
    StoredTest for TestOutcome {
        name: String,
        verdict: Named<TestVerdict>,
    }
}

stored! {
    StoredDiagnosis for Diagnosis<T> {
        basis: Named<Basis>,
        faults: StoredModel,
        failing: u64,
        passing: u64,
        misses: u64,
    }
}

stored! {
    StoredSummary for CampaignSummary<T> {
        cases: u64,
        seconds: u64,
        shard_count: u32,
        shards: Vec<u32>,
        missing_shards: Vec<u32>,
        unfinished_shards: Vec<u32>,
        spread = coverage: StoredCoverage,
    }
}

stored! {
    /// What a campaign's cases were like.
    pub StoredCoverage for Coverage<T> {
        #[serde(flatten)]
        spread: StoredSpread,
        skipped_by_any: u64,
    }
}

/// The JSON for standard output: in the user's language, and without what only a report needs.
pub fn brief_json<T: Storable>(results: &Results<T>) -> serde_json::Result<String> {
    let mut stored = StoredResults::of(results);
    for StoredResult { definition, outcome, .. } in &mut stored.results {
        let lang = Lang::current();
        *definition = None;
        outcome.notes.keep_only(lang);
        keep_only(lang, &mut outcome.error, outcome.error_zh.take().map(Some));
        for finding in &mut outcome.findings {
            finding.map = StoredMap::default();
            finding.message.keep_only(lang);
        }
    }
    serde_json::to_string_pretty(&stored)
}

pub fn parse_results<T: Storable>(bytes: &[u8]) -> Result<Results<T>> {
    parse_versioned::<StoredResults>(bytes)?.load()
}

impl StoredResults {
    pub fn of<T: Storable>(results: &Results<T>) -> Self {
        let result = |result: &SubjectResult<T>| {
            let (definition, has_tests) = (result.task.stored(), !result.tests.is_empty());
            StoredResult {
                subject: result.subject.clone(),
                problem: result.task.name().to_owned(),
                max_size: definition.max_size,
                no_promises: definition.no_promises,
                passed: has_tests.then(|| result.tests_passed()),
                total: has_tests.then_some(result.tests.len() as u64),
                outcome: Stored::<_, T>::of(result),
                definition: Some(definition),
            }
        };
        let Results { command, seed, interrupted, ref campaign, ref results } = *results;
        let (results, campaign) =
            (results.iter().map(result).collect(), Stored::<_, T>::of(campaign));
        StoredResults {
            format: FORMAT,
            command: Named(command),
            seed,
            interrupted,
            results,
            campaign,
        }
    }

    pub fn load<T: Storable>(self) -> Result<Results<T>> {
        let StoredResults { command: Named(command), seed, interrupted, results, .. } = self;
        let results = results.into_iter().map(|result| {
            let subject = excerpt(&result.subject, 200);
            result.load(command).context(StoreError::ResultDamaged { subject })
        });
        let results = results.collect::<Result<Vec<_>>>()?;
        let campaign =
            self.campaign.load(&results.first().ok_or(StoreError::NoSubjectResult)?.task)?;
        Ok(Results { command, seed, interrupted, results, campaign })
    }

    pub fn is_custom(&self) -> bool {
        let definition = self.results.first().and_then(|result| result.definition.as_ref());
        definition.is_some_and(|it| it.custom.is_some())
    }
}

impl StoredResult {
    /// Checks it against itself, so that a report claims nothing from an edited file.
    fn load<T: Storable>(self, command: Verb) -> Result<SubjectResult<T>> {
        let StoredResult { subject, problem, max_size, no_promises, outcome, definition, .. } =
            self;
        let definition = definition.ok_or(StoreError::ResultHoldsNoProblem)?;
        let is_in_scope = (definition.max_size, definition.no_promises) == (max_size, no_promises);
        let task = T::from_stored(definition)?;
        ensure!(is_in_scope && problem == task.name(), StoreError::ResultNamesOtherProblem);
        let is_modest = !outcome.exhaustive || outcome.domain == Some(outcome.compared);
        ensure!(is_modest, StoreError::ResultClaimsTooMuch);
        for (finding, number) in outcome.findings.iter().zip(1..) {
            let case = task.read_stored(&finding.input);
            case.context(StoreError::FindingInputUnreadable { number })?;
        }
        let result = SubjectResult { subject, ..outcome.load(&task)? };
        for (finding, number) in result.findings.iter().zip(1..) {
            // The answer to a given test is whatever its file says.
            let is_borne_out = command == Verb::Run || task.bears_out(finding);
            ensure!(is_borne_out, StoreError::FindingAnswerWrong { number });
            let is_legal = task.is_legal(&finding.case);
            ensure!(finding.legal == is_legal, StoreError::FindingLegalityWrong { number });
        }
        Ok(result)
    }
}
