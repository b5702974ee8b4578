//! Long runs of seeded random cases, which can stop, resume, and be split into shards.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;

use super::confirm::{Recheck, THOROUGH_STRIDE};
use super::driver::Driver;
use super::findings;
use super::plan::{Goal, Plan, Progress, Watching};
use super::policy::Policy;
use super::results::{CampaignSummary, Coverage, Results, SourceLines, SubjectResult, Verb};
use super::subject::{Subject, hints};
use super::sweep::Pool;
use super::tally::Tally;
use crate::task::{Note, Task};
use crate::wording::english;

/// One shard of a campaign, or several that were merged.
#[derive(Clone)]
pub struct Campaign<T: Task> {
    pub seed: u64,
    pub task: T,
    pub subjects: Vec<Identity>,
    pub shard_count: u32,
    /// Made by `merge`, and so not to be resumed.
    pub merged: bool,
    /// What its last run was asked for. The first release kept none.
    pub goal: Option<Goal>,
    /// By number. Shards stay apart, so that merging again counts none twice.
    pub shards: BTreeMap<u32, Progress<T>>,
}

/// What a campaign knows of a subject when it is not running.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub name: String,
    /// Equal for subjects that behave alike, wherever their files lie.
    pub fingerprint: String,
    pub program_flags: Vec<String>,
    /// What findings may quote.
    pub source_lines: SourceLines,
}

/// Shard `number` of `count` runs the cases whose index leaves `number - 1` when divided by `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    pub const MOST: u32 = 10_000;

    pub fn is_valid(self) -> bool {
        (1..=self.count).contains(&self.number) && self.count <= Shard::MOST
    }

    /// How many of the campaign's first `cases` are this shard's.
    pub fn share_of(self, cases: u64) -> u64 {
        cases.saturating_sub(u64::from(self.number - 1)).div_ceil(self.count.into())
    }
}

impl<T: Task> Campaign<T> {
    pub fn new(
        task: &T,
        subjects: &[Subject<T>],
        flags: &[String],
        seed: u64,
        shard: Shard,
    ) -> Self {
        let identity = |subject: &Subject<T>| Identity {
            name: subject.name.clone(),
            fingerprint: subject.program().map_or(subject.name.clone(), |it| it.fingerprint()),
            program_flags: subject.program().map_or(Vec::new(), |_| flags.to_vec()),
            source_lines: SourceLines::new(),
        };
        Campaign {
            seed,
            task: task.clone(),
            subjects: subjects.iter().map(identity).collect(),
            shard_count: shard.count,
            merged: false,
            goal: None,
            shards: [(shard.number, Progress::new(shard.share_of(u64::MAX), subjects.len()))]
                .into(),
        }
    }

    /// Runs or resumes its shard, and calls `save` every few seconds. The goal's cases are over all shards.
    pub fn run(
        &mut self,
        pool: &Pool,
        subjects: &[Subject<T>],
        goal: Goal,
        mut save: impl FnMut(&Self) -> Result<()>,
    ) -> Result<()> {
        self.goal = Some(goal);
        let (task, seed) = (self.task.aimed_at(&hints(subjects)), self.seed);
        let (number, progress) = self.shards.pop_first().expect("a campaign has a shard");
        let shard = Shard { number, count: self.shard_count };
        let index = |nth: u64| nth * u64::from(shard.count) + u64::from(number - 1);
        let plan = Plan {
            policy: Policy::CAMPAIGN,
            source: &|nth| task.random(seed, index(nth)),
            domain: None,
            is_in_order: &|_| false,
            recheck: &|nth| Recheck::Thorough.one_in(THOROUGH_STRIDE, index(nth)),
            goal: Goal { cases: goal.cases.map(|cases| shard.share_of(cases)), ..goal },
            climb: None,
            fail_fast: false,
            watching: Watching::default(),
        };
        let mut driver = Driver::new(pool, &task, subjects, plan, shard.share_of(u64::MAX));
        driver.progress = Progress { generator: T::GENERATOR_VERSION, ..progress };
        driver.run(|progress| {
            self.shards.insert(number, progress.clone());
            save(self)
        })
    }

