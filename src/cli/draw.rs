//! `gridfuzz draw`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::args::{ProblemArgs, read_case};
use super::{Status, output};
use crate::report::caption::{self, Medium};
use crate::report::{Lang, terminal};
use crate::support::files;
use crate::support::text::excerpt;
use crate::tasks::grid::figure::{Canvas, Frame, ImageFormat, picture};
use crate::tasks::grid::problem::{Case, Problem};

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

pub fn run(args: &Args) -> Result<Status> {
    let format = args.output.as_deref().map(format_of).transpose()?;
    let problem = args.problem.load()?;
    let case = read_case(&problem, args.input.as_deref())?;
    if !problem.is_legal(&case) {
        output::remark(&format!("note: this input is not legal in {}", problem.name()));
    }
    if let Some((path, format)) = args.output.as_deref().zip(format) {
        let description = format!("The board of an input to {}", excerpt(problem.name(), 60));
        files::write(path, &format.encode(&pictures(&problem, &case), &description)?)?;
    } else {
        let medium = Medium { frame: Frame::SCREEN, lang: Lang::En };
        output::print(&terminal::figures(&caption::of_case(&problem, &case, medium)))?;
    }
    Ok(Status::Clean)
}

fn format_of(path: &Path) -> Result<ImageFormat> {
    let extension = path.extension().unwrap_or_default();
    let is_named = |format: &ImageFormat| extension.eq_ignore_ascii_case(format.extension());
    (ImageFormat::ALL.into_iter().find(is_named))
        .with_context(|| format!("cannot draw to {}: it must end in .svg or .png", path.display()))
}

fn pictures(problem: &Problem, case: &Case) -> Canvas {
    let frame = if case.single().is_some() { Frame::POSTER } else { Frame::PAGE_INSET };
    let panels = caption::of_case(problem, case, Medium { frame, lang: Lang::En });
    Canvas::stacked(panels.iter().map(|(figure, caption)| picture::render(figure, caption)), 0)
}
