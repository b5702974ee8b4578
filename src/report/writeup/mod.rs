//! The write-up of an `--out` folder: composed once as a document, then set as Markdown or HTML.

mod document;
mod finding;
pub mod html;
pub mod markdown;
mod reproduce;
mod run;
mod subject;

use std::path::Path;

pub use document::{Document, Picture};

use super::Results;
use crate::report::Reportable;
use crate::wording::Lang;

/// `folder` is where the results lie, as the reader would type it.
pub fn compose<T: Reportable>(results: &Results<T>, folder: &Path, lang: Lang) -> Document {
    let document = Document { title: run::title(results, lang), lang, elements: Vec::new() };
    let mut writer = Writer { document, results, folder, lang, findings_written: 0 };
    writer.introduction();
    (0..results.results.len()).for_each(|index| writer.subject(index));
    writer.closing();
    writer.document
}

/// Adds the parts of a write-up to its document. Each file here holds one part.
struct Writer<'a, T: Reportable> {
    document: Document,
    results: &'a Results<T>,
    folder: &'a Path,
    lang: Lang,
    findings_written: usize,
}
