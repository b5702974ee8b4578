//! Asks the user's trusted solution for answers, and learns which inputs it is too slow for.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use itertools::Itertools;
use tracing::info;

use super::case::{CustomCase, KnownAnswer, Patience};
use super::tool::{TOOL_LIMITS, UserTool, misbehaviour};
use crate::run::{End, Run};
use crate::support::lock::lock;

/// A case may take this long, and more for each of its numbers, up to `LONGEST_CUTOFF`.
const LEAST_CUTOFF: Duration = Duration::from_millis(300);
const CUTOFF_AN_ITEM: Duration = Duration::from_micros(10);
const LONGEST_CUTOFF: Duration = Duration::from_secs(4);
/// A case is slow if it takes this much longer than starting up and reading its input.
const SLOW: Duration = Duration::from_millis(2);
const READING_AN_ITEM: Duration = Duration::from_micros(2);
/// Slow random cases may take this long, and this share of the time since the start.
const FIRST_ALLOWANCE: Duration = Duration::from_secs(1);
const SLOW_SHARE: u32 = 3;
/// From this size on, it is the size that makes a case slow, whatever its numbers.
const LARGE_SIZE: f64 = 100.0;
/// A class whose quickest case takes this long shows what larger ones would take.
const TELLING: Duration = Duration::from_millis(30);
const CLASSES_A_DOUBLING: f64 = 4.0;
/// A loop up to a number of this many digits takes longer than one over a small input.
const LONG_NUMBER: usize = 6;
/// Enough for a loop between two long numbers that lie close together.
const BRIEF_CUTOFF: Duration = Duration::from_millis(4);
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
    /// What the smallest input takes, such as filling a table.
    start_up: Duration,
    /// Up to this size, a crash is a fault of the reference. Past it, it was not meant to cope.
    small_size: usize,
    history: Mutex<History>,
}

/// Cases of about one size, with or without long numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Class {
    size: u32,
    has_long_numbers: bool,
}

#[derive(Clone, Copy, Default)]
struct Record {
    finished: u32,
    cut: u32,
    took: Duration,
    longest: Duration,
    shortest: Option<Duration>,
}

#[derive(Default)]
struct History {
    by_class: BTreeMap<Class, Record>,
    started: Option<Instant>,
    spent_on_slow_cases: Duration,
    answers: HashMap<String, Arc<KnownAnswer>>,
    cached_bytes: usize,
}

