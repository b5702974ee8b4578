//! The user's generator, which runs ahead of the search because a batch costs less than its calls.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::generator_arguments::{GeneratorArguments, MOST_SEED};
use super::message::CustomError;
use super::tool::{TOOL_LIMITS, UserTool};
use crate::run::{Call, Called, End};
use crate::support::lock::lock;

const LEAST_TIME_FOR_A_SEED: Duration = Duration::from_secs(2);
const SEEDS_A_BATCH: u64 = 64;
/// Some seeds are never asked for, so the lowest are dropped past either of these.
const MOST_KEPT: usize = 2048;
const MOST_KEPT_BYTES: usize = 16 << 20;

/// A generator, and what it printed for seeds that are likely to come next.
pub struct UserGenerator {
    pub tool: UserTool,
    pub arguments: GeneratorArguments,
    ahead: Mutex<BTreeMap<u64, Called>>,
}

impl UserGenerator {
    pub fn new(tool: UserTool, arguments: GeneratorArguments) -> UserGenerator {
        UserGenerator { tool, arguments, ahead: Mutex::default() }
    }

    /// Runs it in a fresh process.
    pub fn spawn(&self, seed: u64) -> Result<Called> {
        self.spawn_with(seed, &self.arguments.steps(seed), TOOL_LIMITS.time)
    }

    fn spawn_with(&self, seed: u64, steps: &[u64], time: Duration) -> Result<Called> {
        let spelled = self.arguments.spelled(seed, steps);
        let args = Vec::from_iter(spelled.iter().map(String::as_str));
        self.tool.with_runner(|runner| {
            runner
                .spawn_call(&Call { args: &args, files: &[], clock: seed, ..Call::default() }, time)
        })
    }

    /// Runs a non-empty prefix of these seeds, each with the steps of its ranges.
    pub fn run_with(&self, seeds: impl Iterator<Item = (u64, Vec<u64>)>) -> Result<Vec<Called>> {
        let spelled =
            Vec::from_iter(seeds.map(|(seed, steps)| (seed, self.arguments.spelled(seed, &steps))));
        let args = Vec::from_iter(
            spelled.iter().map(|(_, words)| Vec::from_iter(words.iter().map(String::as_str))),
        );
        let calls = args.iter().zip(&spelled).map(|(args, &(clock, _))| Call {
            args,
            files: &[],
            clock,
            ..Call::default()
        });
        self.tool.call(&Vec::from_iter(calls))
    }

    /// One that takes its seed for a size would run for minutes. `usual` is what several small seeds took.
    pub fn try_large_seed(&self, usual: Duration) -> Result<()> {
        let time = (LEAST_TIME_FOR_A_SEED + 2 * usual).min(TOOL_LIMITS.time);
        let called = self.spawn_with(MOST_SEED, &[], time)?;
        let path = self.tool.path.clone();
        ensure!(
            matches!(called.end, End::Finished | End::Crashed(_)),
            CustomError::SeedTakenForSize { path, seed: MOST_SEED }
        );
        Ok(())
    }

    pub fn run(&self, seed: u64) -> Result<Called> {
        if let Some(called) = lock(&self.ahead).remove(&seed) {
            return Ok(called);
        }
        let seeds = seed..=seed | (SEEDS_A_BATCH - 1);
        let mut made =
            self.run_with(seeds.clone().map(|seed| (seed, self.arguments.steps(seed))))?;
        let (called, mut ahead) = (made.remove(0), lock(&self.ahead));
        ahead.extend(seeds.skip(1).zip(made));
        let mut bytes: usize = ahead.values().map(|it| it.output.len()).sum();
        while ahead.len() > MOST_KEPT || bytes > MOST_KEPT_BYTES {
            bytes -= ahead.pop_first().map_or(0, |(_, it)| it.output.len());
        }
        Ok(called)
    }
}
