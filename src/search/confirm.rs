//! Holds what a fast engine reported against fresh processes, and the oracle against a second solver.

use std::time::{Duration, Instant};

use super::Error;
use super::trial::Trial;
use super::worker::{Worker, unstable};
use crate::run::{Engine, Run, Runner};
use crate::task::judge::{self, Failure, Kind, Verdict};
use crate::task::token::Tokens;
use crate::tasks::grid::generate::scramble;
use crate::tasks::grid::problem::Case;

/// One random case in this many goes through every checking build.
pub const THOROUGH_STRIDE: u64 = 512;
/// A program that fails at random half of the time passes for steady once in 2^this.
const MOST_REPEATS: usize = 12;
const LEAST_REPEATS: usize = 2;
/// A program seeded by the clock is run again in this many later seconds.
const OTHER_SECONDS: usize = 2;
const TIME_FOR_REPEATS: Duration = Duration::from_millis(300);

/// How a case is run again after the engine has run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recheck {
    No,
    /// A pass is run again by the ordinary build.
    Ordinary,
    /// By every checking build. What only they see is counted for this case.
    Thorough,
    /// The same, and what only they see is from then on looked for in every case.
    Calibrating,
}

impl Recheck {
    /// This for one index in `stride`, whatever the thread or shard.
    pub fn one_in(self, stride: u64, index: u64) -> Recheck {
        if scramble(index).is_multiple_of(stride) { self } else { Recheck::No }
    }
}

impl Worker {
    /// The verdict that stands after the recheck.
    pub fn recheck(
        &mut self,
        trial: &Trial,
        case: &Case,
        screened: Verdict,
        how: Recheck,
    ) -> Result<Verdict, Error> {
        let Worker::Program(runner) = self else { return Ok(screened) };
        let expected = match &screened {
            Verdict::Passed(expected) => expected.clone(),
            Verdict::Failed(failure) if how != Recheck::Ordinary && is_quick_to_repeat(failure) => {
                failure.expected.clone()
            }
            _ => return Ok(screened),
        };
        let (input, limit) = (trial.problem.input(case), trial.pace.full().time);
        let run = match how {
            Recheck::Ordinary => runner.spawn(input.as_bytes(), limit)?,
            _ => runner.examine(input.as_bytes(), limit)?,
        };
        let fresh = judge::run(expected.clone(), &run);
        // Start-up time can push a program that is near the limit over it.
        let agrees = fresh.bears_out(screened.claim()) && !fresh.blames_otherwise(&screened);
        if agrees || fresh.kind() == Some(Kind::TimeLimit) {
            return Ok(screened);
        }
        Fresh { runner, trial, case, input, expected }.settle(&screened, how)
    }

    /// Reproduces a failure before it is reported. Anything but a failure means that it cannot be.
    pub fn confirm(
        &mut self,
        trial: &Trial,
        case: &Case,
        failure: Failure,
        how: Recheck,
    ) -> Result<Verdict, Error> {
        let expected = confirmed_answers(trial, case)?;
        let claimed = Verdict::from(Failure { expected: expected.clone(), ..failure });
        match self {
            // These two were seen in two fresh processes when they were found.
            _ if matches!(claimed.kind(), Some(Kind::TimeLimit | Kind::Unstable)) => Ok(claimed),
            Worker::Program(runner) => {
                let input = trial.problem.input(case);
                Fresh { runner, trial, case, input, expected }.settle(&claimed, how)
            }
            Worker::InProcess(solver) => {
                let again = solver.judge(trial.problem, &trial.oracle, case);
                let repeats = again.bears_out(claimed.claim());
                Ok(if repeats { again } else { unstable(expected, &claimed, &again) })
            }
        }
    }

    /// One run through every checking build, for a fault that the engine does not look for.
    pub fn examine(&mut self, trial: &Trial, case: &Case) -> Result<Verdict, Error> {
        let Worker::Program(runner) = self else {
            return self.judge_one(trial, case, trial.pace.full());
        };
        let Some(expected) = trial.problem.expected(case, &trial.oracle) else {
            return Ok(Verdict::Skipped);
        };
        let input = trial.problem.input(case);
        Ok(judge::run(expected, &runner.examine(input.as_bytes(), trial.pace.full().time)?))
    }
}

