//! Rejects candidates cheaply: on the inputs that are known to fail, on those that rejected
//! earlier candidates, and then on the small pretests.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::aim::Aim;
use super::draft::{Draft, SLOWDOWN};
use crate::run::{End, Program, Run, Runner};
use crate::search::Finding;
use crate::support::clock::Clock;
use crate::support::pacer::CutoffRule;
use crate::task::{Kind, Pretests, Task, Verdict};

/// The time that is measured is the original's.
const CUTOFF: CutoffRule = CutoffRule {
    least: Duration::from_millis(20),
    an_item: Duration::from_micros(3),
    most: Duration::from_secs(3600),
    times_measured: 5,
};
/// Probes with a longer cutoff run last.
const HEAVY: Duration = Duration::from_millis(200);
const MOST_SMALL_CASES: usize = 300;
const TIME_FOR_SMALL_CASES: Duration = Duration::from_secs(2);
const ANSWERED_TOGETHER: usize = 4;
/// Small cases that the original passes, which are probes from the start.
const FIRST_PASSING: usize = 2;

/// An input that has told a wrong program from a right one.
pub struct Probe<T: Task> {
    pub case: T::Case,
    pub input: String,
    /// How the check saw the original fail on it, if it is a finding's.
    pub finding: Option<Kind>,
    /// How the original fails on it when it is screened.
    screened: Option<Kind>,
    cutoff: Duration,
}

/// What screening made of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screened {
    Passes,
    Fails,
    /// It was cut off, so it is probably in an endless loop.
    TooSlow,
}

/// The inputs that candidates are screened on.
pub struct Screen<'a, T: Task> {
    task: &'a T,
    clock: &'a Clock,
    aim: Aim,
    limit: Duration,
    /// In the order in which they are run.
    pub probes: Vec<Probe<T>>,
    small: Vec<(T::Case, String)>,
    /// Multiplies every cutoff.
    pub patience: u32,
}

impl<'a, T: Task> Screen<'a, T> {
    pub fn new(
        task: &'a T,
        clock: &'a Clock,
        aim: Aim,
        original: &Arc<dyn Program>,
        runner: &mut dyn Runner,
        findings: &[Finding<T>],
    ) -> Result<Self> {
        let pretests = task.pretests(&[], true);
        let cheap = Vec::from_iter((0..pretests.len()).filter(|index| pretests.is_cheap(*index)));
        let stride = cheap.len().div_ceil(MOST_SMALL_CASES).max(1);
        let (deadline, mut small) = (clock.deadline(TIME_FOR_SMALL_CASES), Vec::new());
        for indices in &cheap.iter().step_by(stride).chunks(ANSWERED_TOGETHER) {
            let cases = indices.map(|&index| pretests.case(index)).collect::<Result<Vec<_>>>()?;
            let (prepared, took) = clock.time(|| task.prepare(&cases));
            prepared?;
            // A short input may hold a large number. What is slow for the reference is no quick test.
            if took < HEAVY || small.is_empty() {
                small.extend(cases);
            }
            if deadline.has_passed() {
                break;
            }
        }
        // The later ones are larger, and reject more.
        small.reverse();
        let small = small.into_iter().map(|case| (case.clone(), task.input(&case))).collect();
        let mut screen = Screen {
            task,
            clock,
            aim,
            limit: original.limits().time,
            probes: vec![],
            small,
            patience: 1,
        };
        let middle = screen.small.iter().skip(screen.small.len() / 2).take(FIRST_PASSING + 1);
        for (at, case) in
            Vec::from_iter(middle.map(|(case, _)| case.clone())).into_iter().enumerate()
        {
            screen.add(runner, case, None)?;
            // The first run starts a server, so its time means nothing.
            screen.probes.retain(|probe| at > 0 && probe.screened.is_none());
        }
        for finding in findings.iter().rev() {
            let also = finding.also_wrong.iter().map(|wrong| wrong.case.clone());
            for case in also.chain([finding.case.clone()]) {
                screen.add(runner, case, Some(finding.kind))?;
            }
        }
        Ok(screen)
    }

