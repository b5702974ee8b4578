//! `gridfuzz report`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::args::add_details_if_verbose;
use super::{CliError, Exit, output};
use crate::report::csv;
use crate::report::writeup::{Document, compose, html, markdown};
use crate::store::{is_results_file, load_results};
use crate::support::drawing::ImageFormat;
use crate::support::ownership::{Occupant, claim};
use crate::support::{files, seal, text};
use crate::tasks::grid::figure::Viewport;
use crate::tasks::results::Results;
use crate::wording::{Lang, say};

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
    /// Replace files even if gridfuzz did not write them, or they were changed since
    #[arg(long)]
    force: bool,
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
    ensure!(!is_results_file(&path), CliError::ReportOverResults { path: shown });
    let viewport = match format {
        ReportFormat::Md | ReportFormat::Html => Some(Viewport::PAGE_INSET),
        ReportFormat::Csv => None,
    };
    write(load_results(folder, viewport)?, args, format, &path)?;
    output::print(&(say!(Lang::current(), "report-written", path = shown) + "\n"))?;
    Ok(Exit::Clean)
}

fn write(mut results: Results, args: &Args, format: ReportFormat, path: &Path) -> Result<()> {
    let lang = Lang::current();
    add_details_if_verbose(&mut results);
    let document =
        |figures: ImageFormat| compose(&results, &args.folder, lang, figures.lettering(lang));
    let last_report = Occupant::at(path);
    let mut figures = FigureChanges::default();
    let report = match format {
        ReportFormat::Md => {
            let document = document(args.figures);
            figures = FigureChanges::new(&document, args.figures, path, &last_report)?;
            seal::sealed(markdown::text(&document, &figures_folder(path), args.figures).as_bytes())
        }
        ReportFormat::Html => seal::sealed(html::page(&document(ImageFormat::Svg)).as_bytes()),
        // A spreadsheet would show a seal as a row.
        ReportFormat::Csv => csv::table(&results.results, lang)?,
    };
    let theirs = (!last_report.is_replaceable(is_unsealed_report)).then_some(path);
    let theirs = theirs.into_iter().chain(figures.theirs.iter().map(PathBuf::as_path));
    claim(&Vec::from_iter(theirs), args.force)?.into_iter().for_each(output::remark);
    // The figures come before the file that links them, and outdated ones go only after it.
    for (file, bytes) in figures.new.into_iter().chain([(path.to_owned(), report)]) {
        let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
        file.parent().filter(is_missing).map_or(Ok(()), files::create_writable_folder)?;
        files::write(&file, &bytes)?;
    }
    Ok(figures.outdated.iter().try_for_each(|file| files::remove(file))?)
}

/// Named after the report, so that two in one folder keep their own figures.
fn figures_folder(report: &Path) -> String {
    format!("{}-figures", report.file_stem().unwrap_or_default().display())
}

/// What a Markdown report does to the folder of its figures.
#[derive(Default)]
struct FigureChanges {
    new: Vec<(PathBuf, Vec<u8>)>,
    /// The user's files that new figures would replace.
    theirs: Vec<PathBuf>,
    /// Our figures that the last report linked, and this one does not.
    outdated: Vec<PathBuf>,
}

impl FigureChanges {
    fn new(
        document: &Document,
        format: ImageFormat,
        report: &Path,
        last_report: &Occupant,
    ) -> Result<FigureChanges> {
        let linked = figures_folder(report);
        let folder = report.with_file_name(&linked);
        let last_report = match last_report {
            Occupant::File(bytes) => &bytes[..],
            Occupant::Nothing | Occupant::Other => &[],
        };
        let last_text = text::read(last_report);
        let was_linked = |name: &str| markdown::links_own_figure(&last_text, &linked, name);
        // Only a report from before there were seals has figures without them.
        let vouches = is_unsealed_report(last_report);
        let is_ours = |name: &str| {
            Occupant::at(&folder.join(name)).is_replaceable(|_| vouches && was_linked(name))
        };
        let mut changes = FigureChanges::default();
        for figure in markdown::figures(document, format) {
            let (name, image) = figure?;
            changes.theirs.extend((!is_ours(&name)).then(|| folder.join(&name)));
            changes.new.push((folder.join(name), seal::sealed(&image)));
        }
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_current = changes.new.iter().any(|(file, _)| *file == entry.path());
            if !is_current && was_linked(&name) && is_ours(&name) {
                changes.outdated.push(entry.path());
            }
        }
        Ok(changes)
    }
}

/// A table is known by its headings. A write-up of release 0.1.0 is known by its last sentence.
fn is_unsealed_report(file: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(file) else { return false };
    let is_credit = |paragraph: &str| {
        let starts = ["Written by gridfuzz from the results of its ", "本报告由 gridfuzz 根据 "];
        starts.iter().any(|start| paragraph.starts_with(start))
    };
    is_table(text)
        || markdown::last_paragraph(text).or(html::last_paragraph(text)).is_some_and(is_credit)
}

fn is_table(text: &str) -> bool {
    let first_row = text.strip_prefix('\u{feff}').and_then(|rows| rows.split_once("\r\n"));
    let Some((first_row, _)) = first_row else { return false };
    Lang::value_variants().iter().any(|&lang| {
        let first_columns = [say!(lang, "columns-class"), say!(lang, "columns-class-of-tests")];
        let headings = first_columns.map(|first| format!("{first},{}", say!(lang, "columns-csv")));
        headings.iter().any(|headings| headings.replace(" | ", ",") == first_row)
    })
}
