//! A document as Markdown, with one file for each figure.

use anyhow::Result;
use itertools::{Itertools, chain};

use super::document::{Column, Document, Element, Inline, Listing, Picture, Span};
use crate::support::drawing::ImageFormat;
use crate::tasks::grid::figure::{Symbol, picture};
use crate::wording::{Lang, say};

/// `folder` holds the figures, beside the Markdown file.
pub fn text(document: &Document, folder: &str, format: ImageFormat) -> String {
    let elements = document.elements.iter().map(|it| element(it, document.lang, folder, format));
    let title = format!("# {}", inline(&document.title));
    chain([title], elements).join("\n\n") + "\n"
}

/// Each figure's name in that folder and its bytes, made one at a time.
pub fn figures(
    document: &Document,
    format: ImageFormat,
) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
    document.elements.iter().filter_map(move |element| {
        let Element::Picture(it) = element else { return None };
        let legend = if draws_legend(document.lang) { &it.caption.legend[..] } else { &[] };
        let bytes = format.encode(&picture::with_legend(&it.drawing, legend), &it.description);
        Some(bytes.map(|bytes| (file_name(it, format), bytes)))
    })
}

/// Whether a report links a file of that name, and `figures` could have given it the name.
pub fn links_own_figure(report: &str, folder: &str, name: &str) -> bool {
    let Some((stem, extension)) = name.split_once('.') else { return false };
    stem.starts_with(|first: char| first.is_ascii_digit())
        && (stem.ends_with("-board") || stem.ends_with("-map"))
        && extension.parse::<ImageFormat>().is_ok()
        && report.contains(&format!("]({})", link(folder, name)))
}

/// That of a text with the shape that `text` gives. A post that quotes a report has two titles.
pub fn last_paragraph(report: &str) -> Option<&str> {
    let has_one_title = report.starts_with("# ") && !report.contains("\n# ");
    let (_, last) = report.strip_suffix('\n')?.rsplit_once('\n')?;
    has_one_title.then_some(last)
}

fn link(folder: &str, name: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("{}/{name}", folder.bytes().map(encode).join(""))
}

fn file_name(picture: &Picture, format: ImageFormat) -> String {
    format!("{}.{format}", picture.name)
}

/// A PNG may have no font for Chinese, so that legend is set as text.
fn draws_legend(lang: Lang) -> bool {
    lang == Lang::En
}

fn element(element: &Element, lang: Lang, folder: &str, format: ImageFormat) -> String {
    let label = |label: &str| format!("**{label}**{}", say!(lang, "after-label"));
    match element {
        Element::Heading(level, text) => format!("{} {}", "#".repeat(*level), inline(text)),
        Element::Paragraph(text) => inline(text),
        Element::Warning(text) => format!("> {}", inline(text)),
        Element::Facts(facts) => {
            facts.iter().map(|(name, text)| format!("- {}{}", label(name), inline(text))).join("\n")
        }
        Element::Samples(all) => all.iter().map(|sample| listing(sample, "text")).join("\n\n"),
        Element::Command(command) => listing(command, "sh"),
        Element::Aligned(lines) => listing(lines, "text"),
        Element::Diff(lines) => listing(lines, "diff"),
        Element::Summary(columns, rows) => table(columns, rows),
        Element::Picture(picture) => figure(picture, lang, folder, format),
    }
}

fn listing(Listing { label, lines }: &Listing, language: &str) -> String {
    let label = escaped(label);
    let fence = "`".repeat(3.max(longest_backtick_run(lines) + 1));
    format!("**{label}**\n\n{fence}{language}\n{lines}\n{fence}")
}

fn figure(picture: &Picture, lang: Lang, folder: &str, format: ImageFormat) -> String {
    let (caption, file) = (&picture.caption, file_name(picture, format));
    let entry = |(symbol, meaning): &(Symbol, String)| format!("{} {meaning}", glyph(*symbol));
    let mut entries = caption.legend.iter().filter(|_| !draws_legend(lang)).map(entry);
    let legend = entries.join(&say!(lang, "between-legend-entries"));
    let paragraphs = [
        caption.title.as_deref().map(escaped),
        Some(format!("![{}]({})", escaped(&picture.description), link(folder, &file))),
        (!legend.is_empty()).then(|| escaped(&say!(lang, "legend-as-text", legend))),
        Some(escaped(&lang.join(&caption.sentences))),
    ];
    paragraphs.into_iter().flatten().join("\n\n")
}

/// The character that looks most like the symbol.
fn glyph(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Obstacle => "■",
        Symbol::Horse => "♞",
        Symbol::Controlled => "×",
        Symbol::FirstDifference => "□",
        Symbol::Path => "→",
        Symbol::Start => "S",
        Symbol::Goal => "G",
        Symbol::Unknown => "?",
        Symbol::Wrong => "[n]",
    }
}

fn table(columns: &[Column], rows: &[Vec<Inline>]) -> String {
    let headings = columns.iter().map(|column| &column.heading).join(" | ");
    let rule = columns.iter().map(|it| if it.holds_numbers { "--:" } else { "---" }).join(" | ");
    let body = rows.iter().map(|cells| cells.iter().map(cell).join(" | "));
    chain([headings, rule], body).map(|row| format!("| {row} |")).join("\n")
}

/// Renderers disagree on a pipe in code in a table, and agree on one in escaped text.
fn cell(text: &Inline) -> String {
    let unstyled = text.unstyled();
    if unstyled.contains('|') { escaped(&unstyled) } else { inline(text) }
}

fn inline(text: &Inline) -> String {
    let span = |span: &Span| match span {
        Span::Plain(text) => escaped(text),
        Span::Code(text) => code(text),
    };
    text.0.iter().map(span).collect()
}

fn code(text: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(text) + 1);
    let padding = if text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']) { " " } else { "" };
    format!("{fence}{padding}{text}{padding}{fence}")
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}

/// No line starts with a user's text, so only what has a meaning inside a line is escaped.
fn escaped(text: &str) -> String {
    let escape = |letter| match letter {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