    /// Makes a probe of a case. `original` runs the source as it was.
    pub fn add(
        &mut self,
        original: &mut dyn Runner,
        case: T::Case,
        finding: Option<Kind>,
    ) -> Result<()> {
        self.task.prepare(std::slice::from_ref(&case))?;
        let input = self.task.input(&case);
        let started = self.clock.start();
        let run = original.screen(&[input.as_bytes()], self.limit / 2)?.swap_remove(0);
        let took = if matches!(run.end, End::Finished | End::Crashed(_)) {
            started.elapsed()
        } else {
            Duration::ZERO
        };
        let cutoff = CUTOFF.cutoff(self.task.measure(&case).items, took);
        let screened = self.verdict(&case, &run)?.kind();
        self.probes.insert(0, Probe { case, input, finding, screened, cutoff });
        self.probes.sort_by_key(|probe| (probe.cutoff > HEAVY, probe.finding.is_none()));
        Ok(())
    }

    /// Whether a schema with no edit chosen passes an input that the original passes.
    pub fn is_faithful(&self, draft: &mut Draft) -> Result<bool> {
        let passing =
            self.probes.iter().find(|probe| probe.screened.is_none() && probe.finding.is_none());
        passing.map_or(Ok(true), |probe| Ok(!self.fails_unedited(draft, probe, self.limit)?))
    }

    /// Whether a schema with no edit chosen fails on any of the findings' inputs.
    pub fn shows_failure(&self, draft: &mut Draft) -> Result<bool> {
        for probe in self.probes.iter().filter(|probe| probe.finding.is_some()) {
            if self.fails_unedited(draft, probe, probe.cutoff.min(self.limit))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn fails_unedited(
        &self,
        draft: &mut Draft,
        probe: &Probe<T>,
        cutoff: Duration,
    ) -> Result<bool> {
        Ok(self.judge(draft, None, probe, cutoff)?.is_none_or(|verdict| verdict.kind().is_some()))
    }

    pub fn on_probes(&self, draft: &mut Draft, place: usize) -> Result<Screened> {
        let mut mends_an_answer = false;
        for probe in &self.probes {
            let cutoff = (probe.cutoff * self.patience).min(self.limit * SLOWDOWN);
            let started = self.clock.start();
            match self.judge(draft, Some(place), probe, cutoff)? {
                Some(Verdict::Passed(_)) => mends_an_answer |= probe.finding.is_some(),
                Some(Verdict::Skipped | Verdict::Uncompared) => {}
                // Java code that runs out of time ends with an error of its own.
                Some(Verdict::Failed(failure))
                    if failure.kind == Kind::TimeLimit
                        || (failure.kind == Kind::Crash && started.elapsed() >= cutoff) =>
                {
                    return Ok(Screened::TooSlow);
                }
                _ => return Ok(Screened::Fails),
            }
        }
        let is_shown_right = mends_an_answer || draft.candidates[place].kind.only_makes_room();
        Ok(if is_shown_right { Screened::Passes } else { Screened::Fails })
    }

    /// The first of the small pretests that a candidate fails.
    pub fn small_failure(&self, draft: &mut Draft, place: usize) -> Result<Option<T::Case>> {
        let mut rest = &self.small[..];
        let mut size = 4;
        while !rest.is_empty() {
            let inputs = Vec::from_iter(rest.iter().take(size).map(|(_, input)| input.as_bytes()));
            let Some(runs) = draft.run(Some(place), &inputs, self.limit / 2)? else {
                return Ok(Some(rest[0].0.clone()));
            };
            for ((case, _), run) in rest.iter().zip(&runs) {
                if self.verdict(case, run)?.kind().is_some() {
                    return Ok(Some(case.clone()));
                }
            }
            (rest, size) = (&rest[runs.len()..], (2 * size).min(MOST_SMALL_CASES));
        }
        Ok(None)
    }

    fn judge(
        &self,
        draft: &mut Draft,
        place: Option<usize>,
        probe: &Probe<T>,
        cutoff: Duration,
    ) -> Result<Option<Verdict>> {
        let runs = draft.run(place, &[probe.input.as_bytes()], cutoff)?;
        runs.map(|runs| self.verdict(&probe.case, &runs[0])).transpose()
    }

    fn verdict(&self, case: &T::Case, run: &Run) -> Result<Verdict> {
        Ok(self.aim.weigh(self.task.judge(case, run)?))
    }
}
