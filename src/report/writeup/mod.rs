//! The write-up of an `--out` folder: composed once as a document, then set as Markdown or HTML.

mod document;
mod finding;
pub mod html;
mod map;
pub mod markdown;
mod phrases;
mod reproduce;
mod run;
mod subject;
mod translate;
mod vet;

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use document::Document;

use super::{Lang, terminal};
use crate::store::results::Results;
use vet::Vetted;

/// `folder` is where the results lie, as the reader would type it.
pub fn compose(mut results: Results, folder: &Path, lang: Lang) -> Result<Document> {
    ensure!(!results.results.is_empty(), "they hold no subject's result");
    // The stored names may have been edited.
    results.name_inputs();
    let vet = |result| {
        Vetted::new(result)
            .with_context(|| format!("the result for {} is damaged", terminal::name(result)))
    };
    let subjects: Vec<Vetted> = results.results.iter().map(vet).collect::<Result<_>>()?;
    let mut writer = Writer {
        document: Document::new(run::title(&results, lang), lang),
        results: &results,
        subjects: &subjects,
        folder,
        lang,
        findings_written: 0,
    };
    writer.opening();
    (0..subjects.len()).for_each(|index| writer.subject(index));
    writer.closing();
    Ok(writer.document)
}

/// Adds the parts of a write-up to its document. Each file here holds one part.
struct Writer<'a> {
    document: Document,
    results: &'a Results,
    subjects: &'a [Vetted<'a>],
    folder: &'a Path,
    lang: Lang,
    findings_written: usize,
}
