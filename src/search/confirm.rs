//! Holds what a fast engine reported against fresh processes, which are the authority.

use std::time::Duration;

use anyhow::Result;
use tracing::info;

use super::subject::SubjectState;
use super::worker::Worker;
use crate::run::{self, Engine, Program, Run, Runner};
use crate::support::lock::lock;
use crate::task::judge::unstable;
use crate::task::{AnswerText, Failure, Kind, Task, Verdict, scrambled};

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
    Extending,
}

impl Recheck {
    /// This for one index in `stride`, whatever the thread or shard. Indices are scrambled, so
    /// that the sample does not fall in step with an enumeration.
    pub fn one_in(self, stride: u64, index: u64) -> Recheck {
        if (scrambled(index) >> 32).is_multiple_of(stride) { self } else { Recheck::No }
    }
}

/// Replaces the verdict with the one that stands after the recheck.
pub fn recheck<T: Task>(
    worker: &mut Worker<T>,
    case: &T::Case,
    verdict: &mut Verdict,
    how: Recheck,
) -> Result<()> {
    let is_quick =
        |it: &Failure| !it.kind.is_limit() && it.kind != Kind::Unstable && it.culprit.is_none();
    match verdict.serious_failure() {
        None if *verdict != Verdict::Skipped => {}
        Some(failure) if how != Recheck::Ordinary && is_quick(failure) => {}
        _ => return Ok(()),
    }
    let Some(mut rerun) = Rerun::new(worker, case) else { return Ok(()) };
    let (_, fresh) = rerun.once(match (how, verdict.claim()) {
        (Recheck::Ordinary, _) => Runner::spawn,
        (_, None) => Runner::sample,
        (_, Some(_)) => Runner::examine,
    })?;
    let agrees = fresh.bears_out(verdict.claim()) && !fresh.blames_otherwise(verdict);
    // Start-up time can push a program that is near the limit over it.
    if !agrees && fresh.kind() != Some(Kind::TimeLimit) {
        *verdict = rerun.settle(verdict, how)?;
    } else if fresh.presentation().is_some() && verdict.kind().is_none() {
        *verdict = fresh;
    }
    Ok(())
}

/// Reproduces a failure before it is reported. Anything but a failure means that it cannot be.
pub fn confirm<T: Task>(
    worker: &mut Worker<T>,
    case: &T::Case,
    failure: Failure,
    how: Recheck,
) -> Result<Verdict> {
    if !worker.state.task.verify(case, failure.answer != AnswerText::Unknown)? {
        return Ok(Verdict::Skipped);
    }
    let claimed = Verdict::from(failure);
    // These two were seen in two fresh processes when they were found.
    if matches!(claimed.kind(), Some(Kind::TimeLimit | Kind::Unstable)) {
        return Ok(claimed);
    }
    if let Some(mut rerun) = Rerun::new(worker, case) {
        let state = rerun.state;
        let (verdict, took) = state.clock.time(|| rerun.settle(&claimed, how));
        let mut longest = lock(&state.confirming);
        *longest = took.max(*longest);
        return verdict;
    }
    let again = worker.judge_fresh(case, true)?;
    Ok(if again.bears_out(claimed.claim()) { again } else { unstable(&claimed, &again) })
}

type RunOnce = fn(&mut (dyn Runner + 'static), &[u8], Duration) -> Result<Run, run::Error>;

/// One input of a program, about to be run in fresh processes.
struct Rerun<'a, T: Task> {
    state: &'a SubjectState<'a, T>,
    program: &'a dyn Program,
    runner: &'a mut (dyn Runner + 'static),
    case: &'a T::Case,
    input: String,
}

impl<'a, T: Task> Rerun<'a, T> {
    fn new(worker: &'a mut Worker<T>, case: &'a T::Case) -> Option<Self> {
        let (state, runner) = (&*worker.state, worker.runner.as_deref_mut()?);
        let (program, input) = (&**state.subject.program()?, state.task.input(case));
        Some(Rerun { state, program, runner, case, input })
    }

    fn once(&mut self, run: RunOnce) -> Result<(Run, Verdict)> {
        let run = run(self.runner, self.input.as_bytes(), self.program.limits().time)?;
        let verdict = self.state.task.judge(self.case, &run)?;
        Ok((run, verdict))
    }

    /// Where fresh processes disagree with each other the program is unstable; where they
    /// disagree with the engine, the engine is made stricter.
    fn settle(&mut self, claimed: &Verdict, how: Recheck) -> Result<Verdict> {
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
        info!(engine = ?claimed.kind(), fresh = ?fresh.kind(), "a fresh process disagrees");
        let limit = self.program.limits().time;
        let screened = self.runner.screen(&[self.input.as_bytes()], limit)?.swap_remove(0);
        let engine_repeats =
            self.state.task.judge(self.case, &screened)?.bears_out(claimed.claim());
        if (engine_repeats || self.program.engine() != Engine::Spawn)
            && self.state.dispute(self.case, || self.program.escalate(&screened, &run))
        {
            return Ok(Verdict::Skipped);
        }
        if fresh.blames_otherwise(claimed) {
            return Ok(fresh);
        }
        Ok(unstable(claimed, &fresh))
    }

    fn reproduce(&mut self) -> Result<(Run, Verdict)> {
        let clock = &self.state.clock;
        let before = clock.start();
        let (run, first) = self.once(Runner::examine)?;
        // A check has said what is wrong, and each repeat would run every build for as long again.
        if run.fault.is_some() && before.elapsed() > self.program.limits().time {
            return Ok((run, first));
        }
        // An order that varies is right in some runs.
        let mut presented_otherwise = None;
        let (started, has_violation) = (clock.start(), run.fault.is_some());
        let is_worth_it = |&repeats: &usize| {
            let is_costly = has_violation || started.elapsed() > TIME_FOR_REPEATS;
            first.kind() != Some(Kind::TimeLimit) && (repeats < LEAST_REPEATS || !is_costly)
        };
        let may_follow_the_clock = self.program.follows_the_clock()
            && !has_violation
            && first.claim().is_some_and(|(kind, _)| !kind.is_limit());
        let at_once = (0..MOST_REPEATS).take_while(is_worth_it).map(|_| 0);
        let later = [1; OTHER_SECONDS].into_iter().filter(|_| may_follow_the_clock);
        for seconds in at_once.chain(later) {
            clock.sleep(Duration::from_secs(seconds));
            let (_, again) =
                self.once(if has_violation { Runner::examine } else { Runner::spawn })?;
            if !again.bears_out(first.claim()) && again.kind() != Some(Kind::TimeLimit) {
                return Ok((run, unstable(&first, &again)));
            } else if first.kind().is_none() && again.presentation().is_some() {
                presented_otherwise = Some(again);
            }
        }
        Ok((run, presented_otherwise.unwrap_or(first)))
    }
}
