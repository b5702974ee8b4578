//! `gridfuzz draw`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::args::read_case;
use super::problem_args::{ScopeArgs, custom_file};
use super::{CliError, Exit, Remark, output};
use crate::report::{caption, grid};
use crate::support::drawing::{Drawing, ImageFormat};
use crate::support::ownership::{Occupant, claim};
use crate::support::text::excerpt;
use crate::support::{files, seal};
use crate::tasks::grid::figure::{Blame, Figure, Viewport, picture};
use crate::wording::{Lang, say};

const MOST_TESTS_DRAWN: usize = 20;
/// Release 0.1.0 sealed nothing, and began each SVG so.
const UNSEALED_SVG: &[u8] = br#"<svg xmlns="http://www.w3.org/2000/svg" class="fig" role="img" "#;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem (see `gridfuzz list`), or a TOML file
    #[arg(short, long)]
    problem: String,
    #[command(flatten)]
    scope: ScopeArgs,
    /// A judge input [default: standard input]
    input: Option<PathBuf>,
    /// Write a picture to this .svg or .png file, and print nothing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file even if gridfuzz did not write it, or it was changed since
    #[arg(long, requires = "output")]
    force: bool,
}

pub fn run(args: &Args) -> Result<Exit> {
    let format = args.output.as_deref().map(format_of).transpose()?;
    ensure!(custom_file(&args.problem)?.is_none(), CliError::OnlyForGrids { what: "draw".into() });
    let problem = args.scope.load(&args.problem)?;
    let case = read_case(&problem, args.input.as_deref())?;
    if !problem.is_legal(&case) {
        output::remark(Remark::IllegalInputGiven { problem: problem.name() });
    }
    let viewport = match (format, case.single()) {
        (None, _) => Viewport::SCREEN,
        (_, Some(_)) => Viewport::PICTURE,
        (_, None) => Viewport::PAGE_INSET,
    };
    let figure = |test| Figure::new(&problem, test, Blame::default(), viewport);
    let figures: Vec<Figure> = case.tests.iter().take(MOST_TESTS_DRAWN).map(figure).collect();
    if let Some((path, format)) = args.output.as_deref().zip(format) {
        let lang = format.lettering(Lang::current());
        let description = say!(lang, "describe-drawn-board", problem = excerpt(problem.name(), 60));
        let captioned = figures.iter().zip(caption::captions(&problem, &case, &figures, lang));
        let drawing =
            Drawing::stacked(captioned.map(|(it, caption)| picture::render(it, &caption, lang)), 0);
        write(path, &format.encode(&drawing, &description)?, args.force)?;
        if lang != Lang::current() {
            output::remark(Remark::PngIsInEnglish);
        }
    } else {
        output::print(&grid::figures(&problem, &case, &figures, Lang::current()))?;
    }
    Ok(Exit::Clean)
}

fn write(path: &Path, image: &[u8], force: bool) -> Result<()> {
    let is_ours = |old: &[u8]| old == image || old.starts_with(UNSEALED_SVG);
    if !Occupant::at(path).is_replaceable(is_ours) {
        claim(&[path], force)?.into_iter().for_each(output::remark);
    }
    files::write(path, &seal::sealed(image))
}

fn format_of(path: &Path) -> Result<ImageFormat> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let unknown = CliError::UnknownImageExtension { path: path.display().to_string() };
    extension.parse().ok().context(unknown)
}
