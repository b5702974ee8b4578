//! Runs batches of cases on one subject, on one thread.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;

use super::pace::{Cutoff, Pace};
use super::subject::{Code, Subject, SubjectState};
use crate::run::{self, End, Run, Runner};
use crate::support::clock::Clock;
use crate::task::{Cause, Clue, Failure, Kind, Task, Verdict};

/// One thread's means of running one subject.
pub struct Worker<'a, T: Task> {
    pub(super) state: Arc<SubjectState<'a, T>>,
    /// For a subject that is a program.
    pub(super) runner: Option<Box<dyn Runner>>,
    /// What the program took over the last batch, without the wait for its answers.
    pub(super) last_took: Duration,
}

impl<'a, T: Task> Worker<'a, T> {
    pub fn new(task: &'a T, subject: &Subject<T>, clock: &Clock) -> Self {
        Worker::sharing(SubjectState::new(task, subject, clock))
    }

    pub(super) fn sharing(state: Arc<SubjectState<'a, T>>) -> Self {
        Worker {
            runner: state.subject.program().cloned().map(|it| it.runner()),
            state,
            last_took: Duration::ZERO,
        }
    }

    /// Verdicts on the first of `cases`, at least one. A slow program gets through few.
    pub(super) fn judge(&mut self, cases: &[T::Case], cutoff: Cutoff) -> Result<Vec<Verdict>> {
        let task = self.state.task;
        let mut verdicts = match (&self.state.subject.code, &mut self.runner) {
            (Code::Function(judge), _) => cases.iter().map(|case| judge(task, case)).collect(),
            (_, runner) => {
                task.prepare(cases)?;
                let runner = runner.as_deref_mut().expect("a program");
                let (verdicts, took) =
                    self.state.clock.time(|| screen(runner, &self.state, cases, cutoff));
                self.last_took = took;
                verdicts?
            }
        };
        for (case, verdict) in cases.iter().zip(&mut verdicts) {
            if let Verdict::Failed(failure) = verdict
                && task.has_several_tests(case)
                && !failure.kind.is_limit()
                // Wrong answers to two tests may look like right ones in another order.
                && failure.presentation().is_none_or(|cause| cause == Cause::Order)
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
        task.prepare(std::slice::from_ref(case))?;
        let run = if with_checks { Runner::examine } else { Runner::spawn };
        task.judge(case, &run(&mut **runner, task.input(case).as_bytes(), full.time)?)
    }

    /// Tells a test that fails by itself from state left by the test before.
    fn replay_alone(&mut self, case: &T::Case, failure: &mut Failure) -> Result<()> {
        let (task, mut all_pass) = (self.state.task, true);
        let is_misordered = failure.presentation() == Some(Cause::Order);
        let mut misordered_alone = None;
        for (at, test) in task.tests(case).enumerate() {
            match self.judge_one(&test, self.state.pace.cutoff())? {
                Verdict::Failed(alone) if alone.presentation().is_none() => {
                    *failure = Failure { culprit: Some(at), ..*alone };
                    return Ok(());
                }
                Verdict::Failed(alone) if is_misordered && alone.clue == failure.clue => {
                    misordered_alone.get_or_insert(Failure { culprit: Some(at), ..*alone });
                }
                verdict => all_pass &= !verdict.is_skipped(),
            }
        }
        if let Some(alone) = misordered_alone {
            *failure = alone;
        } else if all_pass
            && failure.kind == Kind::WrongAnswer
            && !is_misordered
            && failure.dialogue.is_none()
        {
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
    let timer = state.clock.start();
    let runs =
        run_paced(*task, pace, cases.iter(), cutoff, |inputs| match cutoff.is_unsanitized {
            true => runner.screen_unsanitized(inputs, cutoff.time),
            false => runner.screen(inputs, cutoff.time),
        })?;
    let has_fault = runs.iter().flatten().any(|run| run.fault.is_some());
    if has_fault && timer.elapsed() > pace.full().time {
        // A checking build may take several times the limit to reach a fault.
        pace.hit_limit(false);
    }
    let mut verdicts = Vec::with_capacity(runs.len());
    for (case, run) in cases.iter().zip(runs) {
        let verdict = run.map(|run| task.judge(case, &run)).transpose()?;
        verdicts.push(match verdict.unwrap_or(Verdict::Skipped) {
            Verdict::Failed(failure) if failure.kind.is_limit() => {
                pace.weigh_limit(runner, (*task, case), *failure, cutoff)?
            }
            // The memory error may be behind it, and would then seem to be a second fault.
            verdict if cutoff.is_unsanitized && verdict.serious_failure().is_some() => {
                Verdict::Skipped
            }
            verdict => verdict,
        });
    }
    look_behind_violations(runner, state, cases, &mut verdicts)?;
    Ok(verdicts)
}

/// A checking build stops at undefined behaviour, which would hide a wrong answer. So those cases
/// run again in the ordinary build.
fn look_behind_violations<T: Task>(
    runner: &mut dyn Runner,
    state: &SubjectState<T>,
    cases: &[T::Case],
    verdicts: &mut [Verdict],
) -> Result<()> {
    let stopped = cases.iter().zip(verdicts).filter_map(|(case, verdict)| match verdict {
        Verdict::Failed(it) if it.kind == Kind::UndefinedBehaviour && !it.overflowed() => {
            Some((case, it))
        }
        _ => None,
    });
    let (mut stopped, pace) = (VecDeque::from_iter(stopped), &state.ordinary_pace);
    while !stopped.is_empty() {
        let (cases, cutoff) = (stopped.iter().map(|(case, _)| *case), pace.cutoff());
        let runs = run_paced(state.task, pace, cases, cutoff, |inputs| {
            match state.spawns_ordinary.load(Relaxed) {
                true => Ok(vec![runner.spawn(inputs[0], cutoff.time)?]),
                false => runner.screen_ordinary(inputs, cutoff.time),
            }
        })?;
        for ((case, failure), run) in stopped.drain(..runs.len()).zip(runs) {
            let plain = run.map(|run| state.task.judge(case, &run)).transpose()?;
            failure.is_answer_right = matches!(plain, Some(Verdict::Passed(_)));
            let plain = plain.and_then(|verdict| verdict.failure().cloned());
            let serious = plain.as_ref().filter(|plain| plain.presentation().is_none());
            let kind = serious.map(|plain| plain.kind);
            (failure.also_wrong, failure.printed) =
                (kind == Some(Kind::WrongAnswer), plain.and_then(|it| it.printed));
            if kind.is_some_and(Kind::is_limit) {
                pace.hit_limit(kind == Some(Kind::TimeLimit));
                pace.note_skip();
            }
        }
    }
    Ok(())
}

/// Runs the first of `cases`, at least one. `None` stands for one that the pace leaves out.
fn run_paced<'a, T: Task + 'a>(
    task: &T,
    pace: &Pace,
    cases: impl Iterator<Item = &'a T::Case>,
    cutoff: Cutoff,
    run: impl FnOnce(&[&[u8]]) -> Result<Vec<Run>, run::Error>,
) -> Result<Vec<Option<Run>>> {
    let (mut text, mut places) = (String::new(), Vec::new());
    for case in cases {
        let (class, from) = (if cutoff.is_slow { task.cost_class(case) } else { 0 }, text.len());
        let is_worth_trying = !(cutoff.skips_hopeless && pace.is_hopeless(class));
        if is_worth_trying {
            task.write(case, &mut text)
        } else {
            pace.note_skip()
        }
        places.push(is_worth_trying.then_some((class, from..text.len())));
    }
    let inputs =
        Vec::from_iter(places.iter().flatten().map(|(_, at)| &text.as_bytes()[at.clone()]));
    let (runs, took) =
        pace.clock.time(|| if inputs.is_empty() { Ok(Vec::new()) } else { run(&inputs) });
    let runs = runs?;
    if cutoff.is_slow {
        // A run that a checking build stopped says nothing about how long its case takes.
        let telling = places.iter().flatten().zip(&runs).filter(|(_, run)| run.fault.is_none());
        let cut = |run: &Run| !matches!(run.end, End::Finished | End::Crashed(_));
        pace.record(&Vec::from_iter(telling.map(|(at, run)| (at.0, cut(run)))), took);
    }
    let mut runs = runs.into_iter();
    Ok(places
        .iter()
        .map_while(|at| if at.is_some() { runs.next().map(Some) } else { Some(None) })
        .collect())
}
