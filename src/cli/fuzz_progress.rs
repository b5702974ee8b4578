//! How far a campaign has got.

use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::{Remark, output};
use crate::search::{Goal, Shard};
use crate::tasks::results::Results;
use crate::wording::{Lang, say};

/// A log gets a line soon after the start, then ever more rarely.
const FIRST_LOG_GAP: Duration = Duration::from_secs(3);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(600);

/// Shows progress on the bar, or as lines where standard error is a log.
pub struct ProgressDisplay<'a> {
    folder: &'a Path,
    shard: Shard,
    goal: Goal,
    bar: &'a ProgressBar,
    /// The cases and the time at which this run took over.
    start: Option<(u64, Duration)>,
    logged: Instant,
    gap: Duration,
}

impl<'a> ProgressDisplay<'a> {
    pub fn new(bar: &'a ProgressBar, folder: &'a Path, shard: Shard, goal: Goal) -> Self {
        let (logged, gap) = (Instant::now(), FIRST_LOG_GAP);
        ProgressDisplay { folder, shard, goal, bar, start: None, logged, gap }
    }

    /// `time` is how long the shard has searched, over all its runs.
    pub fn show(&mut self, results: &Results, time: Duration) {
        let cases = results.campaign.as_ref().map_or(0, |summary| summary.cases);
        let findings: usize = results.results.iter().map(|result| result.findings.len()).sum();
        self.bar.set_position(cases);
        let Some(start) = self.start else {
            self.start = Some((cases, time));
            self.bar.suspend(|| output::remark(self.first_line(results, cases)));
            return self.bar.set_message(say!(Lang::current(), "progress-calibrating"));
        };
        let rate = cases.saturating_sub(start.0) as f64
            / time.saturating_sub(start.1).as_secs_f64().max(1e-3);
        let cases_left = self.goal.cases.map(|all| self.shard.share_of(all).saturating_sub(cases));
        let by_cases =
            cases_left.and_then(|left| Duration::try_from_secs_f64(left as f64 / rate).ok());
        let left =
            self.goal.time.map(|all| all.saturating_sub(time)).into_iter().chain(by_cases).min();
        let end = left.map_or(say!(Lang::current(), "progress-no-end"), |left| {
            self.bar.set_length(cases.saturating_add((left.as_secs_f64() * rate) as u64).max(1));
            let time = humantime::format_duration(Duration::from_secs(left.as_secs()));
            say!(Lang::current(), "progress-time-left", time)
        });
        let status = say!(Lang::current(), "progress-status", end, rate = rate as u64, findings);
        if self.bar.is_hidden() && self.logged.elapsed() >= self.gap {
            output::remark(Remark::FuzzProgress { cases, status: &status });
            (self.logged, self.gap) = (Instant::now(), (2 * self.gap).min(LONGEST_LOG_GAP));
        }
        self.bar.set_message(status);
    }

    fn first_line(&self, results: &Results, cases: u64) -> Remark<'static> {
        let problem = results.results[0].task.name();
        let seed = results.seed.unwrap_or_default();
        let folder = self.folder.display();
        let plan = match (self.goal.cases, self.goal.time) {
            (None, None) => say!(Lang::current(), "fuzz-plan-endless", problem, seed, folder),
            _ => say!(Lang::current(), "fuzz-plan", problem, seed, folder),
        };
        if cases == 0 { Remark::FuzzStarts { plan } } else { Remark::FuzzResumes { cases, plan } }
    }
}
