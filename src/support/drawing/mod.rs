//! Pictures of any kind: shapes on a sheet, and the SVG or PNG file of one.

mod image;
#[cfg(feature = "png")]
mod png;
mod sheet;

pub use image::ImageFormat;
pub use sheet::{Drawing, LETTER_WIDTH, Rect, STYLE, text_width};
