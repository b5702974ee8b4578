//! An `--out` folder that has been read, before its kind of problem is known.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::campaign::StoredState;
use super::error::StoreError;
use super::folder::{
    CAMPAIGN_FILE, RESULTS_FILE, SavedTest, name_inputs, name_inputs_beside, read, read_results,
    shown,
};
use super::results::StoredResults;
use super::storable::Storable;
use crate::search::{Campaign, Results};

/// The state in a campaign's folder.
pub struct SavedCampaign {
    pub folder: PathBuf,
    state: Box<StoredState>,
}

impl SavedCampaign {
    pub fn is_in(folder: &Path) -> bool {
        folder.join(CAMPAIGN_FILE).exists()
    }

    pub fn read(folder: &Path) -> Result<SavedCampaign> {
        let state = read(&folder.join(CAMPAIGN_FILE), StoredState::parse)?.into();
        Ok(SavedCampaign { folder: folder.to_owned(), state })
    }

    /// Whether its problem is no grid.
    pub fn is_custom(&self) -> bool {
        self.state.is_custom()
    }

    pub fn load<T: Storable>(self) -> Result<Campaign<T>> {
        let path = shown(&self.folder.join(CAMPAIGN_FILE));
        self.state.load().context(StoreError::StoredUnusable { path })
    }
}

/// The results in any folder. A campaign's come from its state, which a kill cannot leave behind.
pub enum SavedResults {
    Campaign(SavedCampaign),
    Plain { folder: String, results: Box<StoredResults> },
}

impl SavedResults {
    pub fn are_in(folder: &Path) -> bool {
        SavedCampaign::is_in(folder) || folder.join(RESULTS_FILE).exists()
    }

    /// Whether writing to `path` would destroy a folder's results.
    pub fn are_at(path: &Path) -> bool {
        path.exists() && [CAMPAIGN_FILE, RESULTS_FILE].iter().any(|file| path.ends_with(file))
    }

    pub fn read(path: &Path) -> Result<SavedResults> {
        let folder = shown(path);
        ensure!(SavedResults::are_in(path), StoreError::FolderHoldsNoResults { folder });
        Ok(match SavedCampaign::is_in(path) {
            true => SavedResults::Campaign(SavedCampaign::read(path)?),
            false => SavedResults::Plain { folder, results: read_results(path)?.into() },
        })
    }

    /// Whether their problem is no grid.
    pub fn is_custom(&self) -> bool {
        match self {
            SavedResults::Campaign(campaign) => campaign.is_custom(),
            SavedResults::Plain { results, .. } => results.is_custom(),
        }
    }

    pub fn load<T: Storable>(self) -> Result<Results<T>> {
        let mut results = match self {
            SavedResults::Campaign(campaign) => {
                let folder = campaign.folder.clone();
                let mut results = campaign.load()?.results();
                name_inputs_beside(&mut results, &folder, &SavedTest::all_in(&folder));
                results
            }
            SavedResults::Plain { folder, results } => {
                results.load().context(StoreError::ResultsUnusable { folder })?
            }
        };
        // The stored names may have been edited.
        name_inputs(&mut results);
        Ok(results)
    }
}