    /// Of two copies of a shard, keeps the one that got further. Returns the shards met twice.
    pub fn absorb(&mut self, other: Self) -> Vec<u32> {
        let repeated =
            other.shards.keys().filter(|it| self.shards.contains_key(it)).copied().collect();
        for (ours, theirs) in self.subjects.iter_mut().zip(other.subjects) {
            ours.source_lines.extend(theirs.source_lines);
        }
        for (number, theirs) in other.shards {
            let extent = |it: &Progress<T>| (self.cases_done(number, it), it.finished);
            if self.shards.get(&number).is_none_or(|ours| extent(&theirs) > extent(ours)) {
                self.shards.insert(number, theirs);
            }
        }
        repeated
    }

    /// The subjects, each with only those lines of its source that a finding can name.
    pub fn subjects_in_brief(&self) -> Vec<Identity> {
        let brief = |(at, subject): (usize, &Identity)| {
            let named = self.shards.values().map(|shard| &shard.tallies[at]).flat_map(|tally| {
                let confirmed = tally.buckets.values().filter_map(|it| it.confirmed.as_ref());
                let warned = tally.warnings.iter().map(|warning| warning.line);
                confirmed.filter_map(|it| it.example.line).chain(warned)
            });
            let quoted = named.filter_map(|it| Some((it, subject.source_lines.get(&it)?.clone())));
            Identity { source_lines: quoted.collect(), ..subject.clone() }
        };
        self.subjects.iter().enumerate().map(brief).collect()
    }

    pub fn cases_done(&self, number: u32, progress: &Progress<T>) -> u64 {
        let all = Shard { number, count: self.shard_count }.share_of(u64::MAX);
        all - progress.pending.count_below(all)
    }

    pub fn results(&self) -> Results<T> {
        let result = |(at, subject): (usize, &Identity)| {
            let tallies = || self.shards.values().map(|shard| &shard.tallies[at]);
            let pretested = self.shards.values().find(|shard| shard.pretested);
            let empty = pretested.map(|shard| shard.tallies[at].fresh_part()).unwrap_or_default();
            let mut tally = tallies().cloned().fold(empty, Tally::merged);
            tally.engine = tallies().map(|tally| tally.engine.clone()).next().unwrap_or_default();
            tally.sandbox = tallies().map(|tally| tally.sandbox).min().unwrap_or_default();
            tally.warnings = tallies()
                .map(|it| it.warnings.clone())
                .find(|it| !it.is_empty())
                .unwrap_or_default();
            let (notes, mut seen) =
                (tallies().flat_map(|tally| tally.notes.clone()), HashSet::new());
            tally.notes = notes.filter(|note| seen.insert(english(note))).collect();
            let versions =
                self.shards.values().flat_map(|shard| [shard.first_generator, shard.generator]);
            if versions.into_iter().any(|version| version != T::GENERATOR_VERSION) {
                tally.notes.push(Note::OtherGenerator);
            }
            let result =
                findings::result(&self.task, &subject.name, &tally).quoting(&subject.source_lines);
            SubjectResult { program_flags: subject.program_flags.clone(), ..result }
        };
        let results = self.subjects.iter().enumerate().map(result).collect();
        let command = if self.merged { Verb::Merge } else { Verb::Fuzz };
        Results {
            campaign: Some(self.summary()),
            ..Results::new(command, Some(self.seed), results)
        }
    }

    pub fn summary(&self) -> CampaignSummary<T> {
        let sum = |of: &dyn Fn(u32, &Progress<T>) -> u64| {
            self.shards
                .iter()
                .map(|(&number, shard)| of(number, shard))
                .fold(0, u64::saturating_add)
        };
        let is_missing = |number: &u32| self.merged && !self.shards.contains_key(number);
        let numbers = || self.shards.keys().copied();
        let mut coverage = Coverage::default();
        self.shards.values().for_each(|shard| coverage.merge(&shard.coverage));
        CampaignSummary {
            cases: sum(&|number, shard| self.cases_done(number, shard)),
            seconds: sum(&|_, shard| shard.searched.as_millis() as u64) / 1000,
            shard_count: self.shard_count,
            shards: numbers().collect(),
            missing_shards: (1..=self.shard_count).filter(is_missing).collect(),
            unfinished_shards: numbers().filter(|number| !self.shards[number].finished).collect(),
            coverage,
        }
    }
}
