//! What is drawn of a finding's input. It is worked out here, so that rendering solves nothing.

use std::sync::Arc;

use crate::describe::InputPicture;
use crate::tasks::grid::figure::{Figure, Observed, Viewport, illustrate};
use crate::tasks::{AnyCase, AnyProblem};

/// The figures of one input.
#[derive(Clone)]
pub enum Figures {
    None,
    /// Of the first tests of a grid problem's input.
    Boards(Arc<[Figure]>),
    Described(InputPicture),
}

impl Figures {
    /// Without a viewport there are none: a large board's figure takes a second or two.
    pub fn new(
        problem: &AnyProblem,
        case: &AnyCase,
        observed: &Observed,
        viewport: Option<Viewport>,
    ) -> Figures {
        match (problem, case, viewport) {
            (AnyProblem::Grid(problem), AnyCase::Grid(case), Some(viewport)) => {
                Figures::Boards(illustrate(problem, case, observed, viewport).into())
            }
            (AnyProblem::Custom(problem), AnyCase::Custom(case), Some(_)) => {
                let described = problem.description().zip(case.described());
                let trees = Some(problem.trees(case)).filter(|trees| !trees.is_empty());
                let picture = trees.map(InputPicture::Trees).or_else(|| {
                    described.and_then(|(description, input)| description.picture(input))
                });
                picture.map_or(Figures::None, Figures::Described)
            }
            _ => Figures::None,
        }
    }
}
