//! Tests one subject on every input of a problem, or on as many as the plan allows.

use std::time::Duration;

use super::calibrate::Opened;
use super::confirm::THOROUGH_STRIDE;
use super::{Context, Error, Patience, Recheck, Round, Search, Tally, Todo};
use crate::run::sys;
use crate::store::results::SubjectResult;
use crate::task::judge::Verdict;
use crate::tasks::grid::generate::{Domain, Opening, random_case};
use crate::tasks::grid::problem::{Case, Problem};
use crate::tasks::grid::subject::Subject;

const TIME_TO_ENUMERATE: Duration = Duration::from_secs(30);
const TIME_TO_SAMPLE: Duration = Duration::from_secs(10);
/// Where a problem cannot be enumerated, this many of its tiniest boards are still run in order.
const TINY_BOARDS: u64 = 4096;
/// Passing cases of an enumeration that a fresh process runs again.
const ORDINARY_RECHECKS: u64 = 48;
/// Later cases are larger, and a busy machine is slower.
const ESTIMATE_MARGIN: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    /// `None` for the default, which depends on whether the problem can be enumerated.
    pub time: Option<Duration>,
    pub cases: Option<u64>,
    /// Stop at the first confirmed failure.
    pub fail_fast: bool,
}

pub struct Checked {
    pub result: SubjectResult,
    pub tally: Tally,
}

pub fn check(
    context: &Context,
    problem: &Problem,
    subject: &Subject,
    plan: Plan,
) -> Result<Checked, Error> {
    let domain = Domain::whole(problem.rules());
    let budget =
        plan.time.unwrap_or(if domain.is_some() { TIME_TO_ENUMERATE } else { TIME_TO_SAMPLE });
    let mut witnesses = Vec::new();
    let mut time = budget;
    loop {
        let mut attempt = Attempt {
            search: Search::new(context, problem, std::slice::from_ref(subject)),
            domain: domain.as_ref(),
            todo: Todo::below(domain.as_ref().map_or(u64::MAX, Domain::len)),
            first_skipped: u64::MAX,
            plan,
            time,
        };
        let estimate = attempt.run(&witnesses)?;
        let disputes = attempt.search.take_disputes();
        if disputes.is_empty() {
            return Ok(attempt.finish(estimate));
        }
        witnesses.extend(disputes);
        time = time.saturating_sub(attempt.search.searched).max(budget / 3);
    }
}

/// One pass with one engine.
struct Attempt<'a> {
    search: Search<'a>,
    domain: Option<&'a Domain>,
    todo: Todo,
    first_skipped: u64,
    plan: Plan,
    time: Duration,
}

