//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::{CliError, output};
use crate::report::{notes, terminal};
use crate::run::{Options, sys};
use crate::search::{DEFAULT_SEED, Pool};
use crate::store::{brief_json, prepare_folder, save_results};
use crate::support::files;
use crate::tasks::Statement;
use crate::tasks::grid::figure::Viewport;
use crate::tasks::grid::problem::MOST_INPUT_BYTES;
use crate::tasks::results::Results;
use crate::wording::{Lang, say};

/// How many threads.
#[derive(clap::Args, Default)]
pub struct JobsArgs {
    /// Threads [default: all cores]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsArgs {
    /// From here on, Ctrl-C ends the work in good order.
    pub fn start(&self) -> Result<Pool> {
        sys::watch_signals();
        let jobs = self.jobs.map(usize::from);
        Pool::new(jobs, output::progress_bar()).context(CliError::ThreadPoolFailed)
    }
}

/// Threads and the seed.
#[derive(clap::Args)]
pub struct PoolArgs {
    #[command(flatten)]
    pub jobs: JobsArgs,
    /// Seed for the random cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

/// Where results go.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    pub json: bool,
    /// Save the results and failing inputs here, for `gridfuzz report`
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

impl OutputArgs {
    pub fn prepare(&self) -> Result<()> {
        self.out.as_deref().map_or(Ok(()), prepare_folder)
    }

    /// Saves and prints. The results are printed even where saving fails, so that none are lost.
    pub fn deliver(
        &self,
        results: &mut Results,
        text: impl FnOnce(&Results) -> String,
    ) -> Result<()> {
        let saved = self.out.as_deref().map_or(Ok(()), |folder| save_results(results, folder));
        print_results(results, self.json, text)?;
        saved
    }

    /// For `check` and `run`. A compile error alone must not replace the results of the run before it.
    pub fn deliver_tested(&self, results: &mut Results) -> Result<()> {
        let was_tested = results.results.iter().any(|result| result.error.is_none());
        let output = OutputArgs { json: self.json, out: self.out.clone().filter(|_| was_tested) };
        output.deliver(results, |it| {
            terminal::checked(it, self.out.as_deref(), Lang::current(), output::detail())
        })
    }
}

/// The room for the figures of results that are to be printed. JSON has none.
pub fn screen(json: bool) -> Option<Viewport> {
    (!json).then_some(Viewport::SCREEN_INSET)
}

pub fn print_results(
    results: &mut Results,
    json: bool,
    text: impl FnOnce(&Results) -> String,
) -> Result<()> {
    if json {
        return output::print_verbatim(&(brief_json(results)? + "\n"));
    }
    add_details_if_verbose(results);
    output::print(&text(results))?;
    if results.interrupted {
        output::print(&(say!(Lang::current(), "interrupted-so-far") + "\n"))?;
    }
    Ok(())
}

/// With `-v`, adds how each subject was run.
pub fn add_details_if_verbose(results: &mut Results) {
    if output::is_verbose() {
        results.results.iter_mut().for_each(notes::add_details);
    }
}

/// The flags that build and run a program with these options again.
pub fn program_flags(options: &Options) -> Vec<String> {
    let compiler = options.compiler.as_ref().map(|name| format!("--compiler={}", name.display()));
    let flags = shlex::try_join(options.flags.iter().map(String::as_str))
        .ok()
        .filter(|flags| !flags.is_empty());
    let time = options.time_limit.map(|time| format!("--time-limit={}ms", time.as_millis()));
    let memory =
        options.memory_limit_bytes.map(|bytes| format!("--memory-limit={}MB", bytes / files::MIB));
    [compiler, flags.map(|flags| format!("--flags={flags}")), time, memory]
        .into_iter()
        .flatten()
        .collect()
}

/// Flags that a folder keeps as words, read as if the user had typed them.
pub fn parse_saved<A: clap::Args>(words: &[String]) -> Result<A> {
    let command = A::augment_args(clap::Command::new("gridfuzz").no_binary_name(true));
    Ok(A::from_arg_matches(&command.try_get_matches_from(words)?)?)
}

/// Reads a judge input from a file, or from standard input for `-` or no file.
pub fn read_case<T: Statement>(problem: &T, input: Option<&Path>) -> Result<T::Case> {
    let (name, bytes) = read_bytes(input)?;
    problem.read_input(&bytes).context(name)
}

/// What to call the file or the stream, and what it holds.
pub fn read_bytes(input: Option<&Path>) -> Result<(String, Vec<u8>)> {
    let file = input.filter(|path| *path != Path::new("-"));
    let name = file
        .map_or(say!(Lang::current(), "judge-input-from-stdin"), |path| path.display().to_string());
    let bytes = match file {
        Some(path) => files::read(path, MOST_INPUT_BYTES),
        None => files::read_stream(std::io::stdin().lock(), MOST_INPUT_BYTES),
    };
    let bytes = bytes.with_context(|| CliError::JudgeInputUnreadable { name: name.clone() })?;
    Ok((name, bytes))
}

/// `8h`, `1h 30m`, `500ms`, or a plain number of seconds.
pub fn duration(text: &str) -> Option<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.or_else(|| humantime::parse_duration(text).ok())
}

pub fn parse_time(text: &str) -> Result<Duration, CliError> {
    const LONGEST: Duration = Duration::from_secs(10 * 366 * 24 * 3600);
    duration(text).filter(|time| !time.is_zero() && *time <= LONGEST).ok_or(CliError::BadTimeFlag)
}
