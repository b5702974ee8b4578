//! Chooses the faults that best predict what a subject printed, right answers included.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::candidates::mistyped_jumps;
use super::infer::{common_text, likely_faults};
use super::observation::Observation;
use super::presentation::{Resemblance, above_remainders, between, compare};
use super::{Fault, Model, known_faults, remainder_faults};
use crate::task::Cause;
use crate::tasks::grid::{Problem, causes};

/// One board explained could be chance.
const LEAST_GAIN: usize = 2;
/// A program that misses more has not left out a jump: it does something else altogether.
const MOST_MISSING_JUMPS: usize = 4;
const MOST_ROUNDS: usize = 10;
/// Lenient, as the pretests are few and awkward. The whole run is judged more strictly.
const MOST_PERCENT_WRONG: u64 = 33;
/// Every fault is tried on this many unexplained boards, and the most promising on all boards.
const PROBES: usize = 48;
const MOST_PROMISING: usize = 40;

pub fn fit(problem: &Problem, mut observations: Vec<Observation>) -> Model {
    // No model predicts silence, and a board that was run twice is no more evidence.
    observations.retain(|seen| !seen.actual.is_empty());
    observations.sort_by_cached_key(|Observation { test, .. }| {
        (test.cells(), test.rows, test.marks.clone())
    });
    observations.dedup_by(|a, b| a.test == b.test);
    let text = common_text(&observations);
    if let Some((before, after)) = &text {
        for seen in &mut observations {
            seen.actual = between(&seen.actual, (before, after)).unwrap_or_default();
        }
    }
    let mut model = Model::default();
    if !observations.iter().all(Observation::is_right) {
        let fitter = Fitter { problem, observations: &observations };
        model = fitter.with_remainder_faults(fitter.pruned(fitter.grown()));
        // A program that is wrong nearly everywhere matches some fault on a few boards by chance.
        if 2 * fitter.misfits(&model).count() > observations.len() {
            model = Model::default();
        }
    }
    let text = text.map(|(before, after)| Fault::ExtraText { before, after });
    Model::of(model.faults().iter().cloned().chain(text))
}

/// The observations are sorted by size, so a poor model is given up before the costly ones.
struct Fitter<'a> {
    problem: &'a Problem,
    observations: &'a [Observation],
}

/// What became of the boards on which a cause would show.
#[derive(Default)]
struct Record {
    hits: u64,
    passes: u64,
    misses: u64,
}

