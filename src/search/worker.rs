//! Runs batches of cases on one subject, on one thread.

use std::time::Instant;

use super::Error;
use super::pace::{Leash, class_of};
use super::trial::Trial;
use crate::run::{End, Run, Runner};
use crate::task::judge::{self, Clue, Failure, Kind, Verdict};
use crate::task::token::Tokens;
use crate::tasks::grid::problem::Case;
use crate::tasks::grid::subject::{InProcess, Subject};

pub enum Worker {
    InProcess(InProcess),
    Program(Box<dyn Runner>),
}

impl Worker {
    pub fn new(subject: &Subject) -> Worker {
        match subject {
            Subject::InProcess(solver) => Worker::InProcess(solver.clone()),
            Subject::Program { program, .. } => Worker::Program(program.clone().runner()),
        }
    }

    /// Verdicts on the first of `cases`, at least one. A slow program gets through few.
    pub fn judge(
        &mut self,
        trial: &Trial,
        cases: &[Case],
        leash: Leash,
    ) -> Result<Vec<Verdict>, Error> {
        let mut verdicts = match self {
            Worker::InProcess(solver) => {
                cases.iter().map(|case| solver.judge(trial.problem, &trial.oracle, case)).collect()
            }
            Worker::Program(runner) => screen(runner, trial, cases, leash)?,
        };
        if trial.problem.rules().max_tests > 1 {
            for (case, verdict) in cases.iter().zip(&mut verdicts) {
                match verdict {
                    Verdict::Failed(failure)
                        if case.single().is_none() && !failure.kind.is_limit() =>
                    {
                        self.replay_alone(trial, case, failure)?;
                    }
                    _ => {}
                }
            }
        }
        Ok(verdicts)
    }

    pub fn judge_one(
        &mut self,
        trial: &Trial,
        case: &Case,
        leash: Leash,
    ) -> Result<Verdict, Error> {
        Ok(self.judge(trial, std::slice::from_ref(case), leash)?.swap_remove(0))
    }

    /// Tells a test that fails by itself from state left by the test before.
    fn replay_alone(
        &mut self,
        trial: &Trial,
        case: &Case,
        failure: &mut Failure,
    ) -> Result<(), Error> {
        let mut all_pass = true;
        for test in &case.tests {
            match self.judge_one(trial, &test.clone().into(), trial.pace.leash())? {
                Verdict::Failed(alone) => {
                    *failure = Failure { culprit: Some(test.clone()), ..*alone };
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

fn screen(
    runner: &mut Box<dyn Runner>,
    trial: &Trial,
    cases: &[Case],
    leash: Leash,
) -> Result<Vec<Verdict>, Error> {
    let class = |case| if leash.strained { class_of(trial.problem, case) } else { 0 };
    let classes: Vec<u32> = cases.iter().map(class).collect();
    let worth_trying = |&at: &usize| leash.hopeless_from.is_none_or(|from| classes[at] < from);
    let tried: Vec<usize> = (0..cases.len()).filter(worth_trying).collect();
    if tried.len() < cases.len() {
        trial.pace.note_skip();
    }

    let mut text = String::new();
    let mut bounds = vec![0];
    for &at in &tried {
        trial.problem.write(&cases[at], &mut text);
        bounds.push(text.len());
    }
    let inputs: Vec<&[u8]> =
        bounds.windows(2).map(|ends| &text.as_bytes()[ends[0]..ends[1]]).collect();
    let started = Instant::now();
    let runs = if inputs.is_empty() { Vec::new() } else { runner.screen(&inputs, leash.time)? };
    if leash.strained {
        // A run that a checking build stopped says nothing about how long its board takes.
        let telling = tried.iter().zip(&runs).filter(|(_, run)| run.fault.is_none());
        let cut =
            |run: &Run| matches!(run.end, End::TimeLimit | End::MemoryLimit | End::OutputLimit);
        let outcomes: Vec<_> = telling.map(|(&at, run)| (classes[at], cut(run))).collect();
        trial.pace.record(&outcomes, started.elapsed());
    }

    let mut verdicts =
        vec![Verdict::Skipped; tried.get(runs.len()).copied().unwrap_or(cases.len())];
    for ((&at, input), run) in tried.iter().zip(inputs).zip(&runs) {
        let Some(expected) = trial.problem.expected(&cases[at], &trial.oracle) else { continue };
        verdicts[at] = match judge::run(expected, run) {
            Verdict::Failed(failure) if failure.kind.is_limit() => {
                over_a_limit(runner, trial, input, *failure, leash)?
            }
            verdict => verdict,
        };
    }
    Ok(verdicts)
}

/// A timeout counts only at the full limit, and only when a second fresh process times out too.
fn over_a_limit(
    runner: &mut Box<dyn Runner>,
    trial: &Trial,
    input: &[u8],
    failure: Failure,
    leash: Leash,
) -> Result<Verdict, Error> {
    if failure.kind != Kind::TimeLimit {
        trial.pace.hit_limit(false);
        return Ok(failure.into());
    }
    if !leash.is_full {
        trial.pace.note_skip();
        return Ok(Verdict::Skipped);
    }
    let started = Instant::now();
    let again = judge::run(failure.expected.clone(), &runner.spawn(input, leash.time)?);
    if again.kind().is_some_and(Kind::is_limit) {
        trial.pace.hit_limit(again.kind() == Some(Kind::TimeLimit));
        return Ok(again);
    }
    // Near the limit either outcome is natural. Far below it, the first run must have hung.
    if started.elapsed() < leash.time / 4 {
        trial.pace.hit_limit(true);
        return Ok(unstable(failure.expected.clone(), &failure.into(), &again));
    }
    Ok(again)
}

/// Two runs of one input that ended differently.
pub fn unstable(expected: Tokens, first: &Verdict, second: &Verdict) -> Verdict {
    let describe = |verdict: &Verdict| match verdict.claim() {
        None => "the right answer".to_owned(),
        Some((Kind::WrongAnswer, Some(printed))) => {
            format!("`{}`", crate::support::text::excerpt(printed, 40))
        }
        Some((kind, _)) => kind.name().to_owned(),
    };
    let message =
        format!("one run gave {}, and another gave {}", describe(first), describe(second));
    let printed = first.failure().or(second.failure()).and_then(|failure| failure.printed.clone());
    Failure { printed, message: Some(message), ..Failure::new(Kind::Unstable, expected) }.into()
}
