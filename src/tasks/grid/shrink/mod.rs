//! The steps that make a failing input smaller. They know only the rules and the order of cases.

mod marks;
mod size;
#[cfg(test)]
mod tests;

use std::ops::Range;

use itertools::{Itertools, iproduct};
use smallvec::smallvec;

use super::generate::Domain;
use super::problem::{Case, Rules, Test};
use crate::task::{Enumeration, Shrinker};

/// Pairs are made from this many of the smallest tests.
const PAIRED_TESTS: u64 = 100;

/// Changes one test of the best case at a time.
struct Reducer<'a, 'b> {
    rules: &'a Rules,
    shrinker: &'a mut Shrinker<'b, Case>,
    /// Which test the passes change.
    at: usize,
}

/// Cheap passes run until they stall, and only then the costly ones that leave a local minimum.
pub fn reduce(rules: &Rules, shrinker: &mut Shrinker<Case>) {
    let cheap: &[fn(&mut Reducer)] = &[marks::drop_large_runs, size::delete_lines, marks::lower];
    let costly: &[fn(&mut Reducer)] = &[size::reshape, marks::drop_every_run];
    let reducer = &mut Reducer { rules, shrinker, at: 0 };
    loop {
        let before = reducer.shrinker.best.clone();
        reducer.drop_tests();
        for passes in [cheap, costly] {
            if reducer.shrinker.best == before {
                for at in 0..before.tests.len() {
                    reducer.at = at;
                    passes.iter().for_each(|pass| pass(reducer));
                }
            }
        }
        if reducer.shrinker.best == before {
            return;
        }
    }
}

/// Inputs of two small tests below `case`, and whether no other input of several tests is.
pub fn pairs_below(rules: &Rules, case: &Case) -> (Vec<Case>, bool) {
    let singles = Domain::smallest(rules, PAIRED_TESTS + 1);
    let tests = (0..singles.len().min(PAIRED_TESTS)).map(|index| singles.test(index));
    let pairs = iproduct!(tests.clone(), tests).map(|(a, b)| Case { tests: smallvec![a, b] });
    let pairs = pairs.filter(|pair| pair < case).sorted_unstable().collect();
    let none_left_out = singles.len() <= PAIRED_TESTS
        || singles.test(0).cells() + singles.test(PAIRED_TESTS).cells() > case.cells();
    (pairs, none_left_out && case.tests.len() == 2)
}

impl Reducer<'_, '_> {
    fn test(&self) -> &Test {
        &self.shrinker.best.tests[self.at]
    }

    /// Tries the best case with another test in place of this one, mended to fit the rules.
    fn try_test(&mut self, test: Test) -> bool {
        let mended = if self.shrinker.is_spent() { None } else { self.rules.repair(test) };
        let (Some(test), best) = (mended, &self.shrinker.best.tests) else { return false };
        let (before, after) = (&best[..self.at], &best[self.at + 1..]);
        let tests = before.iter().cloned().chain([test]).chain(after.iter().cloned());
        self.shrinker.try_case(Case { tests: tests.collect() })
    }

    fn drop_tests(&mut self) {
        let try_without = |reducer: &mut Reducer, run| {
            let mut case = reducer.shrinker.best.clone();
            case.tests.drain(run);
            !case.tests.is_empty() && reducer.shrinker.try_case(case)
        };
        self.drop_runs(1, |reducer| reducer.shrinker.best.tests.len(), try_without);
        let mut reversed = self.shrinker.best.clone();
        reversed.tests.reverse();
        self.shrinker.try_case(reversed);
    }

    /// Tries to drop runs of items, halving their length from all of them down to `shortest`.
    fn drop_runs(
        &mut self,
        shortest: usize,
        len: impl Fn(&Reducer) -> usize,
        try_without: impl Fn(&mut Reducer, Range<usize>) -> bool,
    ) {
        let mut length = len(self);
        while length >= shortest.max(1) {
            let mut from = 0;
            while from < len(self) && !self.shrinker.is_spent() {
                if !try_without(self, from..len(self).min(from + length)) {
                    from += length;
                }
            }
            length = if length == 1 { 0 } else { length.div_ceil(2) };
        }
    }
}
