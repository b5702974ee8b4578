//! The user's generator, which runs ahead of the search because a batch costs less than its calls.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::message::CustomError;
use super::tool::{TOOL_LIMITS, UserTool};
use crate::run::{Call, Called, End};
use crate::support::lock::lock;

/// A generator may read its seed as an `int`.
pub const MOST_SEED: u64 = i32::MAX as u64;
const LEAST_TIME_FOR_A_SEED: Duration = Duration::from_secs(2);
const SEEDS_A_BATCH: u64 = 64;
/// Some seeds are never asked for, so the lowest are dropped past either of these.
const MOST_KEPT: usize = 2048;
const MOST_KEPT_BYTES: usize = 16 << 20;

/// A generator, and what it printed for seeds that are likely to come next.
pub struct UserGenerator {
    pub tool: UserTool,
    ahead: Mutex<BTreeMap<u64, Called>>,
}

impl UserGenerator {
    pub fn new(tool: UserTool) -> UserGenerator {
        UserGenerator { tool, ahead: Mutex::default() }
    }

    /// Runs it in a fresh process.
    pub fn spawn(&self, seed: u64) -> Result<Called> {
        let call = Call { args: &[&seed.to_string()], files: &[], clock: seed };
        self.tool.with_runner(|runner| runner.spawn_call(&call, TOOL_LIMITS.time))
    }

    /// One that takes its seed for a size would run for minutes. `usual` is what several small seeds took.
    pub fn try_large_seed(&self, usual: Duration) -> Result<()> {
        let call = Call { args: &[&MOST_SEED.to_string()], files: &[], clock: MOST_SEED };
        let time = (LEAST_TIME_FOR_A_SEED + 2 * usual).min(TOOL_LIMITS.time);
        let called = self.tool.with_runner(|runner| runner.spawn_call(&call, time))?;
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
        let texts = Vec::from_iter(seeds.clone().map(|it| it.to_string()));
        let args = Vec::from_iter(texts.iter().map(|it| [it.as_str()]));
        let calls = args.iter().zip(seeds.clone());
        let calls = Vec::from_iter(calls.map(|(args, clock)| Call { args, files: &[], clock }));
        let mut made = self.tool.call(&calls)?;
        let (called, mut ahead) = (made.remove(0), lock(&self.ahead));
        ahead.extend(seeds.skip(1).zip(made));
        let mut bytes: usize = ahead.values().map(|it| it.output.len()).sum();
        while ahead.len() > MOST_KEPT || bytes > MOST_KEPT_BYTES {
            bytes -= ahead.pop_first().map_or(0, |(_, it)| it.output.len());
        }
        Ok(called)
    }
}
