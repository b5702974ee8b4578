//! Asks the user's checker whether an output is right.

use anyhow::{Result, bail};

use super::case::{CustomCase, KnownAnswer};
use super::mark::Mark;
use super::message::CustomError;
use super::problem::CustomProblem;
use super::style::CheckerStyle;
use super::tool::{UserTool, bad_ruling};
use crate::run::{Call, Convention};
use crate::task::{Likeness, Message};

const NONSENSE: &[u8] = b"-987654321\n";

impl CustomProblem {
    pub(super) fn ask_checker(
        &self,
        checker: &UserTool,
        case: &CustomCase,
        answer: Option<&KnownAnswer>,
        output: &[u8],
    ) -> Result<Likeness> {
        let (mark, words) = self.call(checker, case, answer, output)?;
        let own = mark.score().and(answer).map(|answer| self.own_mark(checker, case, answer));
        let full = own.transpose()?.and_then(Mark::score);
        if mark.is_full(full) {
            return Ok(Likeness::Same);
        }
        let said = (!words.is_empty()).then_some(Message::CheckerSays { words });
        let full = full.map(|score| Message::AnswerScores { score: score.to_string() });
        Ok(Likeness::Different(said.into_iter().chain(full).reduce(Message::and)))
    }

    /// A checker that prints its verdict, and always exits with 0, would pass every program.
    pub(super) fn accepts_nonsense(&self, case: &CustomCase) -> bool {
        self.checker().is_some_and(|checker| {
            matches!(self.ask_checker(checker, case, case.known(), NONSENSE), Ok(Likeness::Same))
        })
    }

    /// The mark of the answer itself. It is an error that a reference's earns nothing.
    pub(super) fn own_mark(
        &self,
        checker: &UserTool,
        case: &CustomCase,
        answer: &KnownAnswer,
    ) -> Result<Mark> {
        if let Some(&mark) = answer.mark.get() {
            return Ok(mark);
        }
        let (mark, words) = self.call(checker, case, Some(answer), &answer.bytes)?;
        let earns_nothing = mark == Mark::Wrong || mark.score() == Some(0.0);
        if let Some(reference) = self.author_of(answer).filter(|_| earns_nothing) {
            let how =
                CustomError::RejectsReference { reference: reference.tool.path.clone(), words };
            bail!(checker.fails(how, &case.text()));
        }
        Ok(*answer.mark.get_or_init(|| if earns_nothing { Mark::Wrong } else { mark }))
    }

    /// The mark, and the line that explains it.
    fn call(
        &self,
        checker: &UserTool,
        case: &CustomCase,
        answer: Option<&KnownAnswer>,
        output: &[u8],
    ) -> Result<(Mark, String)> {
        let (text, style) = (case.text(), self.definition().checker_style);
        let answer = answer.map_or(&[][..], |answer| &answer.bytes);
        let files = &[("input", text.as_bytes()), ("output", output), ("answer", answer)];
        let Convention { args, message_file, .. } = style.convention();
        let input = (style == CheckerStyle::Icpc).then_some(output);
        let called =
            checker.call(&[Call { args, files, clock: 0, input, message_file }])?.remove(0);
        Ok(style.mark(&called).ok_or_else(|| checker.fails(bad_ruling(&called), &text))?)
    }
}
