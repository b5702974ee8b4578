//! The tests at a problem's limits.

use std::collections::{HashSet, VecDeque};
use std::slice::from_ref;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;

use crate::describe::{MOST_INPUT_SIZE, TestRecipe};
use crate::task::Judge;
use crate::tasks::custom::case::CustomCase;
use crate::tasks::custom::problem::CustomProblem;

/// Each costs a run of the reference.
const MOST_PUT_OFF: usize = 16;

/// Puts off an input whose answer an earlier one has, as that is mostly a dull one such as -1.
struct NewAnswersFirst<'a, I> {
    problem: &'a CustomProblem,
    /// Each case, and whether it is wanted whatever its answer.
    cases: I,
    answers: HashSet<Arc<str>>,
    put_off: VecDeque<CustomCase>,
    is_looking: bool,
}

impl<I: Iterator<Item = (CustomCase, bool)>> NewAnswersFirst<'_, I> {
    fn next(&mut self) -> Result<Option<CustomCase>> {
        while let Some((case, is_essential)) = self.cases.next() {
            if !self.is_looking {
                // The later ones that have a purpose of their own still come first.
                self.put_off.insert(if is_essential { 0 } else { self.put_off.len() }, case);
                break;
            }
            self.problem.prepare(from_ref(&case))?;
            let is_new = case.answer().is_none_or(|answer| self.answers.insert(answer.clone()));
            if is_new || is_essential {
                return Ok(Some(case));
            }
            self.put_off.push_back(case);
            self.is_looking = self.put_off.len() < MOST_PUT_OFF;
        }
        Ok(self.put_off.pop_front())
    }
}

impl CustomProblem {
    /// The likeliest to defeat a program come first.
    pub(super) fn largest_tests(&self, seed: u64) -> impl Iterator<Item = Result<CustomCase>> {
        self.description().into_iter().flat_map(move |description| {
            let build = |TestRecipe { recipe, is_essential }| {
                Some((description.built(&recipe, MOST_INPUT_SIZE)?, is_essential))
            };
            let cases = description.recipes_for_tests(seed).into_iter().filter_map(build);
            let mut cases = NewAnswersFirst {
                problem: self,
                cases: cases.unique_by(|(case, _)| case.clone()),
                answers: HashSet::new(),
                put_off: VecDeque::new(),
                is_looking: true,
            };
            std::iter::from_fn(move || cases.next().transpose())
        })
    }
}
