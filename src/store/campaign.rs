//! `campaign.json`, as docs/campaigns.md describes it.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::error::StoreError;
use super::tally::{StoredTally, parse_case, spell_case};
use super::values::{FORMAT, StoredNotes, StoredProblem, StoredSpread, damaged, parse_versioned};
use crate::search::{Campaign, Identity, Indices, Progress, Shard, Tally};
use crate::tasks::grid::problem::Problem;

#[derive(Serialize, Deserialize)]
struct StoredCampaign {
    format: u32,
    /// Of `state` written compactly with sorted keys, so that a changed digit shows and a changed
    /// line ending does not.
    sha256: String,
    state: Value,
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    seed: u64,
    problem: StoredProblem,
    subjects: Vec<StoredIdentity>,
    shard_count: u32,
    merged: bool,
    parts: Vec<StoredShard>,
}

#[derive(Serialize, Deserialize)]
struct StoredIdentity {
    name: String,
    fingerprint: String,
    program_flags: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredShard {
    number: u32,
    pending: Vec<(u64, u64)>,
    milliseconds: u64,
    finished: bool,
    calibrated: bool,
    witnesses: Vec<String>,
    spread: StoredSpread,
    trials: Vec<StoredTrial>,
}

#[derive(Serialize, Deserialize)]
struct StoredTrial {
    engine: String,
    #[serde(flatten)]
    notes: StoredNotes,
    tally: StoredTally,
}

pub fn campaign_bytes(campaign: &Campaign<Problem>) -> Result<Vec<u8>> {
    let Campaign { seed, shard_count, merged, .. } = *campaign;
    let identity = |Identity { name, fingerprint, program_flags }| StoredIdentity { name, fingerprint, program_flags };
    let subjects = campaign.subjects.iter().cloned().map(identity).collect();
    let (problem, parts) = (StoredProblem::of(&campaign.task), campaign.shards.iter().map(StoredShard::of).collect());
    let state = serde_json::to_value(StoredState { seed, problem, subjects, shard_count, merged, parts })?;
    Ok(serde_json::to_vec(&StoredCampaign { format: FORMAT, sha256: checksum(&state), state })?)
}

pub fn parse_campaign(bytes: &[u8]) -> Result<Campaign<Problem>> {
    let StoredCampaign { sha256, state, .. } = parse_versioned(bytes)?;
    ensure!(sha256 == checksum(&state), StoreError::ChecksumDiffers);
    parse_state(state)
}

/// The part of `parse_campaign` that follows the checksum.
pub fn parse_state(state: Value) -> Result<Campaign<Problem>> {
    let StoredState { seed, problem, subjects, shard_count, merged, parts } =
        serde_json::from_value(state).map_err(damaged)?;
    let task = problem.load()?;
    let fits = |part: &StoredShard| {
        Shard { number: part.number, count: shard_count }.is_valid() && part.trials.len() == subjects.len()
    };
    let has_its_parts = parts.len() == 1 || (merged && !parts.is_empty());
    let is_sorted = parts.is_sorted_by(|a, b| a.number < b.number);
    ensure!(has_its_parts && is_sorted && parts.iter().all(fits), StoreError::PartsDoNotFit);
    let shards: Option<_> = parts.into_iter().map(|part| Some((part.number, part.load(&task)?))).collect();
    let identity = |StoredIdentity { name, fingerprint, program_flags }| Identity { name, fingerprint, program_flags };
    let (subjects, shards) = (subjects.into_iter().map(identity).collect(), shards.ok_or(StoreError::PartsDoNotFit)?);
    Ok(Campaign { seed, task, subjects, shard_count, merged, shards })
}

fn checksum(state: &Value) -> String {
    hex::encode(Sha256::digest(state.to_string()))
}

impl StoredShard {
    fn of((&number, progress): (&u32, &Progress<Problem>)) -> Self {
        let trial = |tally: &Tally<Problem>| StoredTrial {
            engine: tally.engine.clone(),
            notes: StoredNotes::of(&tally.notes),
            tally: StoredTally::of(tally),
        };
        StoredShard {
            number,
            pending: progress.pending.0.iter().map(|range| (range.start, range.end)).collect(),
            // Rounded up, so that a goal once reached stays reached.
            milliseconds: progress.searched.as_nanos().div_ceil(1_000_000) as u64,
            finished: progress.finished,
            calibrated: progress.pretested,
            witnesses: progress.disputed.iter().map(spell_case).collect(),
            spread: StoredSpread::of(progress.spread, progress.skipped_by_any),
            trials: progress.tallies.iter().map(trial).collect(),
        }
    }

    fn load(self, problem: &Problem) -> Option<Progress<Problem>> {
        let tally = |StoredTrial { engine, notes, tally }| Some(Tally { engine, notes: notes.load(), ..tally.load(problem)? });
        Some(Progress {
            pending: Indices::of(self.pending.into_iter().map(|(start, end)| start..end)),
            searched: Duration::from_millis(self.milliseconds),
            finished: self.finished,
            pretested: self.calibrated,
            disputed: self.witnesses.iter().map(|it| parse_case(problem, it)).collect::<Option<_>>()?,
            spread: self.spread.load(),
            skipped_by_any: self.spread.skipped_by_any,
            tallies: self.trials.into_iter().map(tally).collect::<Option<_>>()?,
        })
    }
}
