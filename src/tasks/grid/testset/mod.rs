//! Chooses a few legal tests that defeat every modelled fault and every wrong subject given.

mod target;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use rayon::prelude::*;

use crate::search::Opponent;
use crate::task::{Cause, Enumeration, Pretests, Tokens};
use crate::tasks::grid::generate::{Domain, EdgeCases, random_case};
use crate::tasks::grid::{Case, Problem};
use target::Target;

pub const MOST_TESTS: usize = 20;
/// A real program's fault may differ from the model, so spare room goes to defeating each again.
const DEFEATS_WANTED: usize = 4;
/// The modulus, one less and one more at the goal; three multiples; the modulus on the way.
const NEAR_MODULUS: usize = 8;
/// A fault that the pretests do not show is looked for in every input, if there are this few.
const MOST_TO_ENUMERATE: u64 = 200_000;
/// Otherwise it is looked for in this many random ones.
const RANDOM_TRIES: u64 = 2000;

/// The chosen tests, and what they leave out.
pub struct TestSet {
    /// The smallest first.
    pub tests: Vec<Chosen>,
    /// Causes that some input shows, in a form that no chosen test defeats.
    pub undefeated: BTreeSet<Cause>,
    /// Modelled causes that no input showed.
    pub unshown: BTreeSet<Cause>,
    /// Whether every legal input was tried for those.
    pub enumerated: bool,
    /// How many of the largest inputs no sound solver could afford to answer.
    pub largest_left_out: usize,
}

/// One test, and what it defeats.
pub struct Chosen {
    pub case: Case,
    pub answers: Tokens,
    pub is_largest: bool,
    /// Each cause, and whether the test defeats every form of it that the problem can show.
    pub causes: BTreeMap<Cause, bool>,
    /// Positions among the opponents.
    pub opponents: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Victim {
    Fault(usize),
    Opponent(usize),
}

struct Candidate {
    answers: Tokens,
    victims: BTreeSet<Victim>,
}

/// Candidates, the smallest first.
struct Candidates<'a> {
    problem: &'a Problem,
    targets: Vec<Target>,
    candidates: BTreeMap<Case, Candidate>,
}

pub fn choose(problem: &Problem, opponents: &mut [Opponent<Problem>]) -> Result<TestSet> {
    let mut pool =
        Candidates { problem, targets: Target::all(problem), candidates: BTreeMap::new() };
    let pretests = EdgeCases::new(problem, &[], true);
    let largest: BTreeSet<Case> =
        pretests.largest().into_iter().map(|index| pretests.make(index)).collect();
    let near_modulus: Vec<Case> = pretests
        .near_modulus()
        .into_iter()
        .take(NEAR_MODULUS)
        .map(|index| pretests.make(index))
        .collect();
    let counterexamples: BTreeSet<Case> =
        opponents.iter().flat_map(|opponent| opponent.counterexamples.clone()).collect();
    let is_cheap = |case: &Case| case.cells() <= crate::tasks::grid::generate::CHEAP_CELLS;
    let if_cheap = |index| {
        Some(pretests.make(index)).filter(|case| pretests.is_cheap(index) || is_cheap(case))
    };
    pool.add((0..pretests.len()).filter_map(if_cheap).collect());
    pool.add(largest.union(&counterexamples).cloned().collect());
    let enumerated = pool.add_rare_faults(is_cheap);

    for (at, opponent) in opponents.iter_mut().enumerate() {
        pool.run(at, opponent, |case| largest.contains(case) || counterexamples.contains(case))?;
        // Undefined behaviour may show on another board than the smallest.
        if !pool.victims_of(pool.candidates.keys()).contains(&Victim::Opponent(at)) {
            pool.run(at, opponent, |_| true)?;
        }
    }
    let mut chosen: BTreeSet<Case> =
        largest.iter().filter(|case| pool.candidates.contains_key(case)).cloned().collect();
    pool.cover(&mut chosen, 1);
    for case in counterexamples.iter().chain(&near_modulus).chain(problem.samples()) {
        if chosen.len() < MOST_TESTS && pool.candidates.contains_key(case) {
            chosen.insert(case.clone());
        }
    }
    (2..=DEFEATS_WANTED).for_each(|times| pool.cover(&mut chosen, times));
    for (at, opponent) in opponents.iter_mut().enumerate() {
        pool.run(at, opponent, |case| chosen.contains(case))?;
    }
    Ok(pool.into_set(chosen, &largest, enumerated))
}