fn is_quick_to_repeat(failure: &Failure) -> bool {
    !failure.kind.is_limit() && failure.kind != Kind::Unstable && failure.culprit.is_none()
}

fn confirmed_answers(trial: &Trial, case: &Case) -> Result<Tokens, Error> {
    let mut answers = Tokens::new();
    for test in &case.tests {
        match trial.oracle.confirmed_answer(&trial.problem.board(test)) {
            Ok(answer) => answers.extend(answer.map(|answer| trial.problem.token(answer))),
            Err(disagreement) => {
                return Err(Error::Unsound { disagreement, input: trial.problem.input(case) });
            }
        }
    }
    Ok(answers)
}

/// One input, about to be run in fresh processes.
struct Fresh<'a> {
    runner: &'a mut Box<dyn Runner>,
    trial: &'a Trial<'a>,
    case: &'a Case,
    input: String,
    expected: Tokens,
}

impl Fresh<'_> {
    /// Fresh processes are the authority. Where they disagree with each other the program is
    /// unstable; where they disagree with the engine, the engine is made stricter.
    fn settle(&mut self, claimed: &Verdict, how: Recheck) -> Result<Verdict, Error> {
        let (run, fresh) = self.reproduce()?;
        let only_checks_see_it =
            fresh.kind() == Some(Kind::UndefinedBehaviour) && how == Recheck::Thorough;
        match fresh.kind() {
            Some(Kind::TimeLimit) => return Ok(Verdict::Skipped),
            Some(Kind::Unstable) => return Ok(fresh),
            _ if fresh.blames_otherwise(claimed) => {}
            _ if fresh.bears_out(claimed.claim()) || only_checks_see_it => return Ok(fresh),
            _ => {}
        }
        let Some(program) = self.trial.subject.program() else { return Ok(fresh) };
        let limit = self.trial.pace.full().time;
        let screened = self.runner.screen(&[self.input.as_bytes()], limit)?.swap_remove(0);
        let engine_repeats = self.judge(&screened).bears_out(claimed.claim());
        let engine_may_be_wrong = engine_repeats || program.engine() != Engine::Spawn;
        if engine_may_be_wrong
            && self.trial.dispute(self.case, || program.escalate(&screened, &run))
        {
            return Ok(Verdict::Skipped);
        }
        if fresh.blames_otherwise(claimed) {
            return Ok(fresh);
        }
        Ok(unstable(self.expected.clone(), claimed, &fresh))
    }

    fn reproduce(&mut self) -> Result<(Run, Verdict), Error> {
        let (input, limit) = (self.input.as_bytes(), self.trial.pace.full().time);
        let run = self.runner.examine(input, limit)?;
        let first = self.judge(&run);
        let started = Instant::now();
        for repeats in 0..MOST_REPEATS {
            let is_costly = run.fault.is_some() || started.elapsed() > TIME_FOR_REPEATS;
            if first.kind() == Some(Kind::TimeLimit) || (repeats >= LEAST_REPEATS && is_costly) {
                break;
            }
            let again = match run.fault {
                Some(_) => self.runner.examine(input, limit)?,
                None => self.runner.spawn(input, limit)?,
            };
            if let Some(verdict) = self.contradiction(&first, &again) {
                return Ok((run, verdict));
            }
        }
        let follows_the_clock =
            self.trial.subject.program().is_some_and(|it| it.follows_the_clock());
        if follows_the_clock
            && run.fault.is_none()
            && first.kind().is_some_and(|kind| !kind.is_limit())
        {
            for _ in 0..OTHER_SECONDS {
                std::thread::sleep(Duration::from_secs(1));
                let again = self.runner.spawn(input, limit)?;
                if let Some(verdict) = self.contradiction(&first, &again) {
                    return Ok((run, verdict));
                }
            }
        }
        Ok((run, first))
    }

    fn contradiction(&self, first: &Verdict, again: &Run) -> Option<Verdict> {
        let again = self.judge(again);
        let differs = !again.bears_out(first.claim()) && again.kind() != Some(Kind::TimeLimit);
        differs.then(|| unstable(self.expected.clone(), first, &again))
    }

    fn judge(&self, run: &Run) -> Verdict {
        judge::run(self.expected.clone(), run)
    }
}
