//! Shapes in whole pixels, and their SVG. The look of each class is in `figure.css`.

use askama::Template;

pub const STYLE: &str = include_str!("figure.css");

/// Rendered without ids, so that many can stand in one HTML page.
#[derive(Template)]
#[template(path = "figure.svg", config = "src/report/askama.toml")]
struct Svg<'a> {
    canvas: &'a Canvas,
    description: &'a str,
    style: Option<&'a str>,
}

#[derive(Clone, Default)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    shapes: Vec<Shape>,
}

#[derive(Clone)]
enum Shape {
    Rect { class: &'static str, area: Area },
    Text { class: &'static str, x: i32, y: i32, text: String },
    Path { class: &'static str, outline: String },
    Moved { x: i32, y: i32 },
    EndOfMoved,
}

#[derive(Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn centre(self) -> (i32, i32) {
        (self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn around((x, y): (i32, i32), width: i32, height: i32) -> Area {
        Area { x: x - width / 2, y: y - height / 2, width, height }
    }

    pub fn inset(self, by: i32) -> Area {
        let Area { x, y, width, height } = self;
        Area { x: x + by, y: y + by, width: width - 2 * by, height: height - 2 * by }
    }

    /// As part of a path: many areas of one class take far less room that way.
    pub fn outline(self) -> String {
        let Area { x, y, width, height } = self;
        format!("M{x} {y}h{width}v{height}h-{width}z")
    }
}

/// The font is monospaced: at 13 pixels a character is just under 8 wide.
pub const LETTER_WIDTH: i32 = 8;
/// From the middle of a line of digits down to its baseline.
const TO_BASELINE: i32 = 5;

pub fn text_width(text: &str) -> i32 {
    text.chars().count() as i32 * LETTER_WIDTH
}

impl Canvas {
    pub fn sized(width: i32, height: i32) -> Canvas {
        Canvas { width, height, shapes: Vec::new() }
    }

    pub(super) fn rect(&mut self, class: &'static str, area: Area) {
        self.shapes.push(Shape::Rect { class, area });
    }

    /// Centred on the point, unless the class says otherwise.
    pub(super) fn text(&mut self, class: &'static str, (x, y): (i32, i32), text: &str) {
        self.shapes.push(Shape::Text { class, x, y: y + TO_BASELINE, text: text.to_owned() });
    }

    pub(super) fn path(&mut self, class: &'static str, outline: String) {
        if !outline.is_empty() {
            self.shapes.push(Shape::Path { class, outline });
        }
    }

    /// `strokes` are relative, and start from the point.
    pub(super) fn stamp(&mut self, class: &'static str, (x, y): (i32, i32), strokes: &str) {
        self.path(class, format!("M{x} {y}{strokes}"));
    }

    /// Grows to hold the other canvas.
    pub(super) fn place(&mut self, other: Canvas, x: i32, y: i32) {
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
        self.shapes.push(Shape::Moved { x, y });
        self.shapes.extend(other.shapes);
        self.shapes.push(Shape::EndOfMoved);
    }

    pub fn stacked(parts: impl IntoIterator<Item = Canvas>, spacing: i32) -> Canvas {
        let mut stack = Canvas::default();
        for part in parts.into_iter().filter(|part| part.height > 0) {
            let y = if stack.height == 0 { 0 } else { stack.height + spacing };
            stack.place(part, 0, y);
        }
        stack
    }

    pub(super) fn with_margin(self, margin: i32) -> Canvas {
        let mut framed = Canvas::sized(self.width + 2 * margin, self.height + 2 * margin);
        framed.place(self, margin, margin);
        framed
    }

    /// `description` is for readers who cannot see the picture.
    pub fn svg(&self, description: &str) -> String {
        Svg { canvas: self, description, style: Some(STYLE) }.to_string() + "\n"
    }

    /// For a page that has `STYLE` in it.
    pub fn inline_svg(&self, description: &str) -> String {
        Svg { canvas: self, description, style: None }.to_string()
    }
}
