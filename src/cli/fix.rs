//! `gridfuzz fix`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::args::{PoolArgs, parse_time, program_flags, screen};
use super::problem_args::{ProblemArgs, ScopeArgs};
use super::program_args::ProgramArgs;
use super::subjects::{prepare, source_lines};
use super::{Exit, output};
use crate::repair::{Repair, RepairError, RepairJob, SourceFile, repair};
use crate::report::fix::{edit, next_step, repaired};
use crate::run::Options;
use crate::search::Verb;
use crate::store::fix::fix_json;
use crate::store::{prepare_folder, save_results};
use crate::tasks::custom::EVERY_ROLE;
use crate::tasks::results::{Results, SubjectResult};
use crate::tasks::{AnyProblem, Statement};
use crate::wording::{Lang, say};

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// A source file in C, C++, Python or Java
    subject: PathBuf,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    /// Try edits for this long, after the first check; a check that has begun is finished
    #[arg(long, value_parser = parse_time, default_value = "1m")]
    time: Duration,
    /// End each check after about this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Make the edit in the file, and keep the old one as FILE.orig
    #[arg(long)]
    write: bool,
    /// Save the results and the fix here, for `gridfuzz report`
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (file, subjects) = (SourceFile::read(&args.subject)?, std::slice::from_ref(&args.subject));
    let options = args.program.options(subjects)?;
    match args.problem.load_with_inputs(&args.scope, EVERY_ROLE, subjects)? {
        AnyProblem::Grid(problem) => run_on(args, &file, &options, problem),
        AnyProblem::Custom(problem) => run_on(args, &file, &options, problem),
    }
}

fn run_on<T: Statement>(
    args: &Args,
    file: &SourceFile,
    options: &Options,
    problem: T,
) -> Result<Exit> {
    ensure!(problem.to_any().has_answers(), RepairError::RepairNeedsAnswers);
    let (name, lang) = (file.path.display().to_string(), Lang::current());
    let results_of = |result| Results::new(Verb::Check, Some(args.pool.seed), vec![result]);
    let source = source_lines(&args.subject);
    args.out.as_deref().map_or(Ok(()), prepare_folder)?;
    let repair = match search(args, file, options, &problem) {
        Ok(repair) => repair,
        Err(error) if args.json => {
            let untested = SubjectResult::untested(name, &problem);
            let result = SubjectResult { error: Some(format!("{error:#}")), ..untested };
            output::print_verbatim(&(fix_json::<T>(&results_of(result), None)? + "\n"))?;
            return Err(error);
        }
        Err(error) => return Err(error),
    };
    let original = SubjectResult::of(repair.original.clone().quoting(&source), screen(args.json));
    let mut results = results_of(SubjectResult {
        program_flags: program_flags(options),
        edit: repair.fix.as_ref().map(|fix| edit(fix, &file.text)),
        ..original.listing(&source)
    });
    let saved = args.out.as_deref().map_or(Ok(()), |folder| save_results(&mut results, folder));
    // A file that cannot be written must not cost the user the sight of the fix.
    let kept = repair.fix.as_ref().filter(|_| args.write).map(|fix| file.write(fix)).transpose();
    if args.json {
        output::print_verbatim(&(fix_json(&results, Some(&repair))? + "\n"))?;
    } else {
        output::print(&repaired(&results.results[0], &repair, &file.text, lang, output::detail()))?;
        if let (Some(_), Ok(kept)) = (&repair.fix, &kept) {
            let kept = kept.as_ref().map(|path| path.display().to_string());
            output::print(&next_step(&name, kept.as_deref(), lang))?;
        } else if results.interrupted {
            output::print(&(say!(lang, "interrupted-so-far") + "\n"))?;
        }
    }
    kept?;
    saved?;
    Ok(if repair.fix.is_some() { Exit::Clean } else { Exit::of_results(&results.results) })
}

fn search<T: Statement>(
    args: &Args,
    file: &SourceFile,
    options: &Options,
    task: &T,
) -> Result<Repair<T>> {
    let pool = &args.pool.jobs.start()?;
    // What is checked must be the text that is edited, whatever an editor saves meanwhile.
    let as_read = Options { text: Some(file.text.clone()), ..options.clone() };
    let (seed, time, cases) = (args.pool.seed, args.time, args.cases);
    let repair = prepare(pool, task, &file.path, &as_read).and_then(|subject| {
        repair(&RepairJob { pool, task, file, subject: &subject, options, seed, time, cases })
    });
    pool.bar.finish_and_clear();
    repair
}
