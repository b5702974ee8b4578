//! Makes the edits that `fix` would try in a right program, and so gets wrong ones to test against.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

use super::draft::{Draft, Drafter};
use super::edits;
use super::file::SourceFile;
use super::order::Suspicion;
use super::queue::CandidateQueue;
use super::syntax::ParsedSource;
use crate::run::Options;
use crate::run::sys::interrupted;
use crate::search::Pool;
use crate::search::test_set::{MutantCount, Mutants};
use crate::support::clock::Deadline;
use crate::support::pacer::CutoffRule;
use crate::task::{Kind, Verdict};
use crate::tasks::Statement;

const MOST_MUTANTS: usize = 600;
/// A mutant that fails on half of the first so many cases needs no test of its own.
const FIRST_CASES: usize = 12;
const GROWTH: usize = 4;
/// A mutant that so many cases defeat meets no more.
const ENOUGH_DEFEATS: usize = 24;
const BATCH: usize = 32;
/// The time that is measured is the reference's.
const CUTOFF: CutoffRule = CutoffRule {
    least: Duration::from_millis(30),
    an_item: Duration::from_micros(3),
    most: Duration::from_secs(10),
    times_measured: 5,
};

struct Drafted<'a, T> {
    pool: &'a Pool,
    task: &'a T,
    drafts: Vec<Draft<'a>>,
    /// For each of the four stages: building, the varied cases, the first tests, and counting.
    time: Duration,
}

/// A case that the reference passes as a draft.
struct Trial<'c, C> {
    /// Among the cases that were given.
    at: usize,
    case: &'c C,
    input: String,
    cutoff: Duration,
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
    let (time, options) = (time / 4, Options::default());
    let drafter = Drafter::new(task, source, path, &options, &*task.build(path, &options)?);
    let deadline = &pool.clock.deadline(time);
    let all = edits::candidates(source, &Suspicion::default(), deadline).into_iter();
    let candidates = all.filter(|edit| !edit.kind.only_makes_room()).take(MOST_MUTANTS).collect();
    let mut queue = CandidateQueue::new(source, candidates, true);
    let mut drafts = Vec::new();
    while !must_stop(deadline)
        && let round = queue.next_round(source, pool.threads.current_num_threads())
        && !round.is_empty()
    {
        let build = |batch| drafter.build(batch, deadline, |_| Ok(true));
        let built: Result<Vec<_>> =
            pool.threads.install(|| round.into_par_iter().map(build).collect());
        drafts.extend(built?.into_iter().flatten());
    }
    match drafts.iter().any(Draft::is_schema) {
        true => work(Some(&mut Drafted { pool, task, drafts, time })),
        false => work(None),
    }
}

fn must_stop(deadline: &Deadline) -> bool {
    interrupted() || deadline.has_passed()
}

impl<T: Statement> Drafted<'_, T> {
    /// The cases on which the reference, built as its mutants are, is right.
    fn trials<'c>(
        &mut self,
        cases: &'c [T::Case],
        deadline: &Deadline,
    ) -> Result<Vec<Trial<'c, T::Case>>> {
        let mut trials = Vec::new();
        let Some(draft) = self.drafts.iter_mut().find(|draft| draft.is_schema()) else {
            return Ok(trials);
        };
        for (at, case) in cases.iter().enumerate().take_while(|_| !must_stop(deadline)) {
            let (input, limit) = (self.task.input(case), self.task.limits().time);
            let (runs, took) = self.pool.clock.time(|| draft.run(None, &[input.as_bytes()], limit));
            let verdict = runs?.map(|runs| self.task.judge(case, &runs[0])).transpose()?;
            let cutoff = CUTOFF.cutoff(self.task.measure(case).items, took);
            trials.extend(matches!(verdict, Some(Verdict::Passed(_))).then_some(Trial {
                at,
                case,
                input,
                cutoff,
            }));
        }
        Ok(trials)
    }

    /// Runs each test on the mutants that are not settled yet, and settles those that fail. Also says
    /// whether every test had its turn.
    fn run_until_defeated(
        &mut self,
        tests: &[T::Case],
        mut is_settled: Vec<bool>,
    ) -> Result<(Vec<bool>, bool)> {
        let (task, deadline) = (self.task, &self.pool.clock.deadline(self.time));
        let mut is_complete = true;
        for test in tests.iter().map(std::slice::from_ref) {
            let trial = &self.trials(test, deadline)?;
            is_complete &= !trial.is_empty();
            is_settled = self.for_each(|draft, place, number| {
                Ok(is_settled[number]
                    || !failures(task, (draft, place), trial, deadline)?.0.is_empty())
            })?;
        }
        Ok((is_settled, is_complete && !must_stop(deadline)))
    }

    /// One result for each mutant. `work` gets its draft, its place there, and its number among all.
    fn for_each<V: Send>(
        &mut self,
        work: impl Fn(&mut Draft, usize, usize) -> Result<V> + Sync,
    ) -> Result<Vec<V>> {
        let sizes = self.drafts.iter().map(|draft| draft.candidates.len()).collect_vec();
        let of_draft = |(at, draft): (usize, &mut Draft)| {
            let first: usize = sizes[..at].iter().sum();
            (0..sizes[at]).map(|place| work(draft, place, first + place)).collect()
        };
        let drafts = self.drafts.par_iter_mut().enumerate();
        let all: Result<Vec<Vec<V>>> = self.pool.threads.install(|| drafts.map(of_draft).collect());
        Ok(all?.into_iter().flatten().collect())
    }
}

