//! `gridfuzz fuzz`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::args::{JobsArgs, parse_saved, parse_time, print_results, program_flags, screen};
use super::fuzz_progress::ProgressDisplay;
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{name_of, neighbours, prepare, source_lines};
use super::{CliError, Exit, Remark, output};
use crate::report::campaign::render;
use crate::report::command::operand;
use crate::run::Options;
use crate::search::{Campaign, DEFAULT_SEED, Goal, Shard};
use crate::store::{CampaignFolder, SavedCampaign, Storable};
use crate::task::Task;
use crate::tasks::AnyProblem;
use crate::tasks::custom::CustomProblem;
use crate::tasks::custom::EVERY_ROLE;
use crate::tasks::grid::subject::BUILTIN_PREFIX;
use crate::tasks::grid::{Problem, Solver};
use crate::wording::Lang;

const DEFAULT_PROBLEM: &str = "grid";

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
    /// The campaign's folder. With no subject and no problem, the campaign in it is resumed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Stop after searching this long, earlier runs included [default: until Ctrl-C]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after this many cases, over all shards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Run the K-th of N shards, counted from 1 [default: 1/1]
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    jobs: JobsArgs,
    /// Seed for the random cases [default: 1002]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    program: ProgramArgs,
}

/// All that defines a campaign but its problem.
struct Settings {
    subjects: Vec<PathBuf>,
    options: Options,
    seed: u64,
    shard: Shard,
    goal: Goal,
}

pub fn run(args: &Args) -> Result<Exit> {
    let problem = match args.problem.is_absent() {
        true => args.problem.on_grid(args.scope.load(DEFAULT_PROBLEM)?),
        false => args.problem.load_with_inputs(&args.scope, EVERY_ROLE, &args.subjects)?,
    };
    let names_nothing =
        args.problem.is_absent() && args.subjects.is_empty() && problem.scope_flags().is_empty();
    let (problem, settings) = match names_nothing && SavedCampaign::is_in(&args.out) {
        true => saved(args)?,
        false => given(args, problem)?,
    };
    match problem {
        AnyProblem::Grid(problem) => run_on(args, &problem, settings),
        AnyProblem::Custom(problem) => run_on(args, &problem, settings),
    }
}

fn given(args: &Args, problem: AnyProblem) -> Result<(AnyProblem, Settings)> {
    if args.problem.is_absent() && args.subjects.iter().any(|it| it.is_file()) {
        output::remark(Remark::ProblemAssumed { problem: DEFAULT_PROBLEM });
    }
    let sound_solvers = Solver::ALL.map(|it| format!("{BUILTIN_PREFIX}{}", it.name()).into());
    let subjects = match problem {
        AnyProblem::Grid(_) if args.subjects.is_empty() => sound_solvers.to_vec(),
        _ => args.subjects.clone(),
    };
    ensure!(!subjects.is_empty(), CliError::NoSubjectNamed);
    let settings = Settings {
        options: args.program.options(&subjects)?,
        subjects,
        seed: args.seed.unwrap_or(DEFAULT_SEED),
        shard: args.shard.unwrap_or(Shard { number: 1, count: 1 }),
        goal: Goal { cases: args.cases, time: args.time },
    };
    Ok((problem, settings))
}

fn saved(args: &Args) -> Result<(AnyProblem, Settings)> {
    let saved = SavedCampaign::read(&args.out)?;
    if !saved.is_custom() {
        let campaign = saved.load::<Problem>()?;
        let settings = settings_of(&campaign, args)?;
        return Ok((args.problem.on_grid(campaign.task), settings));
    }
    let campaign = saved.load::<CustomProblem>()?;
    let settings = settings_of(&campaign, args)?;
    let flags = args.problem.clone().over(parse_saved(&campaign.task.arguments())?);
    let problem = flags.load_with_inputs(&args.scope, EVERY_ROLE, &settings.subjects);
    Ok((problem.with_context(|| not_rebuilt(args))?, settings))
}

/// A flag that is given still counts, so one that makes another campaign is refused as usual.
fn settings_of(campaign: &Campaign<impl Task>, args: &Args) -> Result<Settings> {
    let subjects = Vec::from_iter(campaign.subjects.iter().map(|it| PathBuf::from(&it.name)));
    let is_gone = |path: &&PathBuf| !path.exists() && !name_of(path).starts_with(BUILTIN_PREFIX);
    if let Some(name) = subjects.iter().find(is_gone).map(|path| name_of(path)) {
        return Err(CliError::JudgeInputUnreadable { name }).context(not_rebuilt(args));
    }
    let mut options = args.program.options(&subjects)?;
    let flags = campaign.subjects.iter().map(|it| &it.program_flags).find(|it| !it.is_empty());
    if let Some(flags) = flags.filter(|_| program_flags(&options).is_empty()) {
        let stored = parse_saved::<ProgramArgs>(flags)?.options(&subjects)?;
        options = Options { engine: options.engine, ..stored };
    }
    let summary = campaign.summary();
    let shard = Shard { number: summary.shards[0], count: summary.shard_count };
    let goal = match campaign.goal {
        _ if args.cases.is_some() || args.time.is_some() => {
            Goal { cases: args.cases, time: args.time }
        }
        Some(goal) => goal,
        None if summary.unfinished_shards.is_empty() => {
            Goal { cases: None, time: Some(campaign.shards[&shard.number].searched) }
        }
        None => Goal::default(),
    };
    if campaign.goal.is_none() && !campaign.merged && args.cases.is_none() && args.time.is_none() {
        output::remark(Remark::FuzzGoalUnknown);
    }
    let (seed, shard) = (args.seed.unwrap_or(campaign.seed), args.shard.unwrap_or(shard));
    Ok(Settings { subjects, options, seed, shard, goal })
}

fn not_rebuilt(args: &Args) -> CliError {
    CliError::CampaignNotRebuilt { folder: name_of(&args.out) }
}

fn run_on<T: Storable>(args: &Args, problem: &T, settings: Settings) -> Result<Exit> {
    let Settings { subjects: paths, options, seed, shard, goal } = settings;
    let neighbours = neighbours(&problem.to_any(), &paths, &paths, [&args.out])?;
    let options = Options { neighbours, ..options };
    let pool = args.jobs.start()?;
    let sources = Vec::from_iter(paths.iter().map(|path| source_lines(path)));
    let subjects = paths.iter().map(|path| prepare(&pool, problem, path, &options));
    let subjects = subjects.collect::<Result<Vec<_>>>()?;
    let mut campaign = Campaign::new(problem, &subjects, &program_flags(&options), seed, shard);
    campaign.subjects.iter_mut().zip(sources).for_each(|(it, lines)| it.source_lines = lines);
    let folder = CampaignFolder::resume(&args.out, &mut campaign)?;
    let mut display = ProgressDisplay::new(&pool.bar, &args.out, shard, goal);
    campaign.run(&pool, &subjects, goal, |campaign| {
        display.show(&folder.save(campaign)?, campaign.shards[&shard.number].searched);
        Ok(())
    })?;
    pool.bar.finish_and_clear();
    let mut results = folder.results(&campaign, screen(args.json));
    print_results(&mut results, args.json, |results| {
        render(results, &args.out, Lang::current(), super::output::detail())
    })?;
    if results.interrupted {
        output::remark(Remark::FuzzCanResume { folder: operand(&name_of(&args.out)) });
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
