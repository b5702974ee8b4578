//! `gridfuzz fix`.

use super::exit::Exit;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: &Args) -> anyhow::Result<Exit> {
    anyhow::bail!("not built yet")
}
