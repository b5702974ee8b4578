//! The JSON that `--json` prints and `results.json` holds, as docs/results.md describes it.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::convert::{FORMAT, Named, Stored, parse_versioned, stored};
use super::custom;
use super::error::StoreError;
use super::grid::{StoredMap, StoredModel, StoredSpread};
use super::problem::StoredProblem;
use super::worded::{StoredMessage, StoredNotes, keep_only};
use crate::run::sys::SandboxLevel;
use crate::search::{
    Condition, NearestPass, SampleCount, Sampled, Slowest, Smallest, TestOutcome, TestVerdict, Verb,
};
use crate::support::text::excerpt;
use crate::task::{Basis, Cause, Kind};
use crate::tasks::grid::Model;
use crate::tasks::grid::figure::{Observed, Viewport};
use crate::tasks::results::{
    AlsoWrong, CampaignSummary, Coverage, Diagnosis, Edit, Figures, Finding, Results,
    SubjectResult, SubtaskOutcome,
};
use crate::tasks::{AnyCase, AnyProblem};
use crate::wording::Lang;

/// What it takes to load one subject's findings.
struct Loading {
    problem: AnyProblem,
    model: Model,
    viewport: Option<Viewport>,
}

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
    /// It follows from `subtasks`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(flatten)]
    outcome: StoredOutcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    definition: Option<StoredProblem>,
}

stored! {
    StoredOutcome for SubjectResult, with Loading {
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
        #[serde(default)]
        slowest: Option<StoredSlowest>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        tests: Vec<StoredTest>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        subtasks: Vec<StoredSubtask>,
        findings: Vec<StoredFinding>,
        model: StoredModel,
        #[serde(flatten)]
        notes: StoredNotes,
        error: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        error_zh: Option<String>,
        program_flags: Vec<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        source: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        edit: Option<StoredEdit>,
    } |_, loading| { subject: String::new(), task: loading.problem.clone() }
}

stored! {
    StoredFinding for Finding, with Loading {
        kind: Named<Kind>,
        cause: Option<Named<Cause>>,
        legal: bool,
        count: u64,
        input: String,
        expected: Option<String>,
        actual: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        dialogue: Option<String>,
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
        #[serde(default)]
        condition: Option<StoredCondition>,
        #[serde(default)]
        nearest_pass: Option<StoredNearestPass>,
        file: Option<String>,
        #[serde(default, skip_serializing_if = "StoredMap::is_empty")]
        map: StoredMap,
    } |stored, loading| { case: loading.case(&stored.input)?, figures: loading.figures(stored)? }
}

stored! {
    StoredAlsoWrong for AlsoWrong, with Loading {
        count: u64,
        input: String,
        expected: Option<String>,
        actual: String,
    } |stored, loading| { case: loading.case(&stored.input)? }
}

stored! {
    StoredCondition for Condition {
        #[serde(rename = "where")]
        text: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        for_each: Vec<String>,
        failing: u64,
        passing: u64,
        exact: bool,
    }
}

stored! {
    StoredEdit for Edit {
        diff: String,
        lines: Vec<u32>,
        compared: u64,
        exhaustive: bool,
    }
}

stored! {
    StoredNearestPass for NearestPass {
        input: String,
    }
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
    StoredSlowest for Slowest {
        seconds: f64,
        limit_seconds: f64,
        size: u64,
        sha256: String,
        file: Option<String>,
    } |_, _| { input: String::new() }
}

stored! {
    StoredSubtask for SubtaskOutcome {
        name: String,
        score: u64,
        earned: u64,
        untested: bool,
    }
}

stored! {
    StoredTest for TestOutcome {
        name: String,
        verdict: Named<TestVerdict>,
    }
}

stored! {
    StoredDiagnosis for Diagnosis {
        basis: Named<Basis>,
        faults: StoredModel,
        failing: u64,
        passing: u64,
        misses: u64,
        #[serde(flatten, skip_serializing_if = "StoredMessage::is_empty")]
        message: StoredMessage,
    }
}

