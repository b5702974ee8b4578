//! Runs the opening cases, and fits each subject's fault model to its answers on them.

use std::time::Duration;

use super::{Error, Recheck, Round, Search, Todo};
use crate::run::sys;
use crate::task::judge::{Kind, Verdict};
use crate::tasks::grid::diagnose::{Observation, fit};
use crate::tasks::grid::generate::Opening;

/// Opening cases that go through the checks too slow for every case.
const THOROUGH_CASES: usize = 24;
/// Where there are no such checks, a few still show whether the engine is sound.
const SOUNDNESS_CASES: usize = 6;
/// A wrong answer seen in a short run is worth this much more time to find its cause.
const TIME_TO_DIAGNOSE: Duration = Duration::from_secs(3);

/// A subject's position, a case's index in the opening, and the verdict.
pub type Opened = (usize, u64, Verdict);

impl Search<'_> {
    /// Runs `todo` of the opening for up to `time`. Returns the verdicts in order, not yet tallied.
    pub fn calibrate(
        &mut self,
        opening: &Opening,
        mut todo: Todo,
        time: Duration,
    ) -> Result<Vec<Opened>, Error> {
        let programs = || self.trials.iter().filter_map(|trial| trial.subject.program());
        let has_slow_checks = programs().any(|program| program.has_sampled_checks());
        let awkward =
            opening.most_awkward(if has_slow_checks { THOROUGH_CASES } else { SOUNDNESS_CASES });
        let recheck =
            |index| if awkward.contains(&index) { Recheck::Calibrating } else { Recheck::No };
        let mut round = Round {
            source: &|index| opening.case(index),
            recheck: &recheck,
            time,
            rechecks_on_top: true,
        };

        let (mut opened, billed) = self.run_opening(&round, &mut todo)?;
        self.searched += billed;
        let saw_wrong_answer =
            opened.iter().any(|(.., verdict)| verdict.kind() == Some(Kind::WrongAnswer));
        if saw_wrong_answer && !self.is_disputed() && !sys::interrupted() {
            round.time = TIME_TO_DIAGNOSE;
            opened.extend(
                self.run_opening(&round, &mut todo.keeping(|index| opening.is_light(index)))?.0,
            );
        }
        opened.sort_by_key(|&(subject, index, _)| (subject, index));
        for verdicts in opened.chunk_by(|a, b| a.0 == b.0) {
            self.tallies[verdicts[0].0].model = fit(self.problem, &observations(opening, verdicts));
        }
        Ok(opened)
    }

    fn run_opening(
        &self,
        round: &Round,
        todo: &mut Todo,
    ) -> Result<(Vec<Opened>, Duration), Error> {
        let (gathered, billed) = self.sweep(round, todo, |opened: &mut Vec<Opened>, judged| {
            opened.push((judged.subject, judged.index, judged.verdict));
            false
        })?;
        Ok((gathered.into_iter().flatten().collect(), billed))
    }
}

fn observations(opening: &Opening, verdicts: &[Opened]) -> Vec<Observation> {
    if !verdicts.iter().any(|(.., verdict)| verdict.kind() == Some(Kind::WrongAnswer)) {
        return Vec::new();
    }
    let observe = |(_, index, verdict): &Opened| {
        let (actual, expected) = match verdict {
            Verdict::Passed(answers) => (answers.clone(), answers[0].clone()),
            Verdict::Failed(failure) if failure.kind == Kind::WrongAnswer => {
                (failure.actual.clone(), failure.expected[0].clone())
            }
            _ => return None,
        };
        let test = opening.case(*index).single()?.clone();
        Some(Observation { test, actual, expected })
    };
    verdicts.iter().filter(|(_, index, _)| opening.is_light(*index)).filter_map(observe).collect()
}
