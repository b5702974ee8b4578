//! `gridfuzz audit`.

use anyhow::Result;

use super::Exit;
use super::args::{OutputArgs, PoolArgs};
use crate::report::audit::{conclusion, render};
use crate::search::Verb;
use crate::tasks::grid::audit::audit;
use crate::tasks::results::Results;
use crate::wording::Lang;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Exit> {
    args.output.prepare()?;
    let (pool, seed) = (args.pool.jobs.start()?, args.pool.seed);
    let audit = audit(&pool, seed)?;
    pool.bar.finish_and_clear();
    let mut results = Results::new(Verb::Audit, Some(seed), audit.results());
    args.output.deliver(&mut results, |results| {
        let ending =
            if results.interrupted { String::new() } else { conclusion(&audit, Lang::current()) };
        render(&audit, seed, Lang::current()) + &ending
    })?;
    let holds = audit.sound_solvers_agree() && audit.escaped().is_empty();
    Ok(if holds { Exit::Clean } else { Exit::OurFault }.unless_interrupted())
}
