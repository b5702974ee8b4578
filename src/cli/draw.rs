//! `gridfuzz draw`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::{ProblemArgs, read_case};
use super::{CliError, Exit, LANG, Remark, output};
use crate::report::{caption, terminal};
use crate::support::files;
use crate::support::text::excerpt;
use crate::tasks::grid::figure::{Drawing, ImageFormat, Viewport, picture};
use crate::tasks::grid::problem::{Case, Problem};
use crate::wording::say;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,
    /// A judge input [default: standard input]
    input: Option<PathBuf>,
    /// Write a picture to this .svg or .png file, and print nothing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit> {
    let format = args.output.as_deref().map(format_of).transpose()?;
    let problem = args.problem.load()?;
    let case = read_case(&problem, args.input.as_deref())?;
    if !problem.is_legal(&case) {
        output::remark(Remark::IllegalInputGiven { problem: problem.name() });
    }
    if let Some((path, format)) = args.output.as_deref().zip(format) {
        let description = say!(LANG, "describe-drawn-board", problem = excerpt(problem.name(), 60));
        files::write(path, &format.encode(&pictures(&problem, &case), &description)?)?;
    } else {
        output::print(&terminal::figures(&caption::of_case(
            &problem,
            &case,
            Viewport::SCREEN,
            LANG,
        )))?;
    }
    Ok(Exit::Clean)
}

fn format_of(path: &Path) -> Result<ImageFormat> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    extension
        .parse()
        .ok()
        .context(CliError::UnknownImageExtension { path: path.display().to_string() })
}

fn pictures(problem: &Problem, case: &Case) -> Drawing {
    let viewport = if case.single().is_some() { Viewport::PICTURE } else { Viewport::PAGE_INSET };
    let panels = caption::of_case(problem, case, viewport, LANG);
    Drawing::stacked(panels.iter().map(|(figure, caption)| picture::render(figure, caption)), 0)
}
