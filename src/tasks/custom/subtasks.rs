//! The parts of a problem that earn points, each with further limits.

use anyhow::{Context, Result};

use super::file::{CustomDefinition, CustomSample, Subtask};
use super::message::{CustomError, EVERY_ROLE};
use super::problem::CustomProblem;
use super::reading::read;
use crate::describe::Description;

impl CustomDefinition {
    fn conditions_of(&self, subtask: &Subtask) -> Option<String> {
        let own = subtask.conditions.as_deref().filter(|own| !own.trim().is_empty())?;
        Some(format!("{}\n{own}", self.conditions.as_deref().unwrap_or_default()))
    }

    /// One for each subtask. `None` stands for the whole problem.
    pub(super) fn describe_subtasks(&self) -> Result<Vec<Option<Description>>> {
        let describe = |conditions: String| {
            let description = match (&self.reads, &self.signature) {
                (Some(reads), _) => Description::parse(reads, &conditions)?,
                (_, Some(signature)) => Description::of_function(signature, &conditions)?,
                _ => return Err(CustomError::WhereNeedsReads.into()),
            };
            description
                .ambiguity()
                .cloned()
                .map_or(anyhow::Ok(description), |error| Err(error.into()))
        };
        let described = self.subtasks.iter().zip(1..).map(|(subtask, number)| {
            let description = self.conditions_of(subtask).map(describe).transpose();
            description.context(CustomError::InSubtask { number })
        });
        described.collect()
    }
}

impl CustomProblem {
    /// Each subtask as a problem of its own. A sample goes to the first whose limits it keeps.
    pub fn subtask_problems(&self) -> impl Iterator<Item = Result<CustomProblem>> {
        let whole = self.definition();
        whole.subtasks.iter().zip(1..).map(move |(subtask, number)| {
            let is_own = |sample: &&CustomSample| {
                (0..number).position(|at| self.is_in_subtask(at, &sample.input)) == Some(number - 1)
            };
            let (subtasks, samples) =
                (Vec::new(), whole.samples.iter().filter(is_own).cloned().collect());
            let mut own = CustomDefinition { subtasks, samples, ..whole.clone() };
            if let Some(conditions) = whole.conditions_of(subtask) {
                // The generator knows nothing of these limits.
                (own.conditions, own.generator, own.generator_arguments) =
                    (Some(conditions), None, None);
            }
            let problem = CustomProblem::new(own, EVERY_ROLE);
            Ok(problem.context(CustomError::InSubtask { number })?.comparing(self.compare_rule()))
        })
    }

    /// Whether a legal input keeps a subtask's limits too.
    pub fn is_in_subtask(&self, at: usize, input: &str) -> bool {
        let description = self.parts().subtasks[at].as_ref();
        description.is_none() || read(self.definition(), description, input.as_bytes()).is_ok()
    }
}
