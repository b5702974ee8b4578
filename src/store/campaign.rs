//! `campaign.json`, as docs/campaigns.md describes it.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::convert::{FORMAT, Stored, convert, damaged, parse_versioned, stored};
use super::error::StoreError;
use super::grid::StoredSpread;
use super::problem::StoredProblem;
use super::storable::{Storable, StoredCase};
use super::tally::StoredTrial;
use crate::search::{Campaign, Coverage, Goal, Identity, Indices, Progress, Shard, SourceLines};

#[derive(Serialize, Deserialize)]
struct StoredCampaign {
    format: u32,
    /// Of `state` written compactly with sorted keys, so that a changed digit shows and a changed
    /// line ending does not.
    sha256: String,
    state: Value,
}

/// What the checksum guards.
#[derive(Serialize, Deserialize)]
pub struct StoredState {
    seed: u64,
    problem: StoredProblem,
    subjects: Vec<StoredIdentity>,
    shard_count: u32,
    merged: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<StoredGoal>,
    parts: Vec<StoredShard>,
}

stored! {
    StoredGoal for Goal {
        cases: Option<u64>,
        milliseconds = time: Option<u64>,
    }
}

convert!(SourceLines);

stored! {
    StoredIdentity for Identity {
        name: String,
        fingerprint: String,
        program_flags: Vec<String>,
        #[serde(default, skip_serializing_if = "SourceLines::is_empty")]
        source_lines: SourceLines,
    }
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    number: u32,
    #[serde(flatten)]
    progress: StoredProgress,
}

stored! {
    StoredProgress for Progress<T> {
        pending: Vec<(u64, u64)>,
        milliseconds = searched: u64,
        finished: bool,
        calibrated = pretested: bool,
        witnesses = disputed: Vec<StoredCase>,
        #[serde(default = "first_version")]
        first_generator: u32,
        #[serde(default = "first_version")]
        generator: u32,
        spread = coverage: StoredCoverage,
        trials = tallies: Vec<StoredTrial>,
    }
}

stored! {
    StoredCoverage for Coverage<T> {
        #[serde(flatten)]
        spread: StoredSpread,
        skipped_by_any: u64,
    }
}

convert!(Vec<(u64, u64)>: Indices,
    |indices| indices.0.iter().map(|range| (range.start, range.end)).collect(),
    |pairs, _| Indices::of(pairs.into_iter().map(|(start, end)| start..end)));

// Rounded up, so that a goal once reached stays reached.
convert!(u64: Duration, |it| it.as_nanos().div_ceil(1_000_000) as u64, |it, _| Duration::from_millis(it));

pub fn campaign_bytes<T: Storable>(campaign: &Campaign<T>) -> Result<Vec<u8>> {
    let Campaign { seed, shard_count, merged, ref goal, ref task, ref shards, .. } = *campaign;
    let problem = StoredProblem::of(&task.to_any());
    let goal = Stored::<_, T>::of(goal);
    let subjects = Stored::<_, T>::of(&campaign.subjects_in_brief());
    let parts =
        shards.iter().map(|(&number, it)| StoredShard { number, progress: Stored::<_, T>::of(it) });
    let state =
        StoredState { seed, problem, subjects, shard_count, merged, goal, parts: parts.collect() };
    let state = serde_json::to_value(state)?;
    Ok(serde_json::to_vec(&StoredCampaign { format: FORMAT, sha256: checksum(&state), state })?)
}

pub fn parse_campaign<T: Storable>(bytes: &[u8]) -> Result<Campaign<T>> {
    StoredState::parse(bytes)?.load()
}

/// The part of `parse_campaign` that follows the checksum.
pub fn parse_state<T: Storable>(state: Value) -> Result<Campaign<T>> {
    serde_json::from_value::<StoredState>(state).map_err(damaged)?.load()
}

impl StoredState {
    pub fn parse(bytes: &[u8]) -> Result<StoredState> {
        let StoredCampaign { sha256, state, .. } = parse_versioned(bytes)?;
        ensure!(sha256 == checksum(&state), StoreError::ChecksumDiffers);
        Ok(serde_json::from_value(state).map_err(damaged)?)
    }

    pub fn is_custom(&self) -> bool {
        self.problem.is_custom()
    }

    pub fn load<T: Storable>(self) -> Result<Campaign<T>> {
        let StoredState { seed, problem, subjects, shard_count, merged, goal, parts } = self;
        let task = T::from_stored(problem)?;
        let fits = |&StoredShard { number, ref progress }: &StoredShard| {
            Shard { number, count: shard_count }.is_valid()
                && progress.trials.len() == subjects.len()
        };
        let is_whole = (parts.len() == 1 || (merged && !parts.is_empty())) && !subjects.is_empty();
        let is_sorted = parts.is_sorted_by(|a, b| a.number < b.number);
        ensure!(is_whole && is_sorted && parts.iter().all(fits), StoreError::PartsDoNotFit);
        let shards = parts.into_iter().map(|part| Ok((part.number, part.progress.load(&task)?)));
        let (subjects, shards) = (subjects.load(&task)?, shards.collect::<Result<_>>()?);
        Ok(Campaign { seed, goal: goal.load(&task)?, task, subjects, shard_count, merged, shards })
    }
}

/// The releases that stored no version all had the first.
fn first_version() -> u32 {
    1
}

fn checksum(state: &Value) -> String {
    hex::encode(Sha256::digest(state.to_string()))
}
