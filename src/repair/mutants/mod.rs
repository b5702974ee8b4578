//! Makes the edits that `fix` would try in a right program, and so gets wrong ones to test against.

mod trial;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;
use tracing::info;

use super::candidate::Candidate;
use super::draft::{Draft, Drafter};
use super::edits;
use super::file::SourceFile;
use super::order::Suspicion;
use super::queue::CandidateQueue;
use super::search::must_stop;
use super::syntax::ParsedSource;
use crate::run::Options;
use crate::search::Pool;
use crate::search::test_set::{MutantCount, Mutants};
use crate::support::clock::Deadline;
use crate::support::turns::in_turns;
use crate::tasks::Statement;
use trial::{Batches, Outcome, Trial};

const MOST_MUTANTS: usize = 400;
/// A mutant that fails on two of the first so many cases needs no test of its own.
const FIRST_CASES: usize = 8;
const FIRST_DEFEATS: usize = 2;
/// Nor does one that has failed so often, and on one case in `FIRST_CASES`.
const LATER_DEFEATS: usize = 12;
const LATER_BATCH: usize = 64;

struct Drafted<'a, T> {
    pool: &'a Pool,
    drafter: &'a Drafter<'a, T>,
    drafts: Vec<Draft<'a>>,
    /// For each mutant, whether the time ran out before its first cases. It then counts for nothing.
    is_left_out: Vec<bool>,
    /// What is left for all the work on them. A stage leaves the later ones what it does not use.
    time: Duration,
}

/// `work` gets no mutants where the reference is no source that can be edited.
pub fn with_mutants<T: Statement, V>(
    (pool, task): (&Pool, &T),
    reference: Option<&Path>,
    time: Duration,
    work: impl FnOnce(Option<&mut dyn Mutants<T::Case>>) -> Result<V>,
) -> Result<V> {
    let file = reference.and_then(|path| SourceFile::read(path).ok());
    let Some(SourceFile { path, text, parser, .. }) = &file else { return work(None) };
    let tree = parser.tree(text);
    let Some(source) = &tree.as_ref().and_then(|tree| ParsedSource::new(parser, text, tree)) else {
        return work(None);
    };
    let options = Options::default();
    let drafter = &Drafter::new(task, source, path, &options, &*task.build(path, &options)?);
    let mut mutants = Drafted { pool, drafter, drafts: Vec::new(), is_left_out: Vec::new(), time };
    mutants.within(0.25, Drafted::build)?;
    mutants.is_left_out = mutants.for_each(|_, _| Ok(false))?;
    match mutants.drafts.iter().any(Draft::is_schema) {
        true => work(Some(&mut mutants)),
        false => work(None),
    }
}

