//! The command line: one file a command, and the only code that prints.

mod args;
mod audit;
mod check;
mod draw;
mod exit;
mod fix;
mod fuzz;
mod fuzz_progress;
mod generate;
mod given_tests;
mod help;
mod language;
mod list;
mod merge;
mod message;
mod new;
mod output;
mod problem_args;
mod program_args;
mod report;
mod run;
mod shrink;
mod solve;
mod subjects;
mod subtasks;
mod test_set;
mod usage;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::wording::Lang;
use exit::Exit;
use message::{CliError, Remark};

#[derive(Parser)]
#[command(name = "gridfuzz", version)]
/// Tests a contest solution, and shows the smallest input that it fails on
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of results, errors and help [default: the locale's]
    #[arg(long, global = true, value_enum, display_order = 998)]
    lang: Option<Lang>,
    /// Let programs read, write and connect to whatever you can
    #[arg(long, global = true, display_order = 998)]
    no_sandbox: bool,
    /// Show the evidence, boards, seeds and all notes, and log what is built and run; twice for more
    #[arg(short, long, global = true, display_order = 998, action = clap::ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    /// Test solutions on every legal input, or on as many as the time allows
    Check(check::Args),
    /// Try small edits to a solution, and show one that passes the whole check
    Fix(fix::Args),
    /// Run solutions on one input, a folder of tests, or the failing inputs of a results folder
    Run(run::Args),
    /// Run every built-in solver against the oracle, inside each statement's limits and past them
    Audit(audit::Args),
    /// Run a seeded campaign of random cases, or resume one
    Fuzz(fuzz::Args),
    /// Join the shards of one campaign
    Merge(merge::Args),
    /// Minimise a failing judge input
    Shrink(shrink::Args),
    /// Print the right answer to a judge input
    Solve(solve::Args),
    /// Write a small set of tests that defeats known faults and the given subjects
    Tests(test_set::Args),
    /// Print one legal input
    Gen(generate::Args),
    /// Write a commented problem file to start from
    New(new::Args),
    /// Draw a board with its path counts, in the terminal or as a picture
    Draw(draw::Args),
    /// Write up the results in an --out folder, as Markdown, one HTML page or CSV
    Report(report::Args),
    /// Show the problems, solvers, causes and toolchains
    List,
    /// Print a completion script for a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args_os());
    language::choose(&words).make_current();
    let matches = help::worded(Cli::command(), Lang::current()).try_get_matches_from(words);
    let Cli { command, verbose, no_sandbox, .. } =
        match matches.and_then(|it| Cli::from_arg_matches(&it)) {
            Ok(cli) => cli,
            Err(error) => return ExitCode::from(usage::explain(&error) as u8),
        };
    output::start_log(verbose);
    if no_sandbox {
        crate::run::sandbox::lift();
    }
    // A panic is a fault of ours, and has its own exit code.
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| dispatch(command)));
    let exit = outcome.unwrap_or(Ok(Exit::OurFault)).unwrap_or_else(|error| {
        output::error(&error);
        Exit::of_error(&error)
    });
    ExitCode::from(exit as u8)
}

fn dispatch(command: Command) -> Result<Exit> {
    match command {
        Command::Check(args) => check::run(&args),
        Command::Fix(args) => fix::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Audit(args) => audit::run(&args),
        Command::Fuzz(args) => fuzz::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Shrink(args) => shrink::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Tests(args) => test_set::run(&args),
        Command::Gen(args) => generate::run(&args),
        Command::New(args) => new::run(&args),
        Command::Draw(args) => draw::run(&args),
        Command::Report(args) => report::run(&args),
        Command::List => list::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "gridfuzz", &mut script);
            output::print_verbatim(&crate::support::text::decode(&script))?;
            Ok(Exit::Clean)
        }
    }
}
