//! Where results leave the search, and lose their task's types. `viewport` is the room for each
//! finding's figures, or `None` for results that nobody will see drawn.

use super::figures::Figures;
use super::{AlsoWrong, CampaignSummary, Coverage, Diagnosis, Finding, Results, SubjectResult};
use crate::search;
use crate::tasks::grid::Model;
use crate::tasks::grid::figure::{Observed, Viewport};
use crate::tasks::{AnyProblem, Statement};

impl Results {
    pub fn of<T: Statement>(found: search::Results<T>, viewport: Option<Viewport>) -> Results {
        let results = found.results.into_iter().map(|result| SubjectResult::of(result, viewport));
        Results {
            command: found.command,
            seed: found.seed,
            interrupted: found.interrupted,
            results: results.collect(),
            campaign: found.campaign.map(CampaignSummary::of),
        }
    }
}

impl SubjectResult {
    pub fn of<T: Statement>(found: search::SubjectResult<T>, viewport: Option<Viewport>) -> Self {
        let task = found.task.to_any();
        let model: Model = found.model.into();
        let plain = |finding| Finding::of(finding, &task, &model, viewport);
        let findings = found.findings.into_iter().map(plain).collect();
        SubjectResult {
            subject: found.subject,
            task,
            engine: found.engine,
            sandbox: found.sandbox,
            domain: found.domain,
            compared: found.compared,
            skipped: found.skipped,
            inputs_of_several_tests: found.inputs_of_several_tests,
            exhaustive: found.exhaustive,
            seconds_to_finish: found.seconds_to_finish,
            sampled: found.sampled,
            samples: found.samples,
            slowest: found.slowest,
            tests: found.tests,
            findings,
            model,
            notes: found.notes,
            error: None,
            error_zh: None,
            program_flags: found.program_flags,
            source: None,
            edit: None,
            subtasks: Vec::new(),
        }
    }

    /// A result with nothing run.
    pub fn untested(subject: String, task: &impl Statement) -> Self {
        SubjectResult::of(search::SubjectResult::new(subject, task), None)
    }
}

impl Finding {
    fn of<T: Statement>(
        found: search::Finding<T>,
        problem: &AnyProblem,
        model: &Model,
        viewport: Option<Viewport>,
    ) -> Finding {
        let case = found.case.into();
        let diagnosis = found.diagnosis.map(|diagnosis| Diagnosis {
            basis: diagnosis.basis,
            faults: diagnosis.faults.into(),
            failing: diagnosis.failing,
            passing: diagnosis.passing,
            misses: diagnosis.misses,
            message: diagnosis.message,
        });
        let also_wrong = found.also_wrong.map(|wrong| AlsoWrong {
            count: wrong.count,
            case: wrong.case.into(),
            input: wrong.input,
            expected: wrong.expected,
            actual: wrong.actual,
        });
        let observed = Observed {
            kind: found.kind,
            expected: found.expected.as_deref(),
            actual: found.actual.as_deref(),
            own_faults: diagnosis.as_ref().map(|diagnosis| &diagnosis.faults),
            all_faults: model,
        };
        let figures = Figures::new(problem, &case, &observed, viewport);
        Finding {
            kind: found.kind,
            cause: found.cause,
            legal: found.legal,
            count: found.count,
            case,
            input: found.input,
            expected: found.expected,
            actual: found.actual,
            dialogue: found.dialogue,
            smallest: found.smallest,
            line: found.line,
            source_line: found.source_line,
            test: found.test,
            message: found.message,
            diagnosis,
            also_wrong,
            also_undefined: found.also_undefined,
            file: None,
            map: found.map.into(),
            figures,
            condition: found.condition,
            nearest_pass: found.nearest_pass,
        }
    }
}

impl CampaignSummary {
    fn of<T: Statement>(found: search::CampaignSummary<T>) -> CampaignSummary {
        CampaignSummary {
            cases: found.cases,
            seconds: found.seconds,
            shard_count: found.shard_count,
            shards: found.shards,
            missing_shards: found.missing_shards,
            unfinished_shards: found.unfinished_shards,
            coverage: Coverage::of(found.coverage),
        }
    }
}

impl Coverage {
    fn of<T: Statement>(found: search::Coverage<T>) -> Coverage {
        Coverage { spread: found.spread.into(), skipped_by_any: found.skipped_by_any }
    }
}
