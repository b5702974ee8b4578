//! A write-up as elements of plain text. Only the Markdown and HTML writers know any markup.

use crate::support::drawing::Drawing;
use crate::support::text::excerpt;
use crate::tasks::grid::figure::Caption;
use crate::wording::Lang;

const LONGEST_SPAN: usize = 2000;

/// A write-up before any markup.
pub struct Document {
    pub(super) title: Inline,
    pub(super) lang: Lang,
    pub(super) elements: Vec<Element>,
}

/// One part of a document, from top to bottom.
pub enum Element {
    /// The title is level 1.
    Heading(usize, Inline),
    Paragraph(Inline),
    /// What limits everything else that is claimed.
    Warning(Inline),
    Facts(Vec<(String, Inline)>),
    /// Short texts that are read together, such as an input and its answers.
    Samples(Vec<Listing>),
    Command(Listing),
    /// Lines whose columns matter, such as marked source or a worked formula.
    Aligned(Listing),
    /// Lines that start with `-` or `+`.
    Diff(Listing),
    /// The columns, and one row a subject.
    Summary(Vec<Column>, Vec<Vec<Inline>>),
    Picture(Picture),
}

/// Lines that are shown as they are, with no control character but the line break.
pub struct Listing {
    pub label: String,
    pub lines: String,
}

/// A table's heading, and how its cells are aligned.
pub struct Column {
    pub heading: String,
    pub holds_numbers: bool,
}

/// A drawing in a document, with its words.
pub struct Picture {
    /// A file stem of ASCII letters, digits and hyphens that starts with a digit.
    pub name: String,
    /// For readers who cannot see it.
    pub description: String,
    pub drawing: Drawing,
    pub caption: Caption,
}

/// One line of text. Whatever goes in has its control characters made visible.
#[derive(Clone, Default)]
pub struct Inline(pub Vec<Span>);

/// A run of text in one style.
#[derive(Clone)]
pub enum Span {
    Plain(String),
    Code(String),
}

impl Document {
    pub(super) fn push(&mut self, element: Element) {
        self.elements.push(element);
    }

    pub(super) fn paragraph(&mut self, text: impl Into<Inline>) {
        self.push(Element::Paragraph(text.into()));
    }

    pub(super) fn warning(&mut self, text: impl Into<Inline>) {
        self.push(Element::Warning(text.into()));
    }
}

impl Picture {
    /// One that its sentences alone explain.
    pub fn without_legend(
        name: String,
        description: String,
        drawing: Drawing,
        sentences: Vec<String>,
    ) -> Picture {
        Picture { name, description, drawing, caption: Caption { sentences, ..Caption::default() } }
    }
}

impl Inline {
    pub fn plain(mut self, text: &str) -> Inline {
        self.0.extend((!text.is_empty()).then(|| Span::Plain(excerpt(text, LONGEST_SPAN))));
        self
    }

    pub fn code(mut self, text: &str) -> Inline {
        self.0.extend((!text.is_empty()).then(|| Span::Code(excerpt(text, LONGEST_SPAN))));
        self
    }

    pub fn and(mut self, more: Inline) -> Inline {
        self.0.extend(more.0);
        self
    }

    /// What lies between two backticks is code. One that has no partner is only a character.
    pub fn with_code(sentence: &str) -> Inline {
        if !sentence.matches('`').count().is_multiple_of(2) || sentence.contains("``") {
            return sentence.into();
        }
        let parts = sentence.split('`').enumerate();
        parts.fold(Inline::default(), |text, (nth, part)| match nth % 2 {
            0 => text.plain(part),
            _ => text.code(part),
        })
    }

    pub fn unstyled(&self) -> String {
        self.0.iter().map(|(Span::Plain(text) | Span::Code(text))| text.as_str()).collect()
    }
}

impl From<&str> for Inline {
    fn from(text: &str) -> Inline {
        Inline::default().plain(text)
    }
}

impl From<String> for Inline {
    fn from(text: String) -> Inline {
        text.as_str().into()
    }
}
