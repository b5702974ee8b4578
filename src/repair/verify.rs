//! The only way by which a candidate becomes a fix: real builds, and a whole check.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use tracing::info;

use super::aim::Aim;
use super::candidate::{Candidate, EditKind, Splice, line_at};
use super::draft::is_fatal;
use super::fix::{Fix, TextEdit};
use super::job::RepairJob;
use super::screen::Probe;
use crate::run::sys::interrupted;
use crate::run::{End, Options, Program, Run};
use crate::search::{
    CheckOptions, Checked, Code, Focus, Gaps, Goal, Subject, SubjectResult, check,
};
use crate::support::clock::Deadline;
use crate::task::{Kind, Task, Verdict};
use crate::tasks::Statement;

/// An input on which two runs have disagreed must pass this many times in a row.
const REPEATS_IF_UNSTABLE: usize = 16;

/// What a whole check made of a candidate.
pub enum Verification<T: Task> {
    Passed(Box<Fix<T>>),
    /// With the new inputs that it failed on.
    Failed(Vec<T::Case>),
    /// Nothing failed, but too little was compared.
    Inconclusive,
}

/// Checks candidates for one source.
pub struct Verifier<'a, T: Task> {
    pub job: &'a RepairJob<'a, T>,
    pub aim: Aim,
    pub deadline: &'a Deadline,
    /// That of the last check, so that each has other random inputs.
    pub seed: u64,
    /// The source with every `int` widened.
    pub widest: Option<String>,
}

impl<T: Statement> Verifier<'_, T> {
    pub fn verify(
        &mut self,
        candidate: &Candidate,
        probes: &[Probe<T>],
    ) -> Result<Verification<T>> {
        let text = &self.job.file.text;
        let source = candidate.apply(text);
        let Some(program) = self.build(&source)? else { return Ok(Verification::Failed(vec![])) };
        let known = Vec::from_iter(probes.iter().filter(|probe| probe.finding.is_some()));
        let mut unanswered_inputs = 0;
        for probe in &known {
            match self.on_known_input(&program, candidate, probe)? {
                Verdict::Passed(_) => {}
                Verdict::Uncompared => unanswered_inputs += 1,
                _ => return Ok(Verification::Failed(Vec::new())),
            }
        }
        if unanswered_inputs == known.len() && !candidate.kind.only_makes_room() {
            return Ok(Verification::Failed(Vec::new()));
        }
        let subject = Subject { name: self.job.subject.name.clone(), code: Code::Program(program) };
        let (mut result, mut gaps) = self.check(&subject, None)?;
        let needed = gaps.time_for_pretests();
        let has_time = !self.deadline.has_passed() && !interrupted();
        if let Some(needed) = needed.filter(|_| self.aim.must_mend(&result).is_empty() && has_time)
        {
            (result, gaps) = self.check(&subject, Some(needed.min(self.job.time)))?;
        }
        let unmended = self.aim.must_mend(&result);
        if !unmended.is_empty() {
            return Ok(Verification::Failed(
                unmended.into_iter().map(|found| found.case).collect(),
            ));
        } else if result.compared == 0 || !gaps.is_empty() || interrupted() {
            return Ok(Verification::Inconclusive);
        }
        let edit = |splice: &Splice| TextEdit {
            line: line_at(text, splice.range.start),
            before: text[splice.range.clone()].to_owned(),
            after: splice.text.clone(),
        };
        Ok(Verification::Passed(Box::new(Fix {
            edits: candidate.splices.iter().map(edit).collect(),
            source,
            known_inputs: known.len(),
            unanswered_inputs,
            seed: self.seed,
            check: result,
            splices: candidate.splices.clone(),
        })))
    }

    fn build(&self, text: &str) -> Result<Option<Arc<dyn Program>>> {
        let options = Options { text: Some(text.to_owned()), ..self.job.options.clone() };
        match self.job.task.build(&self.job.file.path, &options) {
            Err(error) if !is_fatal(&error) => Ok(None),
            built => Ok(Some(built?)),
        }
    }

    /// `Skipped` where the run passes, and that says too little.
    fn on_known_input(
        &self,
        program: &Arc<dyn Program>,
        candidate: &Candidate,
        probe: &Probe<T>,
    ) -> Result<Verdict> {
        let task = self.job.task;
        let input = probe.input.as_bytes();
        let limit = program.limits().time;
        let mut runner = program.clone().runner();
        let run = runner.examine(input, limit)?;
        let verdict = self.aim.weigh(task.judge(&probe.case, &run)?);
        let is_convincing = match probe.finding {
            _ if verdict.kind().is_some() => true,
            // Close to the limit, a program that is no faster passes by luck.
            Some(Kind::TimeLimit) => runner.measure(input, limit)?.1.time <= limit / 2,
            Some(Kind::Unstable) => {
                let mut again = (0..REPEATS_IF_UNSTABLE).map(|_| runner.spawn(input, limit));
                again.try_fold(true, |all, rerun| rerun.map(|rerun| all && rerun == run))?
            }
            _ if verdict == Verdict::Uncompared && candidate.kind == EditKind::Width => {
                self.agrees_with_widest(input, &run)?
            }
            _ => true,
        };
        Ok(if is_convincing { verdict } else { Verdict::Skipped })
    }

    /// No check sees a wide value cut to fit a narrow variable, so widening a part can hide an
    /// overflow. Where there is no answer to show that, the widest source stands in for one.
    fn agrees_with_widest(&self, input: &[u8], run: &Run) -> Result<bool> {
        let Some(text) = &self.widest else { return Ok(true) };
        let Some(widest) = self.build(text)? else { return Ok(false) };
        let time = widest.limits().time;
        let other = widest.runner().spawn(input, time)?;
        Ok(other.end == End::Finished && other.output == run.output)
    }

    fn check(
        &mut self,
        subject: &Subject<T>,
        time: Option<Duration>,
    ) -> Result<(SubjectResult<T>, Gaps)> {
        self.seed = self.seed.wrapping_add(1);
        let goal = Goal { cases: self.job.cases, time };
        let options = CheckOptions { seed: self.seed, goal, focus: Focus::FirstFinding };
        let Checked { result, gaps, .. } = check(self.job.pool, self.job.task, subject, options)?;
        info!(result.compared, findings = result.findings.len(), "checked a candidate");
        Ok((result, gaps))
    }
}
