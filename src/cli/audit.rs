//! `gridfuzz audit`.

use anyhow::Result;

use super::args::{OutputArgs, PoolArgs};
use super::{Status, output};
use crate::report::audit::{conclusion, render};
use crate::store::results::Results;
use crate::tasks::grid::audit::audit;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pool: PoolArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    args.output.prepare()?;
    let (context, seed) = (args.pool.start(output::progress_bar())?, args.pool.seed);
    let audit = audit(&context, seed)?;
    context.bar.finish_and_clear();
    let mut results = Results::new("audit", Some(seed), audit.results());
    args.output.deliver(&mut results, |results| {
        let ending = if results.interrupted { String::new() } else { conclusion(&audit) };
        format!("{}The boards of `grid` came from seed {seed}.\n{ending}", render(&audit))
    })?;
    let holds = audit.sound_solvers_agree() && audit.escaped().is_empty();
    Ok(if holds { Status::Clean } else { Status::OurFault }.unless_interrupted())
}