/// The places of the cases that a mutant fails, up to the first on which it passes a limit, and
/// whether there is one.
fn failures<T: Statement>(
    task: &T,
    (draft, place): (&mut Draft, usize),
    mut trials: &[Trial<T::Case>],
    deadline: &Deadline,
) -> Result<(Vec<usize>, bool)> {
    let mut failed = Vec::new();
    while !trials.is_empty() && !must_stop(deadline) {
        let batch = &trials[..trials.len().min(BATCH)];
        let inputs = batch.iter().map(|trial| trial.input.as_bytes()).collect_vec();
        let cutoff = batch.iter().map(|trial| trial.cutoff).max().unwrap_or_default();
        let Some(runs) = draft.run(Some(place), &inputs, cutoff)? else { break };
        for (trial, run) in batch.iter().zip(&runs) {
            // A checker may well fail on what a mutant prints. That says nothing of the test.
            let kind = task.judge(trial.case, run).ok().and_then(|verdict| verdict.kind());
            failed.extend(kind.filter(|kind| *kind != Kind::UndefinedBehaviour).map(|_| trial.at));
            if kind.is_some_and(Kind::is_limit) {
                return Ok((failed, true));
            }
        }
        trials = &trials[runs.len()..];
    }
    Ok((failed, false))
}

impl<T: Statement> Mutants<T::Case> for Drafted<'_, T> {
    fn hard_defeats(&mut self, cases: &[T::Case], tests: &[T::Case]) -> Result<Vec<Vec<usize>>> {
        let (task, deadline) = (self.task, &self.pool.clock.deadline(self.time));
        let trials = self.trials(cases, &self.pool.clock.deadline(self.time / 4))?;
        let mut kills = self.for_each(|_, _, _| Ok(Some(Vec::new())))?;
        // In rounds, so that the time goes to the mutants that few cases defeat.
        let (mut rest, mut size) = (&trials[..], FIRST_CASES);
        while !rest.is_empty() && !must_stop(deadline) {
            let round = rest.split_off(..size.min(rest.len())).unwrap_or_default();
            kills = self.for_each(|draft, place, number| match &kills[number] {
                Some(known) if known.len() < ENOUGH_DEFEATS => {
                    let (failed, is_slow) = failures(task, (draft, place), round, deadline)?;
                    let is_easy = is_slow || size == FIRST_CASES && 2 * failed.len() > size;
                    Ok((!is_easy).then(|| [known.clone(), failed].concat()))
                }
                known => Ok(known.clone()),
            })?;
            size *= GROWTH;
        }
        let is_settled = kills.iter().map(|known| known.as_ref().is_none_or(Vec::is_empty));
        let (is_settled, _) = self.run_until_defeated(tests, is_settled.collect())?;
        let mut defeats = vec![Vec::new(); cases.len()];
        for (mutant, places) in
            kills.into_iter().enumerate().filter(|&(mutant, _)| !is_settled[mutant])
        {
            places.into_iter().flatten().for_each(|at| defeats[at].push(mutant));
        }
        Ok(defeats)
    }

    fn count_defeated(&mut self, tests: &[T::Case]) -> Result<MutantCount> {
        let none = self.for_each(|_, _, _| Ok(false))?;
        let (is_defeated, is_complete) = self.run_until_defeated(tests, none)?;
        let defeated = is_defeated.iter().filter(|&&is_defeated| is_defeated).count();
        Ok(MutantCount { defeated, all: is_defeated.len(), is_complete })
    }
}
