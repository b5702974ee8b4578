//! Times a program that has passed a limit, to say how slow it is.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use tracing::info;

use super::account::TimeAccount;
use super::exponential::{LEAST_SIZE, Times};
use super::tally::Example;
use super::worker::Worker;
use crate::run::{Cost, End, Run};
use crate::task::{AnswerText, Failure, Kind, Message, Pretests, Task, Verdict};

/// A timed run may take this many times the limit.
pub const ALLOWANCE: u32 = 3;
/// An input that is only just over the limit would pass it on another day.
const CLEARLY_OVER: f64 = 1.2;
/// One that takes this many times the limit is over it in any replay.
const WELL_OVER: f64 = 1.5;
/// Of the largest pretests, so many are timed in search of such an input.
const LARGEST_TRIED: usize = 3;
/// So many inputs are timed for it, however late it is.
const LEAST_TRIED: usize = 2;
/// A program that times out and uses under this share of the limit was waiting, as in `sleep`.
const WAITING_SHARE: u32 = 4;
/// While runs take under this share of the limit, sizes are skipped.
const QUICK_SHARE: u32 = 256;
const STRIDE: usize = 3;

/// The first input of a growing series that passes a limit.
pub struct Growth<T: Task> {
    pub example: Example<T>,
    /// The times that show it, where they grow exponentially.
    pub exponential: Option<Message>,
}

/// One run of the ordinary build.
#[derive(Clone)]
pub struct Timed {
    end: End,
    took: Duration,
    is_right: Option<bool>,
}

/// The inputs that have been timed.
pub type Timings<C> = BTreeMap<C, Timed>;

/// Runs one program in fresh processes, past its time limit.
pub struct Stopwatch<'a, 'b, T: Task> {
    worker: &'a mut Worker<'b, T>,
    limit: Duration,
    known: &'a mut Timings<T::Case>,
}

impl<'a, 'b, T: Task> Stopwatch<'a, 'b, T> {
    pub fn new(worker: &'a mut Worker<'b, T>, known: &'a mut Timings<T::Case>) -> Self {
        Stopwatch { limit: worker.state.pace.full().time, worker, known }
    }

    /// Looks no further than twice the weight of `failing`, which may fail for another reason.
    pub fn grow(&mut self, failing: &T::Case) -> Result<Option<Growth<T>>> {
        let task = self.worker.state.task;
        let alike = task.recipes().map(|recipes| recipes.growing_like(failing));
        for mut series in alike
            .filter(|series| !series.is_empty())
            .map_or_else(|| task.growing(), |series| vec![series])
        {
            series.retain(|case| task.measure(case).items / 2 <= task.measure(failing).items);
            let Some(at) = self.first_over_a_limit(&series)? else { continue };
            let kind = self.limit_passed(&series[at])?.unwrap_or(Kind::TimeLimit);
            let Some(example) = self.example(&series[at], kind)? else { continue };
            let exponential = self.exponential(&series[..=at])?;
            return Ok(Some(Growth { example, exponential }));
        }
        Ok(None)
    }

    /// An input to show in place of `shown`, if that is only a little over the limit and this one is
    /// well over it. `found` is the input on which the program first timed out.
    pub fn well_over_the_limit(
        &mut self,
        shown: &T::Case,
        found: &T::Case,
        account: &TimeAccount,
    ) -> Result<Option<Example<T>>> {
        // CPU time says nothing of how far over the limit a sleeping program is.
        if self.is_well_over(shown)? || self.time(shown)?.took < self.limit / WAITING_SHARE {
            return Ok(None);
        }
        let task = self.worker.state.task;
        let is_larger =
            |case: &T::Case| task.measure(case).items >= task.measure(shown).items && case != shown;
        let series = task.growing().into_iter().next().unwrap_or_default();
        let series = Vec::from_iter(series.into_iter().filter(|case| case > shown));
        let pretests = task.pretests(&[], false);
        let telling =
            pretests.most_telling(2 * LARGEST_TRIED).into_iter().map(|at| pretests.case(at));
        let telling: Vec<_> = telling.try_collect()?;
        let largest = telling.into_iter().filter(is_larger).k_largest(LARGEST_TRIED);
        let likely = [series.first(), Some(found), series.last()].into_iter().flatten().cloned();
        let others = likely.chain(largest).unique();
        let alike =
            others.filter(|case| case != shown && task.is_legal(case) == task.is_legal(shown));
        for (tried, case) in alike.enumerate() {
            if tried >= LEAST_TRIED && account.left().is_zero() {
                break;
            } else if self.is_well_over(&case)? {
                return self.example(&case, Kind::TimeLimit);
            }
        }
        Ok(None)
    }