impl Attempt<'_> {
    /// Returns the time that a whole sweep would take, where the clock cut one short.
    fn run(&mut self, witnesses: &[Case]) -> Result<Option<Duration>, Error> {
        let (problem, bar) = (self.search.problem, &self.search.context.bar);
        let most_cases = self.plan.cases.unwrap_or(u64::MAX);
        bar.reset();
        match self.domain.map(Domain::len).into_iter().chain(self.plan.cases).min() {
            Some(cases) => bar.set_length(cases),
            None => bar.unset_length(),
        }
        let has_state = self.search.trials[0].subject.program().is_some();
        let opening = Opening::new(problem, witnesses, has_state);
        let opened = self.search.calibrate(
            &opening,
            Todo::below(opening.len().min(most_cases)),
            self.time,
        )?;
        if self.search.trials[0].pace.leash().strained {
            // The opening is full of large boards. A slow program keeps time for those that it can finish.
            self.search.searched = self.search.searched.min(self.time / 2);
        }
        let opening_rate = Rate { cases: opened.len() as u64, time: self.search.searched };
        self.tally_opening(&opening, opened);
        self.search.confirm_new_sorts(Recheck::Calibrating)?;

        let tally = &self.search.tallies[0];
        let done = tally.compared + tally.skipped;
        bar.set_position(done);
        let mut allowed = self.todo.take(most_cases.saturating_sub(done));
        let to_sweep = allowed.len();
        self.sweep(&mut allowed)?;
        let swept = Rate {
            cases: to_sweep - allowed.len(),
            time: self.search.searched - opening_rate.time,
        };
        let out_of_time = !allowed.is_empty() && self.search.searched >= self.time;
        self.todo.extend(allowed);

        let cleared = self
            .domain
            .map_or(0, |_| self.todo.first().unwrap_or(u64::MAX).min(self.first_skipped));
        self.search.minimise(Patience::Check { cleared }, Recheck::Calibrating)?;
        let rate = if swept.cases > opening_rate.cases { swept } else { opening_rate };
        Ok(self
            .domain
            .filter(|_| out_of_time)
            .map(|domain| rate.time_for(domain.len()) + opening_rate.time))
    }

    /// In an enumeration each input counts once, so those of the opening leave the sweep.
    fn tally_opening(&mut self, opening: &Opening, opened: Vec<Opened>) {
        let (problem, tally) = (self.search.problem, &mut self.search.tallies[0]);
        for (_, index, verdict) in opened {
            let case = opening.case(index);
            let counts = match self.domain.filter(|_| case.single().is_some()) {
                Some(domain) => verdict != Verdict::Skipped && self.todo.remove(domain.rank(&case)),
                None => true,
            };
            if counts {
                tally.record(problem, &case, verdict, self.domain.is_some());
            }
        }
    }

    fn sweep(&mut self, todo: &mut Todo) -> Result<(), Error> {
        let (domain, rules, seed) = (self.domain, self.search.problem.rules(), self.plan.seed);
        let tiny = Domain::smallest_boards(rules, TINY_BOARDS);
        let source = |index: u64| match domain {
            Some(domain) => domain.case(index),
            // Taking turns, so that a slow program reaches large boards too.
            None if index.is_multiple_of(2) && index / 2 < tiny.len() => tiny.case(index / 2),
            None => random_case(rules, seed, index),
        };
        let (stride, how) = match domain {
            Some(domain) => ((domain.len() / ORDINARY_RECHECKS).max(16), Recheck::Ordinary),
            None => (THOROUGH_STRIDE, Recheck::Calibrating),
        };
        let recheck = |index| how.one_in(stride, index);
        while !todo.is_empty() && !self.should_stop() {
            let round = Round {
                source: &source,
                recheck: &recheck,
                time: self.time - self.search.searched,
                rechecks_on_top: false,
            };
            let skips = self.search.tally_round(
                &round,
                todo,
                domain.is_some(),
                |first: &mut Option<u64>, judged| {
                    if matches!(judged.verdict, Verdict::Skipped) {
                        *first = Some(first.map_or(judged.index, |first| first.min(judged.index)));
                    }
                },
            )?;
            self.first_skipped = skips.into_iter().flatten().fold(self.first_skipped, u64::min);
            self.search.confirm_new_sorts(Recheck::Calibrating)?;
        }
        Ok(())
    }

    fn should_stop(&self) -> bool {
        let has_failed = self.search.tallies[0].buckets.iter().any(|bucket| bucket.shown.is_some());
        self.search.searched >= self.time
            || sys::interrupted()
            || self.search.is_disputed()
            || (self.plan.fail_fast && has_failed)
    }

    fn finish(mut self, estimate: Option<Duration>) -> Checked {
        let mut result = self.search.result();
        result.domain = self.domain.map(Domain::len);
        result.exhaustive = result.domain == Some(result.compared);
        result.seconds_to_finish = estimate.map(|time| time.max(2 * self.time).as_secs() + 1);
        Checked { result, tally: self.search.tallies.swap_remove(0) }
    }
}

#[derive(Clone, Copy)]
struct Rate {
    cases: u64,
    time: Duration,
}

impl Rate {
    fn time_for(self, cases: u64) -> Duration {
        self.time.mul_f64(ESTIMATE_MARGIN * cases as f64 / self.cases.max(1) as f64)
    }
}
