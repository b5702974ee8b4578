//! Whether an output is right: by the problem's way of comparing, or by the user's checker.

use std::slice::from_ref;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::case::{CustomCase, KnownAnswer, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use super::reference::Question;
use super::tool::{TOOL_LIMITS, brief};
use crate::run::{End, Run};
use crate::support::text::decode;
use crate::task::judge::Comparison;
use crate::task::{
    AnswerText, Cause, Judge, Likeness, Message, Token, Tokens, Verdict, judge, token,
};

const LARGE_INPUT: usize = 1000;

impl CustomProblem {
    pub(super) fn judge_run(&self, case: &CustomCase, run: &Run) -> Result<Verdict> {
        if let Some(interaction) = run.interaction() {
            return self.judge_dialogue(case, run, interaction);
        }
        let answer = case.answer();
        let is_comparable = answer.is_some() || self.is_checked_alone();
        let cycle = self.cycle_in(&run.output);
        let likeness = match run.end {
            // The right answer may be that long.
            End::OutputLimit if answer.is_none() && case.size() > LARGE_INPUT => {
                return Ok(Verdict::Uncompared);
            }
            End::Finished if cycle.is_some() => Likeness::Different(cycle),
            End::Finished if is_comparable => self.likeness(case, case.known(), &run.output)?,
            _ => Likeness::Same,
        };
        let is_clean = run.end == End::Finished && run.fault.is_none() && run.remarks.is_empty();
        if likeness == Likeness::Same && is_clean {
            return Ok(if is_comparable {
                Verdict::Passed(Tokens::new())
            } else {
                Verdict::Uncompared
            });
        }
        let text = decode(&run.output);
        let expected = self.split(answer.map_or("", |text| text));
        let comparison = Comparison { expected, actual: self.split(&text), text: &text, likeness };
        Ok(match judge::compared(comparison, run) {
            Verdict::Failed(mut failure) => {
                failure.answer = answer.cloned().map_or(AnswerText::Unknown, AnswerText::Text);
                Verdict::Failed(failure)
            }
            _ if !is_comparable => Verdict::Uncompared,
            passed => passed,
        })
    }

    /// Before a subject is blamed, a fresh and checked run of the reference must give that answer.
    pub(super) fn verify_answer(&self, case: &CustomCase) -> Result<bool> {
        if !case.calls().is_empty() || self.references().is_empty() {
            self.prepare(from_ref(case))?;
            let mut calls = case.calls().iter();
            return calls.try_fold(true, |all, call| Ok(all && self.verify_answer(call)?));
        }
        // The search may have had no time for a second opinion.
        let asked = case.with(case.patience.max(Patience::Usual));
        if self.references().len() > 1 {
            self.prepare(from_ref(&asked))?;
        }
        let author = [case, &asked].into_iter().find_map(|case| self.author_of(case.known()?));
        let author = author.unwrap_or(&self.references()[0]);
        let Some(again) = author.examine(&Question::new(case, case.patience))? else {
            return Ok(false);
        };
        let Some(first) = case.learned.answer.get_or_init(|| Some(again.clone())) else {
            return Ok(false);
        };
        if let Some(words) = self.cycle_in(&again.bytes) {
            bail!(author.tool.fails(CustomError::ToolEnds { words }, &case.text()));
        }
        self.ensure_checker_accepts(case, &again)?;
        match self.likeness(case, Some(first), &again.bytes)? {
            Likeness::Same => Ok(true),
            likeness => {
                let [first, second] = [first, &again].map(|answer| brief(&answer.text));
                let how = CustomError::GivesTwoAnswers { first, second };
                bail!(author.tool.fails(how.remarking(likeness.message()), &case.text()))
            }
        }
    }

    /// The case with the answer of a fresh process, as a file needs. `None` if it has no answer.
    pub(super) fn answered_afresh(&self, case: &CustomCase) -> Result<Option<CustomCase>> {
        self.prepare(from_ref(case))?;
        let Some(screened) = case.known() else { return Ok(None) };
        let answer = match self.author_of(screened) {
            Some(author) => author.spawn(case)?,
            // A sample's is published.
            None if case.calls().is_empty() => return Ok(Some(case.clone())),
            None => {
                let calls = case.calls().iter().map(|call| self.answered_afresh(call));
                calls
                    .collect::<Result<Option<Vec<_>>>>()?
                    .and_then(|calls| self.joined_answer(&calls))
            }
        };
        let fresh = case.with(case.patience);
        Ok(fresh.learned.answer.get_or_init(|| answer).is_some().then_some(fresh))
    }

    /// The answer to several calls of a function, if each has one.
    pub(super) fn joined_answer(&self, calls: &[CustomCase]) -> Option<Arc<KnownAnswer>> {
        let lines = calls.iter().map(|call| Some(format!("{}\n", call.answer()?)));
        let lines = lines.collect::<Option<String>>()?;
        Some(KnownAnswer::new(lines.as_bytes(), self.definition()).into())
    }

    /// Each reference must pass the samples. Returns whether one of them does so only in another
    /// layout, which leaves the right layout unknown.
    pub(super) fn try_samples(&self) -> Result<bool> {
        let mut differs_in_layout = false;
        for (case, number) in self.samples().iter().zip(1..) {
            let question = [Question::new(case, Patience::Usual)];
            for reference in self.references() {
                let answer = reference.answer_all(&question, TOOL_LIMITS.time)?.remove(0);
                let Some((published, answer)) = case.known().zip(answer) else { continue };
                match self.likeness(case, Some(published), &answer.bytes)? {
                    Likeness::Same => {}
                    Likeness::Presentation { cause: Cause::Layout, .. } => differs_in_layout = true,
                    likeness => {
                        let expected = brief(&published.text);
                        let printed = brief(&answer.text);
                        let how = CustomError::FailsSample { number, expected, printed };
                        let how = how
                            .remarking(self.checker().is_none().then_some(Message::MayNeedChecker));
                        bail!(
                            reference.tool.fails(how.remarking(likeness.message()), &case.text())
                        );
                    }
                }
            }
        }
        Ok(differs_in_layout)
    }

    pub(super) fn ensure_checker_accepts(
        &self,
        case: &CustomCase,
        answer: &KnownAnswer,
    ) -> Result<()> {
        self.checker().map_or(Ok(()), |checker| self.own_mark(checker, case, answer).map(drop))
    }

    /// A function's result is one token, even with spaces in it.
    fn split(&self, output: &str) -> Tokens {
        match self.definition().signature {
            Some(_) => output.lines().map(Token::parse).collect(),
            None => token::split(output),
        }
    }

    fn is_checked_alone(&self) -> bool {
        self.checker().is_some() && self.definition().references.is_empty()
    }

    pub(super) fn likeness(
        &self,
        case: &CustomCase,
        answer: Option<&KnownAnswer>,
        output: &[u8],
    ) -> Result<Likeness> {
        if answer.is_some_and(|answer| *answer.bytes == *output) && !self.is_checked_alone() {
            return Ok(Likeness::Same);
        } else if !case.calls().is_empty() {
            return self.likeness_of_calls(case.calls(), answer, output);
        } else if let Some(checker) = self.checker() {
            return self.ask_checker(checker, case, answer, output);
        }
        let modes = self.compare_rule().modes();
        let answer = answer.map_or("", |answer| &answer.text);
        let tolerance = self.definition().tolerance;
        Ok(match &self.definition().signature {
            Some(signature) => self.likeness_of_results(signature, case, answer, &decode(output)),
            None => modes.texts(answer, &decode(output), tolerance),
        })
    }

    /// Each call has one line.
    fn likeness_of_calls(
        &self,
        calls: &[CustomCase],
        answer: Option<&KnownAnswer>,
        output: &[u8],
    ) -> Result<Likeness> {
        let is_line_end = |byte: &u8| *byte == b'\n';
        let mut answers =
            answer.into_iter().flat_map(|answer| answer.bytes.split_inclusive(is_line_end));
        let mut results = output.split_inclusive(is_line_end);
        let mut worst = Likeness::Same;
        for call in calls {
            let answer = answers.next().map(|line| KnownAnswer::new(line, self.definition()));
            let result = results.next().unwrap_or_default();
            worst = worst.and(self.likeness(call, answer.as_ref(), result)?);
        }
        Ok(worst)
    }
}
