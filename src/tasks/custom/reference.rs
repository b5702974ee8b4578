//! Asks the user's trusted solution for answers.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use tracing::info;

use super::case::{CustomCase, KnownAnswer, Patience};
use super::reference_pace::{CUTOFF, Class, ReferencePace, Turn};
use super::tool::{TOOL_LIMITS, UserTool, misbehaviour};
use crate::run::{End, Run};
use crate::support::clock::Clock;
use crate::support::lock::lock;

/// Room for the small inputs, which come first. A long campaign must not go on growing.
const MOST_CACHED_BYTES: usize = 2 << 20;
const LONGEST_CACHED_INPUT: usize = 1 << 10;

/// A case as it is put to a reference.
pub struct Question<'a> {
    pub case: &'a CustomCase,
    pub patience: Patience,
    input: String,
}

impl Question<'_> {
    pub fn new(case: &CustomCase, patience: Patience) -> Question<'_> {
        Question { case, patience, input: case.text() }
    }
}

/// A trusted solution, and what it has answered.
pub struct Reference {
    pub tool: UserTool,
    /// Its place among the problem's references.
    position: usize,
    has_checker: bool,
    /// Up to this size, a crash is a fault of the reference. Past it, it was not meant to cope.
    small_size: usize,
    clock: Clock,
    pace: Mutex<ReferencePace>,
    remembered: Mutex<Remembered>,
}

/// The first are the small inputs, which every subject runs, and shrinking runs again.
#[derive(Default)]
struct Remembered {
    answers: HashMap<String, Arc<KnownAnswer>>,
    bytes: usize,
}

impl Reference {
    /// `first` is a small legal input, if one is known.
    pub fn new(
        tool: UserTool,
        position: usize,
        has_checker: bool,
        first: Option<&str>,
        small_size: usize,
        clock: &Clock,
    ) -> Result<Reference> {
        let mut start_up = Duration::ZERO;
        if let Some(input) = first {
            let (run, cost) = tool.with_runner(|it| it.measure(input.as_bytes(), CUTOFF.most))?;
            start_up = if run.end == End::Finished { cost.time } else { Duration::ZERO };
        }
        Ok(Reference {
            tool,
            position,
            has_checker,
            small_size,
            clock: clock.clone(),
            pace: ReferencePace::new(clock, start_up).into(),
            remembered: Mutex::default(),
        })
    }

    /// The answer to each, unless it is too slow. A question of full patience gets `most`.
    pub fn answer_all(
        &self,
        questions: &[Question],
        most: Duration,
    ) -> Result<Vec<Option<Arc<KnownAnswer>>>> {
        let mut answers = vec![None; questions.len()];
        let sort = |&at: &usize| {
            let Question { case, patience, input } = &questions[at];
            (Class::of(case.extent(), input), *patience as u8)
        };
        let groups = (0..questions.len()).into_group_map_by(sort);
        for ((class, _), mut left) in groups.into_iter().sorted_by_key(|(sort, _)| *sort) {
            left.retain(|&at| {
                answers[at] = lock(&self.remembered).answers.get(&questions[at].input).cloned();
                answers[at].is_none()
            });
            while let Some(&first) = left.first()
                && let Some(Turn { time, is_alone }) = self.turn(class, &questions[first], most)
            {
                let batch = &left[..if is_alone { 1 } else { left.len() }];
                let inputs = Vec::from_iter(batch.iter().map(|&at| questions[at].input.as_bytes()));
                let timer = self.clock.start();
                let runs = self.tool.with_runner(|runner| runner.screen(&inputs, time))?;
                let took = timer.elapsed() / runs.len() as u32;
                for (at, run) in left.drain(..runs.len()).zip(runs) {
                    let question = &questions[at];
                    answers[at] = match run.end {
                        End::TimeLimit | End::MemoryLimit | End::OutputLimit => None,
                        _ if misbehaviour(&run).is_some() => self.examine(question)?,
                        _ => Some(self.answer(&run, took)),
                    };
                    lock(&self.pace).record(
                        class,
                        question.case.size(),
                        took,
                        answers[at].is_none(),
                    );
                    match &answers[at] {
                        Some(answer) => lock(&self.remembered).add(&question.input, answer),
                        None => info!(
                            bytes = question.input.len(),
                            ?took,
                            "the reference did not finish an input"
                        ),
                    }
                }
            }
        }
        Ok(answers)
    }

    fn turn(&self, class: Class, question: &Question, most: Duration) -> Option<Turn> {
        lock(&self.pace).turn(class, question.case.size(), question.patience, most)
    }

    /// The answer of a fresh process, with every check.
    pub fn examine(&self, question: &Question) -> Result<Option<Arc<KnownAnswer>>> {
        let Question { case, patience, input } = question;
        let timer = self.clock.start();
        let run =
            self.tool.with_runner(|runner| runner.examine(input.as_bytes(), TOOL_LIMITS.time))?;
        let is_cut = run.fault.is_none() && !matches!(run.end, End::Finished | End::Crashed(_));
        let must_cope = case.size() <= self.small_size || *patience == Patience::Full;
        match misbehaviour(&run) {
            None => Ok(Some(self.answer(&run, timer.elapsed()))),
            Some(how) if must_cope && !is_cut => bail!(self.tool.fails(how, input)),
            Some(_) => Ok(None),
        }
    }

    /// The answer of the ordinary build in a fresh process, if it ends well.
    pub fn spawn(&self, case: &CustomCase) -> Result<Option<Arc<KnownAnswer>>> {
        let input = case.text();
        let (run, cost) =
            self.tool.with_runner(|runner| runner.measure(input.as_bytes(), TOOL_LIMITS.time))?;
        match misbehaviour(&run) {
            None => Ok(Some(self.answer(&run, cost.time))),
            Some(how) if matches!(run.end, End::Crashed(_)) => bail!(self.tool.fails(how, &input)),
            Some(_) => Ok(None),
        }
    }

    fn answer(&self, run: &Run, took: Duration) -> Arc<KnownAnswer> {
        let printed = KnownAnswer::printed(&run.output, self.has_checker);
        Arc::new(KnownAnswer { author: Some(self.position), took, ..printed })
    }
}

impl Remembered {
    fn add(&mut self, input: &str, answer: &Arc<KnownAnswer>) {
        if input.len() <= LONGEST_CACHED_INPUT && self.bytes < MOST_CACHED_BYTES {
            self.bytes += input.len() + answer.bytes.len() + answer.text.len() + 128;
            self.answers.insert(input.to_owned(), answer.clone());
        }
    }
}
