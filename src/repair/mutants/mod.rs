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
/// A mutant that fails on two of the first so many cases is easy.
const FIRST_CASES: usize = 8;
const FIRST_DEFEATS: usize = 2;
/// So is one that has failed so often, and on one case in `FIRST_CASES`.
const LATER_DEFEATS: usize = 12;
const LATER_BATCH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Alive,
    /// It has failed on a test of the set.
    Defeated,
    /// The time ran out before its first cases, so it counts for nothing.
    LeftOut,
}

struct Drafted<'a, T> {
    pool: &'a Pool,
    drafter: &'a Drafter<'a, T>,
    drafts: Vec<Draft<'a>>,
    /// One for each mutant.
    states: Vec<State>,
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
    let mut mutants = Drafted { pool, drafter, drafts: Vec::new(), states: Vec::new(), time };
    mutants.within(0.25, Drafted::build)?;
    mutants.states = mutants.for_each(|_, _| Ok(State::Alive))?;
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

    /// What each mutant makes of a few cases.
    fn first_outcomes(&mut self, cases: &[T::Case], deadline: &Deadline) -> Result<Vec<Outcome>> {
        let trials = self.trials(&cases[..cases.len().min(FIRST_CASES)], 1, deadline)?;
        let batches = Batches { task: self.drafter.task, size: FIRST_DEFEATS, deadline };
        let outcomes = self.for_each(|mutant, _| batches.outcome(mutant, &trials, is_easy))?;
        for (state, outcome) in self.states.iter_mut().zip(&outcomes) {
            if outcome.met < trials.len() && !is_easy(outcome) {
                *state = State::LeftOut;
            }
        }
        Ok(outcomes)
    }

    /// Gives many more cases to the mutants that are not easy. Those share the time evenly.
    fn later_outcomes(
        &mut self,
        trials: &[Trial<T::Case>],
        first: &[Outcome],
        deadline: &Deadline,
    ) -> Result<Vec<Outcome>> {
        let (pool, drafter) = (self.pool, self.drafter);
        let is_open = |(outcome, state): (_, &State)| !is_easy(outcome) && *state == State::Alive;
        let is_open = first.iter().zip(&self.states).map(is_open).collect_vec();
        let waiting = AtomicUsize::new(is_open.iter().filter(|&&is_open| is_open).count());
        info!(mutants = first.len(), open = ?waiting, cases = trials.len(), "seeking defeats");
        self.for_each(|(draft, place), number| {
            if !is_open[number] || must_stop(deadline) {
                return Ok(first[number].clone());
            }
            let turns = waiting.fetch_sub(1, Relaxed).div_ceil(pool.threads.current_num_threads());
            drafter.alone(draft, Some(place), |draft| {
                let deadline = &pool.clock.deadline(deadline.left() / turns as u32);
                let batches = Batches { task: drafter.task, size: LATER_BATCH, deadline };
                batches.outcome((draft, place), trials, is_easy)
            })
        })
    }

    /// Runs each test on the wanted mutants that are still alive. Returns whether every test had its turn.
    fn run_tests(
        &mut self,
        tests: &[T::Case],
        is_wanted: impl Fn(usize) -> bool + Sync,
        deadline: &Deadline,
    ) -> Result<bool> {
        let batches = Batches { task: self.drafter.task, size: 1, deadline };
        let mut is_complete = true;
        for test in tests.iter().map(std::slice::from_ref) {
            let states = self.states.clone();
            let is_due = |number: usize| states[number] == State::Alive && is_wanted(number);
            if !(0..states.len()).any(is_due) {
                return Ok(true);
            }
            let trial = &self.trials(test, 1, deadline)?;
            is_complete &= !trial.is_empty();
            self.states = self.for_each(|mutant, number| {
                let fails =
                    is_due(number) && !batches.outcome(mutant, trial, |_| false)?.failed.is_empty();
                Ok(if fails { State::Defeated } else { states[number] })
            })?;
        }
        Ok(is_complete && !must_stop(deadline))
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
    fn new_defeats(&mut self, cases: &[T::Case], tests: &[T::Case]) -> Result<Vec<Vec<usize>>> {
        let first = self.within(0.25, |own, deadline| own.first_outcomes(cases, deadline))?;
        let trials = self.within(0.08, |own, deadline| own.trials(cases, LATER_BATCH, deadline))?;
        let outcomes =
            self.within(0.65, |own, deadline| own.later_outcomes(&trials, &first, deadline))?;
        let is_easy = |mutant: usize| is_easy(&outcomes[mutant]);
        let is_hard = |mutant: usize| !is_easy(mutant) && !outcomes[mutant].failed.is_empty();
        self.within(0.3, |own, deadline| own.run_tests(tests, is_hard, deadline))?;
        // Even an easy one passes tests whose answers are dull. Unless that is seen, it is not assumed.
        let has_tried_easy =
            self.within(0.6, |own, deadline| own.run_tests(tests, is_easy, deadline))?;
        let mut defeats = vec![Vec::new(); cases.len()];
        for (mutant, outcome) in outcomes.iter().enumerate() {
            if self.states[mutant] == State::Alive && (has_tried_easy || is_hard(mutant)) {
                outcome.failed.iter().for_each(|&at| defeats[at].push(mutant));
            }
        }
        Ok(defeats)
    }

    fn count_defeated(&mut self, tests: &[T::Case]) -> Result<MutantCount> {
        let is_complete =
            self.within(1.0, |own, deadline| own.run_tests(tests, |_| true, deadline))?;
        let count = |wanted| self.states.iter().filter(|&&state| state == wanted).count();
        let defeated = count(State::Defeated);
        let (all, untried) = (defeated + count(State::Alive), count(State::LeftOut));
        Ok(MutantCount { defeated, all, untried, is_complete })
    }
}

/// Whether a test of its own is unlikely to be needed.
fn is_easy(outcome: &Outcome) -> bool {
    let least = if outcome.met <= FIRST_CASES { FIRST_DEFEATS } else { LATER_DEFEATS };
    let count = outcome.failed.len();
    outcome.is_slow || count >= least && count * FIRST_CASES > outcome.met
}
