//! `gridfuzz report`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::task::CommandTask;
use super::{CliError, Exit, output};
use crate::report::writeup::{Document, compose, html, markdown};
use crate::store::{holds_custom_problem, results_in};
use crate::support::{files, text};
use crate::tasks::custom::CustomProblem;
use crate::tasks::grid::Problem;
use crate::tasks::grid::figure::{ImageFormat, Viewport};
use crate::wording::{Lang, say};

const MOST_REPORT_BYTES: u64 = 256 * files::MIB;

/// The arguments of this command.
#[derive(clap::Args)]
pub struct Args {
    /// A folder that --out made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to write in that folder
    #[arg(long, value_enum, default_value_t)]
    format: ReportFormat,
    /// The language of the report
    #[arg(long, value_enum, default_value_t)]
    lang: Lang,
    /// The figure files of a Markdown report
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "png")]
    figures: ImageFormat,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum ReportFormat {
    /// report.md, with its figures in report-figures/
    #[default]
    Md,
    /// report.html, one self-contained page
    Html,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (folder, shown) = (&args.folder, args.folder.display().to_string());
    ensure!(folder.is_dir(), CliError::ReportNeedsFolder { path: shown });
    let document = match holds_custom_problem(folder) {
        true => document::<CustomProblem>(args)?,
        false => document::<Problem>(args)?,
    };
    let path = folder.join(match args.format {
        ReportFormat::Md => "report.md",
        ReportFormat::Html => "report.html",
    });
    match args.format {
        ReportFormat::Md => write_markdown(&document, &path, args.figures)?,
        ReportFormat::Html => files::write(&path, html::page(&document).as_bytes())?,
    }
    let path = text::excerpt(&path.to_string_lossy(), 1000);
    output::print(&(say!(Lang::current(), "report-written", path) + "\n"))?;
    Ok(Exit::Clean)
}

fn document<T: CommandTask>(args: &Args) -> Result<Document> {
    let mut results = results_in::<T>(&args.folder)?;
    results.results.iter_mut().for_each(|result| T::illustrate(result, Viewport::PAGE_INSET));
    Ok(compose(&results, &args.folder, args.lang))
}

/// Writes the figures before the file that names them, and only then removes those that
/// the last report linked and this one does not.
fn write_markdown(document: &Document, path: &Path, format: ImageFormat) -> Result<()> {
    let folder = path.with_file_name(markdown::FIGURE_FOLDER);
    let last_report = text::read(&files::read(path, MOST_REPORT_BYTES).unwrap_or_default());
    let mut current = BTreeSet::new();
    for figure in markdown::figures(document, format) {
        let (name, bytes) = figure?;
        if current.is_empty() {
            files::create_writable_folder(&folder)?;
        }
        files::write(&folder.join(&name), &bytes)?;
        current.insert(name);
    }
    files::write(path, markdown::text(document, format).as_bytes())?;
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        let (name, file) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if markdown::links_own_figure(&last_report, &name) && !current.contains(&name) {
            files::remove(&file)?;
        }
    }
    Ok(())
}
