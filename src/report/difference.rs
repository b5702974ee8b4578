//! Where an output first differs from the right one.

use std::ops::Range;

use itertools::{EitherOrBoth, Itertools};

use crate::task::Kind;
use crate::tasks::AnyProblem;

/// A place in an output.
#[derive(Debug, PartialEq)]
pub struct Difference {
    /// From 0.
    pub line: usize,
    /// The bytes of the value that differs. Empty where the output ends too soon.
    pub bytes: Range<usize>,
}

/// `None` where a value may differ and still be right, as with a checker.
pub fn first(
    problem: &AnyProblem,
    kind: Kind,
    expected: &str,
    printed: &str,
) -> Option<Difference> {
    let modes = problem.compare_rule().modes();
    let is_free = problem
        .custom()
        .map(|problem| problem.definition())
        .is_some_and(|definition| definition.checker.is_some() || definition.tolerance.is_some());
    (kind == Kind::WrongAnswer && !is_free && modes.order == Default::default()).then_some(())?;
    in_texts(expected, printed, modes.any_case)
}

/// Each value with its place. A function's array is taken apart too.
pub fn values(text: &str) -> impl Iterator<Item = (Difference, &str)> {
    text.lines().enumerate().flat_map(|(line, text)| {
        let is_between = |letter: char| letter.is_whitespace() || "[],".contains(letter);
        text.split(is_between).filter(|value| !value.is_empty()).map(move |value| {
            let start = value.as_ptr().addr() - text.as_ptr().addr();
            (Difference { line, bytes: start..start + value.len() }, value)
        })
    })
}

fn in_texts(expected: &str, printed: &str, any_case: bool) -> Option<Difference> {
    let is_same =
        |one: &str, other: &str| one == other || (any_case && one.eq_ignore_ascii_case(other));
    values(expected).zip_longest(values(printed)).find_map(|pair| match pair {
        EitherOrBoth::Both((_, right), (_, given)) if is_same(right, given) => None,
        EitherOrBoth::Both(_, (place, _)) | EitherOrBoth::Right((place, _)) => Some(place),
        EitherOrBoth::Left(_) => {
            let (Difference { line, bytes }, _) = values(printed).last()?;
            Some(Difference { line, bytes: bytes.end..bytes.end })
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_value_that_differs_is_found_whatever_the_spacing() {
        let place = |line, bytes| Some(Difference { line, bytes });
        assert_eq!(in_texts("1 2\n3 4", "1  2\n3 55", false), place(1, 2..4));
        assert_eq!(in_texts("[1,2]", "[1,2,3]", false), place(0, 5..6));
        assert_eq!(in_texts("1 2", "1", false), place(0, 1..1));
        assert_eq!(in_texts("Yes 1", "YES 2", true), place(0, 4..5));
        assert_eq!(in_texts("1 2", "1\n2", false), None);
        assert_eq!(in_texts("1", "", false), None);
    }
}
