//! A document as one HTML page, with no scripts and nothing to fetch.

use askama::Template;

use super::document::{Document, Element, Span};
use crate::support::drawing::STYLE;
use crate::tasks::grid::figure::picture;
use crate::wording::say;

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    document: &'a Document,
    style: String,
    language: String,
}

pub fn page(document: &Document) -> String {
    let style = [include_str!("page.css"), STYLE].concat();
    Page { document, style, language: say!(document.lang, "html-language") }.to_string() + "\n"
}

/// That of a page with the shape that `page` gives.
pub fn last_paragraph(page: &str) -> Option<&str> {
    let body =
        page.strip_prefix("<!DOCTYPE html>")?.strip_suffix("</p>\n</main>\n</body>\n</html>\n")?;
    body.rsplit_once("<p>").map(|(_, last)| last)
}
