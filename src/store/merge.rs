//! Joins the shards of one campaign.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::campaign_folder::{CampaignFolder, ensure_same_campaign, load};
use super::error::StoreError;
use super::folder::shown;
use crate::search::{Campaign, Results};
use crate::tasks::grid::Problem;

/// An earlier merge of the same campaign in `out` is added to, not replaced. Also returns the
/// shards that more than one of `folders`, which may not be empty, held.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<(Results<Problem>, BTreeSet<u32>)> {
    let mut campaigns = folders.iter().map(|it| Ok((it, load(it)?))).collect::<Result<Vec<_>>>()?;
    // Names and paths are taken from the first, which must not depend on the order given.
    campaigns.sort_by_key(|(folder, campaign)| (campaign.shards.keys().next().copied(), *folder));
    let (first_folder, first) = campaigns.remove(0);
    let stranger = |folder: &Path| StoreError::NotSameCampaign {
        folder: shown(folder),
        first: shown(first_folder),
    };
    let (mut merged, mut repeated) = (Campaign { merged: true, ..first }, BTreeSet::new());
    for (folder, campaign) in campaigns {
        ensure_same_campaign(&campaign, &merged).with_context(|| stranger(folder))?;
        repeated.extend(merged.absorb(campaign));
    }
    let (folder, earlier) = CampaignFolder::open(out)?;
    if let Some(earlier) = earlier {
        ensure!(earlier.merged, StoreError::FolderHoldsShard { folder: shown(out) });
        ensure_same_campaign(&earlier, &merged).with_context(|| stranger(out))?;
        merged.absorb(earlier);
    }
    Ok((folder.save(&merged)?, repeated))
}
