//! What the commands need of a kind of problem, beyond searching, storing and reporting it.

use anyhow::{Result, ensure};

use super::CliError;
use crate::report::Reportable;
use crate::search::{Subject, SubjectResult};
use crate::store::Storable;
use crate::tasks::custom::CustomProblem;
use crate::tasks::grid::Problem;
use crate::tasks::grid::figure::{Viewport, illustrate};
use crate::tasks::grid::subject::{BUILTIN_PREFIX, builtin};

/// A task that the command line serves.
pub trait CommandTask: Storable + Reportable {
    /// Whether a program is still judged on an input whose answer is not known.
    const RUNS_WITHOUT_ANSWER: bool = false;

    /// The built-in subject that an argument names, or `None` where it names a file.
    fn builtin(&self, argument: &str, is_file: bool) -> Result<Option<Subject<Self>>>;
    /// Works out each finding's figures.
    fn illustrate(result: &mut SubjectResult<Self>, viewport: Viewport);
}

impl CommandTask for Problem {
    fn builtin(&self, argument: &str, is_file: bool) -> Result<Option<Subject<Self>>> {
        Ok(builtin(argument, is_file, self)?)
    }

    fn illustrate(result: &mut SubjectResult<Self>, viewport: Viewport) {
        illustrate(result, viewport);
    }
}

impl CommandTask for CustomProblem {
    const RUNS_WITHOUT_ANSWER: bool = true;

    fn builtin(&self, argument: &str, _: bool) -> Result<Option<Subject<Self>>> {
        ensure!(
            !argument.starts_with(BUILTIN_PREFIX),
            CliError::OnlyForGrids { what: argument.into() }
        );
        Ok(None)
    }

    fn illustrate(result: &mut SubjectResult<Self>, _: Viewport) {
        for finding in &mut result.findings {
            let input = result.task.description().zip(finding.case.described());
            finding.figures = input.and_then(|(it, input)| it.picture(input)).into_iter().collect();
        }
    }
}
