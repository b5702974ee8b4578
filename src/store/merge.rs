//! Joins the shards of one campaign.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::campaign_folder::{CampaignFolder, ensure_same_campaign};
use super::error::StoreError;
use super::folder::shown;
use super::saved::SavedCampaign;
use super::storable::Storable;
use crate::search::Campaign;
use crate::task::CompareRule;
use crate::tasks::custom::CustomProblem;
use crate::tasks::grid::Problem;
use crate::tasks::grid::figure::Viewport;
use crate::tasks::results::Results;

/// Something odd about the shards, which does not stop them from being merged.
#[derive(Serialize)]
#[serde(tag = "say", rename_all = "kebab-case")]
pub enum MergeNote {
    ShardGivenTwice { shard: u32 },
    ShardsUnequal { least: u64, most: u64 },
}

/// An earlier merge of the same campaign in `out` is added to, not replaced. `shards` may not be empty.
pub fn merge(
    shards: Vec<SavedCampaign>,
    out: &Path,
    viewport: Option<Viewport>,
) -> Result<(Results, Vec<MergeNote>)> {
    match shards[0].is_custom() {
        true => merge_as::<CustomProblem>(shards, out, viewport),
        false => merge_as::<Problem>(shards, out, viewport),
    }
}

fn merge_as<T: Storable>(
    shards: Vec<SavedCampaign>,
    out: &Path,
    viewport: Option<Viewport>,
) -> Result<(Results, Vec<MergeNote>)> {
    let mut campaigns = shards
        .into_iter()
        .map(|it| Ok((it.folder.clone(), it.load::<T>()?)))
        .collect::<Result<Vec<_>>>()?;
    // Names and paths are taken from the first, which must not depend on the order given.
    campaigns
        .sort_by_key(|(folder, campaign)| (campaign.shards.keys().next().copied(), folder.clone()));
    let (first_folder, first) = campaigns.remove(0);
    let stranger = |folder: &Path| StoreError::NotSameCampaign {
        folder: shown(folder),
        first: shown(&first_folder),
    };
    let (mut merged, mut repeated) =
        (Campaign { merged: true, goal: None, ..first }, BTreeSet::new());
    for (folder, campaign) in campaigns {
        repeated.extend(join(&mut merged, campaign).with_context(|| stranger(&folder))?);
    }
    let (folder, earlier) = CampaignFolder::open(out)?;
    if let Some(earlier) = earlier {
        ensure!(earlier.merged, StoreError::FolderHoldsShard { folder: shown(out) });
        join(&mut merged, earlier).with_context(|| stranger(out))?;
    }
    let mut notes =
        Vec::from_iter(repeated.into_iter().map(|shard| MergeNote::ShardGivenTwice { shard }));
    let done = || {
        merged.shards.iter().filter(|it| it.1.finished).map(|(&at, it)| merged.cases_done(at, it))
    };
    let range = done().min().zip(done().max()).filter(|(least, most)| most - least > 1);
    notes.extend(range.map(|(least, most)| MergeNote::ShardsUnequal { least, most }));
    folder.save(&merged)?;
    Ok((folder.results(&merged, viewport), notes))
}

/// Returns the shards met twice.
fn join<T: Storable>(merged: &mut Campaign<T>, other: Campaign<T>) -> Result<Vec<u32>> {
    ensure_same_campaign(&other, merged)?;
    // A newer shard may have a finding that only its own way of comparing shows.
    if merged.task.to_any().compare_rule() == CompareRule::Unrecorded {
        merged.task = merged.task.with_rule(other.task.to_any().compare_rule());
    }
    Ok(merged.absorb(other))
}
