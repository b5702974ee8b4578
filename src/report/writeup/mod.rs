//! The write-up of an `--out` folder: composed once as a document, then set as Markdown or HTML.

mod document;
mod finding;
pub mod html;
mod map;
pub mod markdown;
mod reproduce;
mod run;
mod subject;
mod vet;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

pub use document::Document;

use super::terminal;
use crate::store::results::Results;
use crate::wording::{Lang, english};
use vet::Vetted;

/// Why stored results cannot be written up.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "say", rename_all = "kebab-case")]
#[error("{}", english(self))]
pub enum WriteupError {
    NothingToWriteUp,
    CannotWriteUp { subject: String },
}

/// `folder` is where the results lie, as the reader would type it.
pub fn compose(mut results: Results, folder: &Path, lang: Lang) -> Result<Document> {
    ensure!(!results.results.is_empty(), WriteupError::NothingToWriteUp);
    // The stored names may have been edited.
    results.name_inputs();
    let vet = |result| {
        Vetted::new(result)
            .with_context(|| WriteupError::CannotWriteUp { subject: terminal::name(result) })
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