impl Candidates<'_> {
    fn add(&mut self, cases: Vec<Case>) {
        let evaluate = |case: Case| {
            let answers = self.problem.expected(&case)?;
            let defeats = |at: &usize| self.targets[*at].fails_on(self.problem, &case, &answers);
            let victims = (0..self.targets.len()).filter(defeats).map(Victim::Fault).collect();
            Some((case, Candidate { answers, victims }))
        };
        let evaluated: Vec<_> = cases.into_par_iter().filter_map(evaluate).collect();
        self.candidates.extend(evaluated);
    }

    /// Looks further for the faults that no candidate shows. Returns whether it tried every input.
    fn add_rare_faults(&mut self, is_cheap: impl Fn(&Case) -> bool + Sync) -> bool {
        let problem = self.problem;
        let domain =
            Domain::whole(problem.rules()).filter(|domain| domain.len() <= MOST_TO_ENUMERATE);
        let case_at = |index| match &domain {
            Some(domain) => Some(domain.case(index)),
            None => Some(random_case(problem.rules(), crate::search::DEFAULT_SEED, index))
                .filter(&is_cheap),
        };
        let shown = self.victims_of(self.candidates.keys());
        let mut unshown: Vec<&Target> = (self.targets.iter().enumerate())
            .filter_map(|(at, target)| (!shown.contains(&Victim::Fault(at))).then_some(target))
            .collect();
        let mut found = Vec::new();
        let mut from = 0;
        let end = domain.as_ref().map_or(RANDOM_TRIES, Domain::len);
        while let Some((index, case, answers)) =
            (from..end).into_par_iter().find_map_first(|index| {
                let case = case_at(index)?;
                let answers = problem.expected(&case)?;
                let shows = unshown.iter().any(|target| target.fails_on(problem, &case, &answers));
                shows.then_some((index, case, answers))
            })
        {
            unshown.retain(|target| !target.fails_on(problem, &case, &answers));
            found.push(case);
            from = index + 1;
        }
        self.add(found);
        domain.is_some()
    }

    fn run(
        &mut self,
        at: usize,
        opponent: &mut Opponent<Problem>,
        wanted: impl Fn(&Case) -> bool,
    ) -> Result<()> {
        for (case, candidate) in self.candidates.iter_mut().filter(|(case, _)| wanted(case)) {
            if opponent.fails_on(case)? {
                candidate.victims.insert(Victim::Opponent(at));
            }
        }
        Ok(())
    }

    fn victims_of<'a>(&self, cases: impl IntoIterator<Item = &'a Case>) -> BTreeSet<Victim> {
        cases.into_iter().flat_map(|case| &self.candidates[case].victims).copied().collect()
    }

    /// Adds the candidate that helps most, until each victim is defeated `times` times or none helps.
    fn cover(&self, chosen: &mut BTreeSet<Case>, times: usize) {
        while chosen.len() < MOST_TESTS {
            let defeats = |victim: &Victim| {
                chosen.iter().filter(|case| self.candidates[case].victims.contains(victim)).count()
            };
            let wanted: BTreeSet<Victim> = self
                .victims_of(self.candidates.keys())
                .into_iter()
                .filter(|victim| defeats(victim) < times)
                .collect();
            let gains = (self.candidates.iter().filter(|(case, _)| !chosen.contains(case)))
                .map(|(case, candidate)| (candidate.victims.intersection(&wanted).count(), case));
            // Of equals, the smallest is the easiest to read, and the largest the likeliest to catch more.
            let best =
                if times == 1 { gains.min_by_key(|&(gain, _)| Reverse(gain)) } else { gains.max() };
            match best {
                Some((1.., case)) => chosen.insert(case.clone()),
                _ => break,
            };
        }
    }

    fn causes<'a>(&self, victims: impl IntoIterator<Item = &'a Victim>) -> BTreeSet<Cause> {
        let cause = |victim: &Victim| match *victim {
            Victim::Fault(at) => Some(self.targets[at].cause()),
            Victim::Opponent(_) => None,
        };
        victims.into_iter().filter_map(cause).collect()
    }

    fn into_set(
        self,
        chosen: BTreeSet<Case>,
        largest: &BTreeSet<Case>,
        enumerated: bool,
    ) -> TestSet {
        let shown = self.victims_of(self.candidates.keys());
        let shown_causes = self.causes(&shown);
        let describe = |case: &Case| {
            let Candidate { answers, victims } = &self.candidates[case];
            let opponent =
                |victim: &Victim| if let Victim::Opponent(at) = *victim { Some(at) } else { None };
            Chosen {
                case: case.clone(),
                answers: answers.clone(),
                is_largest: largest.contains(case),
                causes: {
                    let spared = self.causes(shown.difference(victims));
                    self.causes(victims)
                        .into_iter()
                        .map(|cause| (cause, !spared.contains(&cause)))
                        .collect()
                },
                opponents: victims.iter().filter_map(opponent).collect(),
            }
        };
        TestSet {
            tests: chosen.iter().map(describe).collect(),
            undefeated: self.causes(shown.difference(&self.victims_of(&chosen))),
            unshown: self
                .targets
                .iter()
                .map(Target::cause)
                .filter(|cause| !shown_causes.contains(cause))
                .collect(),
            enumerated,
            largest_left_out: largest.difference(&chosen).count(),
        }
    }
}
