//! Everything that a campaign stores: `campaign.json`, as docs/campaigns.md describes it.

use std::ffi::OsStr;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::search::{Tally, Todo};
use crate::store::results::{CampaignSummary, Results, Spread};
use crate::support::files;
use crate::tasks::grid::problem::{Case, Definition, Problem};

const FORMAT: u32 = 1;
const MOST_SHARDS: u32 = 10_000;

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: u32,
    /// Of `state` written compactly with sorted keys, so that a changed digit shows and a changed
    /// line ending does not.
    sha256: String,
    state: Value,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub seed: u64,
    pub problem: Definition,
    pub subjects: Vec<Identity>,
    pub shard_count: u32,
    /// Made by `merge`, and so not to be resumed.
    pub merged: bool,
    /// Sorted by number. Shards stay apart, so that merging again counts none twice.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub fingerprint: String,
    pub program_flags: Vec<String>,
}

/// One shard's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub number: u32,
    /// Counted within the shard, from zero.
    pub pending: Todo,
    pub milliseconds: u64,
    pub finished: bool,
    /// Whether the tallies' fault models have been fitted.
    pub calibrated: bool,
    /// Inputs on which an engine once disagreed with a fresh process. A resumed run tries them first.
    pub witnesses: Vec<Case>,
    pub spread: Spread,
    /// One a subject.
    pub trials: Vec<Trial>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub engine: String,
    pub notes: Vec<String>,
    pub tally: Tally,
}

/// Shard `number` of `count` runs the cases whose index leaves `number - 1` when divided by `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const WHOLE: Shard = Shard { number: 1, count: 1 };

    pub fn case_index(self, nth: u64) -> u64 {
        nth * u64::from(self.count) + u64::from(self.number - 1)
    }

    /// How many of the campaign's first `cases` are this shard's.
    pub fn share_of(self, cases: u64) -> u64 {
        cases.saturating_sub(u64::from(self.number - 1)).div_ceil(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let parse = |(number, count): (&str, &str)| {
            Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? })
        };
        (text.split_once('/').and_then(parse))
            .filter(|shard| (1..=shard.count).contains(&shard.number) && shard.count <= MOST_SHARDS)
            .ok_or_else(|| format!("write K/N with 1 ≤ K ≤ N ≤ {MOST_SHARDS}, such as 2/8"))
    }
}

impl Part {
    pub fn new(shard: Shard, subjects: usize) -> Part {
        Part {
            number: shard.number,
            pending: Todo::below(shard.share_of(u64::MAX)),
            milliseconds: 0,
            finished: false,
            calibrated: false,
            witnesses: Vec::new(),
            spread: Spread::default(),
            trials: vec![Trial::default(); subjects],
        }
    }

    pub fn cases_done(&self, shard_count: u32) -> u64 {
        let all = Shard { number: self.number, count: shard_count }.share_of(u64::MAX);
        all - self.pending.count_below(all)
    }
}

