//! The inputs of the user's generator, and smaller ones from smaller arguments.

use std::collections::HashSet;

use anyhow::{Result, bail, ensure};
use itertools::{Itertools, chain};

use super::case::{CustomCase, Origin};
use super::generator::UserGenerator;
use super::generator_arguments::{GROWING_SEEDS, MOST_SEED};
use super::message::CustomError;
use super::problem::CustomProblem;
use super::reading::read;
use super::tool::{bad_ending, quoted};
use crate::run::sys::interrupted;
use crate::run::{self, Called, End};
use crate::task::{Reply, Shrinker};

/// So many inputs in a row may be illegal, before the generator is said to make no legal ones.
const MOST_REJECTED: u64 = 2000;
/// The seeds that stand in for one are far from those of the other cases.
const RETRY_STRIDE: u64 = 1_000_003;
/// Seeds tried with each choice of smaller arguments.
const SEEDS_A_CHOICE: u64 = 48;
const VALUES_A_CHOICE: u64 = 2000;
/// A range's values are tried one by one up to here, and then by halves.
const SINGLE_STEPS: u64 = 8;

impl CustomProblem {
    pub(super) fn generate(&self, seed: u64) -> Result<CustomCase> {
        self.generate_by(UserGenerator::run, seed)
    }

    /// For an input that is written to a file.
    pub(super) fn generate_afresh(&self, seed: u64) -> Result<CustomCase> {
        self.generate_by(UserGenerator::spawn, seed)
    }

    /// Where the validator rejects an input, another seed takes its place.
    fn generate_by(
        &self,
        run: fn(&UserGenerator, u64) -> Result<Called>,
        seed: u64,
    ) -> Result<CustomCase> {
        let generator = self.generator().ok_or(CustomError::NeedsInputs)?;
        let others = (0..MOST_REJECTED)
            .map(|turn| (seed % MOST_SEED * RETRY_STRIDE + turn) % GROWING_SEEDS.start() + 1);
        let mut rejected = String::new();
        for seed in chain!([seed], others) {
            let origin = Origin { seed, steps: generator.arguments.steps(seed) };
            let case = self.generated(generator, &run(generator, seed)?, origin)?;
            if self.is_legal_by_validator(&case) {
                return Ok(case);
            }
            ensure!(!interrupted(), run::Error::Interrupted);
            rejected = case.text();
        }
        bail!(self.validator().ok_or(CustomError::NeedsInputs)?.rejects_too_much(&rejected)?)
    }

    fn generated(
        &self,
        generator: &UserGenerator,
        called: &Called,
        origin: Origin,
    ) -> Result<CustomCase> {
        let how = match read(self.definition(), self.description(), &called.output) {
            _ if called.end != End::Finished => bad_ending(called),
            _ if called.output.trim_ascii().is_empty() => CustomError::PrintsNothing,
            Ok(case) => return Ok(CustomCase { origin: Some(origin.into()), ..case }),
            Err(reason) => {
                let input = quoted(&crate::support::text::read(&called.output));
                CustomError::PrintsIllegalInput { reason: reason.to_string(), input }
            }
        };
        let arguments = generator.arguments.spelled(origin.seed, &origin.steps).join(" ");
        bail!(CustomError::GeneratorFails {
            path: generator.tool.path.clone(),
            arguments,
            how: how.into()
        })
    }

    /// What the generator printed this input for, if it did.
    pub fn generator_arguments_of(&self, case: &CustomCase) -> Option<String> {
        let Origin { seed, steps } = &**case.origin.as_ref()?;
        Some(self.generator()?.arguments.spelled(*seed, steps).join(" "))
    }

    /// Lowers all the ranges together and then each alone, until no lower value gives a smaller failure.
    pub(super) fn reduce_arguments(&self, shrinker: &mut Shrinker<CustomCase>) {
        let Some(generator) = self.generator().filter(|_| self.description().is_none()) else {
            return;
        };
        let mut tried = HashSet::new();
        while let Some(origin) =
            shrinker.best.origin.clone().filter(|origin| !origin.steps.is_empty())
        {
            let lowered = |only: Option<usize>, most: u64| {
                let step = |(at, &step): (usize, &u64)| {
                    if only.is_none_or(|only| only == at) { step.min(most) } else { step }
                };
                origin.steps.iter().enumerate().map(step).collect_vec()
            };
            let greatest = origin.steps.iter().copied().max().unwrap_or(0);
            let halves = (1..64).map(|power| greatest - (greatest >> power));
            let levels =
                chain!(0..SINGLE_STEPS, (1..64).rev().map(|power| greatest >> power), halves);
            let levels = levels.filter(|&level| level <= greatest).unique().collect_vec();
            let ranges = chain!([None], (0..origin.steps.len()).map(Some));
            let mut choices =
                ranges.cartesian_product(levels).map(|(only, most)| lowered(only, most));
            if !choices.any(|steps| {
                tried.insert(steps.clone()) && self.try_steps(generator, &steps, shrinker)
            }) {
                return;
            }
        }
    }

    /// Whether some seed gives a smaller failure with these steps.
    fn try_steps(
        &self,
        generator: &UserGenerator,
        steps: &[u64],
        shrinker: &mut Shrinker<CustomCase>,
    ) -> bool {
        let mut cases = Vec::new();
        // Large inputs take long to make, and differ little.
        let seeds = (VALUES_A_CHOICE / shrinker.best.size().max(1) as u64).clamp(2, SEEDS_A_CHOICE);
        let mut seeds = 1..seeds + 1;
        while !seeds.is_empty() && !shrinker.is_spent() {
            let Ok(made) = generator.run_with(seeds.clone().map(|seed| (seed, steps.to_vec())))
            else {
                return false;
            };
            // These arguments are ours, so the generator is not blamed for failing on them.
            let case = |(called, seed)| {
                self.generated(generator, called, Origin { seed, steps: steps.to_vec() }).ok()
            };
            cases.extend(made.iter().zip(seeds.by_ref()).filter_map(case));
        }
        cases.retain(|case| *case < shrinker.best && self.is_legal_by_validator(case));
        let cases = cases.into_iter().sorted().dedup().collect_vec();
        let mut rest = &cases[..];
        while !rest.is_empty() && !shrinker.is_spent() {
            let replies = shrinker.offer(rest);
            if replies.contains(&Reply::Same) {
                return true;
            }
            rest = &rest[replies.len()..];
        }
        false
    }
}