stored! {
    StoredSummary for CampaignSummary {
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
    StoredCoverage for Coverage {
        #[serde(flatten)]
        spread: StoredSpread,
        skipped_by_any: u64,
    }
}

/// The JSON for standard output: in the user's language, and without what only a report needs.
pub fn brief_json(results: &Results) -> serde_json::Result<String> {
    let mut stored = StoredResults::of(results);
    for StoredResult { definition, outcome, .. } in &mut stored.results {
        let lang = Lang::current();
        (*definition, outcome.source, outcome.edit) = (None, None, None);
        outcome.notes.keep_only(lang);
        keep_only(lang, &mut outcome.error, outcome.error_zh.take().map(Some));
        for finding in &mut outcome.findings {
            finding.map = StoredMap::default();
            finding.message.keep_only(lang);
            finding.diagnosis.iter_mut().for_each(|diagnosis| diagnosis.message.keep_only(lang));
        }
    }
    serde_json::to_string_pretty(&stored)
}

pub fn parse_results(bytes: &[u8], viewport: Option<Viewport>) -> Result<Results> {
    parse_versioned::<StoredResults>(bytes)?.load(viewport)
}

impl StoredResults {
    pub fn of(results: &Results) -> Self {
        let result = |result: &SubjectResult| {
            let definition = StoredProblem::of(&result.task);
            let has_tests = !result.tests.is_empty();
            StoredResult {
                subject: result.subject.clone(),
                problem: result.task.name().to_owned(),
                max_size: definition.max_size,
                no_promises: definition.no_promises,
                passed: has_tests.then(|| result.tests_passed()),
                total: has_tests.then_some(result.tests.len() as u64),
                score: result.points().map(|(earned, _)| earned),
                outcome: Stored::<_, Loading>::of(result),
                definition: Some(definition),
            }
        };
        let Results { command, seed, interrupted, ref campaign, ref results } = *results;
        let results = results.iter().map(result).collect();
        let campaign = Stored::<_, ()>::of(campaign);
        StoredResults {
            format: FORMAT,
            command: Named(command),
            seed,
            interrupted,
            results,
            campaign,
        }
    }

    pub fn load(self, viewport: Option<Viewport>) -> Result<Results> {
        let StoredResults { command: Named(command), seed, interrupted, results, .. } = self;
        let first = results.first().ok_or(StoreError::NoSubjectResult)?;
        // The others must be of its kind.
        let is_custom = first.definition.as_ref().is_some_and(StoredProblem::is_custom);
        let results = results.into_iter().map(|result| {
            let subject = excerpt(&result.subject, 200);
            result.load(command, is_custom, viewport).context(StoreError::ResultDamaged { subject })
        });
        let results = results.collect::<Result<_>>()?;
        Ok(Results { command, seed, interrupted, results, campaign: self.campaign.load(&())? })
    }
}

impl StoredResult {
    /// Checks it against itself, so that a report claims nothing from an edited file.
    fn load(
        self,
        command: Verb,
        is_custom: bool,
        viewport: Option<Viewport>,
    ) -> Result<SubjectResult> {
        let StoredResult {
            subject, problem: name, max_size, no_promises, outcome, definition, ..
        } = self;
        let definition = definition.ok_or(StoreError::ResultHoldsNoProblem)?;
        let is_in_scope = (definition.max_size, definition.no_promises) == (max_size, no_promises);
        let problem = match is_custom {
            true => AnyProblem::Custom(definition.load_custom()?),
            false => AnyProblem::Grid(definition.load_grid()?),
        };
        ensure!(is_in_scope && name == problem.name(), StoreError::ResultNamesOtherProblem);
        let is_modest = !outcome.exhaustive || outcome.domain == Some(outcome.compared);
        ensure!(is_modest, StoreError::ResultClaimsTooMuch);
        let loading = Loading { problem, model: outcome.model.model(), viewport };
        for (finding, number) in outcome.findings.iter().zip(1..) {
            loading.case(&finding.input).context(StoreError::FindingInputUnreadable { number })?;
        }
        let result = SubjectResult { subject, ..outcome.load(&loading)? };
        for (Finding { case, expected, legal, .. }, number) in result.findings.iter().zip(1..) {
            // The answer to a given test is whatever its file says.
            let is_borne_out =
                command == Verb::Run || result.task.bears_out(case, expected.as_deref());
            ensure!(is_borne_out, StoreError::FindingAnswerWrong { number });
            ensure!(
                *legal == result.task.is_legal(case),
                StoreError::FindingLegalityWrong { number }
            );
        }
        Ok(result)
    }
}

impl Loading {
    fn case(&self, input: &str) -> Result<AnyCase> {
        Ok(match &self.problem {
            AnyProblem::Grid(problem) => problem.read(input.as_bytes())?.into(),
            AnyProblem::Custom(problem) => custom::read_case(problem, input)?.into(),
        })
    }

    fn figures(&self, finding: &StoredFinding) -> Result<Figures> {
        let own_faults = finding.diagnosis.as_ref().map(|diagnosis| diagnosis.faults.model());
        let observed = Observed {
            kind: finding.kind.0,
            expected: finding.expected.as_deref(),
            actual: finding.actual.as_deref(),
            own_faults: own_faults.as_ref(),
            all_faults: &self.model,
        };
        Ok(Figures::new(&self.problem, &self.case(&finding.input)?, &observed, self.viewport))
    }
}
