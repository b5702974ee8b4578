//! Runs a subject on inputs that the user gave, each in fresh processes. Nothing is shrunk.

use anyhow::Result;
use rayon::prelude::*;

use super::findings;
use super::results::{SubjectResult, TestOutcome, TestVerdict};
use super::subject::{Subject, SubjectState};
use super::sweep::{Pool, unless_interrupted};
use super::tally::{Confirmed, Tally};
use super::worker::Worker;
use crate::run::sys::interrupted;
use crate::run::{End, ProgramNote, Run};
use crate::task::judge::unstable;
use crate::task::{AnswerText, Inputs, Kind, Note, Task, Verdict, token};

/// An input from a file. Without an answer, the task gives one.
pub struct GivenTest<T: Task> {
    pub name: String,
    pub case: T::Case,
    pub answer: Option<String>,
}

/// The verdict on a run of a case, given its answer.
type JudgeAgainst<'a, T> = dyn Fn(&<T as Inputs>::Case, &str, &Run) -> Result<Verdict> + Sync + 'a;

pub fn run_given<T: Task>(
    pool: &Pool,
    task: &T,
    subject: &Subject<T>,
    tests: &[GivenTest<T>],
    judge: &JudgeAgainst<T>,
) -> Result<SubjectResult<T>> {
    let state = SubjectState::new(task, subject, &pool.clock);
    pool.bar.set_length(tests.len() as u64);
    let run = |worker: &mut Worker<T>, test| {
        let verdict = if interrupted() { None } else { Some(settled(worker, test, judge)) };
        pool.bar.inc(1);
        Ok(unless_interrupted(verdict.transpose())?.unwrap_or(Verdict::Skipped))
    };
    let all = tests.par_iter().map_init(|| Worker::sharing(state.clone()), run);
    let verdicts: Vec<Verdict> = pool.threads.install(|| all.collect::<Result<_>>())?;

    let (mut tally, mut outcomes) = (Tally::default(), Vec::new());
    for (test, verdict) in tests.iter().zip(verdicts) {
        outcomes.push(TestOutcome { name: test.name.clone(), verdict: TestVerdict::of(&verdict) });
        tally.record(task, &test.case, verdict, false);
    }
    for bucket in tally.buckets.values_mut() {
        let example = bucket.smallest.clone();
        bucket.confirmed = Some(Confirmed::new(example));
    }
    state.describe(&mut tally);
    let mut result = findings::result(task, &subject.name, &tally);
    result.notes.retain(applies_to_given_tests);
    if subject.program().is_some() {
        result.engine = "spawn".to_owned();
    }
    for finding in &mut result.findings {
        let is_shown = |(test, outcome): &(&GivenTest<T>, &TestOutcome)| {
            test.case == finding.case && outcome.verdict == TestVerdict::Failed(finding.kind)
        };
        finding.test = tests.iter().zip(&outcomes).find(is_shown).map(|it| it.0.name.clone());
        finding.map = Default::default();
    }
    Ok(SubjectResult { tests: outcomes, ..result })
}

/// A failure counts only once a second run has shown it too.
fn settled<T: Task>(
    worker: &mut Worker<T>,
    test: &GivenTest<T>,
    judge: &JudgeAgainst<T>,
) -> Result<Verdict> {
    let first = once(worker, test, judge)?;
    let Some(failure) = first.failure() else { return Ok(first) };
    let has_answer = failure.answer != AnswerText::Unknown;
    if test.answer.is_none() && !worker.state.task.verify(&test.case, has_answer)? {
        return Ok(Verdict::Skipped);
    }
    let mut verdict = match once(worker, test, judge)? {
        second if second.bears_out(first.claim()) => first,
        // A busy machine can push one run over the limit.
        second if first.kind() == Some(Kind::TimeLimit) => second,
        second if second.kind() == Some(Kind::TimeLimit) => first,
        second => unstable(&first, &second),
    };
    if let Verdict::Failed(failure) = &mut verdict {
        failure.message = failure.message.take().or(worker.state.limit_passed(failure.kind));
    }
    Ok(verdict)
}

fn once<T: Task>(
    worker: &mut Worker<T>,
    GivenTest { case, answer, .. }: &GivenTest<T>,
    judge: &JudgeAgainst<T>,
) -> Result<Verdict> {
    let Some(answer) = answer else { return worker.judge_fresh(case, true) };
    if let Some(runner) = &mut worker.runner {
        let input = worker.state.task.input(case);
        let run = runner.examine(input.as_bytes(), worker.state.pace.full().time)?;
        return judge(case, answer, &run);
    }
    // A function judges itself, so its output is read from that verdict.
    let output = match worker.judge_fresh(case, true)? {
        Verdict::Passed(output) => output,
        Verdict::Failed(it) if it.kind == Kind::WrongAnswer && it.culprit.is_none() => it.actual,
        other => return Ok(other),
    };
    let output = token::join(&output).into_bytes();
    judge(case, answer, &Run::new(output, End::Finished))
}

/// Every test goes through every check, and the task's own notes are about its search.
fn applies_to_given_tests(note: &Note) -> bool {
    use ProgramNote::{SampledHeap, SampledHeapAndLocals, SampledLocals, SampledOrdinary};
    !matches!(
        note,
        Note::Worded { .. }
            | Note::Program(SampledHeap | SampledHeapAndLocals | SampledLocals | SampledOrdinary)
    )
}