impl<T: Statement> Drafted<'_, T> {
    /// Gives a stage this share of the time that is left.
    fn within<V>(&mut self, share: f64, stage: impl FnOnce(&mut Self, &Deadline) -> V) -> V {
        let clock = &self.pool.clock;
        let (result, took) = clock.time(|| stage(self, &clock.deadline(self.time.mul_f64(share))));
        self.time = self.time.saturating_sub(took);
        result
    }

    fn build(&mut self, deadline: &Deadline) -> Result<()> {
        let (threads, drafter, source) = (&self.pool.threads, self.drafter, self.drafter.source);
        let all = edits::candidates(source, &Suspicion::default(), deadline).into_iter();
        let all = all.filter(|edit| !edit.kind.only_makes_room());
        // Every place gets a mutant of each kind, before any place gets a second.
        let site = |edit: &Candidate| (edit.splices[0].range.clone(), edit.kind);
        let candidates = in_turns(all, site).take(MOST_MUTANTS).collect();
        let mut queue = CandidateQueue::new(source, candidates, true);
        while !must_stop(deadline)
            && let round = queue.next_round(source, threads.current_num_threads())
            && !round.is_empty()
        {
            let build = |batch| drafter.build(batch, deadline, |_| Ok(true));
            let built: Result<Vec<_>> =
                threads.install(|| round.into_par_iter().map(build).collect());
            self.drafts.extend(built?.into_iter().flatten());
        }
        Ok(())
    }

    fn trials<'c>(
        &mut self,
        cases: &'c [T::Case],
        size: usize,
        deadline: &Deadline,
    ) -> Result<Vec<Trial<'c, T::Case>>> {
        let Some(schema) = self.drafts.iter_mut().find(|draft| draft.is_schema()) else {
            return Ok(Vec::new());
        };
        let batches = Batches { task: self.drafter.task, size, deadline };
        let trials = |schema: &mut Draft| batches.trials(&self.pool.clock, schema, cases);
        if size == 1 { trials(schema) } else { self.drafter.alone(schema, None, trials) }
    }

    /// Whether each mutant is slow, fails on several of a few cases, or is left out.
    fn find_easy(&mut self, cases: &[T::Case], deadline: &Deadline) -> Result<Vec<bool>> {
        let trials = self.trials(&cases[..cases.len().min(FIRST_CASES)], 1, deadline)?;
        let batches = Batches { task: self.drafter.task, size: FIRST_DEFEATS, deadline };
        let is_easy = |outcome: &Outcome| outcome.is_slow || outcome.failed.len() >= FIRST_DEFEATS;
        let outcomes = self.for_each(|mutant, _| batches.outcome(mutant, &trials, is_easy))?;
        let is_cut = |outcome: &Outcome| outcome.met < trials.len() && !is_easy(outcome);
        self.is_left_out = outcomes.iter().map(is_cut).collect();
        Ok(outcomes.iter().map(|outcome| is_easy(outcome) || is_cut(outcome)).collect())
    }

    /// For each mutant that few cases defeat, the places of those. The mutants share the time evenly.
    fn find_defeats(
        &mut self,
        trials: &[Trial<T::Case>],
        is_easy: &[bool],
        deadline: &Deadline,
    ) -> Result<Vec<Vec<usize>>> {
        let (pool, drafter) = (self.pool, self.drafter);
        let waiting = AtomicUsize::new(is_easy.iter().filter(|&&is_easy| !is_easy).count());
        info!(mutants = is_easy.len(), hard = ?waiting, cases = trials.len(), "seeking defeats");
        let is_common = |outcome: &Outcome| {
            let count = outcome.failed.len();
            outcome.is_slow || count >= LATER_DEFEATS && count * FIRST_CASES > outcome.met
        };
        self.for_each(|(draft, place), number| {
            if is_easy[number] || must_stop(deadline) {
                return Ok(Vec::new());
            }
            let turns = waiting.fetch_sub(1, Relaxed).div_ceil(pool.threads.current_num_threads());
            let outcome = drafter.alone(draft, Some(place), |draft| {
                let deadline = &pool.clock.deadline(deadline.left() / turns as u32);
                let batches = Batches { task: drafter.task, size: LATER_BATCH, deadline };
                batches.outcome((draft, place), trials, is_common)
            })?;
            Ok(if is_common(&outcome) { Vec::new() } else { outcome.failed })
        })
    }

    /// Runs each test on the mutants that are not settled yet, and settles those that fail. Also says
    /// whether every test had its turn.
    fn run_until_defeated(
        &mut self,
        tests: &[T::Case],
        mut is_settled: Vec<bool>,
        deadline: &Deadline,
    ) -> Result<(Vec<bool>, bool)> {
        let batches = Batches { task: self.drafter.task, size: 1, deadline };
        let mut is_complete = true;
        for test in tests.iter().map(std::slice::from_ref) {
            let trial = &self.trials(test, 1, deadline)?;
            is_complete &= !trial.is_empty();
            is_settled = self.for_each(|mutant, number| {
                Ok(is_settled[number]
                    || !batches.outcome(mutant, trial, |_| false)?.failed.is_empty())
            })?;
        }
        Ok((is_settled, is_complete && !must_stop(deadline)))
    }

    /// One result for each mutant. `work` gets its draft and its place there, and its number among all.
    fn for_each<V: Send>(
        &mut self,
        work: impl Fn((&mut Draft, usize), usize) -> Result<V> + Sync,
    ) -> Result<Vec<V>> {
        let sizes = self.drafts.iter().map(|draft| draft.candidates.len()).collect_vec();
        let of_draft = |(at, draft): (usize, &mut Draft)| {
            let first: usize = sizes[..at].iter().sum();
            (0..sizes[at]).map(|place| work((draft, place), first + place)).collect()
        };
        let drafts = self.drafts.par_iter_mut().with_max_len(1).enumerate();
        let all: Result<Vec<Vec<V>>> = self.pool.threads.install(|| drafts.map(of_draft).collect());
        Ok(all?.into_iter().flatten().collect())
    }
}

impl<T: Statement> Mutants<T::Case> for Drafted<'_, T> {
    fn hard_defeats(&mut self, cases: &[T::Case], tests: &[T::Case]) -> Result<Vec<Vec<usize>>> {
        let is_easy = self.within(0.25, |own, deadline| own.find_easy(cases, deadline))?;
        let trials = self.within(0.08, |own, deadline| own.trials(cases, LATER_BATCH, deadline))?;
        let failed =
            self.within(0.65, |own, deadline| own.find_defeats(&trials, &is_easy, deadline))?;
        let is_settled = failed.iter().map(Vec::is_empty).collect();
        let (is_settled, _) =
            self.within(0.35, |own, deadline| own.run_until_defeated(tests, is_settled, deadline))?;
        let mut defeats = vec![Vec::new(); cases.len()];
        for (mutant, places) in failed.iter().enumerate().filter(|&(mutant, _)| !is_settled[mutant])
        {
            places.iter().for_each(|&at| defeats[at].push(mutant));
        }
        Ok(defeats)
    }

    fn count_defeated(&mut self, tests: &[T::Case]) -> Result<MutantCount> {
        let is_left_out = self.is_left_out.clone();
        let left_out = is_left_out.iter().filter(|&&is_left_out| is_left_out).count();
        let (is_settled, is_complete) =
            self.within(1.0, |own, deadline| own.run_until_defeated(tests, is_left_out, deadline))?;
        let defeated = is_settled.iter().filter(|&&is_settled| is_settled).count() - left_out;
        Ok(MutantCount { defeated, all: is_settled.len() - left_out, is_complete })
    }
}
