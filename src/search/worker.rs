//! Runs batches of cases on one subject, on one thread.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::pace::Cutoff;
use super::subject::{Code, Subject, SubjectState};
use crate::run::{End, Run, Runner};
use crate::task::{Clue, Failure, Kind, Task, Verdict, judge};

/// One thread's means of running one subject.
pub struct Worker<'a, T: Task> {
    pub(super) state: Arc<SubjectState<'a, T>>,
    /// For a subject that is a program.
    pub(super) runner: Option<Box<dyn Runner>>,
}

impl<'a, T: Task> Worker<'a, T> {
    pub fn new(task: &'a T, subject: &Subject<T>) -> Self {
        Worker::sharing(SubjectState::new(task, subject))
    }

    pub(super) fn sharing(state: Arc<SubjectState<'a, T>>) -> Self {
        Worker { runner: state.subject.program().cloned().map(|it| it.runner()), state }
    }

    /// Verdicts on the first of `cases`, at least one. A slow program gets through few.
    pub(super) fn judge(&mut self, cases: &[T::Case], cutoff: Cutoff) -> Result<Vec<Verdict>> {
        let task = self.state.task;
        let mut verdicts = match (&self.state.subject.code, &mut self.runner) {
            (Code::Function(judge), _) => cases.iter().map(|case| judge(task, case)).collect(),
            (_, runner) => {
                screen(runner.as_deref_mut().expect("a program"), &self.state, cases, cutoff)?
            }
        };
        for (case, verdict) in cases.iter().zip(&mut verdicts) {
            if let Verdict::Failed(failure) = verdict
                && task.test_count(case) > 1
                && !failure.kind.is_limit()
            {
                self.replay_alone(case, failure)?;
            }
        }
        Ok(verdicts)
    }

    pub(super) fn judge_one(&mut self, case: &T::Case, cutoff: Cutoff) -> Result<Verdict> {
        Ok(self.judge(std::slice::from_ref(case), cutoff)?.swap_remove(0))
    }

    /// One run in a fresh process: through every checking build, or else as a judge would run it.
    pub fn judge_fresh(&mut self, case: &T::Case, with_checks: bool) -> Result<Verdict> {
        let (task, full) = (self.state.task, self.state.pace.full());
        let Some(runner) = &mut self.runner else { return self.judge_one(case, full) };
        let Some(expected) = task.expected(case) else { return Ok(Verdict::Skipped) };
        let run = if with_checks { Runner::examine } else { Runner::spawn };
        Ok(judge::run(expected, &run(&mut **runner, task.input(case).as_bytes(), full.time)?))
    }

    /// Tells a test that fails by itself from state left by the test before.
    fn replay_alone(&mut self, case: &T::Case, failure: &mut Failure) -> Result<()> {
        let (task, mut all_pass) = (self.state.task, true);
        for at in 0..task.test_count(case) {
            match self.judge_one(&task.test(case, at), self.state.pace.cutoff())? {
                Verdict::Failed(alone) => {
                    *failure = Failure { culprit: Some(at), ..*alone };
                    return Ok(());
                }
                verdict => all_pass &= verdict != Verdict::Skipped,
            }
        }
        if all_pass && failure.kind == Kind::WrongAnswer {
            failure.clue = Some(Clue::PassesAlone);
        }
        Ok(())
    }
}

fn screen<T: Task>(
    runner: &mut dyn Runner,
    state: &SubjectState<T>,
    cases: &[T::Case],
    cutoff: Cutoff,
) -> Result<Vec<Verdict>> {
    let SubjectState { task, pace, .. } = state;
    let class = |case| if cutoff.is_slow { task.difficulty(case) } else { 0 };
    let classes: Vec<u32> = cases.iter().map(class).collect();
    let worth_trying = |&at: &usize| cutoff.hopeless_from.is_none_or(|from| classes[at] < from);
    let tried: Vec<usize> = (0..cases.len()).filter(worth_trying).collect();
    if tried.len() < cases.len() {
        pace.note_skip();
    }

    let (mut text, mut bounds) = (String::new(), vec![0]);
    for &at in &tried {
        task.write(&cases[at], &mut text);
        bounds.push(text.len());
    }
    let inputs = Vec::from_iter(bounds.windows(2).map(|ends| &text.as_bytes()[ends[0]..ends[1]]));
    let started = Instant::now();
    let runs = if inputs.is_empty() { Vec::new() } else { runner.screen(&inputs, cutoff.time)? };
    if cutoff.is_slow {
        // A run that a checking build stopped says nothing about how long its case takes.
        let telling = tried.iter().zip(&runs).filter(|(_, run)| run.fault.is_none());
        let cut = |run: &Run| !matches!(run.end, End::Finished | End::Crashed(_));
        let outcomes: Vec<_> = telling.map(|(&at, run)| (classes[at], cut(run))).collect();
        pace.record(&outcomes, started.elapsed());
    }

    let mut verdicts =
        vec![Verdict::Skipped; tried.get(runs.len()).copied().unwrap_or(cases.len())];
    for ((&at, input), run) in tried.iter().zip(inputs).zip(&runs) {
        let Some(expected) = task.expected(&cases[at]) else { continue };
        verdicts[at] = match judge::run(expected, run) {
            Verdict::Failed(failure) if failure.kind.is_limit() => {
                pace.weigh_limit(runner, input, *failure, cutoff)?
            }
            verdict => verdict,
        };
    }
    Ok(verdicts)
}
