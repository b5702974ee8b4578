//! The boards that a test set is chosen from, and the modelled faults that each defeats.

mod target;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use itertools::{Itertools, chain};
use rayon::prelude::*;

use crate::search::DEFAULT_SEED;
use crate::search::test_set::{Candidate, Candidates, Pick, Purpose, Size, Targets, TestSource};
use crate::task::{Enumeration, Pretests, token};
use crate::tasks::grid::generate::{CHEAP_CELLS, Domain, EdgeCases, random_case};
use crate::tasks::grid::{Case, Problem};
use target::Target;

pub const MOST_TESTS: usize = 20;
/// The modulus, one less and one more at the goal; three multiples; the modulus on the way.
const NEAR_MODULUS: usize = 8;
/// A fault that the pretests do not show is looked for in every input, if there are this few.
const MOST_TO_ENUMERATE: u64 = 200_000;
/// Otherwise it is looked for in this many random ones.
const RANDOM_TRIES: u64 = 2000;

impl TestSource for Problem {
    fn candidates(
        &self,
        counterexamples: &[Case],
        _: usize,
        _: u64,
    ) -> Result<Candidates<'_, Case>> {
        let mut targets = Target::all(self);
        targets.sort_by_key(Target::cause);
        let pretests = EdgeCases::new(self, &[], true);
        let make = |index| pretests.make(index);
        let largest = BTreeSet::from_iter(pretests.largest().into_iter().map(make));
        let counterexamples = BTreeSet::from_iter(counterexamples.iter().cloned());
        let cheap = (0..pretests.len()).filter_map(|index| {
            Some(make(index)).filter(|case| pretests.is_cheap(index) || is_cheap(case))
        });
        let cases = cheap.chain(largest.union(&counterexamples).cloned()).collect();
        let mut pool = evaluate(self, &targets, cases);

        let unshown = (targets.iter().enumerate())
            .filter(|&(at, _)| !pool.values().any(|candidate| candidate.defeats_fault(at)))
            .map(|(_, target)| target);
        let domain = Domain::whole(self.rules()).filter(|domain| domain.len() <= MOST_TO_ENUMERATE);
        let rare = cases_showing(self, unshown.collect(), domain.as_ref());
        pool.extend(evaluate(self, &targets, rare));

        let near_modulus = pretests.near_modulus().into_iter().take(NEAR_MODULUS).map(make);
        let spare = chain!(
            Pick::each(Purpose::Counterexample, counterexamples),
            Pick::each(Purpose::Extreme, near_modulus),
            Pick::each(Purpose::Sample, self.samples().cloned()),
        );
        let spare = spare.filter(|pick| pool.contains_key(&pick.case)).collect_vec();
        let causes = targets.iter().map(|target| target.cause().name()).collect();
        Ok(Candidates {
            essential: Box::new(Pick::each(Purpose::Largest, largest)),
            pool,
            varied: Vec::new(),
            spare: Box::new(spare.into_iter().map(Ok)),
            targets: Some(Targets { causes, enumerated: domain.is_some() }),
        })
    }

    fn answered(&self, pick: &Pick<Case>, _: bool) -> Result<Option<(Case, String)>> {
        Ok(self.expected(&pick.case).map(|answers| (pick.case.clone(), token::join(&answers))))
    }

    fn numbering(first: &Pick<Case>, second: &Pick<Case>) -> Ordering {
        first.case.cmp(&second.case)
    }

    fn test_size(case: &Case) -> Size {
        match case.single() {
            Some(test) => Size::Sides { rows: test.rows, cols: test.cols },
            None => Size::Tests(case.tests.len()),
        }
    }
}

fn is_cheap(case: &Case) -> bool {
    case.cells() <= CHEAP_CELLS
}

/// Leaves out the cases that no sound solver can afford.
fn evaluate(problem: &Problem, targets: &[Target], cases: Vec<Case>) -> BTreeMap<Case, Candidate> {
    let evaluate = |case: Case| {
        let answers = problem.expected(&case)?;
        let faults = targets.iter().positions(|target| target.fails_on(problem, &case, &answers));
        let candidate = Candidate::new(token::join(&answers), faults);
        Some((case, candidate))
    };
    cases.into_par_iter().filter_map(evaluate).collect()
}

/// The first case to show each fault: in `domain`, or else among cheap random ones.
fn cases_showing(
    problem: &Problem,
    mut unshown: Vec<&Target>,
    domain: Option<&Domain>,
) -> Vec<Case> {
    let case_at = |index| match domain {
        Some(domain) => Some(domain.case(index)),
        None => Some(random_case(problem.rules(), DEFAULT_SEED, index)).filter(is_cheap),
    };
    let mut found = Vec::new();
    let mut from = 0;
    let end = domain.map_or(RANDOM_TRIES, Domain::len);
    while let Some((index, case, answers)) = (from..end).into_par_iter().find_map_first(|index| {
        let case = case_at(index)?;
        let answers = problem.expected(&case)?;
        let shows = unshown.iter().any(|target| target.fails_on(problem, &case, &answers));
        shows.then_some((index, case, answers))
    }) {
        unshown.retain(|target| !target.fails_on(problem, &case, &answers));
        found.push(case);
        from = index + 1;
    }
    found
}
