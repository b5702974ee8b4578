//! Whether an output is right: by its tokens, within a tolerance, or by the user's checker.

use anyhow::{Result, bail};
use itertools::{EitherOrBoth, Itertools};

use super::case::{CustomCase, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use super::tool::{bad_ending, quoted};
use crate::run::{Call, End, Run};
use crate::support::text::{decode, excerpt};
use crate::task::judge::Comparison;
use crate::task::{AnswerText, Kind, Message, Task, Token, Tokens, Verdict, judge, token};

/// From this many tokens on, the place of a difference is hard to see.
const LONG_ANSWER: usize = 10;
const NONSENSE: &str = "-987654321";
/// Fractions this close were probably meant to match.
const LIKELY_TOLERANCE: f64 = 1e-3;
const LARGE_INPUT: usize = 1000;

/// Why an output is wrong, where there is something to say.
struct Wrong(Option<Message>);

impl CustomProblem {
    pub(super) fn judge_run(&self, case: &CustomCase, run: &Run) -> Result<Verdict> {
        let (answer, text) = (case.answer(), decode(&run.output));
        let is_comparable = answer.is_some() || self.is_checked_alone();
        let wrong = match run.end {
            // The right answer may be that long.
            End::OutputLimit if answer.is_none() && case.size() > LARGE_INPUT => {
                return Ok(Verdict::Uncompared);
            }
            End::Finished if is_comparable => {
                self.compare(case, answer.map_or("", |it| it), &text)?
            }
            _ => None,
        };
        if wrong.is_none() && run.end == End::Finished && run.fault.is_none() {
            return Ok(if is_comparable {
                Verdict::Passed(Tokens::new())
            } else {
                Verdict::Uncompared
            });
        }
        let (expected, actual) = (self.split(answer.map_or("", |it| it)), self.split(&text));
        let comparison = Comparison { expected, actual, text: &text, is_right: wrong.is_none() };
        Ok(match judge::compared(comparison, run) {
            Verdict::Failed(mut failure) => {
                failure.answer = answer.cloned().map_or(AnswerText::Unknown, AnswerText::Text);
                if failure.kind == Kind::WrongAnswer && failure.message.is_none() {
                    failure.message = wrong.and_then(|it| it.0);
                }
                Verdict::Failed(failure)
            }
            _ if !is_comparable => Verdict::Uncompared,
            passed => passed,
        })
    }

    /// Before a subject is blamed, a fresh and checked run of the reference must give that answer.
    pub(super) fn verify_answer(&self, case: &CustomCase) -> Result<bool> {
        if !case.calls().is_empty() {
            self.prepare(std::slice::from_ref(case))?;
            return case
                .calls()
                .iter()
                .try_fold(true, |all, it| Ok(all && self.verify_answer(it)?));
        }
        let (Some(reference), input) = (self.reference(), self.input(case)) else {
            self.prepare(std::slice::from_ref(case))?;
            return Ok(true);
        };
        let Some(again) = reference.examine(case, &input)? else { return Ok(false) };
        let Some(first) = case.learned.answer.get_or_init(|| Some(again.clone())) else {
            return Ok(false);
        };
        self.ensure_checker_accepts(case, first)?;
        if self.compare(case, first, &again)?.is_some() {
            let how = CustomError::GivesTwoAnswers { first: brief(first), second: brief(&again) };
            bail!(reference.tool.fails(how, &input));
        }
        Ok(true)
    }

    /// The reference must pass the samples, and the checker must accept the reference.
    pub(super) fn try_tools(&self, first: Option<&CustomCase>) -> Result<()> {
        let samples = self.samples().iter().zip(&self.definition().samples).zip(1..);
        for ((case, sample), number) in samples {
            let published = sample.output.trim_end();
            if let Some(reference) = self.reference() {
                let asked = case.with(Patience::Usual);
                self.prepare(std::slice::from_ref(&asked))?;
                if let Some(answer) = asked.answer()
                    && self.compare(case, published, answer)?.is_some()
                {
                    let (expected, printed) = (brief(published), brief(answer));
                    let how = CustomError::FailsSample { number, expected, printed };
                    bail!(reference.tool.fails(how, &self.input(case)));
                }
            }
        }
        if let Some(case) = first.filter(|_| self.checker().is_some()) {
            self.prepare(std::slice::from_ref(case))?;
            case.answer().map_or(Ok(()), |answer| self.ensure_checker_accepts(case, answer))?;
        }
        Ok(())
    }

    /// A checker that prints its verdict, and always exits with 0, would pass every program.
    pub(super) fn accepts_nonsense(&self, case: &CustomCase) -> bool {
        let answer = case.answer().map_or("", |it| it);
        self.checker().is_some() && matches!(self.ask_checker(case, answer, NONSENSE), Ok(None))
    }

    fn ensure_checker_accepts(&self, case: &CustomCase, answer: &str) -> Result<()> {
        if let (Some(checker), Some(reference)) = (self.checker(), self.reference())
            && let Some(words) = self.ask_checker(case, answer, answer)?
        {
            let how =
                CustomError::RejectsReference { reference: reference.tool.path.clone(), words };
            bail!(checker.fails(how, &self.input(case)));
        }
        Ok(())
    }

    /// A function's result is one token, even with spaces in it.
    fn split(&self, output: &str) -> Tokens {
        match self.definition().signature {
            Some(_) => output.lines().map(Token::parse).collect(),
            None => token::split(output),
        }
    }

    fn is_checked_alone(&self) -> bool {
        self.checker().is_some() && self.reference().is_none()
    }

    fn compare(&self, case: &CustomCase, answer: &str, output: &str) -> Result<Option<Wrong>> {
        if answer == output.trim_end() && !self.is_checked_alone() {
            return Ok(None);
        }
        if let calls @ [_, ..] = case.calls() {
            let (mut answers, mut results) = (answer.lines(), output.lines());
            let mut compare = |call| {
                self.compare(
                    call,
                    answers.next().unwrap_or_default(),
                    results.next().unwrap_or_default(),
                )
            };
            return calls.iter().find_map(|call| compare(call).transpose()).transpose();
        }
        if self.checker().is_some() {
            let said =
                |words: String| (!words.is_empty()).then_some(Message::CheckerSays { words });
            return Ok(self.ask_checker(case, answer, output)?.map(|words| Wrong(said(words))));
        }
        if self.definition().signature.is_some() {
            // A sample may have spaces between items, and those inside a string count.
            let value = |text| serde_json::from_str::<serde_json::Value>(text).ok();
            return Ok(value(answer)
                .is_none_or(|right| Some(right) != value(output))
                .then_some(Wrong(None)));
        }
        let (expected, actual) = (token::split(answer), token::split(output));
        let differs = |pair: &EitherOrBoth<&Token>| {
            pair.both()
                .is_none_or(|(right, given)| !matches(right, given, self.definition().tolerance))
        };
        let first = expected.iter().zip_longest(&actual).find_position(differs);
        Ok(first.map(|(at, pair)| {
            let is_fraction = |it: &Token| it.to_string().contains('.');
            if let Some((right, given)) = pair.both()
                && self.definition().tolerance.is_none()
                && (is_fraction(right) || is_fraction(given))
                && matches(right, given, Some(LIKELY_TOLERANCE))
            {
                return Wrong(Some(Message::NeedsTolerance));
            }
            let word = |it: Option<&Token>| it.map(|it| excerpt(&it.to_string(), 40));
            let message = match (word(pair.left()), word(pair.right())) {
                (Some(right), Some(given)) => {
                    Message::FirstDifference { place: at + 1, right, given }
                }
                _ => Message::OtherLength { right: expected.len(), given: actual.len() },
            };
            Wrong((expected.len() >= LONG_ANSWER).then_some(message))
        }))
    }

    /// What the checker says of a wrong output, or `None` for a right one.
    fn ask_checker(&self, case: &CustomCase, answer: &str, output: &str) -> Result<Option<String>> {
        let Some(checker) = self.checker() else { return Ok(None) };
        let (input, answer) = (self.input(case), format!("{answer}\n"));
        let output = format!("{}\n", output.trim_end());
        let files = [("input", &input), ("output", &output), ("answer", &answer)]
            .map(|(name, text)| (name, text.as_bytes()));
        let called = checker
            .call(&[Call { args: &files.map(|it| it.0), files: &files, clock: 0 }])?
            .remove(0);
        let words = [called.errors.as_str(), &decode(&called.output)].concat();
        match called.exit_code {
            Some(0) => Ok(None),
            Some(1 | 2) => Ok(Some(excerpt(words.trim().lines().next().unwrap_or_default(), 200))),
            _ => bail!(checker.fails(bad_ending(&called), &input)),
        }
    }
}

fn brief(output: &str) -> String {
    excerpt(&quoted(output).replace('\n', " / "), 200)
}

fn matches(right: &Token, given: &Token, tolerance: Option<f64>) -> bool {
    let number = |it: &Token| it.to_string().parse::<f64>().ok().filter(|it| it.is_finite());
    // Rounding must not refuse an output that is off by exactly the tolerance.
    let is_close = |error: f64| {
        let (right, given) = (number(right)?, number(given)?);
        Some((right - given).abs() <= (error + 4.0 * f64::EPSILON) * right.abs().max(1.0))
    };
    right == given || tolerance.and_then(is_close) == Some(true)
}
