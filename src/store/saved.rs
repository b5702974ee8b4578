//! Reads an `--out` folder, whatever its kind of problem.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::campaign::StoredState;
use super::error::StoreError;
use super::folder::{
    CAMPAIGN_FILE, RESULTS_FILE, name_inputs, name_inputs_in, read, read_results, shown,
};
use super::storable::Storable;
use crate::search::Campaign;
use crate::tasks::custom::CustomProblem;
use crate::tasks::grid::Problem;
use crate::tasks::grid::figure::Viewport;
use crate::tasks::results::Results;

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

    fn results(self, viewport: Option<Viewport>) -> Result<Results> {
        let folder = self.folder.clone();
        let mut results = match self.is_custom() {
            true => Results::of(self.load::<CustomProblem>()?.results(), viewport),
            false => Results::of(self.load::<Problem>()?.results(), viewport),
        };
        name_inputs_in(&mut results, &folder);
        Ok(results)
    }
}

pub fn holds_results(folder: &Path) -> bool {
    SavedCampaign::is_in(folder) || folder.join(RESULTS_FILE).exists()
}

/// Whether writing to `path` would destroy a folder's results.
pub fn is_results_file(path: &Path) -> bool {
    path.exists() && [CAMPAIGN_FILE, RESULTS_FILE].iter().any(|file| path.ends_with(file))
}

/// A campaign's come from its state, which a kill cannot leave behind.
pub fn load_results(path: &Path, viewport: Option<Viewport>) -> Result<Results> {
    let folder = shown(path);
    ensure!(holds_results(path), StoreError::FolderHoldsNoResults { folder });
    let mut results = match SavedCampaign::is_in(path) {
        true => SavedCampaign::read(path)?.results(viewport)?,
        false => {
            read_results(path)?.load(viewport).context(StoreError::ResultsUnusable { folder })?
        }
    };
    // The stored names may have been edited.
    name_inputs(&mut results);
    Ok(results)
}
