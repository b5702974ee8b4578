//! `gridfuzz fuzz`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;

use super::args::{PoolArgs, parse_time, print_results, program_flags};
use super::check::prepare;
use super::problem_args::{AnyProblem, EVERY_ROLE, ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::task::CommandTask;
use super::{CliError, Exit, Remark, output};
use crate::report::campaign::render;
use crate::search::{Campaign, Goal, Shard, Subject};
use crate::store::CampaignFolder;
use crate::tasks::grid::Solver;
use crate::tasks::grid::subject::of_solver;
use crate::wording::{Lang, say};

const DEFAULT_PROBLEM: &str = "grid";
/// A log gets a line soon after the start, then ever more rarely.
const FIRST_LOG_GAP: Duration = Duration::from_secs(3);
const LONGEST_LOG_GAP: Duration = Duration::from_secs(600);

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// Source files, executables, or builtin:NAME [default: the four sound solvers, on `grid` unless -p names another]
    #[arg(value_name = "SUBJECT")]
    subjects: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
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
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = parse_shard)]
    shard: Shard,
    #[command(flatten)]
    pool: PoolArgs,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = match args.problem.is_absent() {
        true => AnyProblem::Grid(args.scope.load(DEFAULT_PROBLEM)?),
        false => args.problem.load_with_inputs(&args.scope, EVERY_ROLE, &args.subjects)?,
    };
    if args.problem.is_absent() && args.subjects.iter().any(|it| it.is_file()) {
        output::remark(Remark::ProblemAssumed { problem: DEFAULT_PROBLEM });
    }
    match problem {
        AnyProblem::Grid(problem) => run_on(args, problem, Solver::ALL.map(of_solver).to_vec()),
        AnyProblem::Custom(problem) => run_on(args, problem, Vec::new()),
    }
}

fn run_on<T: CommandTask>(args: &Args, problem: T, sound_solvers: Vec<Subject<T>>) -> Result<Exit> {
    let options = args.program.options(&args.subjects)?;
    let pool = args.pool.jobs.start()?;
    let given = args.subjects.iter().map(|it| prepare(&pool, &problem, it, &options));
    let subjects =
        if args.subjects.is_empty() { sound_solvers } else { given.collect::<Result<_>>()? };
    anyhow::ensure!(!subjects.is_empty(), CliError::NoSubjectNamed);
    let (seed, flags) = (args.pool.seed, program_flags(&options));
    let mut campaign = Campaign::new(&problem, &subjects, &flags, seed, args.shard);
    let folder = CampaignFolder::resume(&args.out, &mut campaign)?;
    let mut display = ProgressDisplay {
        args,
        bar: &pool.bar,
        start: None,
        logged: Instant::now(),
        gap: FIRST_LOG_GAP,
    };
    let mut results = campaign.results();
    campaign.run(&pool, &subjects, Goal { cases: args.cases, time: args.time }, |campaign| {
        results = folder.save(campaign)?;
        display.show(campaign, results.results.iter().map(|result| result.findings.len()).sum());
        Ok(())
    })?;
    pool.bar.finish_and_clear();
    print_results(&mut results, args.json, |results| render(results, &args.out, Lang::current()))?;
    if results.interrupted {
        output::remark(Remark::FuzzCanResume);
    }
    Ok(Exit::of_results(&results.results))
}

fn parse_shard(text: &str) -> Result<Shard, CliError> {
    let parse = |(number, count): (&str, &str)| {
        Some(Shard { number: number.parse().ok()?, count: count.parse().ok()? })
    };
    let shard = text.split_once('/').and_then(parse).filter(|shard| shard.is_valid());
    shard.ok_or(CliError::BadShardFlag { most: Shard::MOST })
}

/// Shows progress on the bar, or as lines where standard error is a log.
struct ProgressDisplay<'a> {
    args: &'a Args,
    bar: &'a ProgressBar,
    /// The cases and the time at which this run took over.
    start: Option<(u64, Duration)>,
    logged: Instant,
    gap: Duration,
}

impl ProgressDisplay<'_> {
    fn show(&mut self, campaign: &Campaign<impl CommandTask>, findings: usize) {
        let (cases, time) =
            (campaign.summary().cases, campaign.shards[&self.args.shard.number].searched);
        self.bar.set_position(cases);
        let Some(start) = self.start else {
            self.start = Some((cases, time));
            self.bar.suspend(|| output::remark(self.first_line(campaign, cases)));
            return self.bar.set_message(say!(Lang::current(), "progress-calibrating"));
        };
        let rate = cases.saturating_sub(start.0) as f64
            / time.saturating_sub(start.1).as_secs_f64().max(1e-3);
        let cases_left =
            self.args.cases.map(|all| self.args.shard.share_of(all).saturating_sub(cases));
        let by_cases =
            cases_left.and_then(|left| Duration::try_from_secs_f64(left as f64 / rate).ok());
        let left =
            self.args.time.map(|all| all.saturating_sub(time)).into_iter().chain(by_cases).min();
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

    fn first_line(&self, campaign: &Campaign<impl CommandTask>, cases: u64) -> Remark<'static> {
        let (problem, seed, folder) =
            (campaign.task.name(), campaign.seed, self.args.out.display());
        let plan = match (self.args.cases, self.args.time) {
            (None, None) => say!(Lang::current(), "fuzz-plan-endless", problem, seed, folder),
            _ => say!(Lang::current(), "fuzz-plan", problem, seed, folder),
        };
        if cases == 0 { Remark::FuzzStarts { plan } } else { Remark::FuzzResumes { cases, plan } }
    }
}