impl Reference {
    /// `first` is a small legal input, if one is known.
    pub fn new(
        tool: UserTool,
        position: usize,
        has_checker: bool,
        first: Option<&str>,
        small_size: usize,
    ) -> Result<Reference> {
        let mut start_up = Duration::ZERO;
        if let Some(input) = first {
            let (run, took) =
                tool.with_runner(|it| it.measure(input.as_bytes(), LONGEST_CUTOFF))?;
            start_up = if run.end == End::Finished { took } else { Duration::ZERO };
        }
        Ok(Reference {
            tool,
            position,
            has_checker,
            start_up,
            small_size,
            history: Mutex::default(),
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
            (Class::of(case, input), *patience as u8)
        };
        let groups = (0..questions.len()).into_group_map_by(sort);
        for ((class, _), mut left) in groups.into_iter().sorted_by_key(|(sort, _)| *sort) {
            left.retain(|&at| {
                answers[at] = lock(&self.history).answers.get(&questions[at].input).cloned();
                answers[at].is_none()
            });
            while let Some(&first) = left.first()
                && let Some((time, is_alone)) = self.allowance(class, &questions[first], most)
            {
                let batch = &left[..if is_alone { 1 } else { left.len() }];
                let inputs = Vec::from_iter(batch.iter().map(|&at| questions[at].input.as_bytes()));
                let started = Instant::now();
                let runs = self.tool.with_runner(|runner| runner.screen(&inputs, time))?;
                let took = started.elapsed() / runs.len() as u32;
                for (at, run) in left.drain(..runs.len()).zip(runs) {
                    let question = &questions[at];
                    answers[at] = match run.end {
                        End::TimeLimit | End::MemoryLimit | End::OutputLimit => None,
                        _ if misbehaviour(&run).is_some() => self.examine(question)?,
                        _ => Some(self.answer(&run, took)),
                    };
                    let usual = self.usual_time(question.case);
                    lock(&self.history).record(class, &question.input, &answers[at], took, usual);
                }
            }
        }
        Ok(answers)
    }

    /// The answer of a fresh process, with every check.
    pub fn examine(&self, question: &Question) -> Result<Option<Arc<KnownAnswer>>> {
        let Question { case, patience, input } = question;
        let started = Instant::now();
        let run =
            self.tool.with_runner(|runner| runner.examine(input.as_bytes(), TOOL_LIMITS.time))?;
        let is_cut = run.fault.is_none() && !matches!(run.end, End::Finished | End::Crashed(_));
        let must_cope = case.size() <= self.small_size || *patience == Patience::Full;
        match misbehaviour(&run) {
            None => Ok(Some(self.answer(&run, started.elapsed()))),
            Some(how) if must_cope && !is_cut => bail!(self.tool.fails(how, input)),
            Some(_) => Ok(None),
        }
    }

    /// The answer of the ordinary build in a fresh process, if it ends well.
    pub fn spawn(&self, case: &CustomCase) -> Result<Option<Arc<KnownAnswer>>> {
        let input = case.text();
        let (run, took) =
            self.tool.with_runner(|runner| runner.measure(input.as_bytes(), TOOL_LIMITS.time))?;
        match misbehaviour(&run) {
            None => Ok(Some(self.answer(&run, took))),
            Some(how) if matches!(run.end, End::Crashed(_)) => bail!(self.tool.fails(how, &input)),
            Some(_) => Ok(None),
        }
    }

    fn answer(&self, run: &Run, took: Duration) -> Arc<KnownAnswer> {
        let printed = KnownAnswer::printed(&run.output, self.has_checker);
        Arc::new(KnownAnswer { author: Some(self.position), took, ..printed })
    }

    fn usual_time(&self, case: &CustomCase) -> Duration {
        self.start_up + SLOW + READING_AN_ITEM * case.size() as u32
    }

    /// The time that a case may take, and whether to run it alone. `None` leaves it out.
    fn allowance(
        &self,
        class: Class,
        question: &Question,
        most: Duration,
    ) -> Option<(Duration, bool)> {
        let Question { case, patience, .. } = *question;
        let mut history = lock(&self.history);
        let since = history.started.get_or_insert_with(Instant::now).elapsed();
        let own = history.by_class.get(&class).copied().unwrap_or_default();
        let is_slow = own.is_slower_than(self.usual_time(case));
        let time = (LEAST_CUTOFF + CUTOFF_AN_ITEM * case.size() as u32).min(LONGEST_CUTOFF);
        let mut classes = history.by_class.iter();
        let rules_out = |class: Class, (&other, record): (&Class, &Record)| {
            // Finding out would cost a whole cutoff, and time grows no more slowly than size.
            let least = record.shortest.unwrap_or_default().saturating_sub(self.start_up);
            let is_telling = record.finished > 2 && least > TELLING && other.items() >= LARGE_SIZE;
            let would_be_cut =
                is_telling && least.mul_f64(class.items() / other.items()) > 4 * time;
            class.is_at_least(other)
                && (other == class || own.finished == 0)
                && (record.is_mostly_cut() || would_be_cut)
        };
        let is_hopeless = |class| history.by_class.iter().any(|it| rules_out(class, it));
        let has_time = history.spent_on_slow_cases <= FIRST_ALLOWANCE + since / SLOW_SHARE;
        let is_worth_it = match patience {
            Patience::Full => return Some((most, true)),
            patience if is_hopeless(class) => {
                // Where only its numbers make the class slow, some of its cases are still quick.
                let may_be_quick = !is_hopeless(Class { has_long_numbers: false, ..class })
                    && class.items() < LARGE_SIZE;
                let is_wanted =
                    patience == Patience::Usual || (patience == Patience::Little && has_time);
                return (may_be_quick && is_wanted).then(|| (self.start_up + BRIEF_CUTOFF, true));
            }
            Patience::Least => classes.any(|(other, it)| other.is_at_least(class) && it.cut == 0),
            Patience::Little => !is_slow || has_time,
            Patience::Usual => true,
        };
        is_worth_it.then(|| (time + 3 * self.start_up, is_slow || own.finished == 0))
    }
}

impl Class {
    fn of(case: &CustomCase, input: &str) -> Class {
        let mut numbers = input.as_bytes().split(|byte| !byte.is_ascii_digit());
        Class {
            size: ((case.size().max(1) as f64).log2() * CLASSES_A_DOUBLING) as u32,
            has_long_numbers: numbers.any(|digits| digits.len() >= LONG_NUMBER),
        }
    }

    fn is_at_least(self, other: Class) -> bool {
        self.size >= other.size
            && (self.has_long_numbers >= other.has_long_numbers || other.items() >= LARGE_SIZE)
    }

    fn items(self) -> f64 {
        (f64::from(self.size) / CLASSES_A_DOUBLING).exp2()
    }
}

impl Record {
    fn is_mostly_cut(&self) -> bool {
        2 * self.cut > self.finished
    }

    /// The longest run may have waited for a process to start, and any may have waited for a core.
    fn is_slower_than(&self, time: Duration) -> bool {
        let mean = (self.took - self.longest) / (self.finished + self.cut).saturating_sub(1).max(1);
        mean > time && (self.shortest > Some(time / 2) || mean > 10 * time)
    }
}

impl History {
    fn record(
        &mut self,
        class: Class,
        input: &str,
        answer: &Option<Arc<KnownAnswer>>,
        took: Duration,
        usual: Duration,
    ) {
        let record = self.by_class.entry(class).or_default();
        record.took += took;
        record.longest = record.longest.max(took);
        record.shortest = Some(record.shortest.unwrap_or(took).min(took));
        if took > usual {
            self.spent_on_slow_cases += took;
        }
        let Some(answer) = answer else {
            info!(bytes = input.len(), ?took, "the reference did not finish an input");
            record.cut = record.cut.saturating_add(1);
            return;
        };
        record.finished = record.finished.saturating_add(1).min(u32::MAX / 2);
        // The first are the small inputs, which every subject runs, and shrinking runs again.
        if input.len() <= LONGEST_CACHED_INPUT && self.cached_bytes < MOST_CACHED_BYTES {
            self.cached_bytes += input.len() + answer.bytes.len() + answer.text.len() + 128;
            self.answers.insert(input.to_owned(), answer.clone());
        }
    }
}
