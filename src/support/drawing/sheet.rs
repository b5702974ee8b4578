//! Shapes in whole pixels, and their SVG. The look of each class is in `figure.css`.

use askama::Template;
use unicode_width::UnicodeWidthStr;

pub const STYLE: &str = include_str!("figure.css");

/// Rendered without ids, so that many can stand in one HTML page.
#[derive(Template)]
#[template(path = "figure.svg", config = "src/report/askama.toml")]
struct Svg<'a> {
    drawing: &'a Drawing,
    description: &'a str,
    style: Option<&'a str>,
}

/// Shapes on a sheet that grows to hold them.
#[derive(Clone, Default)]
pub struct Drawing {
    pub width: i32,
    pub height: i32,
    shapes: Vec<Primitive>,
}

#[derive(Clone)]
enum Primitive {
    Rect { class: &'static str, area: Rect },
    Text { class: &'static str, x: i32, y: i32, text: String },
    Path { class: &'static str, outline: String },
    Moved { x: i32, y: i32 },
    Turned { x: i32, y: i32 },
    EndOfMoved,
}

/// A rectangle, in pixels from the top left.
#[derive(Clone, Copy)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn around((x, y): (i32, i32), width: i32, height: i32) -> Rect {
        Rect { x: x - width / 2, y: y - height / 2, width, height }
    }

    pub fn inset(self, by: i32) -> Rect {
        let Rect { x, y, width, height } = self;
        Rect { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by }
    }

    /// As part of a path: many areas of one class take far less room that way.
    pub fn outline(self) -> String {
        let Rect { x, y, width, height } = self;
        format!("M{x} {y}h{width}v{height}h-{width}z")
    }
}

/// The font is monospaced: at 13 pixels a character is just under 8 wide.
pub const LETTER_WIDTH: i32 = 8;
/// From the middle of a line of digits down to its baseline.
const TO_BASELINE: i32 = 5;

pub fn text_width(text: &str) -> i32 {
    text.width() as i32 * LETTER_WIDTH
}

impl Drawing {
    pub fn sized(width: i32, height: i32) -> Drawing {
        Drawing { width, height, shapes: Vec::new() }
    }

    pub fn rect(&mut self, class: &'static str, area: Rect) {
        self.shapes.push(Primitive::Rect { class, area });
    }

    /// Centred on the point, unless the class says otherwise.
    pub fn text(&mut self, class: &'static str, (x, y): (i32, i32), text: &str) {
        self.shapes.push(Primitive::Text { class, x, y: y + TO_BASELINE, text: text.to_owned() });
    }

    /// Centred on the point, and read from the bottom up.
    pub fn upright_text(&mut self, class: &'static str, (x, y): (i32, i32), text: &str) {
        self.shapes.push(Primitive::Turned { x, y });
        self.text(class, (0, 0), text);
        self.shapes.push(Primitive::EndOfMoved);
    }

    pub fn path(&mut self, class: &'static str, outline: String) {
        if !outline.is_empty() {
            self.shapes.push(Primitive::Path { class, outline });
        }
    }

    /// `strokes` are relative, and start from the point.
    pub fn stamp(&mut self, class: &'static str, (x, y): (i32, i32), strokes: &str) {
        self.path(class, format!("M{x} {y}{strokes}"));
    }

    /// Grows to hold the other drawing.
    pub fn place(&mut self, other: Drawing, x: i32, y: i32) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.shapes.push(Primitive::Moved { x, y });
        self.shapes.extend(other.shapes);
        self.shapes.push(Primitive::EndOfMoved);
    }

    pub fn stacked(parts: impl IntoIterator<Item = Drawing>, spacing: i32) -> Drawing {
        let mut stack = Drawing::default();
        for part in parts.into_iter().filter(|part| part.height > 0) {
            let y = if stack.height == 0 { 0 } else { stack.height + spacing };
            stack.place(part, 0, y);
        }
        stack
    }

    pub fn with_margin(self, margin: i32) -> Drawing {
        let mut framed = Drawing::sized(self.width + 2 * margin, self.height + 2 * margin);
        framed.place(self, margin, margin);
        framed
    }

    /// `description` is for readers who cannot see the picture.
    pub fn svg(&self, description: &str) -> String {
        Svg { drawing: self, description, style: Some(STYLE) }.to_string() + "\n"
    }

    /// For a page that has `STYLE` in it.
    pub fn inline_svg(&self, description: &str) -> String {
        Svg { drawing: self, description, style: None }.to_string()
    }
}
