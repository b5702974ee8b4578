//! Runs the published samples as a judge would, without checks.

use anyhow::Result;

use super::results::SampleCount;
use super::worker::Worker;
use crate::task::{Task, Verdict};

/// `None` where there are none.
pub fn run<T: Task>(worker: &mut Worker<T>, samples: &[T::Case]) -> Result<Option<SampleCount>> {
    let mut count = SampleCount::default();
    for sample in samples {
        let verdict = worker.judge_fresh(sample, false)?;
        count.passed += u64::from(matches!(verdict, Verdict::Passed(_)));
        count.failed += u64::from(matches!(verdict, Verdict::Failed(_)));
        count.total += 1;
    }
    Ok((count.total > 0).then_some(count))
}
