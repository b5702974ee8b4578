//! Fills a set with the cases that defeat the most.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::Result;
use itertools::Itertools;

use super::candidate::{Candidate, Victim, victims};
use super::{Mutants, Pick, Purpose, TestSource};
use crate::search::Opponent;

/// A real program's fault may differ from the model, so spare room goes to defeating each again.
const DEFEATS_WANTED: usize = 4;
/// Of the varied cases that an opponent seems to fail, so many are run as a judge would.
const MOST_CONFIRMED: usize = 24;
/// What it is worth to defeat a fault or an opponent. All the cases that defeat a mutant share that.
const WORTH: usize = 1 << 20;

/// A case in the set, and its answer.
pub(super) struct Chosen<C> {
    pub pick: Pick<C>,
    pub answer: String,
}

pub(super) struct Chooser<'a, 'task, T: TestSource> {
    pub task: &'a T,
    pub opponents: &'a mut [Opponent<'task, T>],
    pub count: usize,
    /// It holds every chosen case too.
    pub pool: BTreeMap<T::Case, Candidate>,
    pub chosen: Vec<Chosen<T::Case>>,
    pub left_out: usize,
    /// The mutants that a test at full size is meant for.
    grown_against: BTreeSet<Victim>,
}

impl<'a, 'task, T: TestSource> Chooser<'a, 'task, T> {
    pub fn new(
        task: &'a T,
        opponents: &'a mut [Opponent<'task, T>],
        count: usize,
        pool: BTreeMap<T::Case, Candidate>,
    ) -> Self {
        let (chosen, left_out, grown_against) = Default::default();
        Chooser { task, opponents, count, pool, chosen, left_out, grown_against }
    }

    pub fn has_room(&self) -> bool {
        self.chosen.len() < self.count
    }

    fn cases(&self) -> impl Iterator<Item = &T::Case> {
        self.chosen.iter().map(|test| &test.pick.case)
    }

    pub fn is_chosen(&self, case: &T::Case) -> bool {
        self.cases().contains(case)
    }

    pub fn ascending(&self) -> Vec<T::Case> {
        self.cases().cloned().sorted().collect()
    }

    pub fn chosen_candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.cases().map(|case| &self.pool[case])
    }

    /// Returns whether the set now holds it, as it does unless it has no answer.
    pub fn take(&mut self, mut pick: Pick<T::Case>) -> Result<bool> {
        let answer = match self.pool.get(&pick.case).and_then(|known| known.answer.clone()) {
            Some(answer) => answer,
            None => {
                let known = self.pool.remove(&pick.case).unwrap_or_default();
                let Some((case, answer)) = self.task.answered(&pick, self.left_out > 0)? else {
                    return Ok(false);
                };
                pick.case = case.clone();
                self.pool.insert(case, Candidate { answer: Some(answer.clone()), ..known });
                answer
            }
        };
        if !self.is_chosen(&pick.case) {
            self.chosen.push(Chosen { pick, answer });
        }
        Ok(true)
    }

    /// A counterexample is essential only if it defeats something that the tests before it do not.
    pub fn take_essential(&mut self, pick: Pick<T::Case>) -> Result<()> {
        let is_on_trial = pick.purpose == Purpose::Counterexample && !self.is_chosen(&pick.case);
        let defeated = victims(self.chosen_candidates());
        if !self.take(pick)? {
            self.left_out += 1;
        } else if is_on_trial {
            self.run_on_chosen()?;
            if victims(self.chosen_candidates()) == defeated
                && let Some(needless) = self.chosen.pop()
            {
                self.pool.remove(&needless.pick.case);
            }
        }
        Ok(())
    }

    /// Runs each opponent on the cases likeliest to defeat it, and on the rest if none does.
    pub fn find_defeats(&mut self, counterexamples: &[T::Case]) -> Result<()> {
        self.run_on_chosen()?;
        for at in 0..self.opponents.len() {
            self.run(at, |case| counterexamples.contains(case))?;
            // Undefined behaviour may show on another input than the smallest.
            if !victims(self.pool.values()).contains(&Victim::Opponent(at)) {
                self.run(at, |_| true)?;
            }
        }
        Ok(())
    }

    /// Puts them in the pool, with the opponents and the mutants that fail on each.
    pub fn add_varied<'m>(
        &mut self,
        varied: &[T::Case],
        mutants: Option<&mut (dyn Mutants<T::Case> + 'm)>,
    ) -> Result<()> {
        for case in varied {
            self.pool.entry(case.clone()).or_default();
        }
        for at in 0..self.opponents.len() {
            let failing = self.opponents[at].likely_failures(varied)?;
            let largest = BTreeSet::from_iter(failing.into_iter().k_largest(MOST_CONFIRMED));
            self.run(at, |case| largest.contains(case))?;
        }
        let Some(mutants) = mutants else { return Ok(()) };
        for (case, defeated) in varied.iter().zip(mutants.new_defeats(varied, &self.ascending())?) {
            let victims = defeated.into_iter().map(Victim::Mutant);
            self.pool
                .get_mut(case)
                .into_iter()
                .for_each(|known| known.victims.extend(victims.clone()));
        }
        Ok(())
    }

    /// Marks the cases with the greatest answer, and those with the least.
    pub fn mark_extreme_answers(&mut self) {
        let answers = self.pool.keys().filter_map(T::numeric_answer);
        let Some((least, greatest)) = answers.minmax().into_option() else { return };
        for (case, candidate) in &mut self.pool {
            let answer = T::numeric_answer(case);
            candidate.victims.extend((answer == Some(greatest)).then_some(Victim::BoundTooLow));
            candidate.victims.extend((answer == Some(least)).then_some(Victim::BoundTooHigh));
        }
    }

    pub fn run_on_chosen(&mut self) -> Result<()> {
        let chosen = BTreeSet::from_iter(self.cases().cloned());
        (0..self.opponents.len()).try_for_each(|at| self.run(at, |case| chosen.contains(case)))
    }

    fn run(&mut self, at: usize, is_wanted: impl Fn(&T::Case) -> bool) -> Result<()> {
        for (case, candidate) in self.pool.iter_mut().filter(|(case, _)| is_wanted(case)) {
            if self.opponents[at].fails_on(case)? {
                candidate.victims.insert(Victim::Opponent(at));
            }
        }
        Ok(())
    }

    /// Adds a large case like the one that defeats the most mutants, since a program may be right
    /// on small inputs only. What that defeats is not known until it is run.
    pub fn cover_at_full_size(&mut self) -> Result<()> {
        let is_wanted =
            |victim: &&Victim| victim.is_mutant() && !self.grown_against.contains(victim);
        let growing = self.pool.iter().filter(|(case, _)| T::may_grow(case));
        let gains =
            growing.map(|(case, known)| (known.victims.iter().filter(is_wanted).count(), case));
        let Some((1.., model)) = gains.max().filter(|_| self.has_room()) else { return Ok(()) };
        self.grown_against.extend(&self.pool[model].victims);
        if let Some(case) = self.task.grown(model) {
            self.take(Pick { purpose: Purpose::Largest, case })?;
        }
        Ok(())
    }

    /// Adds a case against the victims that the set defeats least often, if there is one.
    pub fn cover_again(&mut self) -> Result<bool> {
        (2..=DEFEATS_WANTED).try_fold(false, |has_added, times| Ok(has_added || self.cover(times)?))
    }

    /// Adds the case that helps most to defeat each victim `times` times, if there is room and one helps.
    pub fn cover(&mut self, times: usize) -> Result<bool> {
        let in_set = defeats(self.chosen_candidates());
        let mut wanted = defeats(self.pool.values());
        wanted.retain(|victim, _| {
            let times = if victim.is_bound() { 1 } else { times };
            in_set.get(victim).is_none_or(|&count| count < times)
        });
        // A mutant that many cases defeat is likely to fail on a later test anyway.
        let worth = |victim: &Victim| {
            wanted.get(victim).map(|count| WORTH / if victim.is_mutant() { 1 + count } else { 1 })
        };
        let others = self.pool.iter().filter(|(case, _)| !self.is_chosen(case));
        let gains = others
            .map(|(case, known)| (known.victims.iter().filter_map(worth).sum::<usize>(), case));
        // Of equals, the smallest is the easiest to read, and the largest the likeliest to catch more.
        let best = match times == 1 && !wanted.keys().any(Victim::is_mutant) {
            true => gains.min_by_key(|&(gain, _)| Reverse(gain)),
            false => gains.max(),
        };
        let Some((1.., case)) = best.filter(|_| self.has_room()) else { return Ok(false) };
        let victims = &self.pool[case].victims;
        let purpose = if victims.iter().any(|victim| !victim.is_mutant() && !victim.is_bound()) {
            Purpose::Counterexample
        } else if victims.iter().any(|victim| victim.is_bound() && wanted.contains_key(victim)) {
            Purpose::Extreme
        } else {
            Purpose::AgainstMutants
        };
        // One with no answer leaves the pool, so the next try differs.
        self.take(Pick { purpose, case: case.clone() })?;
        Ok(true)
    }
}

/// How many of these defeat each victim.
fn defeats<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> HashMap<Victim, usize> {
    candidates.flat_map(|candidate| &candidate.victims).copied().counts()
}
