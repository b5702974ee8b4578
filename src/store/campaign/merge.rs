//! Joins the shards of one campaign.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::State;
use super::folder::{Folder, load};
use crate::store::results::Results;

pub struct Merged {
    pub results: Results,
    /// Shards that more than one folder held.
    pub repeated: Vec<u32>,
}

/// An earlier merge of the same campaign in `out` is added to, not replaced.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<Merged> {
    let mut states =
        folders.iter().map(|folder| Ok((folder, load(folder)?))).collect::<Result<Vec<_>>>()?;
    // Names and paths are taken from the first state, which must not depend on the order given.
    states.sort_by_key(|(folder, state)| (state.parts[0].number, *folder));
    let mut states = states.into_iter();
    let (first_folder, first) = states.next().context("there is no folder to merge")?;
    let stranger = |folder: &Path| {
        format!("{} is not of the same campaign as {}", folder.display(), first_folder.display())
    };
    let mut merged = State { merged: true, ..first };
    let mut repeated = Vec::new();
    for (folder, state) in states {
        state.ensure_same_campaign(&merged).with_context(|| stranger(folder))?;
        repeated.extend(merged.absorb(state));
    }

    let (folder, earlier) = Folder::open(out)?;
    if let Some(earlier) = earlier {
        ensure!(
            earlier.merged,
            "{} holds a shard of its own. Give --out another folder",
            out.display()
        );
        earlier.ensure_same_campaign(&merged).with_context(|| stranger(out))?;
        merged.absorb(earlier);
    }
    repeated.sort_unstable();
    repeated.dedup();
    Ok(Merged { results: folder.save(&merged)?, repeated })
}

impl State {
    /// Of two copies of a shard, keeps the one that got further. Returns the shards met twice.
    fn absorb(&mut self, other: State) -> Vec<u32> {
        let mut repeated = Vec::new();
        for part in other.parts {
            match self.parts.binary_search_by_key(&part.number, |ours| ours.number) {
                Err(at) => self.parts.insert(at, part),
                Ok(at) => {
                    repeated.push(part.number);
                    let progress = |part: &super::state::Part| {
                        (part.cases_done(self.shard_count), part.finished)
                    };
                    if progress(&part) > progress(&self.parts[at]) {
                        self.parts[at] = part;
                    }
                }
            }
        }
        repeated
    }
}
