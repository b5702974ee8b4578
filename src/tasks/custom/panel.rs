//! Puts each input to all the references. The fastest answers, and they must agree.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::case::{CustomCase, KnownAnswer, Patience};
use super::message::CustomError;
use super::problem::CustomProblem;
use super::reference::{Question, Reference};
use super::tool::{TOOL_LIMITS, brief, quoted};
use crate::run::sys::interrupted;
use crate::search::{Effort, shrink};
use crate::task::{Likeness, Message, Reply};

/// Times closer than this are noise, which must not change whose answer is taken.
const SAME_SPEED: Duration = Duration::from_millis(100);
/// Where an input must be answered, references take turns, so that a hopeless one costs little.
const TURNS: [Duration; 3] = [Duration::from_secs(2), Duration::from_secs(8), TOOL_LIMITS.time];
const TIME_TO_SHRINK: Duration = Duration::from_secs(10);

/// The answers to one input, from the references that finished it.
type Opinions = Vec<Arc<KnownAnswer>>;

impl CustomProblem {
    /// Settles the answer of each case.
    pub(super) fn answer_all<'a>(&self, cases: impl Iterator<Item = &'a CustomCase>) -> Result<()> {
        let is_alone = self.references().len() == 1;
        let most = if is_alone { Patience::Full } else { Patience::Usual };
        let questions =
            cases.map(|case| Question::new(case, case.patience.min(most))).collect_vec();
        let mut heard = questions.iter().zip(self.opinions(&questions)?).collect_vec();
        // Inputs from a generator alone cannot be shrunk, so the smallest is looked at first.
        heard.sort_by_key(|(question, _)| question.case.size());
        for (question, mut opinions) in heard {
            if self.dissent(question.case, &opinions)?.is_some() {
                opinions = self.settle_dissent(question, &opinions)?;
            }
            let speed =
                |answer: &Arc<KnownAnswer>| answer.took.as_millis() / SAME_SPEED.as_millis();
            let mut answer = opinions.into_iter().min_by_key(speed);
            if answer.is_none() && question.patience < question.case.patience {
                answer = self.insist(question.case)?;
            }
            if question.case.learned.answer.get_or_init(|| answer).is_none() {
                self.note_left_out();
            }
        }
        Ok(())
    }

    pub(super) fn author_of(&self, answer: &KnownAnswer) -> Option<&Reference> {
        self.references().get(answer.author?)
    }

    fn opinions(&self, questions: &[Question]) -> Result<Vec<Opinions>> {
        let mut all = vec![Opinions::new(); questions.len()];
        for reference in self.references() {
            let answers = reference.answer_all(questions, TOOL_LIMITS.time)?;
            all.iter_mut().zip(answers).for_each(|(opinions, answer)| opinions.extend(answer));
        }
        Ok(all)
    }

    /// A reference that crashes on it is at fault only if no other answers.
    fn insist(&self, case: &CustomCase) -> Result<Option<Arc<KnownAnswer>>> {
        let question = [Question::new(case, Patience::Full)];
        let mut trouble = Ok(None);
        for (time, reference) in TURNS.into_iter().cartesian_product(self.references()) {
            match reference.answer_all(&question, time).map(|mut answers| answers.remove(0)) {
                Ok(Some(answer)) => return Ok(Some(answer)),
                Ok(None) => {}
                Err(error) => trouble = trouble.and(Err(error)),
            }
        }
        trouble
    }

    /// The first two references that disagree on a case.
    fn dissent(&self, case: &CustomCase, opinions: &Opinions) -> Result<Option<CustomError>> {
        for (at, one) in opinions.iter().enumerate() {
            for other in &opinions[at + 1..] {
                let remark = match self.likeness_both_ways(case, one, other)? {
                    Likeness::Same => continue,
                    // These say what a value should be, which is not known here.
                    Likeness::Different(Some(
                        Message::FirstDifference { .. } | Message::OtherLength { .. },
                    )) => None,
                    likeness => likeness.message(),
                };
                let [first, second] = [one, other].map(|answer| {
                    let author = self.author_of(answer).map(|author| author.tool.path.clone());
                    let path = author.unwrap_or_default();
                    Box::new(CustomError::ReferencePrints { path, printed: brief(&answer.text) })
                });
                let how = CustomError::BothAnswers { first, second }.remarking(remark).into();
                return Ok(Some(CustomError::ReferencesDisagree {
                    how,
                    input: quoted(&case.text()),
                }));
            }
        }
        Ok(None)
    }

    /// A checker may fail where the output is better than the answer, which shows the other way round.
    fn likeness_both_ways(
        &self,
        case: &CustomCase,
        one: &KnownAnswer,
        other: &KnownAnswer,
    ) -> Result<Likeness> {
        match self.likeness(case, Some(one), &other.bytes) {
            Ok(likeness) if likeness != Likeness::Same || self.checker().is_none() => Ok(likeness),
            forward => match self.likeness(case, Some(other), &one.bytes) {
                Ok(Likeness::Same) => forward,
                backward => backward,
            },
        }
    }

    /// Fresh processes are the authority. Returns their answers, unless they disagree too.
    fn settle_dissent(&self, question: &Question, opinions: &Opinions) -> Result<Opinions> {
        let fresh = self.examined(question, opinions)?;
        let Some(dissent) = self.dissent(question.case, &fresh)? else { return Ok(fresh) };
        // Other threads wait for this one, so that all name one input.
        let smallest = || self.smaller_dissent(question.case).ok().flatten().unwrap_or(dissent);
        bail!(self.disagreement().get_or_init(smallest).clone())
    }

    fn examined(&self, question: &Question, opinions: &Opinions) -> Result<Opinions> {
        let authors = opinions.iter().filter_map(|answer| self.author_of(answer));
        authors.filter_map(|author| author.examine(question).transpose()).collect()
    }

    fn smaller_dissent(&self, start: &CustomCase) -> Result<Option<CustomError>> {
        let deadline = self.clock().deadline(TIME_TO_SHRINK);
        let reply = |case: &CustomCase| {
            let opinions = self.opinions(&[Question::new(case, Patience::Usual)])?.remove(0);
            anyhow::Ok(match self.dissent(case, &opinions)? {
                Some(_) => Reply::Same,
                None if opinions.len() < self.references().len() => Reply::Unknown,
                None => Reply::Other,
            })
        };
        let mut predicate = |cases: &[CustomCase]| {
            let has_time = !deadline.has_passed() && !interrupted();
            Vec::from_iter(has_time.then(|| reply(&cases[0]).unwrap_or(Reply::Unknown)))
        };
        let smallest = shrink(self, start.clone(), Effort::BOUNDED, &mut predicate).case;
        let question = [Question::new(&smallest, Patience::Usual)];
        let opinions = self.opinions(&question)?.remove(0);
        self.dissent(&smallest, &self.examined(&question[0], &opinions)?)
    }
}