    /// The verdict on a step of shrinking. One that is only a little over the limit is skipped.
    pub fn judge_by_time(&mut self, case: &T::Case) -> Result<Verdict> {
        let task = self.worker.state.task;
        let runner = self.worker.runner.as_mut().expect("only a program passes a limit");
        let (run, cost) =
            runner.measure(task.input(case).as_bytes(), self.limit.mul_f64(WELL_OVER))?;
        if run.end != End::TimeLimit && cost.time > self.limit {
            return Ok(Verdict::Skipped);
        } else if run.end == End::Finished && cost.time < self.limit / WAITING_SHARE {
            // It may have slept past the limit.
            return self.worker.judge_one(case, self.worker.state.pace.full());
        }
        task.prepare(std::slice::from_ref(case))?;
        task.judge(case, &run)
    }

    /// Whether its time goes on computing, or it never ends.
    pub fn is_busy(&mut self, case: &T::Case) -> Result<bool> {
        Ok(self.is_well_over(case)? || self.time(case)?.took >= self.limit / WAITING_SHARE)
    }

    fn is_well_over(&mut self, case: &T::Case) -> Result<bool> {
        let Timed { end, took, .. } = self.time(case)?;
        Ok(end == End::TimeLimit || (end == End::Finished && took >= self.limit.mul_f64(WELL_OVER)))
    }

    /// The failure of a case that has passed that limit, unless no finding may rest on it.
    fn example(&mut self, case: &T::Case, kind: Kind) -> Result<Option<Example<T>>> {
        let task = self.worker.state.task;
        task.prepare(std::slice::from_ref(case))?;
        let Verdict::Failed(failure) = task.judge(case, &Run::new([], End::TimeLimit))? else {
            return Ok(None);
        };
        let stands = task.verify(case, failure.answer != AnswerText::Unknown)?;
        let failure = Failure { kind, message: self.worker.state.limit_passed(kind), ..*failure };
        Ok(stands.then(|| Example::new(case.clone(), failure)))
    }

    /// How long the case takes and whether its answer is right, and if there is time, the largest input.
    pub fn describe(&mut self, case: &T::Case, account: &TimeAccount) -> Result<Message> {
        let here = self.outcome(case)?;
        let largest =
            self.worker.state.task.growing().into_iter().next().and_then(|mut it| it.pop());
        let largest = largest.filter(|_| account.left() > self.limit * ALLOWANCE);
        Ok(match largest.filter(|it| it > case && matches!(here, Message::RightButSlow { .. })) {
            Some(largest) if self.limit_passed(&largest)? == Some(Kind::TimeLimit) => {
                Message::AndOnLargest { here: here.into(), there: self.outcome(&largest)?.into() }
            }
            _ => here,
        })
    }

    /// Whether a case that has timed out finishes a little under the limit when it is timed.
    pub fn is_near_the_limit(&mut self, case: &T::Case) -> Result<bool> {
        let Timed { end, took, .. } = self.time(case)?;
        Ok(end == End::Finished && (self.limit / WAITING_SHARE..=self.limit).contains(&took))
    }

