//! A user's problem as the search sees it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::case::{CustomCase, Patience};
use super::pretests::CustomPretests;
use super::problem::CustomProblem;
use super::prompts::Prompts;
use super::sources::SmallCases;
use crate::run::{Hints, Limits, Run};
use crate::support::files::MIB;
use crate::task::{
    Conditions, Enumeration, Inputs, Judge, Measure, Note, Pretests, Recipes, Shrinker, Task,
    Verdict,
};
use crate::wording::say;

impl Task for CustomProblem {
    type Model = Prompts;
    type Map = ();
    type Spread = ();
}

impl Judge for CustomProblem {
    fn limits(&self) -> Limits {
        let (time, memory) = (self.definition().time_limit_ms, self.definition().memory_limit_mb);
        Limits { time: Duration::from_millis(time), memory_bytes: memory * MIB }
    }

    fn prepare(&self, cases: &[CustomCase]) -> Result<()> {
        self.validator().map_or(Ok(()), |validator| validator.ensure_works())?;
        // The reference gets each call alone, since it may keep state between calls too.
        let (several, single): (Vec<_>, Vec<_>) =
            cases.iter().partition(|it| !it.calls().is_empty());
        let all = single.into_iter().chain(several.iter().flat_map(|it| it.calls()));
        let open = all.filter(|case| case.learned.answer.get().is_none());
        match self.references() {
            [_, ..] => self.answer_all(open)?,
            [] => open.for_each(|case| {
                let sample = self.samples().iter().find(|&sample| sample == case);
                case.learned.answer.get_or_init(|| sample?.learned.answer.get()?.clone());
            }),
        }
        for case in several {
            case.learned.answer.get_or_init(|| self.joined_answer(case.calls()));
        }
        Ok(())
    }

    fn judge(&self, case: &CustomCase, run: &Run) -> Result<Verdict> {
        self.judge_run(case, run)
    }

    fn verify(&self, case: &CustomCase, has_answer: bool) -> Result<bool> {
        if !self.is_surely_legal(case)? {
            return Ok(false);
        } else if has_answer {
            return self.verify_answer(case);
        }
        case.learned.answer.get_or_init(|| None);
        Ok(true)
    }

    fn only_answer(&self, case: &CustomCase) -> Option<Arc<str>> {
        let definition = self.definition();
        let has_one = definition.checker.is_none()
            && definition.interactor.is_none()
            && definition.tolerance.is_none()
            && self.compare_rule().modes().order == Default::default();
        case.answer().filter(|_| has_one).cloned()
    }

    fn notes(&self) -> Vec<Note> {
        self.caveats()
    }
}

impl Inputs for CustomProblem {
    type Case = CustomCase;

    const GENERATOR_VERSION: u32 = crate::describe::GENERATOR_VERSION;

    fn pretests(&self, first: &[CustomCase], _: bool) -> impl Pretests<CustomCase> {
        CustomPretests::new(self, first)
    }

    fn aimed_at(&self, hints: &Hints) -> Self {
        self.with_hints(hints)
    }

    fn recipes(&self) -> Option<&dyn Recipes<CustomCase>> {
        self.description().map(|_| self as _)
    }

    fn conditions(&self) -> Option<&dyn Conditions<CustomCase>> {
        self.description().map(|_| self as _)
    }

    fn in_order(&self) -> impl Enumeration<CustomCase> {
        SmallCases(self)
    }

    fn growing(&self) -> Vec<Vec<CustomCase>> {
        let plain = self.description().and_then(|description| description.ordinary_recipe(0));
        Vec::from_iter(plain.map(|recipe| self.growing_series(&recipe)))
    }

    fn random(&self, seed: u64, index: u64) -> Result<CustomCase> {
        self.random_case(seed, index)
    }

    fn write(&self, case: &CustomCase, input: &mut String) {
        case.write(input);
    }

    fn reduce(&self, shrinker: &mut Shrinker<CustomCase>) {
        self.reduce_arguments(shrinker);
        self.reduce_calls(shrinker);
        self.reduce_one(&shrinker.best.clone(), shrinker, &|smaller| smaller);
    }

    /// The small inputs have those of several tests among the rest, but no calls after one another.
    fn several_tests_below(&self, case: &CustomCase) -> (Vec<CustomCase>, bool) {
        match case.calls() {
            [] => (Vec::new(), true),
            _ => (self.pairs_below(case), false),
        }
    }

    fn tests(&self, case: &CustomCase) -> impl ExactSizeIterator<Item = CustomCase> {
        case.tests().iter().cloned()
    }

    fn measure(&self, case: &CustomCase) -> Measure {
        Measure { items: case.size() as u64, size: case.size() as u32 }
    }

    fn cost_class(&self, case: &CustomCase) -> u32 {
        ((case.extent().max(1) as f64).log2() * 2.0) as u32
    }

    fn claim(&self, passed: u64) -> Option<Note> {
        let claim = self.small_inputs()?.claim(passed)?;
        Some(Note::worded(&|lang| {
            let mut bounds = claim.bounds.iter().map(|bound| lang.word(bound)).collect_vec();
            let count = claim.count;
            let Some(last) = bounds.pop() else { return say!(lang, "right-on-whole", count) };
            let others = bounds.join(&say!(lang, "between-items"));
            let bounds =
                if bounds.is_empty() { last } else { say!(lang, "and-last", others, last) };
            say!(lang, "right-on-small", count, bounds)
        }))
    }
}

impl CustomProblem {
    /// Shrinks `start`, which `in_place` makes into the case to try.
    pub(super) fn reduce_one(
        &self,
        start: &CustomCase,
        shrinker: &mut Shrinker<CustomCase>,
        in_place: &dyn Fn(CustomCase) -> CustomCase,
    ) {
        let Some((description, input)) = self.description().zip(start.described()) else { return };
        // A crash needs no answer, and the reference would only hold shrinking up.
        let patience = match start.answer() {
            None => Patience::Least,
            Some(_) if start.patience == Patience::Full => Patience::Full,
            Some(_) => Patience::Usual,
        };
        description.shrink(input.clone(), &mut |smaller| {
            let case = CustomCase {
                patience,
                recipe: start.recipe.clone(),
                ..description.case(smaller.clone())
            };
            let is_better = shrinker.try_case(in_place(case));
            (is_better || !shrinker.is_spent()).then_some(is_better)
        });
    }
}
