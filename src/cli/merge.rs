//! `gridfuzz merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::{print_results, screen};
use super::{Exit, Remark, output};
use crate::report::campaign::render;
use crate::store::{SavedCampaign, merge};
use crate::wording::Lang;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// The shards' folders, in any order
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder for the joined campaign
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print the result as JSON, and nothing else
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let shards =
        args.folders.iter().map(|it| SavedCampaign::read(it)).collect::<Result<Vec<_>>>()?;
    let (mut results, notes) = merge(shards, &args.out, screen(args.json))?;
    notes.into_iter().for_each(output::remark);
    if let Some(summary) = results.campaign.as_ref().filter(|_| args.json) {
        for &number in &summary.missing_shards {
            output::remark(Remark::ShardNotGiven { number, count: summary.shard_count });
        }
    }
    print_results(&mut results, args.json, |results| {
        render(results, &args.out, Lang::current(), super::output::detail())
    })?;
    Ok(Exit::of_results(&results.results))
}
