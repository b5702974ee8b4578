//! `gridfuzz fuzz`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::args::{PoolArgs, ScopeArgs, parse_time, print_results, program_flags};
use super::check::prepare;
use super::program_args::ProgramArgs;
use super::{Exit, LANG, Remark, output};
use crate::report::campaign::render;
use crate::store::campaign::{self, Goal, Progress, Request, Shard};
use crate::tasks::grid::solver::Solver;
use crate::wording::say;

/// A log gets a line soon after the start, then ever more rarely.
const FIRST_LOG_GAP: Duration = Duration::from_secs(3);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(600);

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, executables, or builtin:NAME [default: the four sound solvers]
    #[arg(value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    /// A built-in problem (see `gridfuzz list`), or a TOML file
    #[arg(short, long, default_value = "grid")]
    problem: String,
    #[command(flatten)]
    scope: ScopeArgs,
    /// The campaign's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after searching this long, earlier runs included [default: until Ctrl-C]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this many cases, over all shards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Run the K-th of N shards, counted from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    pool: PoolArgs,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = args.scope.load(&args.problem)?;
    let options = args.program.options()?;
    let context = args.pool.start(output::progress_bar())?;
    let names = match args.subjects.is_empty() {
        true => Solver::ALL.map(|solver| format!("builtin:{}", solver.name()).into()).to_vec(),
        false => args.subjects.clone(),
    };
    let subjects = names
        .iter()
        .map(|name| prepare(&context, &problem, name, &options))
        .collect::<Result<Vec<_>>>()?;
    let request = Request {
        problem: &problem,
        subjects: &subjects,
        program_flags: &program_flags(&options),
        seed: args.pool.seed,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        goal: Goal { cases: args.cases, time: args.time },
        folder: &args.out,
    };
    let mut display = ProgressDisplay {
        bar: &context.bar,
        request: &request,
        start: None,
        next_log: Instant::now(),
        gap: FIRST_LOG_GAP,
    };
    let results = campaign::run(&context, &request, &mut |progress| display.show(progress))?;
    context.bar.finish_and_clear();
    print_results(&results, args.json, || render(&results, &args.out, LANG))?;
    if results.interrupted {
        output::remark(Remark::FuzzCanResume);
    }
    Ok(Exit::of_results(&results.results))
}

/// Shows progress on the bar, or as lines where standard error is a log.
struct ProgressDisplay<'a> {
    bar: &'a ProgressBar,
    request: &'a Request<'a>,
    /// Where this run took over.
    start: Option<Progress>,
    next_log: Instant,
    gap: Duration,
}

impl ProgressDisplay<'_> {
    fn show(&mut self, progress: Progress) {
        let is_first = self.start.is_none();
        let start = *self.start.get_or_insert(progress);
        let seconds = progress.time.saturating_sub(start.time).as_secs_f64();
        let rate = progress.cases.saturating_sub(start.cases) as f64 / seconds.max(1e-3);
        let left = self.time_left(progress, rate);
        let time = left.map(|left| humantime::format_duration(Duration::from_secs(left.as_secs())));
        let end = time
            .map_or(say!(LANG, "progress-no-end"), |time| say!(LANG, "progress-time-left", time));
        let status =
            say!(LANG, "progress-status", end, rate = rate as u64, findings = progress.findings);
        self.bar.set_position(progress.cases);
        if let Some(left) = left {
            self.bar.set_length(
                progress.cases.saturating_add((left.as_secs_f64() * rate) as u64).max(1),
            );
        }
        if is_first {
            self.bar.suspend(|| output::remark(self.opening_line(progress)));
            self.next_log = Instant::now() + self.gap;
        } else if self.bar.is_hidden() && Instant::now() >= self.next_log {
            output::remark(Remark::FuzzProgress { cases: progress.cases, status: &status });
            self.gap = (2 * self.gap).min(LONGEST_LOG_GAP);
            self.next_log = Instant::now() + self.gap;
        }
        self.bar.set_message(if is_first { say!(LANG, "progress-calibrating") } else { status });
    }

    fn opening_line(&self, progress: Progress) -> Remark<'static> {
        let Request { problem, seed, goal, folder, .. } = self.request;
        let (problem, folder) = (problem.name(), folder.display());
        let plan = match (goal.cases, goal.time) {
            (None, None) => say!(LANG, "fuzz-plan-endless", problem, seed, folder),
            _ => say!(LANG, "fuzz-plan", problem, seed, folder),
        };
        match progress.cases {
            0 => Remark::FuzzStarts { plan },
            cases => Remark::FuzzResumes { cases, plan },
        }
    }

    fn time_left(&self, progress: Progress, rate: f64) -> Option<Duration> {
        let Request { goal, shard, .. } = self.request;
        let cases_left =
            goal.cases.map(|cases| shard.share_of(cases).saturating_sub(progress.cases));
        let by_cases =
            cases_left.and_then(|cases| Duration::try_from_secs_f64(cases as f64 / rate).ok());
        goal.time.map(|time| time.saturating_sub(progress.time)).into_iter().chain(by_cases).min()
    }
}
