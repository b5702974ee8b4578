//! A write-up as blocks of plain text. Only the Markdown and HTML writers know any markup.

use crate::report::Lang;
use crate::support::text::excerpt;
use crate::tasks::grid::figure::{Canvas, Caption};

const LONGEST_SPAN: usize = 2000;

pub struct Document {
    pub(super) title: Text,
    pub(super) lang: Lang,
    pub(super) blocks: Vec<Block>,
}

pub enum Block {
    /// The title is level 1.
    Heading(usize, Text),
    Paragraph(Text),
    /// What limits everything else that is claimed.
    Warning(Text),
    Facts(Vec<(&'static str, Text)>),
    /// Short texts that are read together, such as an input and its answers.
    Samples(Vec<Listing>),
    Command(Listing),
    Table(Table),
    Picture(Picture),
}

/// Lines that are shown as they are, with no control character but the line break.
pub struct Listing {
    pub label: &'static str,
    pub lines: String,
}

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Text>>,
}

pub struct Column {
    pub heading: &'static str,
    pub holds_numbers: bool,
}

pub struct Picture {
    /// A file stem of ASCII letters, digits and hyphens that starts with a digit.
    pub name: String,
    /// For readers who cannot see it.
    pub description: String,
    /// Has no words, so that it suits any language.
    pub canvas: Canvas,
    pub caption: Caption,
}

/// One line of text. Whatever goes in has its control characters made visible.
#[derive(Clone, Default)]
pub struct Text(pub Vec<Span>);

#[derive(Clone)]
pub enum Span {
    Plain(String),
    Code(String),
}

impl Document {
    pub(super) fn new(title: Text, lang: Lang) -> Document {
        Document { title, lang, blocks: Vec::new() }
    }

    pub(super) fn push(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub(super) fn paragraph(&mut self, text: impl Into<Text>) {
        self.push(Block::Paragraph(text.into()));
    }

    pub(super) fn warning(&mut self, text: impl Into<Text>) {
        self.push(Block::Warning(text.into()));
    }
}

impl Text {
    pub fn plain(mut self, text: &str) -> Text {
        self.0.extend((!text.is_empty()).then(|| Span::Plain(excerpt(text, LONGEST_SPAN))));
        self
    }

    pub fn code(mut self, text: &str) -> Text {
        self.0.extend((!text.is_empty()).then(|| Span::Code(excerpt(text, LONGEST_SPAN))));
        self
    }

    pub fn and(mut self, more: Text) -> Text {
        self.0.extend(more.0);
        self
    }

    /// What lies between a sentence's first and last backtick is code, whatever that holds.
    pub fn with_code(sentence: &str) -> Text {
        let parts = sentence.split_once('`').and_then(|(before, rest)| {
            let (code, after) = rest.rsplit_once('`')?;
            Some(Text::from(before).code(code).plain(after))
        });
        parts.unwrap_or_else(|| sentence.into())
    }

    pub fn unstyled(&self) -> String {
        self.0.iter().map(|(Span::Plain(text) | Span::Code(text))| text.as_str()).collect()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text::default().plain(text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        text.as_str().into()
    }
}
