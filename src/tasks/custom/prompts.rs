//! Explains a wrong answer that is empty, or is the right one with a prompt or a label.

use itertools::Itertools;

use super::case::CustomCase;
use super::problem::CustomProblem;
use crate::task::{Attribution, Basis, Cause, Evidence, Failure, FaultModel, Kind, Token};

/// Nothing is known of the problem, so one output by itself shows only a fault in its form.
#[derive(Clone, Default)]
pub struct Prompts;

impl FaultModel<CustomProblem> for Prompts {
    fn explain(
        &self,
        problem: &CustomProblem,
        _: &CustomCase,
        failure: &Failure,
        _: &mut Evidence,
    ) -> Option<Attribution> {
        if failure.dialogue.is_some() {
            return None;
        } else if failure.kind == Kind::WrongAnswer && failure.actual.is_empty() {
            return Some(Attribution { cause: Cause::NoOutput, basis: Basis::Output });
        }
        let is_plain = failure.kind == Kind::WrongAnswer
            && problem.definition().checker.is_none()
            && problem.definition().signature.is_none();
        (is_plain && is_among_words(&failure.expected, &failure.actual))
            .then_some(Attribution { cause: Cause::ExtraOutput, basis: Basis::Output })
    }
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