    fn outcome(&mut self, case: &T::Case) -> Result<Message> {
        let spelled = |time| humantime::format_duration(time).to_string();
        let (Timed { end, took, is_right }, limit) = (self.time(case)?, spelled(self.limit));
        Ok(match end {
            End::Finished if self.is_near_the_limit(case)? => {
                Message::NearTheLimit { seconds: seconds(took), limit }
            }
            End::Finished if took <= self.limit => Message::DidNotFinish { limit },
            End::Finished if is_right.is_none() => {
                Message::TookTooLong { seconds: seconds(took), limit }
            }
            End::Finished if is_right == Some(true) => {
                Message::RightButSlow { seconds: seconds(took), limit }
            }
            End::Finished => Message::WrongAndSlow { seconds: seconds(took), limit },
            End::TimeLimit => Message::RanOn { limit, allowed: spelled(self.limit * ALLOWANCE) },
            _ => Message::DidNotFinish { limit },
        })
    }

    fn first_over_a_limit(&mut self, series: &[T::Case]) -> Result<Option<usize>> {
        let mut at = 0;
        while at < series.len() && self.limit_passed(&series[at])?.is_none() {
            let is_quick = self.time(&series[at])?.took < self.limit / QUICK_SHARE;
            at += if is_quick && at + STRIDE < series.len() { STRIDE } else { 1 };
        }
        while (1..series.len()).contains(&at) && self.limit_passed(&series[at - 1])?.is_some() {
            at -= 1;
        }
        Ok((at < series.len()).then_some(at))
    }

    /// `series` ends with its first input over a limit.
    fn exponential(&mut self, series: &[T::Case]) -> Result<Option<Message>> {
        let Some(last @ [first, .., over]) = series.last_chunk::<4>() else { return Ok(None) };
        let [from, size] = [first, over].map(|case| self.worker.state.task.measure(case).size);
        if size < LEAST_SIZE || size != from + 3 {
            return Ok(None);
        }
        let runs: Vec<Timed> = last.iter().map(|case| self.time(case)).collect::<Result<_>>()?;
        let Timed { end, took, .. } = &runs[3];
        let mut times = Times {
            limit: self.limit,
            size: size - 1,
            start_up: self.known.values().map(|run| run.took).min().unwrap_or_default(),
            under: std::array::from_fn(|index| runs[index].took),
            over: (*end != End::MemoryLimit).then_some(*took),
        };
        if !times.is_exponential(|index| Ok(self.measure(&last[index])?.1))? {
            return Ok(None);
        }
        let ending = match end {
            End::MemoryLimit => self.worker.state.limit_passed(Kind::MemoryLimit),
            End::TimeLimit => {
                let limit = humantime::format_duration(self.limit * ALLOWANCE).to_string();
                Some(Message::DidNotFinish { limit })
            }
            _ => Some(Message::TookSeconds { seconds: seconds(*took) }),
        };
        let [_, first, second] = times.under.map(seconds);
        Ok(ending.map(|it| Message::TimeMultiplies { first, second, last: it.into() }))
    }

    fn limit_passed(&mut self, case: &T::Case) -> Result<Option<Kind>> {
        let Timed { end, took, .. } = self.time(case)?;
        Ok(match end {
            _ if end == End::TimeLimit || took > self.limit.mul_f64(CLEARLY_OVER) => {
                Some(Kind::TimeLimit)
            }
            End::MemoryLimit => Some(Kind::MemoryLimit),
            _ => None,
        })
    }

    fn time(&mut self, case: &T::Case) -> Result<Timed> {
        if let Some(timed) = self.known.get(case) {
            return Ok(timed.clone());
        }
        let task = self.worker.state.task;
        let (run, took) = self.measure(case)?;
        task.prepare(std::slice::from_ref(case))?;
        let verdict = task.judge(case, &run)?;
        let is_right = (!verdict.is_skipped()).then(|| verdict.serious_failure().is_none());
        Ok(self.known.entry(case.clone()).or_insert(Timed { end: run.end, took, is_right }).clone())
    }

    fn measure(&mut self, case: &T::Case) -> Result<(Run, Duration)> {
        let task = self.worker.state.task;
        let runner = self.worker.runner.as_mut().expect("only a program passes a limit");
        let (run, Cost { time: took, .. }) =
            runner.measure(task.input(case).as_bytes(), self.limit * ALLOWANCE)?;
        info!(size = task.measure(case).size, ?took, "timed an input");
        Ok((run, took))
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.2}", time.as_secs_f64())
}
