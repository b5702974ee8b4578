//! `gridfuzz merge`.

use std::path::PathBuf;

use anyhow::Result;

use super::args::print_results;
use super::{Status, output};
use crate::report::campaign::render;
use crate::store::campaign::merge;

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

pub fn run(args: &Args) -> Result<Status> {
    let merged = merge(&args.folders, &args.out)?;
    for shard in merged.repeated {
        output::remark(&format!("note: shard {shard} was given more than once, and counts once"));
    }
    let results = merged.results;
    if let Some(summary) = results.campaign.as_ref().filter(|_| args.json) {
        for shard in &summary.missing_shards {
            output::remark(&format!("note: shard {shard}/{} is missing", summary.shard_count));
        }
    }
    print_results(&results, args.json, || render(&results, &args.out))?;
    Ok(Status::of_results(&results.results))
}
