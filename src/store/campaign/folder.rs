//! A campaign's folder, held by one process at a time.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::State;
use crate::store::results::{CAMPAIGN_FILE, RESULTS_FILE, Results};
use crate::support::files::{self, MIB};

const LOCK_FILE: &str = "campaign.lock";
const MOST_BYTES: u64 = 1024 * MIB;

pub struct Folder {
    path: PathBuf,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Folder {
    /// Takes the folder, and returns the campaign that it already holds.
    pub fn open(path: &Path) -> Result<(Folder, Option<State>)> {
        let shown = path.display();
        if !path.join(CAMPAIGN_FILE).exists() && path.join(RESULTS_FILE).exists() {
            bail!(
                "{shown} holds a {RESULTS_FILE} but no {CAMPAIGN_FILE}, so it is not a campaign's folder. Give --out another folder"
            );
        }
        files::create_writable_folder(path)?;
        let lock = File::create(path.join(LOCK_FILE))
            .with_context(|| format!("cannot write to {shown}"))?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => bail!("another gridfuzz is using {shown}"),
            Err(TryLockError::Error(error)) => bail!("cannot lock {shown}: {error}"),
        }
        let state = path.join(CAMPAIGN_FILE).exists().then(|| load(path)).transpose()?;
        remove_half_written(path);
        Ok((Folder { path: path.to_owned(), _lock: lock }, state))
    }

    /// `campaign.json` is the truth, and is written first. The rest follows from it.
    pub fn save(&self, state: &State) -> Result<Results> {
        files::write(&self.path.join(CAMPAIGN_FILE), &state.to_bytes()?)?;
        let mut results = state.results()?;
        results.save(&self.path)?;
        Ok(results)
    }
}

pub fn load(folder: &Path) -> Result<State> {
    let path = folder.join(CAMPAIGN_FILE);
    let bytes = files::read(&path, MOST_BYTES)
        .with_context(|| format!("cannot read {}", path.display()))?;
    State::parse(&bytes).with_context(|| format!("cannot use {}", path.display()))
}

/// The results in any `--out` folder. A campaign's come from its state, which a kill cannot leave behind.
pub fn results_in(folder: &Path) -> Result<Results> {
    if folder.join(CAMPAIGN_FILE).exists() {
        return load(folder)?.results();
    }
    ensure!(
        folder.join(RESULTS_FILE).exists(),
        "{} holds no {RESULTS_FILE}. Make one with --out, as in `gridfuzz check sol.cpp -p p1002 --out DIR`",
        folder.display()
    );
    Results::load(folder)
}

/// A kill during an atomic write leaves `.NAME.XXXXXX` beside the file.
fn remove_half_written(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let written = name.to_str().and_then(|name| name.strip_prefix('.')?.rsplit_once('.'));
        if written.is_some_and(|(file, suffix)| {
            [CAMPAIGN_FILE, RESULTS_FILE].contains(&file) && suffix.len() == 6
        }) {
            // If it cannot go, it only takes space.
            let _ = fs::remove_file(entry.path());
        }
    }
}
