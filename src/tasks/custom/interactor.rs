//! The verdict on a run of an interactive problem.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::case::CustomCase;
use super::message::{CustomError, Role};
use super::problem::CustomProblem;
use super::tool::{bad_ruling, quoted};
use crate::run::{Diagnostic, End, Interaction, Run, Speaker, Stall};
use crate::task::judge::{self, Comparison};
use crate::task::{AnswerText, Clue, Kind, Likeness, Message, Tokens, Verdict};

impl CustomProblem {
    pub(super) fn judge_dialogue(
        &self,
        case: &CustomCase,
        run: &Run,
        Interaction { ruling, stall, lines }: &Interaction,
    ) -> Result<Verdict> {
        // Many programs leave with a code of their own when they are told that they are wrong.
        let has_left = matches!(run.end, End::Crashed(Diagnostic::ExitedWithCode { .. }));
        let has_failed = run.fault.is_some() || run.end != End::Finished && !has_left;
        let likeness = match (self.definition().checker_style.mark(ruling), stall) {
            (_, Some(Stall::MissingFlush)) => Likeness::Different(Some(Message::QuestionUnheard)),
            (_, Some(Stall::ReplyUnflushed)) => {
                bail!(self.interactor_fails(case, CustomError::InteractorUnflushed, lines))
            }
            (_, Some(Stall::Unexplained)) => Likeness::Different(Some(Message::BothWait)),
            (Some((mark, _)), None) if mark.is_full(None) => Likeness::Same,
            (Some((_, words)), None) if words.is_empty() => {
                Likeness::Different(Some(Message::InteractorRejects))
            }
            (Some((_, words)), None) => {
                Likeness::Different(Some(Message::InteractorSays { words }))
            }
            // It may have been left with half a dialogue.
            (None, None) if has_failed => Likeness::Same,
            (None, None) if ruling.end == End::TimeLimit => {
                bail!(self.interactor_fails(case, CustomError::InteractorTooSlow, lines))
            }
            (None, None) => {
                bail!(self.interactor_fails(case, bad_ruling(ruling), lines))
            }
        };
        let is_rejected = likeness.is_different() && !has_failed;
        let run =
            &Run { end: if is_rejected { End::Finished } else { run.end.clone() }, ..run.clone() };
        let (expected, actual) = (Tokens::new(), Tokens::new());
        let mut verdict = judge::compared(Comparison { expected, actual, text: "", likeness }, run);
        if let Verdict::Failed(failure) = &mut verdict {
            // The interactor alone says what is right, so no output is kept or compared.
            (failure.answer, failure.printed) = (AnswerText::Unknown, None);
            failure.also_wrong = false;
            failure.dialogue = Some(written(lines));
            if *stall == Some(Stall::MissingFlush) && failure.kind == Kind::WrongAnswer {
                failure.clue = Some(Clue::Unflushed);
            }
        }
        Ok(verdict)
    }

    fn interactor_fails(
        &self,
        case: &CustomCase,
        how: CustomError,
        lines: &[(Speaker, String)],
    ) -> CustomError {
        let path = self.definition().interactor.iter().map(|file| file.path.display()).join("");
        let dialogue = quoted(&written(lines));
        let error = CustomError::ToolFails {
            role: Role::Interactor,
            path,
            how: how.into(),
            input: quoted(&case.text()),
        };
        if lines.is_empty() {
            error
        } else {
            CustomError::AfterDialogue { error: error.into(), dialogue }
        }
    }
}

/// With the marks of ICPC's sample dialogues.
fn written(lines: &[(Speaker, String)]) -> String {
    let line = |(speaker, text): &(Speaker, String)| match speaker {
        Speaker::Subject => format!("> {text}"),
        Speaker::Interactor => format!("< {text}"),
        Speaker::Nobody => "…".to_owned(),
    };
    lines.iter().map(line).join("\n")
}
