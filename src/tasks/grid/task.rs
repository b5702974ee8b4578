//! A grid problem as the search sees it.

use anyhow::Result;

use super::diagnose::Model;
use super::generate::{Domain, EdgeCases, random_case};
use super::histograms::{FailureMap, Spread};
use super::problem::{Case, Problem};
use super::shrink;
use super::solver::effort;
use crate::run::{Limits, Run};
use crate::task::{
    Conditions, Enumeration, Inputs, Judge, Measure, Message, Pretests, Shrinker, Task, Verdict,
    judge,
};

/// Where a problem cannot be enumerated, this many of its tiniest boards are still run in order.
const TINY_BOARDS: u64 = 4096;
/// No search visits this many path prefixes; past it the board's area tells cases apart.
const SEARCHABLE_BITS: u32 = 40;

impl Task for Problem {
    type Model = Model;
    type Map = FailureMap;
    type Spread = Spread;
}

impl Judge for Problem {
    fn limits(&self) -> Limits {
        Limits { time: self.time_limit(), memory_bytes: self.memory_limit_bytes() }
    }

    fn judge(&self, case: &Case, run: &Run) -> Result<Verdict> {
        let modes = self.compare.modes();
        Ok(self
            .expected(case)
            .map_or(Verdict::Skipped, |expected| judge::run(expected, run, modes)))
    }

    fn verify(&self, case: &Case, _: bool) -> Result<bool> {
        let answer = |test| self.oracle().confirmed_answer(&self.board(test), || self.input(case));
        Ok(case.tests.iter().map(answer).collect::<Result<Option<Vec<_>>, _>>()?.is_some())
    }

    fn doubt(&self, case: &Case) -> Option<Message> {
        let is_confirmed = |test| self.oracle().can_confirm(&self.board(test));
        (!case.tests.iter().all(is_confirmed)).then_some(Message::OneSolverOnly)
    }
}

impl Inputs for Problem {
    type Case = Case;

    fn pretests(&self, first: &[Case], several: bool) -> impl Pretests<Case> {
        EdgeCases::new(self, first, several)
    }

    fn conditions(&self) -> Option<&dyn Conditions<Case>> {
        self.is_given_by_numbers().then_some(self)
    }

    fn in_order(&self) -> impl Enumeration<Case> {
        Domain::provable(self.rules())
    }

    fn tiny(&self) -> impl Enumeration<Case> {
        Domain::smallest_boards(self.rules(), TINY_BOARDS)
    }

    fn growing(&self) -> Vec<Vec<Case>> {
        super::growth::growing(self.rules())
    }

    /// A stored campaign keeps its numbered cases, so this is the same in every release.
    fn random(&self, seed: u64, index: u64) -> Result<Case> {
        Ok(random_case(self.rules(), seed, index))
    }

    fn write(&self, case: &Case, input: &mut String) {
        Problem::write(self, case, input);
    }

    fn reduce(&self, shrinker: &mut Shrinker<Case>) {
        shrink::reduce(self.rules(), shrinker);
    }

    fn several_tests_below(&self, case: &Case) -> (Vec<Case>, bool) {
        shrink::pairs_below(self.rules(), case)
    }

    fn is_legal(&self, case: &Case) -> bool {
        Problem::is_legal(self, case)
    }

    fn tests(&self, case: &Case) -> impl ExactSizeIterator<Item = Case> {
        let tests = if case.tests.len() > 1 { &case.tests[..] } else { &[] };
        tests.iter().cloned().map(Case::from)
    }

    fn measure(&self, case: &Case) -> Measure {
        Measure { items: case.cells() + case.marks() as u64, size: self.size_needed(case) }
    }

    /// For a naive search and for a table alike.
    fn cost_class(&self, case: &Case) -> u32 {
        let prefixes = |test| effort::prefixes(&self.board(test), 1 << SEARCHABLE_BITS);
        match case.tests.iter().map(prefixes).sum::<Option<u64>>() {
            Some(prefixes) => prefixes.max(case.cells()).ilog2(),
            None => 2 * SEARCHABLE_BITS + case.cells().ilog2(),
        }
    }
}