impl Fitter<'_> {
    /// Adds the most useful fault until none helps.
    fn grown(&self) -> Model {
        let mut model = Model::default();
        for _ in 0..MOST_ROUNDS {
            match self.improved(&model) {
                Some(next) => model = next,
                None => break,
            }
        }
        model
    }

    fn improved(&self, model: &Model) -> Option<Model> {
        let misfits: Vec<&Observation> = self.misfits(model).collect();
        let unexplained = Vec::from_iter(misfits.iter().copied().filter(|seen| !seen.is_right()));
        let mut best: Option<((usize, usize), Model)> = None;
        for (rank, next) in self.promising(model, &misfits, &unexplained) {
            let Some(most) = misfits.len().checked_sub(least_gain(model, &next)) else { continue };
            let most = best.as_ref().map_or(most, |((count, _), _)| most.min(*count));
            let count = self.misfits(&next).take(most + 1).count();
            if count <= most && best.as_ref().is_none_or(|(score, _)| (count, rank) < *score) {
                best = Some(((count, rank), next));
            }
        }
        best.map(|(_, next)| next)
    }

    /// Models with one more fault, each with the rank of its name among equals.
    fn promising(
        &self,
        model: &Model,
        misfits: &[&Observation],
        unexplained: &[&Observation],
    ) -> Vec<(usize, Model)> {
        let (constants, inferred): (Vec<_>, Vec<_>) =
            (likely_faults(self.problem, model, unexplained).into_iter())
                .partition(|fault| fault.cause() == Cause::ConstantOutput);
        // Of a program that prints one answer, no more than that can be told.
        let faults =
            [constants, known_faults(self.problem), inferred, mistyped_jumps(self.problem)];
        let probes = || misfits.iter().step_by(misfits.len().div_ceil(PROBES).max(1));
        let mut tried: Vec<(usize, usize, Model)> = (faults.iter().flatten().enumerate())
            .map(|(rank, fault)| (rank, model.with(fault)))
            .map(|(rank, next)| {
                (probes().filter(|seen| seen.fits(self.problem, &next)).count(), rank, next)
            })
            .filter(|(hits, ..)| *hits > 0)
            .collect();
        tried.sort_by_key(|(hits, ..)| Reverse(*hits));
        tried.into_iter().take(MOST_PROMISING).map(|(_, rank, next)| (rank, next)).collect()
    }

    fn misfits(&self, model: &Model) -> impl Iterator<Item = &Observation> {
        self.observations.iter().filter(move |seen| !seen.fits(self.problem, model))
    }

    /// Drops the faults that later ones made needless, and those that only matched by chance:
    /// they would spoil the predictions of the others.
    fn pruned(&self, mut model: Model) -> Model {
        let most = self.misfits(&model).count();
        for fault in model.clone().faults() {
            let simpler = model.keeping(|other| other != fault);
            if self.misfits(&simpler).nth(most).is_none() {
                model = simpler;
            }
        }
        let is_jump = |fault: &Fault| fault.freed_square().is_some_and(|square| square != (0, 0));
        if model.keeping(is_jump).faults().len() > MOST_MISSING_JUMPS {
            model = model.keeping(|fault| !is_jump(fault));
        }
        while let Some(cause) = self.least_supported(&model) {
            model = model.keeping(|fault| fault.cause() != cause);
        }
        model
    }

    /// Of the causes that the pretests already speak against, the one that is wrong most often.
    fn least_supported(&self, model: &Model) -> Option<Cause> {
        let mut records = BTreeMap::<Cause, Record>::new();
        for seen in self.observations {
            let predicted = model.predict(self.problem, &seen.test);
            let Some(predicted) = predicted.filter(|it| *it != seen.expected) else { continue };
            let fits = seen.fits(self.problem, model);
            for cause in model.causes_at_work(self.problem, &seen.test, &predicted) {
                let record = records.entry(cause).or_default();
                match fits {
                    true => record.hits += 1,
                    false if seen.is_right() => record.passes += 1,
                    false => record.misses += 1,
                }
            }
        }
        let doubtful =
            records.into_iter().filter_map(|(cause, Record { hits, passes, misses })| {
                let percent = 100 * (passes + misses) / (hits + passes + misses);
                (percent > MOST_PERCENT_WRONG || !cause.survives(passes, misses))
                    .then_some((percent, cause))
            });
        doubtful.max().map(|(_, cause)| cause)
    }

    /// Few boards show these, so each must explain every output of its sort that is left.
    fn with_remainder_faults(&self, mut model: Model) -> Model {
        let problem = self.problem;
        for (always, at_times) in
            remainder_faults(problem, true).iter().zip(remainder_faults(problem, false))
        {
            let is_of_its_sort = |seen: &&Observation| match (&seen.actual[..], always.cause()) {
                ([token], Cause::ModulusPrinted) => above_remainders(problem, token).is_some(),
                ([token], _) => token == problem.no_path(),
                _ => false,
            };
            let [strict, loose] = [always, &at_times].map(|fault| model.with(fault));
            let left: Vec<&Observation> = self.misfits(&model).filter(is_of_its_sort).collect();
            if !left.is_empty() && left.iter().all(|seen| seen.fits(problem, &loose)) {
                let is_always = self.misfits(&strict).count() <= self.misfits(&loose).count();
                model = if is_always { strict } else { loose };
            }
        }
        model
    }
}

/// Correcting a detail of a fault that is already established needs less evidence than a new one.
fn least_gain(model: &Model, next: &Model) -> usize {
    if next.faults().len() > model.faults().len() { LEAST_GAIN } else { 1 }
}

impl Observation {
    fn is_right(&self) -> bool {
        self.actual[..] == *std::slice::from_ref(&self.expected)
    }

    /// A count that is not reduced is left open, since a missing or wrong modulus says more.
    fn fits(&self, problem: &Problem, model: &Model) -> bool {
        model.predict(problem, &self.test).is_some_and(|token| {
            let likeness = compare(problem, model, &self.actual, &token, &self.expected);
            !matches!(likeness, Resemblance::Different | Resemblance::SameBut(causes::NOT_REDUCED))
        })
    }
}
