//! The words and pictures that depend on the kind of problem.

use super::writeup::Picture;
use super::{custom, grid, values};
use crate::tasks::custom::{CustomDefinition, CustomProblem};
use crate::tasks::results::{Figures, Finding};
use crate::tasks::{AnyCase, AnyProblem};
use crate::wording::{Lang, say};

/// `None` for a problem that was described on the command line, and so has no name.
pub fn name(problem: &AnyProblem) -> Option<String> {
    match problem.custom().map(CustomProblem::definition) {
        Some(definition) if definition.name == CustomDefinition::default().name => {
            definition.signature.as_ref().map(|signature| signature.name.clone())
        }
        _ => Some(problem.name().to_owned()),
    }
}

/// The same, with the flags that change its inputs.
pub fn name_and_scope(problem: &AnyProblem) -> Option<String> {
    Some([vec![name(problem)?], problem.scope_flags()].concat().join(" "))
}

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
    let drawn = match &finding.figures {
        Figures::Boards(_) => return grid::pictures(name, problem, finding, lang),
        Figures::Described(input) => custom::picture(name, input, lang),
        Figures::None => None,
    };
    let of_values = || problem.custom().and_then(|_| values::picture(name, problem, finding, lang));
    Vec::from_iter(drawn.or_else(of_values))
}
