//! `gridfuzz report`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::args::ready_to_read;
use super::task::CommandTask;
use super::{CliError, Exit, output};
use crate::report::csv;
use crate::report::writeup::{Document, compose, html, markdown};
use crate::search::Results;
use crate::store::SavedResults;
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
    /// What to write [default: what the name after -o ends in, or else md]
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    /// Write the report to this file, and not into DIR
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The figure files of a Markdown report
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "png")]
    figures: ImageFormat,
}

#[derive(ValueEnum, Clone, Copy, Default, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum ReportFormat {
    /// report.md, with its figures in report-figures/
    #[default]
    Md,
    /// report.html, one self-contained page
    #[value(alias = "htm")]
    Html,
    /// report.csv, one row a subject
    Csv,
}

pub fn run(args: &Args) -> Result<Exit> {
    let (folder, shown) = (&args.folder, args.folder.display().to_string());
    ensure!(folder.is_dir(), CliError::ReportNeedsFolder { path: shown });
    let extension = args.output.as_ref().and_then(|path| path.extension()?.to_str());
    let by_name = extension.and_then(|it| ReportFormat::from_str(it, true).ok());
    let format = args.format.or(by_name).unwrap_or_default();
    let path = match args.output.as_ref().unwrap_or(folder) {
        folder if folder.is_dir() => folder.join(format!("report.{format}")),
        file => file.clone(),
    };
    let shown = text::excerpt(&path.to_string_lossy(), 1000);
    ensure!(!SavedResults::are_at(&path), CliError::ReportOverResults { path: shown });
    match SavedResults::read(folder)? {
        saved if saved.is_custom() => write(saved.load::<CustomProblem>()?, args, format, &path)?,
        saved => write(saved.load::<Problem>()?, args, format, &path)?,
    }
    output::print(&(say!(Lang::current(), "report-written", path = shown) + "\n"))?;
    Ok(Exit::Clean)
}

fn write<T: CommandTask>(
    mut results: Results<T>,
    args: &Args,
    format: ReportFormat,
    path: &Path,
) -> Result<()> {
    let lang = Lang::current();
    if let Some(folder) = path.parent().filter(|it| *it != Path::new("") && !it.exists()) {
        files::create_writable_folder(folder)?;
    }
    let mut document = |figures: ImageFormat| {
        ready_to_read(&mut results, Viewport::PAGE_INSET);
        compose(&results, &args.folder, lang, figures.lettering(lang))
    };
    match format {
        ReportFormat::Md => write_markdown(&document(args.figures), path, args.figures),
        ReportFormat::Html => {
            files::write(path, html::page(&document(ImageFormat::Svg)).as_bytes())
        }
        ReportFormat::Csv => files::write(path, &csv::table(&results.results, lang)?),
    }
}

/// Writes the figures before the file that names them, and only then removes those that
/// the last report linked and this one does not.
fn write_markdown(document: &Document, path: &Path, format: ImageFormat) -> Result<()> {
    // Named after the report, so that two in one folder keep their own figures.
    let linked = format!("{}-figures", path.file_stem().unwrap_or_default().display());
    let folder = path.with_file_name(&linked);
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
    files::write(path, markdown::text(document, &linked, format).as_bytes())?;
    for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
        let (name, file) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if markdown::links_own_figure(&last_report, &linked, &name) && !current.contains(&name) {
            files::remove(&file)?;
        }
    }
    Ok(())
}
