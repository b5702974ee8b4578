//! A wrong solution that a test set should defeat, run as a judge would run it.

use std::collections::BTreeMap;

use super::{Pool, Subject, SubjectResult, Worker};
use crate::task::{Kind, Task};

const MOST_SLOW_RUNS: usize = 3;

/// A subject given to `tests`, and what `check` found in it.
pub struct Opponent<'a, T: Task> {
    pub name: String,
    /// The smallest input of each of its findings.
    pub counterexamples: Vec<T::Case>,
    pub right_on_all: bool,
    worker: Worker<'a, T>,
    known: BTreeMap<T::Case, bool>,
}

impl<'a, T: Task> Opponent<'a, T> {
    pub fn new(pool: &Pool, task: &'a T, subject: &Subject<T>, checked: &SubjectResult<T>) -> Self {
        let wrong =
            checked.findings.iter().filter_map(|it| Some(it.also_wrong.as_ref()?.case.clone()));
        Opponent {
            name: subject.name.clone(),
            counterexamples: checked
                .findings
                .iter()
                .map(|it| it.case.clone())
                .chain(wrong)
                .collect(),
            right_on_all: checked.exhaustive && checked.findings.is_empty(),
            worker: Worker::new(task, subject, &pool.clock),
            known: BTreeMap::new(),
        }
    }

    /// Those that it fails on its fastest engine, until that has run out of time a few times.
    pub fn likely_failures(&mut self, mut cases: &[T::Case]) -> anyhow::Result<Vec<T::Case>> {
        let (mut failing, mut slow) = (Vec::new(), 0);
        while !cases.is_empty() && !self.counterexamples.is_empty() && slow < MOST_SLOW_RUNS {
            let verdicts = self.worker.judge(cases, self.worker.state.pace.cutoff())?;
            for (case, verdict) in cases.iter().zip(&verdicts) {
                let is_slow = verdict.is_skipped() || verdict.kind().is_some_and(Kind::is_limit);
                slow += usize::from(is_slow);
                failing.extend((!is_slow && verdict.kind().is_some()).then(|| case.clone()));
            }
            cases = &cases[verdicts.len()..];
        }
        Ok(failing)
    }

    /// A judge has no checking build, so undefined behaviour with the right answer is no defeat.
    pub fn fails_on(&mut self, case: &T::Case) -> anyhow::Result<bool> {
        if !self.counterexamples.is_empty() && !self.known.contains_key(case) {
            let kind = self.worker.judge_fresh(case, false)?.kind();
            self.known.insert(case.clone(), kind.is_some_and(|it| it != Kind::UndefinedBehaviour));
        }
        Ok(self.known.get(case) == Some(&true))
    }
}