impl State {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let state = serde_json::to_value(self)?;
        Ok(serde_json::to_vec(&Envelope { format: FORMAT, sha256: checksum(&state), state })?)
    }

    pub fn parse(bytes: &[u8]) -> Result<State> {
        let Envelope { sha256, state, .. } = files::parse_versioned_json(bytes, FORMAT)?;
        ensure!(sha256 == checksum(&state), "it is damaged: its checksum does not match");
        State::from_value(state)
    }

    /// The part of `parse` that follows the checksum.
    pub fn from_value(state: Value) -> Result<State> {
        let state: State = serde_json::from_value(state)
            .map_err(|error| anyhow::anyhow!("it is damaged: {error}"))?;
        let problem = Problem::define(state.problem.clone())?;
        let is_whole = |part: &Part| {
            let mut cases =
                part.trials.iter().flat_map(|trial| trial.tally.cases()).chain(&part.witnesses);
            (1..=state.shard_count).contains(&part.number)
                && part.trials.len() == state.subjects.len()
                && part
                    .trials
                    .iter()
                    .all(|trial| trial.tally.buckets.is_sorted_by(|a, b| a.sort < b.sort))
                && cases.all(|case| problem.allows(case))
        };
        let has_its_parts = state.shard_count <= MOST_SHARDS
            && (state.parts.len() == 1 || (state.merged && !state.parts.is_empty()))
            && state.parts.is_sorted_by(|a, b| a.number < b.number);
        ensure!(
            has_its_parts && state.parts.iter().all(is_whole),
            "it is damaged: its parts do not fit together"
        );
        Ok(state)
    }

    /// Fails with the first difference that makes `other` another campaign.
    pub fn ensure_same_campaign(&self, other: &State) -> Result<()> {
        ensure!(self.seed == other.seed, "it has seed {}, not {}", self.seed, other.seed);
        let (ours, theirs) =
            (Problem::define(self.problem.clone())?, Problem::define(other.problem.clone())?);
        if !ours.is_same_as(&theirs) {
            let describe = |problem: &Problem| {
                [vec![problem.name().to_owned()], problem.definition().scope.flags()]
                    .concat()
                    .join(" ")
            };
            let (ours, theirs) = (describe(&ours), describe(&theirs));
            ensure!(ours != theirs, "the problem {ours} had other rules then");
            bail!("its problem is {ours}, not {theirs}");
        }
        let prints = |state: &State| {
            state.subjects.iter().map(|subject| subject.fingerprint.clone()).collect::<Vec<_>>()
        };
        if prints(self) != prints(other) {
            let names = |state: &State| {
                state.subjects.iter().map(|subject| subject.name.clone()).collect::<Vec<_>>()
            };
            let files = |state: &State| {
                names(state)
                    .iter()
                    .map(|name| Path::new(name).file_name().map(OsStr::to_owned))
                    .collect::<Vec<_>>()
            };
            let (ours, theirs) = (names(self).join(", "), names(other).join(", "));
            ensure!(
                files(self) != files(other),
                "the program, its flags or its limits have changed since ({ours})"
            );
            bail!("its subjects are {ours}, not {theirs}");
        }
        let (ours, theirs) = (self.shard_count, other.shard_count);
        ensure!(ours == theirs, "it is split into {ours} shards, not {theirs}");
        Ok(())
    }

    pub fn results(&self) -> Result<Results> {
        let problem = Problem::define(self.problem.clone())?;
        let result_of = |(at, subject): (usize, &Identity)| {
            let trials = || self.parts.iter().map(|part| &part.trials[at]);
            let calibrated = self.parts.iter().find(|part| part.calibrated);
            let mut tally =
                calibrated.map(|part| part.trials[at].tally.fresh_part()).unwrap_or_default();
            trials().for_each(|trial| tally.merge(trial.tally.clone()));
            let mut result = tally.result(subject.name.clone(), &problem);
            result.engine.clone_from(&self.parts[0].trials[at].engine);
            result.program_flags.clone_from(&subject.program_flags);
            for note in trials().flat_map(|trial| &trial.notes) {
                if !result.notes.contains(note) {
                    result.notes.push(note.clone());
                }
            }
            result
        };
        let results = self.subjects.iter().enumerate().map(result_of).collect();
        let command = if self.merged { "merge" } else { "fuzz" };
        let mut results = Results {
            campaign: Some(self.summary()),
            ..Results::new(command, Some(self.seed), results)
        };
        results.name_inputs();
        Ok(results)
    }

    fn summary(&self) -> CampaignSummary {
        let sum =
            |of: &dyn Fn(&Part) -> u64| self.parts.iter().map(of).fold(0, u64::saturating_add);
        let shards: Vec<u32> = self.parts.iter().map(|part| part.number).collect();
        let is_missing = |number: &u32| self.merged && shards.binary_search(number).is_err();
        let mut spread = Spread::default();
        self.parts.iter().for_each(|part| spread.merge(&part.spread));
        CampaignSummary {
            cases: sum(&|part| part.cases_done(self.shard_count)),
            seconds: sum(&|part| part.milliseconds) / 1000,
            shard_count: self.shard_count,
            missing_shards: (1..=self.shard_count).filter(is_missing).collect(),
            unfinished_shards: self
                .parts
                .iter()
                .filter(|part| !part.finished)
                .map(|part| part.number)
                .collect(),
            shards,
            spread,
        }
    }
}

fn checksum(state: &Value) -> String {
    Sha256::digest(state.to_string()).iter().map(|byte| format!("{byte:02x}")).collect()
}
