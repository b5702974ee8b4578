//! The words and pictures that depend on the kind of problem.

use super::writeup::Picture;
use super::{custom, grid};
use crate::tasks::results::{Figures, Finding};
use crate::tasks::{AnyCase, AnyProblem};
use crate::wording::{Lang, say};

/// Such as "175,200 legal inputs".
pub fn domain(problem: &AnyProblem, size: u64, lang: Lang) -> String {
    match problem {
        AnyProblem::Grid(problem) => grid::domain(problem, size, lang),
        AnyProblem::Custom(_) => say!(lang, "domain-legal-inputs", size),
    }
}

pub fn size(case: &AnyCase, lang: Lang) -> String {
    match case {
        AnyCase::Grid(case) => say!(lang, "board-size", cells = case.cells(), marks = case.marks()),
        AnyCase::Custom(case) => say!(lang, "input-size", size = case.size()),
    }
}

/// How inputs are ordered, and how to read the pictures.
pub fn conventions(problem: &AnyProblem, lang: Lang) -> String {
    match problem {
        AnyProblem::Grid(_) => say!(lang, "writeup-conventions"),
        AnyProblem::Custom(_) => say!(lang, "custom-conventions"),
    }
}

/// `name` starts each picture's file name.
pub fn pictures(name: &str, problem: &AnyProblem, finding: &Finding, lang: Lang) -> Vec<Picture> {
    match &finding.figures {
        Figures::None => Vec::new(),
        Figures::Boards(_) => grid::pictures(name, problem, finding, lang),
        Figures::Described(input) => Vec::from_iter(custom::picture(name, input, lang)),
    }
}
