//! A subject that a test set should defeat, run as a judge would run it.

use std::collections::BTreeMap;

use crate::run::Runner;
use crate::search::Error;
use crate::store::results::SubjectResult;
use crate::task::judge::{self, Kind};
use crate::task::token::Tokens;
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::subject::Subject;

pub struct Opponent {
    pub name: String,
    /// The smallest input of each of its findings.
    pub counterexamples: Vec<Case>,
    pub right_on_all: bool,
    subject: Subject,
    runner: Option<Box<dyn Runner>>,
    known: BTreeMap<Case, bool>,
}

impl Opponent {
    pub fn new(problem: &Problem, subject: Subject, checked: &SubjectResult) -> Opponent {
        let inputs = checked
            .findings
            .iter()
            .filter_map(|finding| problem.read(finding.input.as_bytes()).ok());
        Opponent {
            name: subject.name(),
            counterexamples: inputs.collect(),
            right_on_all: checked.exhaustive && checked.findings.is_empty(),
            runner: subject.program().map(|program| program.clone().runner()),
            subject,
            known: BTreeMap::new(),
        }
    }

    /// A judge has no checking build, so undefined behaviour with the right answer is no defeat.
    pub fn fails_on(
        &mut self,
        problem: &Problem,
        case: &Case,
        answers: &Tokens,
    ) -> Result<bool, Error> {
        if self.counterexamples.is_empty() {
            return Ok(false);
        }
        if let Some(&fails) = self.known.get(case) {
            return Ok(fails);
        }
        let verdict = match (&self.subject, &mut self.runner) {
            (Subject::Program { program, .. }, Some(runner)) => {
                let run = runner.spawn(problem.input(case).as_bytes(), program.limits().time)?;
                judge::run(answers.clone(), &run)
            }
            (Subject::InProcess(solver), _) => solver.judge(problem, &problem.oracle(), case),
            _ => judge::Verdict::Skipped,
        };
        let fails = verdict.kind().is_some_and(|kind| kind != Kind::UndefinedBehaviour);
        self.known.insert(case.clone(), fails);
        Ok(fails)
    }
}
