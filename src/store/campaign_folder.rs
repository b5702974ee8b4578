//! A campaign's folder, held by one process at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::campaign::campaign_bytes;
use super::error::StoreError;
use super::folder::{CAMPAIGN_FILE, RESULTS_FILE, name_inputs_in, save_results, shown};
use super::saved::SavedCampaign;
use super::storable::Storable;
use crate::search::Campaign;
use crate::support::files;
use crate::task::CompareRule;
use crate::tasks::AnyProblem;
use crate::tasks::grid::figure::Viewport;
use crate::tasks::results::Results;

const LOCK_FILE: &str = "campaign.lock";

/// The right to write to a campaign's folder.
pub struct CampaignFolder {
    path: PathBuf,
    /// The system releases it however the process ends.
    _lock: File,
}

impl CampaignFolder {
    /// Takes the folder, and returns the campaign that it already holds.
    pub(super) fn open<T: Storable>(path: &Path) -> Result<(Self, Option<Campaign<T>>)> {
        let (folder, holds) = (shown(path), |file| path.join(file).exists());
        ensure!(
            holds(CAMPAIGN_FILE) || !holds(RESULTS_FILE),
            StoreError::FolderHoldsNoCampaign { folder }
        );
        files::create_writable_folder(path)?;
        let unlockable = || StoreError::FolderUnlockable { folder: shown(path) };
        let lock = File::options().create(true).append(true).open(path.join(LOCK_FILE));
        let lock = lock.with_context(unlockable)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => bail!(StoreError::FolderInUse { folder }),
            other => other.map_err(std::io::Error::from).with_context(unlockable)?,
        }
        let stored = holds(CAMPAIGN_FILE).then(|| SavedCampaign::read(path)?.load()).transpose()?;
        remove_half_written(path);
        Ok((CampaignFolder { path: path.to_owned(), _lock: lock }, stored))
    }

    /// Takes the folder, and gives a new campaign the progress that is stored there.
    pub fn resume<T: Storable>(path: &Path, fresh: &mut Campaign<T>) -> Result<Self> {
        let (folder, stored) = CampaignFolder::open(path)?;
        let adopt = |stored: Campaign<T>| {
            ensure!(!stored.merged, StoreError::MadeByMerge);
            ensure_same_campaign(&stored, fresh)?;
            let [ours, theirs] = [&stored, fresh].map(|it| it.summary().shards[0]);
            ensure!(ours == theirs, StoreError::OtherShard { ours, theirs });
            fresh.shards = stored.shards;
            if stored.task.to_any().compare_rule() == CompareRule::Unrecorded {
                fresh.task = fresh.task.with_rule(CompareRule::Unrecorded);
            }
            Ok(())
        };
        stored
            .map_or(Ok(()), adopt)
            .context(StoreError::FolderHoldsOtherCampaign { folder: shown(path) })?;
        Ok(folder)
    }

    /// `campaign.json` is the truth, and is written first. The rest follows from it.
    pub fn save<T: Storable>(&self, campaign: &Campaign<T>) -> Result<Results> {
        files::write(&self.path.join(CAMPAIGN_FILE), &campaign_bytes(campaign)?)?;
        let mut results = Results::of(campaign.results(), None);
        save_results(&mut results, &self.path)?;
        Ok(results)
    }

    /// The results of a campaign that has just been saved, with their figures.
    pub fn results<T: Storable>(
        &self,
        campaign: &Campaign<T>,
        viewport: Option<Viewport>,
    ) -> Results {
        let mut results = Results::of(campaign.results(), viewport);
        name_inputs_in(&mut results, &self.path);
        results
    }
}

/// Fails with the first difference that makes `other` another campaign.
pub fn ensure_same_campaign<T: Storable>(one: &Campaign<T>, other: &Campaign<T>) -> Result<()> {
    let both = [one, other];
    ensure!(one.seed == other.seed, StoreError::OtherSeed { ours: one.seed, theirs: other.seed });
    ensure_same_problem(&one.task.to_any(), &other.task.to_any())?;
    let [ours, theirs] = both.map(|it| it.subjects.iter().map(|subject| &subject.fingerprint));
    if ours.ne(theirs) {
        let names = both.map(|it| Vec::from_iter(it.subjects.iter().map(|subject| &*subject.name)));
        let [ours, theirs] =
            names.each_ref().map(|it| it.iter().map(|name| Path::new(name).file_name()));
        ensure!(ours.ne(theirs), StoreError::ProgramChanged { names: names[0].join(", ") });
        bail!(StoreError::OtherSubjects { ours: names[0].join(", "), theirs: names[1].join(", ") });
    }
    let [ours, theirs] = both.map(|it| it.shard_count);
    ensure!(ours == theirs, StoreError::OtherShardCount { ours, theirs });
    Ok(())
}

fn ensure_same_problem(one: &AnyProblem, other: &AnyProblem) -> Result<()> {
    if !one.is_same_as(other) || one.io() != other.io() {
        let [ours, theirs] = [one, other].map(AnyProblem::name_and_scope);
        ensure!(ours != theirs, StoreError::OtherRules { problem: ours });
        bail!(StoreError::OtherProblem { ours, theirs });
    }
    if !one.compare_rule().goes_with(other.compare_rule()) {
        let [ours, theirs] = [one, other].map(|problem| problem.compare_rule().modes().to_string());
        bail!(StoreError::OtherCompare { ours, theirs });
    }
    Ok(())
}

/// A kill during an atomic write leaves `.NAME.XXXXXX` beside the file.
fn remove_half_written(folder: &Path) {
    let is_ours = |(file, suffix): (&str, &str)| {
        [CAMPAIGN_FILE, RESULTS_FILE].contains(&file) && suffix.len() == 6
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name
            .to_str()
            .and_then(|name| name.strip_prefix('.')?.rsplit_once('.'))
            .is_some_and(is_ours)
        {
            // If it cannot go, it only takes space.
            let _ = fs::remove_file(entry.path());
        }
    }
}
