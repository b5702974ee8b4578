//! The kinds of problem that gridfuzz can test.

pub mod custom;
pub mod grid;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use crate::run::{self, FunctionSignature, Io, Options, Program, Run};
use crate::task::{CompareRule, Task, Verdict};
use crate::wording::Lang;

/// A task as its user names it and types its inputs.
pub trait Statement: Task {
    fn name(&self) -> &str;
    fn title(&self, lang: Lang) -> String;
    /// The words of a command line that give this problem, without its scope.
    fn arguments(&self) -> Vec<String>;
    fn read_input(&self, bytes: &[u8]) -> Result<Self::Case>;

    fn io(&self) -> Io;
    /// The user's own programs that it relies on, which a subject must not read.
    fn tool_files(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    fn compare_rule(&self) -> CompareRule;
    /// The same problem, with another way of comparing.
    fn comparing(&self, rule: CompareRule) -> Self;

    /// The published inputs.
    fn published(&self) -> Vec<Self::Case>;

    /// The verdict on a run, where the user gave the answer.
    fn judge_against(&self, case: &Self::Case, answer: &str, run: &Run) -> Result<Verdict>;

    /// What a solution is called with, where it is a function and not a whole program.
    fn function(&self) -> Option<FunctionSignature>;

    /// Builds a solution to this problem.
    fn build(&self, path: &Path, options: &Options) -> Result<Arc<dyn Program>, run::Error> {
        let function = self.function();
        let io = function.is_none().then(|| self.io());
        run::prepare(path, self.limits(), &Options { function, io, ..options.clone() })
    }

    /// The flags that take a run past the statement, or keep it short of it.
    fn scope_flags(&self) -> Vec<String> {
        Vec::new()
    }

    fn name_and_scope(&self) -> String {
        [vec![self.name().to_owned()], self.scope_flags()].concat().join(" ")
    }

    /// Whether anything says which outputs are right.
    fn has_answers(&self) -> bool {
        true
    }
}

/// `-p` and its value. A file name that starts with a hyphen would be read as a flag.
pub fn problem_arguments(name: &str) -> Vec<String> {
    vec!["-p".to_owned(), if name.starts_with('-') { format!("./{name}") } else { name.to_owned() }]
}
