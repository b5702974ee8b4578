//! The write-up of an `--out` folder: composed once as a document, then set as Markdown or HTML.

mod document;
mod finding;
pub mod html;
pub mod markdown;
mod run;
mod source;
mod subject;

use std::path::Path;

pub use document::{Document, Picture};

use super::class;
use crate::tasks::results::Results;
use crate::wording::Lang;

/// `folder` is where the results lie, as the reader would type it. `lettering` is the language
/// of the words inside drawings.
pub fn compose(results: &Results, folder: &Path, lang: Lang, lettering: Lang) -> Document {
    let document = Document { title: run::title(results, lang), lang, elements: Vec::new() };
    let mut writer = Writer { document, results, folder, lang, lettering, findings_written: 0 };
    writer.introduction();
    for (index, row) in class::rows(&results.results, lang).iter().enumerate() {
        writer.subject(index, &row.name);
    }
    writer.closing();
    writer.document
}

/// Adds the parts of a write-up to its document. Each file here holds one part.
struct Writer<'a> {
    document: Document,
    results: &'a Results,
    folder: &'a Path,
    lang: Lang,
    lettering: Lang,
    findings_written: usize,
}
