//! `gridfuzz report`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{Status, output};
use crate::report::Lang;
use crate::report::writeup::{Document, compose, html, markdown};
use crate::store::campaign::results_in;
use crate::support::files;
use crate::support::text::excerpt;
use crate::tasks::grid::figure::ImageFormat;

const MOST_REPORT_BYTES: u64 = 256 * files::MIB;

#[derive(clap::Args)]
pub struct Args {
    /// A folder that --out made
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// What to write in that folder
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// The language of the report
    #[arg(long, value_enum, default_value_t)]
    lang: Lang,
    /// The figure files of a Markdown report
    #[arg(long, value_enum, value_name = "FORMAT", default_value = "png")]
    figures: ImageFormat,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// report.md, with its figures in report-figures/
    #[default]
    Md,
    /// report.html, one self-contained page
    Html,
}

pub fn run(args: &Args) -> Result<Status> {
    let (folder, shown) = (&args.folder, args.folder.display());
    ensure!(folder.is_dir(), "{shown} is not a folder. Give the folder that --out made");
    let document = compose(results_in(folder)?, folder, args.lang)
        .with_context(|| format!("cannot use the results in {shown}"))?;
    let path = folder.join(match args.format {
        Format::Md => "report.md",
        Format::Html => "report.html",
    });
    match args.format {
        Format::Md => write_markdown(&document, &path, args.figures)?,
        Format::Html => files::write(&path, html::page(&document).as_bytes())?,
    }
    output::print(&format!("Wrote {}\n", excerpt(&path.to_string_lossy(), 1000)))?;
    Ok(Status::Clean)
}

/// Writes the figures before the file that names them, and only then removes those that
/// the last report linked and this one does not.
fn write_markdown(document: &Document, path: &Path, format: ImageFormat) -> Result<()> {
    let folder = path.with_file_name(markdown::FIGURE_FOLDER);
    let last_report = files::read(path, MOST_REPORT_BYTES).unwrap_or_default();
    let last_report = crate::support::text::read(&last_report);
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
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
        }
    }
    Ok(())
}
