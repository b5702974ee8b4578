//! A user's problem as the search sees it.

use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::case::{CustomCase, Patience};
use super::pretests::CustomPretests;
use super::problem::CustomProblem;
use super::sources::SmallCases;
use crate::describe::{Input, InputPicture};
use crate::run::{self, Limits, Run};
use crate::support::files::MIB;
use crate::task::{
    Attribution, Basis, Cause, Enumeration, Evidence, Failure, FaultModel, Kind, Note, Pretests,
    Shrinker, Task, Token, Verdict,
};
use crate::wording::{Lang, say};

impl Task for CustomProblem {
    type Case = CustomCase;
    type Model = ();
    type Map = ();
    type Spread = ();
    type Figure = InputPicture;

    fn limits(&self) -> Limits {
        let (time, memory) = (self.definition().time_limit_ms, self.definition().memory_limit_mb);
        Limits { time: Duration::from_millis(time), memory_bytes: memory * MIB }
    }

    fn pretests(&self, first: &[CustomCase], _: bool) -> impl Pretests<CustomCase> {
        CustomPretests::new(self, first)
    }

    fn in_order(&self) -> impl Enumeration<CustomCase> {
        SmallCases(self)
    }

    fn tiny(&self) -> impl Enumeration<CustomCase> {
        SmallCases(self)
    }

    fn growing(&self) -> Vec<Vec<CustomCase>> {
        vec![self.growing_series()]
    }

    fn random(&self, seed: u64, index: u64) -> CustomCase {
        self.random_case(seed, index)
    }

    fn write(&self, case: &CustomCase, input: &mut String) {
        case.write(input);
    }

    fn prepare(&self, cases: &[CustomCase]) -> Result<()> {
        if let Some(trouble) = cases.iter().find_map(|case| case.learned.trouble.get()) {
            if run::sys::interrupted() {
                bail!(run::Error::Interrupted);
            }
            bail!(trouble.clone());
        }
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
        if has_answer {
            return self.verify_answer(case);
        }
        case.learned.answer.get_or_init(|| None);
        Ok(true)
    }

    fn reduce(&self, shrinker: &mut Shrinker<CustomCase>) {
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

    fn test_count(&self, case: &CustomCase) -> usize {
        self.tests_of(case).len().max(case.calls().len()).max(1)
    }

    fn test(&self, case: &CustomCase, at: usize) -> CustomCase {
        let test = self.description().zip(self.tests_of(case).get(at));
        test.map_or_else(
            || case.calls().get(at).unwrap_or(case).clone(),
            |(it, test)| it.case(test.clone()),
        )
    }

    fn is_legal(&self, _: &CustomCase) -> bool {
        true
    }

    fn size_needed(&self, case: &CustomCase) -> u32 {
        case.size() as u32
    }

    fn weight(&self, case: &CustomCase) -> u64 {
        case.size() as u64
    }

    fn difficulty(&self, case: &CustomCase) -> u32 {
        ((case.size().max(1) as f64).log2() * 2.0) as u32
    }

    fn describe(&self, case: &CustomCase) -> String {
        say!(Lang::current(), "input-size", size = case.size())
    }

    fn notes(&self) -> Vec<Note> {
        self.caveats()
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
            let case = CustomCase { patience, ..description.case(smaller.clone()) };
            let is_better = shrinker.try_case(in_place(case));
            (is_better || !shrinker.is_spent()).then_some(is_better)
        });
    }

    fn tests_of<'a>(&self, case: &'a CustomCase) -> &'a [Input] {
        let tests = || Some(self.description()?.tests_of(case.described()?));
        case.learned.tests.get_or_init(|| tests().unwrap_or_default())
    }
}

/// Nothing is known of the problem, so only a fault in the form of the output can be named.
impl FaultModel<CustomProblem> for () {
    fn fit(_: &CustomProblem, _: &[(CustomCase, &Verdict)]) {}

    fn passed(&self, _: &CustomProblem, _: &CustomCase, _: &[Token], evidence: &mut Evidence) {
        evidence.passing += 1;
    }

    fn explain(
        &self,
        problem: &CustomProblem,
        _: &CustomCase,
        failure: &Failure,
        _: &mut Evidence,
    ) -> Option<Attribution> {
        let is_plain = failure.kind == Kind::WrongAnswer
            && problem.definition().checker.is_none()
            && problem.definition().signature.is_none();
        (is_plain && is_among_words(&failure.expected, &failure.actual))
            .then_some(Attribution { cause: Cause::ExtraOutput, basis: Basis::Output })
    }

    fn only(&self, _: impl Fn(Cause) -> bool) {}
}

/// Whether the output is the answer with prompts or labels added, which hold no number.
fn is_among_words(expected: &[Token], actual: &[Token]) -> bool {
    let (expected, actual) = (expected.iter().join(" "), actual.iter().join(" "));
    let numbers = |text: &str| {
        let words = text.split(|it: char| !it.is_ascii_digit() && it != '-' && it != '.');
        words
            .filter(|it| it.contains(|it: char| it.is_ascii_digit()))
            .map(|it| it.trim_end_matches('.'))
            .join(" ")
    };
    match expected == numbers(&expected) {
        true => {
            !expected.is_empty()
                && numbers(&actual) == expected
                && actual.contains(char::is_alphabetic)
        }
        false => {
            actual.strip_suffix(&expected).is_some_and(|it| it.trim_end().ends_with([':', '：']))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::task::token::split;

    #[test]
    fn only_words_around_the_right_answer_are_extra_output() {
        for (answer, output, is_extra) in [
            ("5", "Enter n: 5", true),
            ("5 -1", "答案：5，-1", true),
            ("YES", "Input: YES", true),
            ("5", "5 5", false),
            ("5", "ans = 15", false),
            ("5", "ans = -5", false),
            ("YES", "NO YES", false),
            ("", "none", false),
        ] {
            assert_eq!(is_among_words(&split(answer), &split(output)), is_extra, "{output}");
        }
    }
}
